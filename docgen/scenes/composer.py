"""Arranging props to match a request, with no model: sampling a scene, and mending one that was judged."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from docgen.scenes import kit
from docgen.scenes.reading import Mention, Relation, Request
from docgen.scenes.schema import MOST_BATCHES, MOST_ELEMENTS, Batch, Element, Layer, Layout, Look

_MOST_FIGURES = 32
_WIDEST_ROW = 7.5


@dataclass(eq=False)
class _Figure:
    mention: Mention
    name: str
    scale: float
    x: float = 0
    y: float = 0
    z: float = 0
    turn: float = 0
    layer: Layer = "foreground"
    carrier: "_Figure | None" = None
    front_overhang: float = 0
    """How far what it carries reaches out in front of it."""

    @property
    def role(self) -> kit.Role:
        return self.mention.prop.role

    def extent(self, axis: int) -> float:
        return min(float(self.mention.prop.size[axis]) * self.scale, 8)

    @property
    def position(self) -> tuple[float, float, float]:
        x, y, z = self.carrier.position if self.carrier else (0, 0, 0)
        return round(x + self.x, 2), round(y + self.y, 2), round(z + self.z, 2)

    @property
    def bearer(self) -> "_Figure":
        """What stands on the ground at the end of its chain of carriers."""
        return self.carrier.bearer if self.carrier else self

    def element(self) -> Element:
        return Element(
            element_type="prop",
            name=self.name,
            prop=self.mention.prop.name,
            position=self.position,
            scale=None if self.scale == 1 else (1, 1, round(self.extent(2), 2)),
            color=self.mention.color,
            rotation=(0, 0, round(self.turn)),
            wears=list(self.mention.wears),
            airborne=self.role == "air",
        )


def sample_layout(request: Request, rng: random.Random) -> Layout:
    figures = [
        _Figure(
            mention,
            mention.name if mention.count == 1 else f"{mention.name} {copy + 1}",
            mention.size * (rng.uniform(0.88, 1.05) if copy else 1),
        )
        for mention in request.mentions
        for copy in range(mention.count)
    ][:_MOST_FIGURES]
    sky = [figure for figure in figures if figure.role == "sky"]
    windows = [figure for figure in figures if figure.mention.prop.name == "window" and request.setting == "room"]
    grounded = [figure for figure in figures if figure.role != "sky" and figure not in windows]
    _relate(grounded, request.relations, rng)
    _arrange([figure for figure in grounded if figure.carrier is None], rng)
    for figure in grounded:
        figure.layer = figure.bearer.layer
    side = rng.choice((-1, 1))
    for figure in sky:
        figure.x = side * 3
    groups: list[tuple[str, Layer, list[Element]]] = [
        ("foreground", "foreground", [f.element() for f in grounded if f.layer == "foreground"]),
        ("midground", "midground", [f.element() for f in grounded if f.layer == "midground"]),
        ("wall", "midground" if windows or sky else "background", _window(request, grounded, side)),
        ("sky", "midground", [figure.element() for figure in sky]),
        ("backdrop", "background", _backdrop(request, grounded, rng)),
        ("weather", "background", _weather(request, side)),
    ]
    batches = [
        Batch(
            batch_name=name + (f"_{start // MOST_ELEMENTS + 1}" if start else ""),
            layer=layer,
            elements=elements[start : start + MOST_ELEMENTS],
        )
        for name, layer, elements in groups
        for start in range(0, len(elements), MOST_ELEMENTS)
    ]
    return Layout(
        setting=request.setting,
        batches=batches[:MOST_BATCHES] or [Batch(batch_name="backdrop", elements=[_prop("rock", 0, 0, 1)])],
    )


def _relate(figures: Sequence[_Figure], relations: Sequence[tuple[str, Relation, str]], rng: random.Random) -> None:
    """What is on, under or behind something travels with it."""
    grouped: dict[tuple[_Figure, Relation], list[_Figure]] = {}
    for subject, relation, other in relations:
        base = next((figure for figure in figures if figure.mention.name == other), None)
        for figure in figures if base else ():
            if base and figure.mention.name == subject and figure.carrier is None and base.bearer is not figure:
                figure.carrier = base
                grouped.setdefault((base, relation), []).append(figure)
    for (base, relation), riders in grouped.items():
        width, height = sum(rider.extent(0) for rider in riders), max(rider.extent(2) for rider in riders)
        seat = base.mention.prop.seat
        if relation == "above" and riders[0].role != "air":
            relation = "on" if seat else "behind"
        if base.role != "flat" and relation in ("on", "under"):
            clearance = height * 1.9 / base.extent(2) if relation == "under" or base.mention.prop.name == "tree" else 0
            base.scale *= min(
                max(1, width / (base.extent(0) * 0.85), clearance * (1 if relation == "under" else 1.6)), 3
            )
        side = rng.choice((-1, 1))
        x, y, z = {
            "on": [coordinate * base.scale for coordinate in seat] if seat else (0, 0, base.extent(2)),
            "under": (-base.extent(0) * 0.22, base.extent(1) * 0.4, 0),
            "above": (side * 0.3, 0, base.extent(2) + 0.3),
            "behind": (side * base.extent(0) * 0.55, -(base.extent(1) + riders[0].extent(1)) / 2 - 0.2, 0),
        }.get(relation, (side * base.extent(0) * 0.25, (base.extent(1) + riders[0].extent(1)) / 2 + 0.7, 0))
        x -= width / 2
        for rider in riders:
            rider.x, rider.y, rider.z = x + rider.extent(0) / 2, y, z + 0.02 * bool(z)
            rider.turn = rng.uniform(-14, 14)
            x += rider.extent(0)
            base.front_overhang = max(base.front_overhang, y + rider.extent(1) / 2 - base.extent(1) / 2)


def _arrange(figures: Sequence[_Figure], rng: random.Random) -> None:
    front = [f for f in figures if f.role not in ("scenery", "flat")]
    flats = [figure for figure in figures if figure.role == "flat"]
    scenery = [figure for figure in figures if figure.role == "scenery"]
    rng.shuffle(front)
    depth = 0.0
    for row in (*_rows(front), flats, *_rows(scenery)):
        if not row:
            continue
        reach = max(min(figure.extent(1), 2.6) for figure in row) / 2
        behind = bool(depth)
        y = depth - reach - max(figure.front_overhang for figure in row) if behind else 0
        gaps = [rng.uniform(0.05, 0.5) for _ in row]
        x = -(sum(figure.extent(0) for figure in row) + sum(gaps[1:])) / 2 + (rng.uniform(-1.5, 1.5) if behind else 0)
        for figure, gap in zip(row, gaps, strict=True):
            figure.x, figure.y = x + figure.extent(0) / 2, y + rng.uniform(-0.25, 0.25)
            x += figure.extent(0) + gap
            figure.layer = "midground" if behind and figure.role in ("scenery", "flat") else "foreground"
            if figure.role == "air":
                figure.z = rng.uniform(0.6, 1.3)
            elif figure.extent(2) < 0.9 and len(row) > 1:
                figure.y += 0.45
            # Characters turn a little towards each other.
            inwards = (
                math.copysign(rng.uniform(8, 26), figure.x)
                if len(row) > 1 and figure.role == "character"
                else rng.uniform(-16, 16)
            )
            figure.turn = 0 if figure.role in ("flat", "scenery") else inwards
        depth = y - reach - rng.uniform(0.1, 0.6)


def _rows(figures: Sequence[_Figure]) -> list[list[_Figure]]:
    """The short ones stand in front."""
    count = math.ceil(sum(figure.extent(0) for figure in figures) / _WIDEST_ROW)
    by_height = sorted(figures, key=lambda figure: figure.extent(2))
    size = math.ceil(len(figures) / max(count, 1)) or 1
    return [[f for f in figures if f in by_height[start : start + size]] for start in range(0, len(figures), size)]


def _prop(name: str, x: float, y: float, scale: float) -> Element:
    height = round(float(kit.props()[name].size[2]) * scale, 2)
    return Element(
        element_type="prop",
        name=f"{name} far off",
        prop=name,
        position=(round(x, 2), round(y, 2), 0),
        scale=(1, 1, height),
    )


def _footprint(figures: Sequence[_Figure]) -> tuple[float, float, float]:
    """Half the width of the figures, where they end at the back, and their size as the camera sees it."""
    places = [(figure.position, figure) for figure in figures]
    half = max((abs(x) + figure.extent(0) / 2 for (x, _, _), figure in places), default=3)
    back = min((y - min(figure.extent(1), 3) / 2 for (_, y, _), figure in places), default=0)
    return half, back, max(max((figure.z + figure.extent(2) for figure in figures), default=3), half * 1.2)


def _window(request: Request, figures: Sequence[_Figure], side: int) -> list[Element]:
    half, back, _ = _footprint(figures)
    place, night = (round(side * max(half * 0.6, 1.3), 2), round(back - 0.7, 2), 1.2), (0.14, 0.2, 0.48)
    window = Element(
        element_type="prop", name="window", position=place, color=night if request.time == "night" else None
    )
    return [window] if request.setting == "room" else []


def _backdrop(request: Request, figures: Sequence[_Figure], rng: random.Random) -> list[Element]:
    names = kit.data_file("settings.yaml")[request.setting]["backdrop"].split()
    names = ["tree", "pine", "pine"] if request.wooded and request.setting == "meadow" else names
    half, back, size = _footprint(figures)
    if request.setting == "room":
        has_plant = any(figure.mention.prop.name == "plant" for figure in figures)
        return [] if has_plant else [_prop("plant", rng.choice((-1, 1)) * (half + 0.6), back - 0.2, 1.1)]
    if not names:
        return []
    sparse = 2 if request.setting == "beach" else 5
    count = 12 if request.wooded else sparse
    elements = []
    for index in range(count):
        # The middle stays open, so that the subject stands against a quiet background.
        x = (-1) ** index * size * (0.75 + 1.7 * (index // 2 + rng.random() * 0.8) / math.ceil(count / 2))
        distance = size * (rng.uniform(0.3, 0.6) if request.setting == "beach" else rng.uniform(0.9, 2.2))
        elements.append(_prop(rng.choice(names), x, back - distance, min(size * rng.uniform(0.2, 0.28), 1.2)))
    return elements


def _weather(request: Request, side: int) -> list[Element]:
    if request.setting in ("room", "underwater"):
        return []
    if request.setting == "space":
        names = ["planet"]
    elif request.time == "night":
        names = ["moon"]
    else:
        names = ["cloud", "cloud"]
    absent = {*request.unwanted, *(mention.prop.name for mention in request.mentions)}
    return [_prop(name, side * 3, -9, 1) for name in names if name not in absent]


def mend_layout(layout: Layout, request: Request, measures: Mapping[str, float], rng: random.Random) -> Layout:
    """Steps what is hidden aside. If nothing is hidden, the fault lies deeper, so it starts again."""
    hidden = {name.removeprefix("hidden:"): share for name, share in measures.items() if name.startswith("hidden:")}
    riders = {name for subject, _, other in request.relations for name in (subject, other)}
    movable = {name: share for name, share in hidden.items() if name.rstrip(" 0123456789") not in riders}
    if not movable:
        return sample_layout(request, rng)
    layout = layout.model_copy(deep=True)
    for element in (element for batch in layout.batches for element in batch.elements if element.name in movable):
        x, y, z = element.position
        step = math.copysign(0.25 + movable[element.name] * rng.uniform(0.8, 2), x + rng.uniform(-0.2, 0.2))
        element.position = (round(x + step, 2), y, z)
    return layout


def sample_look(request: Request, rng: random.Random) -> Look:
    has_water = any(mention.prop.role == "flat" for mention in request.mentions)
    look = Look(
        azimuth=round(rng.uniform(-16, 16)),
        elevation=round(rng.uniform(9, 16) + 5 * has_water),
        fill=round(rng.uniform(0.64, 0.9), 2),
        light_azimuth=round(rng.choice((-1, 1)) * rng.uniform(25, 55)),
        light_elevation=round(rng.uniform(25, 35) if request.time == "sunset" else rng.uniform(36, 56)),
        exposure=round(rng.uniform(0.92, 1.1), 2),
        saturation=round(rng.uniform(0.95, 1.12), 2),
        haze=round(rng.uniform(0.2, 0.5), 2),
    )
    return request.applied_to(look)


def mend_look(look: Look, measures: Mapping[str, float], rng: random.Random) -> Look:
    """Moves each setting against the error that was measured for it."""
    changes = {
        "fill": -measures.get("coverage", 0) * 0.22,
        "exposure": -measures.get("brightness", 0) * 1.6,
        "saturation": -measures.get("colourfulness", 0) * 0.8,
        "haze": -measures.get("contrast", 0) * 0.5,
        "azimuth": rng.uniform(-4, 4),
    }
    return Look.model_validate(
        look.model_dump()
        | {name: round(getattr(look, name) + step * rng.uniform(0.6, 1.3), 2) for name, step in changes.items()}
    )
