"""Who holds, rides and looks at what: the names in each act, resolved and cut down to what can be built."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docgen.scenes.rig.skeleton import poses_of
from docgen.scenes.schema import Act, Pose
from docgen.scenes.things import Thing

GESTURES: tuple[Pose, ...] = ("wave", "point", "reach")
_AFOOT: tuple[Pose, ...] = ("stand", "walk", "run", "jump")
_CUDDLY = 0.62  # what is smaller than this share of the one who hugs it is picked up


@dataclass
class Links:
    carriers: dict[Thing, Thing] = field(default_factory=dict)
    holders: dict[Thing, Thing] = field(default_factory=dict)
    targets: dict[Thing, Thing] = field(default_factory=dict)
    partners: dict[Thing, Thing] = field(default_factory=dict)
    """Who is hand in hand with whom, both ways round."""
    unshown: list[str] = field(default_factory=list)

    def held_by(self, holder: Thing) -> list[Thing]:
        return [thing for thing, other in self.holders.items() if other is holder]

    def riders_of(self, carrier: Thing) -> list[Thing]:
        return [thing for thing, other in self.carriers.items() if other is carrier]

    def supports(self, thing: Thing) -> Iterator[Thing]:
        """What carries or holds it, what carries that, and so on down."""
        while below := self.holders.get(thing) or self.carriers.get(thing):
            yield below
            thing = below

    def may_attach(self, thing: Thing, support: Thing) -> bool:
        free = thing not in self.holders and thing not in self.carriers
        return free and not thing.in_sky and not support.in_sky and thing not in self.supports(support)

    def may_hold(self, holder: Thing, thing: Thing) -> bool:
        return self.may_attach(thing, holder) and holder not in self.holders and not self.held_by(thing)


def link(things: Sequence[Thing]) -> Links:
    """Also rewrites each thing's act to what will be built."""
    links = Links()
    for step in (_check_body, _link_held, _link_carrier, _link_target, _link_hug, _link_partner):
        for thing in things:
            links.unshown += (f"{thing.name} {fault}" for fault in step(thing, things, links))
    for thing in things:
        mount, target = links.carriers.get(thing), links.targets.get(thing)
        if mount and mount.character and target and target is not mount:  # it goes where its rider looks
            links.targets.setdefault(mount, target)
    for thing in things:
        carrier, target = links.carriers.get(thing), links.targets.get(thing)
        thing.act.holds = [held.name for held in links.held_by(thing)]
        thing.act.on, thing.act.toward = carrier.name if carrier else None, target.name if target else None
        thing.act.hand_in_hand = links.partners[thing].name if thing in links.partners else None
    return links


def _named(name: str, seeker: Thing, things: Sequence[Thing]) -> list[Thing]:
    """The things of this name or, failing that, of this prop. The nearest comes first."""
    wanted = name.casefold().replace("_", " ")
    others = [thing for thing in things if thing is not seeker]
    found = [thing for thing in others if thing.name.casefold().replace("_", " ") == wanted]
    found = found or [thing for thing in others if thing.prop and thing.prop.name.replace("_", " ") == wanted]
    return sorted(found, key=lambda thing: abs(thing.place.origin - seeker.place.origin).sum())


def _can(thing: Thing, pose: Pose) -> bool:
    return thing.character is not None and pose in poses_of(thing.character.anatomy)


def _check_body(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    act = thing.act
    if not thing.character:
        if act.pose not in ("stand", "sit", "lie") or act.face != "happy" or act.holds:
            yield "has no face or joints to act with"
        thing.act = Act(on=act.on)
    elif not _can(thing, act.pose):
        yield f"has no body to {act.pose} with"
        act.pose = "stand"


def _handed(thing: Thing) -> bool:
    return thing.character is not None and thing.character.anatomy.plan.handed


def _is_ground(thing: Thing) -> bool:
    return thing.prop is not None and thing.prop.role == "flat"


def _free_hands(thing: Thing) -> int:
    return 2 if _handed(thing) and thing.act.pose not in GESTURES else 1


def _link_held(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    for name in thing.act.holds:
        found = [other for other in _named(name, thing, things) if links.may_hold(thing, other)]
        if not found:
            yield f'cannot hold "{name}": nothing of that name is there to be picked up'
        elif len(links.held_by(thing)) == _free_hands(thing):
            yield f'cannot hold "{name}" as well: it has nothing free to hold it with'
        else:
            links.holders[found[0]] = thing


def _link_carrier(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    if thing.act.on and thing not in links.holders:
        if carrier := next((c for c in _named(thing.act.on, thing, things) if links.may_attach(thing, c)), None):
            links.carriers[thing] = carrier
        else:
            yield f'cannot be on "{thing.act.on}": nothing of that name is there to carry it'


def _link_target(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    if thing in links.holders:
        return
    if thing.act.toward:
        if found := _named(thing.act.toward, thing, things):
            links.targets[thing] = found[0]
        else:
            yield f'cannot turn to "{thing.act.toward}": nothing of that name is there'
    elif thing.act.pose == "hug" and (held := links.held_by(thing)):
        links.targets[thing] = held[0]


def _link_partner(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    def has_a_hand(one: Thing) -> bool:
        is_afoot = one.act.pose in _AFOOT and all(map(_is_ground, links.supports(one))) and not links.riders_of(one)
        return _handed(one) and is_afoot and len(links.held_by(one)) < 2 and one not in links.partners

    found = _named(thing.act.hand_in_hand, thing, things) if thing.act.hand_in_hand else None
    if found is None or links.partners.get(thing) in found:
        return
    if has_a_hand(thing) and (partner := next(filter(has_a_hand, found), None)):
        links.partners |= {thing: partner, partner: thing}
    else:
        yield f'cannot take the hand of "{thing.act.hand_in_hand}": both must be on their feet, with a hand free'


def _link_hug(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    """Who is hugged is picked up if small, and else turns round and hugs back."""
    target = links.targets.get(thing)
    if thing.act.pose != "hug" or target is None or links.holders.get(target) is thing:
        return
    small = target.stature < thing.stature * _CUDDLY
    seated_apart = links.carriers.get(thing) not in (None, target, links.carriers.get(target))
    if small and _handed(thing) and not links.held_by(thing) and links.may_hold(thing, target):
        links.holders[target] = thing
    elif target.in_sky or target in links.holders or seated_apart:
        yield f'cannot get to "{target.name}" to hug it'
        thing.act.pose = "reach"
    elif target.character:
        turns_round = links.targets.setdefault(target, thing) is thing
        if turns_round and target.act.pose == "stand" and _handed(target) and target not in links.supports(thing):
            target.act.pose = "hug"
