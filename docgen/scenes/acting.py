"""Staging what each character does: its pose, its seat, what it holds and where it looks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docgen.scenes import pairs, seating
from docgen.scenes.gazes import Gaze, facing, gaze_of, looking
from docgen.scenes.holding import Grip, gripping, grips_for, hand_over, shelter
from docgen.scenes.links import GESTURES, Links
from docgen.scenes.notation import MIRROR, data_file, solids
from docgen.scenes.rig.anatomy import Anatomy
from docgen.scenes.rig.figure import build_figure
from docgen.scenes.rig.skeleton import FAR_FIRST, Frame, Side, Stance, stance_of
from docgen.scenes.schema import Act
from docgen.scenes.shapes import Array, rotation
from docgen.scenes.things import Character, Thing

_WITH_ARMS = (*GESTURES, "hug")
_ON_ITS_FEET = ("", "kneel", "all_fours", "scoot", "skate")
_IDLE_AIM = 35  # degrees, of an arm that has no target
_SHOULDER_AIM = 12  # an arm starts lower than the eyes, so it aims higher
_SEATED_TURN = 36  # any further, and the head hides the far arm
_HEAVY = 0.55  # a rider this tall, beside one who stands upright, does not go on the other's head
_STOOP = 0.82  # a person kneels to hug somebody this much shorter


class _Footing(NamedTuple):
    spot: Array
    heading: Array
    posture: str = ""


def perform(things: Sequence[Thing], links: Links) -> None:
    """The things stand settled at their positions, at rest."""
    order = sorted(things, key=lambda thing: len(list(links.supports(thing))))
    for carrier in order:
        if riders := [rider.stature for rider in links.riders_of(carrier) if rider.character]:
            if carrier.character and max(riders) > carrier.stature * _HEAVY and carrier not in links.carriers:
                carrier.character.ridden = _can_carry(carrier.character.anatomy, carrier.act)
            seating.fit(carrier, seating.seat_of(carrier), max(riders))
    for rider in (thing for thing in order if thing in links.carriers):  # so that a gaze finds it on its seat
        rider.shift(_spot(rider, links) - rider.place.origin)
    grips: dict[Thing, list[Grip]] = {}
    for thing in order:
        if thing in links.holders:
            continue
        if thing.character:
            grips[thing] = _act(thing, thing.character, things, links)
        elif thing in links.carriers:
            x, y, _ = thing.bounds.mean(axis=0)
            thing.shift(_spot(thing, links) - (x, y, thing.bounds[0, 2]))
    pairs.join_hands(things, links)
    _share_umbrellas(grips, things, links)
    for thing in things:
        _add_symbol(thing)


def _share_umbrellas(grips: dict[Thing, list[Grip]], things: Sequence[Thing], links: Links) -> None:
    """Only once hands are joined is it known where both stand."""
    covered = {thing for thing, held in grips.items() if any(grip.roof for grip in held)}
    for holder, held in grips.items():
        for grip in (grip for grip in held if grip.shared and holder.act.pose != "lie"):
            if company := [other for other in pairs.company_of(holder, things, links) if other not in covered]:
                shelter(grip, holder, max(company, key=lambda other: other.stature))


def _can_carry(anatomy: Anatomy, act: Act) -> bool:
    return anatomy.plan.poses == ("upright",) and act.pose in ("stand", "walk", "run")


def _only_stands(thing: Thing, character: Character) -> bool:
    """Then its rotation is kept, unless that would show the back of one who stands side-on."""
    turned_away = character.anatomy.side_on and facing(thing, None)[0, 0] < 0
    return thing.act == Act(face=thing.act.face) and not character.ridden and not turned_away


def _act(thing: Thing, character: Character, things: Sequence[Thing], links: Links) -> list[Grip]:
    if _only_stands(thing, character):
        _pose(thing, character, stance_of(character.anatomy, thing.act.face))
        thing.put(thing.place)
        return []
    gaze = gaze_of(thing, links, _grips(thing, character, links))
    footing = _mount(thing, character, links, gaze) if thing in links.carriers else _approach(thing, links, gaze)
    heading, partner = footing.heading[0, 0], links.partners.get(thing)
    company = {pairs.side_towards(other, thing, heading) for other in pairs.company_of(thing, things, links)}
    taken = pairs.side_towards(partner, thing, heading) if partner else None
    grips = _grips(thing, character, links, taken=taken, company=company)
    stance = _stance(thing.act, character.anatomy, footing, gaze, grips)
    if partner and taken:
        stance = pairs.offering_hand(stance, thing, partner, taken)
    _pose(thing, character, stance)
    _put_down(thing, character, footing)
    if footing.posture == "tucked_in":
        bed = links.carriers[thing]
        seating.tuck_in(thing, character.figure, bed, links.riders_of(bed))
    for grip in grips:
        if held := grip.thing.character:
            _pose(grip.thing, held, stance_of(held.anatomy, grip.thing.act.face, grip.thing.act.pose))
        hand_over(grip, thing, character.figure)
    return grips


def _pose(thing: Thing, character: Character, stance: Stance) -> None:
    character.figure = build_figure(character.anatomy, character.outfit, stance, thing.act.face)
    thing.model = character.figure.shapes


def _add_symbol(thing: Thing) -> None:
    """The letters of sleep, which must not be mirrored or laid down with the sleeper."""
    if thing.character and (symbol := data_file("rig/faces.yaml")[thing.act.face].get("symbol")):
        size = np.linalg.norm(thing.character.figure.head.matrix[0]) * thing.scale
        thing.add(Frame(thing.focus, np.eye(3) * size).place(solids(symbol, thing.color)))


def _grips(
    thing: Thing, character: Character, links: Links, *, taken: Side | None = None, company: Collection[Side] = ()
) -> list[Grip]:
    target = links.targets.get(thing)
    if thing.act.pose in GESTURES:  # what is offered to somebody is in the hand that is nearest to them
        taken = "near" if thing.act.pose == "reach" and target and target.character else "far"
    company = () if thing.act.pose in _WITH_ARMS else company
    hands = sorted((side for side in FAR_FIRST if side != taken), key=lambda side: side in company)
    cradled = thing.act.pose == "hug" and target in links.held_by(thing)
    return grips_for(
        links.held_by(thing), hands=hands if character.anatomy.plan.handed else (), cradled=cradled, company=company
    )


def _approach(thing: Thing, links: Links, gaze: Gaze | None) -> _Footing:
    """It stays where it is, unless it goes to hug something."""
    target, heading = links.targets.get(thing), facing(thing, gaze)
    if thing.character and thing.character.ridden and not thing.character.anatomy.plan.human:
        return _Footing(thing.place.origin, heading, "all_fours")
    if target is None or thing.act.pose != "hug" or target in links.holders:
        return _Footing(thing.place.origin, heading)
    gap = _girth(thing) + _girth(target)
    x, y, _ = target.place.origin
    spot = np.array([x - heading[0, 0] * gap, y + (0 if target.character else gap * 0.5), thing.place.origin[2]])
    human = thing.character is not None and thing.character.anatomy.plan.human
    kneels = human and target.character is not None and target.stature < thing.stature * _STOOP
    return _Footing(spot, heading, "kneel" if kneels else "")


def _girth(thing: Thing) -> float:
    """From its middle to where it touches the one it hugs."""
    if thing.character:
        anatomy = thing.character.anatomy
        return (anatomy.head_at[0] + anatomy.head_at[3] * 0.43) * anatomy.scale * thing.scale
    lowest = min(thing.shapes, key=lambda shape: shape.bounds[0, 2])
    return float(np.ptp(lowest.bounds[:, 0])) / 2


def _spot(thing: Thing, links: Links) -> Array:
    carrier = links.carriers[thing]
    return seating.spot_on(carrier, seating.seat_of(carrier), thing, links.riders_of(carrier))


def _mount(thing: Thing, character: Character, links: Links, gaze: Gaze | None) -> _Footing:
    carrier, act, anatomy = links.carriers[thing], thing.act, character.anatomy
    seat = seating.seat_of(carrier)
    if act.pose == "lie":
        heading = seating.heading_of(carrier)
        if seat.pillow and not stance_of(anatomy, "lie").tip:  # its head is in front, not tipped back
            heading = heading @ MIRROR
        return _Footing(_spot(thing, links), heading, "tucked_in" if seat.pillow else "")
    if anatomy.leg and seat.ridden and act.pose != "jump":
        if gaze and not carrier.character and carrier.place.matrix[0, 0] * gaze.side < 0:
            carrier.put(Frame(carrier.place.origin, MIRROR @ carrier.place.matrix))
        act.pose = act.pose if act.pose in _WITH_ARMS else "stand" if seat.ridden in _ON_ITS_FEET else "sit"
        return _Footing(_spot(thing, links), seating.heading_of(carrier), seat.ridden)
    if anatomy.leg and (act.pose == "sit" or (seat.sat_on and act.pose in _WITH_ARMS)):
        thigh = anatomy.leg.length / 2 * anatomy.scale * thing.scale
        return _sit(thing, anatomy, links, heading=facing(thing, gaze), thigh=thigh)
    return _Footing(_spot(thing, links), facing(thing, gaze))


def _sit(thing: Thing, anatomy: Anatomy, links: Links, *, heading: Array, thigh: float) -> _Footing:
    """With its knees at the edge if there is one, and else with its legs stretched out."""
    carrier = links.carriers[thing]
    turn = heading @ rotation((0, 0, -stance_of(anatomy, "perch").turn))
    if seating.seat_of(carrier).swivels and len(links.riders_of(carrier)) == 1:
        carrier.put(Frame(carrier.place.origin, turn * carrier.scale))
    spot, forwards = _spot(thing, links), turn[:, 1]
    edge = seating.edge_before(carrier, spot, forwards, thigh + 0.6 * carrier.scale)
    if edge is None:
        return _Footing(spot, heading, "sit")
    return _Footing(spot + forwards * max(edge - thigh * 0.85, 0), heading, "perch")


def _stance(act: Act, anatomy: Anatomy, footing: _Footing, gaze: Gaze | None, grips: Sequence[Grip]) -> Stance:
    if act.pose in _WITH_ARMS and footing.posture:  # the arms gesture, and the rest keeps its seat
        seated, stance = stance_of(anatomy, footing.posture), stance_of(anatomy, act.face, act.pose)
        turn = min(seated.turn, _SEATED_TURN) or stance.turn
        legs = seated.twisted_to(turn).legs if seated.turn else seated.legs
        stance = replace(stance.twisted_to(turn), legs=legs, seated=seated.seated)
    else:
        stance = stance_of(anatomy, act.face, act.pose, footing.posture)
    if both := next((grip for grip in grips if grip.by == "both"), None):
        cradle = stance_of(anatomy, "clasp" if act.pose == "hug" or both.thing.character else "cradle")
        faces_viewer = act.pose in ("stand", "hug") and not footing.posture
        stance = replace(
            stance, arms=cradle.arms, hands=cradle.hands, turn=cradle.turn if faces_viewer else stance.turn
        )
    if gaze and act.pose != "hug":
        behind = footing.heading[0, 0] * gaze.side < 0
        stance = looking(stance, gaze, behind=behind, turns=not footing.posture and act.pose != "wave")
    stance = stance.aimed(gaze.elevation + _SHOULDER_AIM if gaze else _IDLE_AIM)
    if act.pose == "reach" and any(grip.by == "far" for grip in grips):  # it offers that, and the other arm rests
        stance = replace(stance, arms=stance_of(anatomy).arms).closing("near")
    for grip in grips:
        stance = gripping(stance, grip)
    return stance


def _put_down(thing: Thing, character: Character, footing: _Footing) -> None:
    """What touches the spot is its feet, its seat or its middle."""
    figure, matrix = character.figure, footing.heading * thing.scale
    contact = np.zeros(3)
    if thing.act.pose == "lie":
        contact = figure.trunk.origin * (1, 1, 0)
    elif footing.posture not in _ON_ITS_FEET and character.anatomy.plan.handed:
        contact = figure.seat
    thing.put(Frame(footing.spot - matrix @ contact, matrix))
