"""Staging what each character does: its pose, its seat, what it holds and where it looks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docgen.scenes import seating
from docgen.scenes.holding import Grip, gripping, grips_for, hand_over
from docgen.scenes.links import GESTURES, Links
from docgen.scenes.notation import MIRROR, data_file, solids
from docgen.scenes.rig.figure import build_figure
from docgen.scenes.rig.skeleton import Frame, Side, Stance, stance_of
from docgen.scenes.schema import Act
from docgen.scenes.shapes import Array, rotation
from docgen.scenes.things import Character, Thing

# The face stays in the camera's view, however far behind or above the target is.
_MOST_TURN, _MOST_GLANCE, _LOWEST_NOD, _HIGHEST_NOD = 42, 52, -30, 42
_SKY_ELEVATION, _IDLE_AIM = 42, 25
_STOOP = 0.82  # one kneels to hug somebody this much shorter


class _Gaze(NamedTuple):
    side: int
    bearing: float
    """From the viewer (0) over the side (90) to the back."""
    elevation: float


class _Footing(NamedTuple):
    spot: Array
    heading: Array
    posture: str = ""


def perform(things: Sequence[Thing], links: Links) -> None:
    """The things stand settled at their positions, at rest."""
    order = sorted(things, key=lambda thing: len(list(links.supports(thing))))
    for carrier in order:
        if riders := [rider.stature for rider in links.riders_of(carrier) if rider.character]:
            seating.fit(carrier, seating.seat_of(carrier), max(riders))
    for rider in (thing for thing in order if thing in links.carriers):  # so that a gaze finds it on its seat
        rider.shift(_spot(rider, links) - rider.place.origin)
    for thing in order:
        if thing in links.holders:
            continue
        if thing.character:
            _act(thing, thing.character, links)
        elif thing in links.carriers:
            x, y, _ = thing.bounds.mean(axis=0)
            thing.shift(_spot(thing, links) - (x, y, thing.bounds[0, 2]))
    for thing in things:
        _add_symbol(thing)


def _act(thing: Thing, character: Character, links: Links) -> None:
    if thing.act.model_copy(update={"face": "happy"}) == Act():
        _pose(thing, character, stance_of(character.anatomy, thing.act.face))
        thing.put(thing.place)
        return
    grips = _grips(thing, character, links)
    gaze = _gaze(thing, links, grips)
    heading = _heading(thing, gaze)
    footing = _mount(thing, character, links, gaze) if thing in links.carriers else _approach(thing, links, heading)
    stance = _stance(thing.act, character, footing, gaze, grips)
    _pose(thing, character, stance)
    _put_down(thing, character, links, footing)
    for grip in grips:
        if held := grip.thing.character:
            _pose(grip.thing, held, stance_of(held.anatomy, grip.thing.act.face, grip.thing.act.pose))
        hand_over(grip, thing, character.figure)


def _pose(thing: Thing, character: Character, stance: Stance) -> None:
    character.figure = build_figure(character.anatomy, character.outfit, stance, thing.act.face)
    thing.model = character.figure.shapes


def _add_symbol(thing: Thing) -> None:
    """The letters of sleep, which must not be mirrored or laid down with the sleeper."""
    if thing.character and (symbol := data_file("rig/faces.yaml")[thing.act.face].get("symbol")):
        size = np.linalg.norm(thing.character.figure.head.matrix[0]) * thing.scale
        thing.add(Frame(thing.focus, np.eye(3) * size).place(solids(symbol, thing.color)))


def _grips(thing: Thing, character: Character, links: Links) -> list[Grip]:
    hands: tuple[Side, ...] = ("near",) if thing.act.pose in GESTURES else ("far", "near")
    cradled = thing.act.pose == "hug"
    return grips_for(links.held_by(thing), hands=hands if character.anatomy.plan.handed else (), cradled=cradled)


def _gaze(thing: Thing, links: Links, grips: Sequence[Grip]) -> _Gaze | None:
    target = links.targets.get(thing)
    if target is None or target in links.supports(thing):
        return None
    if grip := next((grip for grip in grips if grip.thing is target), None):
        return _Gaze(_side_asked(thing), 25 if grip.by == "both" else 70, grip.gaze)
    if target.in_sky:  # it is hung later, on the side of its position
        return _Gaze(1 if target.place.origin[0] >= 0 else -1, 90, _SKY_ELEVATION)
    x, y, z = links.holders.get(target, target).focus - thing.focus
    across = target.bounds[:, 0].mean() if not target.character else target.place.origin[0]
    side = 1 if across >= thing.place.origin[0] else -1
    return _Gaze(side, math.degrees(math.atan2(abs(x), y)), math.degrees(math.atan2(z, math.hypot(x, y))))


def _side_asked(thing: Thing) -> int:
    """Which way its rotation turns it."""
    anatomy = thing.character.anatomy if thing.character else None
    forwards = thing.place.matrix @ (anatomy.drawn[1] if anatomy else (0, 1, 0))
    return -1 if forwards[0] < -1e-6 else 1


def _heading(thing: Thing, gaze: _Gaze | None) -> Array:
    return MIRROR if (gaze.side if gaze else _side_asked(thing)) < 0 else np.eye(3)


def _approach(thing: Thing, links: Links, heading: Array) -> _Footing:
    """It stays where it is, unless it goes to hug something."""
    target = links.targets.get(thing)
    if thing.act.pose != "hug" or target is None or target in links.holders or target in links.carriers:
        return _Footing(thing.place.origin, heading)
    gap = _girth(thing) + _girth(target)
    x, y, _ = target.place.origin
    spot = np.array([x - heading[0, 0] * gap, y + (0 if target.character else gap * 0.5), thing.place.origin[2]])
    kneels = target.character is not None and target.stature < thing.stature * _STOOP
    return _Footing(spot, heading, "kneel" if kneels else "")


def _girth(thing: Thing) -> float:
    """From its middle to where it touches the one it hugs."""
    if thing.character:
        anatomy = thing.character.anatomy
        return (anatomy.head_at[0] + anatomy.head_at[3] * 0.39) * anatomy.scale * thing.scale
    lowest = min(thing.shapes, key=lambda shape: shape.bounds[0, 2])
    return float(np.ptp(lowest.bounds[:, 0])) / 2


def _spot(thing: Thing, links: Links) -> Array:
    carrier = links.carriers[thing]
    return seating.spot_on(carrier, seating.seat_of(carrier), thing, links.riders_of(carrier))


def _mount(thing: Thing, character: Character, links: Links, gaze: _Gaze | None) -> _Footing:
    carrier, act = links.carriers[thing], thing.act
    seat, heading = seating.seat_of(carrier), _heading(thing, gaze)
    rides = bool(seat.ridden) and act.pose not in ("lie", "jump") and character.anatomy.leg is not None
    if rides and gaze and not carrier.character and carrier.place.matrix[0, 0] * gaze.side < 0:
        carrier.put(Frame(carrier.place.origin, MIRROR @ carrier.place.matrix))
    if rides:
        act.pose = act.pose if act.pose in (*GESTURES, "hug") else "sit"
        return _Footing(_spot(thing, links), seating.heading_of(seating.frame_of(carrier)), seat.ridden)
    if act.pose == "lie":
        posture = "tucked_in" if seat.pillow else ""
        return _Footing(_spot(thing, links), seating.heading_of(seating.frame_of(carrier)), posture)
    if act.pose != "sit" or not (leg := character.anatomy.leg):
        return _Footing(_spot(thing, links), heading)
    forwards = heading @ rotation((0, 0, -stance_of(character.anatomy, "perch").turn))
    if seat.swivels and len(links.riders_of(carrier)) == 1:
        carrier.put(Frame(carrier.place.origin, forwards * carrier.scale))
    spot, thigh = _spot(thing, links), leg.length / 2 * character.anatomy.scale * thing.scale
    edge = seating.edge_before(carrier, spot, forwards[:, 1], thigh + 0.6 * carrier.scale)
    if edge is None:
        return _Footing(spot, heading)
    return _Footing(spot + forwards[:, 1] * max(edge - thigh * 0.85, 0), heading, "perch")


def _stance(act: Act, character: Character, footing: _Footing, gaze: _Gaze | None, grips: Sequence[Grip]) -> Stance:
    gestures = act.pose in (*GESTURES, "hug")
    names = [act.face, *((footing.posture, act.pose) if gestures else (act.pose, footing.posture))]
    stance = stance_of(character.anatomy, *names)
    if gestures and footing.posture:  # the arms gesture, and the rest keeps its seat
        seated = stance_of(character.anatomy, footing.posture)
        stance = replace(stance, legs=seated.legs, turn=seated.turn or stance.turn)
    if any(grip.by == "both" for grip in grips):
        cradle = stance_of(character.anatomy, "cradle")
        turn = cradle.turn if act.pose in ("stand", "hug") and not footing.posture else stance.turn
        stance = replace(stance, arms=cradle.arms, turn=turn)
    if gaze and act.pose not in ("lie", "hug"):
        behind = footing.heading[0, 0] * gaze.side < 0
        stance = _looking(stance, gaze, behind=behind, turns=not footing.posture and act.pose != "wave")
    stance = stance.aimed(gaze.elevation if gaze else _IDLE_AIM)
    for grip in grips:
        stance = gripping(stance, grip)
    return stance


def _looking(stance: Stance, gaze: _Gaze, *, behind: bool, turns: bool) -> Stance:
    nod = float(np.clip(gaze.elevation * 1.3, _LOWEST_NOD, _HIGHEST_NOD))
    glance = min(max(gaze.bearing * 0.6, abs(nod)), _MOST_GLANCE)
    return replace(
        stance,
        turn=max(stance.turn, min(gaze.bearing * 0.5, _MOST_TURN)) if turns else stance.turn,
        glance=-glance if behind else glance,
        nod=nod,
        lean=stance.lean - (0 if stance.aims else nod * 0.22),
        tilt=0,
    )


def _put_down(thing: Thing, character: Character, links: Links, footing: _Footing) -> None:
    """What touches the spot is its feet, its seat or its middle; in bed, its head is on the pillow."""
    figure, matrix = character.figure, footing.heading * thing.scale
    contact = np.zeros(3)
    if footing.posture not in ("", "kneel", "tucked_in") and character.anatomy.plan.handed:
        contact = figure.seat
    elif thing.act.pose == "lie" and character.anatomy.plan.handed:
        contact = (figure.head.origin + figure.hips * 3) / 4 * (1, 1, 0)
    thing.put(Frame(footing.spot - matrix @ contact, matrix))
    if footing.posture == "tucked_in":
        _tuck_in(thing, character, links)


def _tuck_in(thing: Thing, character: Character, links: Links) -> None:
    bed = links.carriers[thing]
    seat, sleepers = seating.seat_of(bed), links.riders_of(bed)
    across = (sleepers.index(thing) - (len(sleepers) - 1) / 2) * 0.6
    pillow, mattress = bed.place.point(np.add(seat.pillow, (0, across, 0))), bed.place.point(seat.at)[2]
    thing.shift(np.array([*(pillow - thing.focus)[:2], mattress - 0.1 * thing.stature - thing.place.origin[2]]))
    hips = thing.place.point(character.figure.hips)
    bed.add(
        Frame(np.array([*hips[:2], mattress]), thing.place.matrix * character.anatomy.stature).place(
            solids(seat.blanket, bed.color)
        )
    )
