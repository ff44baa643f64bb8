"""Who holds, rides and looks at what: the names in each act, resolved and cut down to what can be built."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docgen.scenes.rig.skeleton import poses_of
from docgen.scenes.schema import Act, Pose
from docgen.scenes.things import Thing

GESTURES: tuple[Pose, ...] = ("wave", "point", "reach")
_CUDDLY = 0.62  # what is smaller than this share of the one who hugs it is picked up


@dataclass
class Links:
    carriers: dict[Thing, Thing] = field(default_factory=dict)
    holders: dict[Thing, Thing] = field(default_factory=dict)
    targets: dict[Thing, Thing] = field(default_factory=dict)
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


def link(things: Sequence[Thing]) -> Links:
    """Also rewrites each thing's act to what will be built."""
    links = Links()
    for step in (_check_body, _link_held, _link_carrier, _link_target):
        for thing in things:
            links.unshown += (f"{thing.name} {fault}" for fault in step(thing, things, links))
    for thing in things:
        _involve_others(thing, links)
    for thing in things:
        carrier, target = links.carriers.get(thing), links.targets.get(thing)
        thing.act.holds = [held.name for held in links.held_by(thing)]
        thing.act.on, thing.act.toward = carrier.name if carrier else None, target.name if target else None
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


def _free_hands(thing: Thing) -> int:
    handed = thing.character is not None and thing.character.anatomy.plan.handed
    return 2 if handed and thing.act.pose not in GESTURES else 1


def _link_held(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    for name in thing.act.holds:
        held = next((other for other in _named(name, thing, things) if links.may_attach(other, thing)), None)
        if held is None:
            yield f'cannot hold "{name}": nothing of that name is there to be picked up'
        elif len(links.held_by(thing)) == _free_hands(thing):
            yield f'cannot hold "{name}" as well: it has nothing free to hold it with'
        else:
            links.holders[held] = thing


def _link_carrier(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    if thing.act.on and thing not in links.holders:
        if carrier := next((c for c in _named(thing.act.on, thing, things) if links.may_attach(thing, c)), None):
            links.carriers[thing] = carrier
        else:
            yield f'cannot be on "{thing.act.on}": nothing of that name is there to carry it'


def _link_target(thing: Thing, things: Sequence[Thing], links: Links) -> Iterator[str]:
    if thing.act.toward:
        if found := _named(thing.act.toward, thing, things):
            links.targets[thing] = found[0]
        else:
            yield f'cannot turn to "{thing.act.toward}": nothing of that name is there'
    elif thing.act.pose == "hug" and (held := links.held_by(thing)):
        links.targets[thing] = held[0]


def _involve_others(thing: Thing, links: Links) -> None:
    """Who is hugged is picked up or hugs back, and a mount goes where its rider looks."""
    target, carrier = links.targets.get(thing), links.carriers.get(thing)
    if target is None:
        return
    if thing.act.pose == "hug" and thing.character:
        small = target.stature < thing.stature * _CUDDLY and thing.character.anatomy.plan.handed
        if small and not links.held_by(thing) and links.may_attach(target, thing):
            links.holders[target] = thing
        elif target.act.pose == "stand" and _can(target, "hug") and target not in links.holders:
            upright = target.character is not None and target.character.anatomy.plan.handed
            if links.targets.setdefault(target, thing) is thing and upright:
                target.act.pose = "hug"
    if carrier and carrier.character and carrier is not target:
        links.targets.setdefault(carrier, target)
