"""From a layout to solids that stand firmly in the world."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from docgen.roles.looks import Appearance, Worn
from docgen.scenes import kit
from docgen.scenes.acting import perform
from docgen.scenes.links import Links, link
from docgen.scenes.notation import solids
from docgen.scenes.reading import Mention, prop_named
from docgen.scenes.rig.skeleton import Frame
from docgen.scenes.schema import WORLD, Act, Batch, Element, Layer, Layout
from docgen.scenes.shapes import Array, Shape, bounds_of, rotation, top_below
from docgen.scenes.things import Character, Thing

_DEFAULT_COLOR = (0.78, 0.74, 0.7)
_TOUCH, _PERCHED = 0.04, 0.4
_DRAUGHT = 0.16  # how deep things lie in the sea
_IN_THE_SKY = re.compile(r"moon|sun\b|star\b|cloud|mond|sonne|stern|wolke")
_BY_NAME: dict[str, Layer] = {
    "back": "background",
    "atmos": "background",
    "sky": "background",
    "mid": "midground",
    "fore": "foreground",
    "hero": "foreground",
}


class BatchReport(NamedTuple):
    name: str
    description: str
    elements: int
    error: str | None = None


@dataclass
class Stage:
    things: list[Thing] = field(default_factory=list)
    reports: list[BatchReport] = field(default_factory=list)
    unshown: list[str] = field(default_factory=list)


def build(layout: Layout, cast: Mapping[str, Mention]) -> Stage:
    """A batch that cannot be built is reported and left out; the others stand."""
    stage = Stage(reports=[BatchReport(name, "", 0, reason) for name, reason in layout.rejected.items()])
    places: dict[str, Array] = {WORLD: np.zeros(3)}
    for index, batch in enumerate(layout.batches):
        try:
            things, found = _build_batch(batch, index, places, cast)
        except LookupError as error:
            stage.reports.append(BatchReport(batch.batch_name, batch.description, 0, error.args[0]))
            continue
        places |= found
        stage.things += things
        stage.reports.append(BatchReport(batch.batch_name, batch.description, len(things)))
    links = link(stage.things)
    _prune(stage.things, links)
    _settle([thing for thing in stage.things if not any(links.supports(thing))])
    perform(stage.things, links)
    stage.unshown = [f"{thing.name} {fault}" for thing in stage.things for fault in thing.unshown] + links.unshown
    for thing in stage.things if layout.setting == "sea" else ():
        thing.lift(-_DRAUGHT)
    return stage


def _build_batch(
    batch: Batch, index: int, places: Mapping[str, Array], cast: Mapping[str, Mention]
) -> tuple[list[Thing], dict[str, Array]]:
    start = WORLD if batch.relative_to in (None, batch.batch_name) else str(batch.relative_to)
    if start not in places:
        raise LookupError(f'it is placed relative to "{batch.relative_to}", which is no earlier batch')
    named = next((layer for word, layer in _BY_NAME.items() if word in batch.batch_name.lower()), None)
    layer: Layer = batch.layer or named or ("midground" if index else "foreground")
    found: dict[str, Array] = {}
    things = []
    for element in batch.elements:
        # A path whose last name is an earlier element starts from there. Any other only groups.
        parent = "/" + (element.parent_path or batch.parent_path).rstrip("/").rpartition("/")[2]
        origin = {**places, **found}.get(parent if parent != WORLD else start, places[WORLD])
        position = origin + element.position
        found[f"/{element.name}"] = position
        found.setdefault(batch.batch_name, position * (1, 1, 0))
        things.append(_build_element(element, position, batch.batch_name, layer, cast))
    return things, found


def _build_element(element: Element, position: Array, batch: str, layer: Layer, cast: Mapping[str, Mention]) -> Thing:
    turn = rotation(element.rotation)
    act = Act.model_validate(element.model_dump(include=set(Act.model_fields)))
    if element.element_type != "prop":
        axes, color = turn * np.array(element.scale or (1, 1, 1)) / 2, element.color or _DEFAULT_COLOR
        shape = Shape(element.element_type, np.zeros(3), axes, color, float(element.glow))
        aloft = element.airborne or bool(_IN_THE_SKY.search(element.name.lower().replace("_", " ")))
        return Thing(element.name, batch, layer, [shape], Frame(position, np.eye(3)), color, afloat=aloft, act=act)
    wanted = element.prop or element.name
    members = {_plain(name): member for name, member in cast.items()}
    member = members.get(_plain(element.name)) or members.get(_plain(wanted))
    prop = member.prop if member else prop_named(wanted)
    if prop is None:
        raise LookupError(f'the kit has no prop "{wanted}"')
    # A member of the cast looks the same in every picture, whatever the layout says.
    appearance = _appearance(member or element, prop)
    scale = member.size if member else 1
    if element.scale and not member and prop.role != "flat":
        scale = element.scale[2] / prop.size[2]
    character = Character.at_rest(prop.anatomy, appearance) if prop.anatomy else None
    return Thing(
        element.name,
        batch,
        layer,
        model=character.figure.shapes if character else prop.build(appearance.color),
        place=Frame(position, turn * scale),
        color=appearance.color or prop.color,
        prop=prop,
        afloat=element.airborne or prop.role in ("air", "sky"),
        act=act,
        character=character,
        glows=element.glow,
        unshown=character.outfit.unshown if character else _unworn(appearance),
    )


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ")


def _appearance(look: Mention | Element, prop: kit.Prop) -> Appearance:
    wears = [Worn(prop=item.name, color=worn.color) if (item := prop_named(worn.prop)) else worn for worn in look.wears]
    colors = Appearance(
        prop=prop.name,
        size=look.size if isinstance(look, Mention) else 1,
        color=look.color,
        skin=look.skin,
        hair=look.hair,
        hair_color=look.hair_color,
    )
    return colors.model_copy(update={"wears": wears})  # however many: the wardrobe reports what is too much


def _unworn(appearance: Appearance) -> list[str]:
    return ["has no body for hair or clothes"] if appearance.wears or appearance.hair else []


def _prune(things: Sequence[Thing], links: Links) -> None:
    for tree in things:
        if tree.prop and tree.prop.perch and not links.riders_of(tree):
            count = len(solids(tree.prop.perch, tree.color))
            low, high = bounds_of(tree.shapes[-count:])
            places = (other.place.origin for other in things if not other.in_sky)
            if not any((low - _PERCHED < place).all() and (place < high + _PERCHED).all() for place in places):
                tree.model = tree.model[:-count]
                tree.put(tree.place)


def _settle(things: Sequence[Thing]) -> None:
    """Lowers what floats and raises what is sunk. Shapes that touch move as one."""
    placed: list[Shape] = []
    groups = _touching([thing for thing in things if not thing.prop and not thing.afloat])
    groups += [[thing] for thing in things if thing.prop or thing.afloat]
    for group in sorted(groups, key=lambda group: _resting_order(group)):
        low, high = bounds_of(shape for thing in group for shape in thing.shapes)
        if group[0].afloat:
            rest = max(low[2], 0)
        else:
            x, y = (low[:2] + high[:2]) / 2 if not group[0].prop else _feet(group[0])
            rest = top_below(placed, x, y, max(low[2], 0) + min((high[2] - low[2]) * 0.35, 0.45))
        for thing in group:
            thing.lift(rest - low[2])
            placed += [] if thing.afloat else thing.shapes


def _resting_order(group: Sequence[Thing]) -> tuple[float, float]:
    """What may carry comes first: the lowest, and of those the widest."""
    low, high = bounds_of(shape for thing in group for shape in thing.shapes)
    return round(max(float(low[2]), 0), 1), -float(np.prod(high[:2] - low[:2]))


def _feet(thing: Thing) -> Array:
    floor = thing.bounds[0, 2]
    return np.asarray(bounds_of(s for s in thing.shapes if s.bounds[0, 2] < floor + 0.08)[:, :2].mean(axis=0))


def _touching(things: Sequence[Thing]) -> list[list[Thing]]:
    groups: list[list[Thing]] = []
    boxes = {thing: thing.bounds for thing in things}
    for thing, (low, high) in boxes.items():
        near = [
            g
            for g in groups
            if any((low <= boxes[t][1] + _TOUCH).all() and (boxes[t][0] <= high + _TOUCH).all() for t in g)
        ]
        groups = [
            *(group for group in groups if group not in near),
            [*(t for group in near for t in group), thing],
        ]
    return groups
