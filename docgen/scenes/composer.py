"""Arranging props to match a request, with no model: sampling a layout, and mending one that was judged."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from docgen.scenes import backdrop, kit
from docgen.scenes.figures import PlacedProp, figures_of
from docgen.scenes.reading import Mention, Relation, Request, is_a
from docgen.scenes.schema import MOST_BATCHES, MOST_ELEMENTS, Batch, Element, Layer, Layout

_WIDEST_ROW = 7.5
_ROOM_TO_ACT = {"walk": 0.9, "run": 1.1, "jump": 0.7, "point": 0.9, "wave": 0.7, "reach": 0.1, "hug": 0.0}
_TRAVELLING = 45  # degrees from the camera
_LARGEST_GOAL = {"scenery": 3.0, "flat": 3.0, "air": 1.6}  # at its full size, a castle dwarfs whoever walks to it
_MOST_HELD = 2


def sample_layout(request: Request, rng: random.Random) -> Layout:
    request = _with_perches(request)
    figures, side = figures_of(request, rng), rng.choice((-1, 1))
    sky = [figure for figure in figures if figure.role == "sky"]
    windows = [figure for figure in figures if figure.mention.prop.name == "window" and request.setting == "room"]
    grounded = [figure for figure in figures if figure.role != "sky" and figure not in windows]
    _fill_hands(grounded)
    _relate(grounded, request.relations, rng)
    side = _side_of_perch(grounded) or _side_of_gesture(grounded) or side
    _bring_within_reach(grounded, side)
    _arrange(grounded, side, rng)
    weather = backdrop.sky(request, side)
    for figure in sky:
        figure.x, figure.z = side * 4, backdrop.SKY_HEIGHT
    for figure in grounded:
        figure.layer = figure.bearer.layer
        _aim(figure, figures, side)
        if figure.deed.looks_up and not figure.target:
            figure.target = next(iter([thing.name for thing in sky] + [thing.name for thing in weather]), None)
        if windows and figure.target in [thing.name for thing in (*sky, *windows)]:
            figure.target = "window"
    groups: list[tuple[str, Layer, list[Element]]] = [
        ("foreground", "foreground", [f.element() for f in grounded if f.layer == "foreground"]),
        ("midground", "midground", [f.element() for f in grounded if f.layer == "midground"]),
        ("wall", "midground" if windows or sky else "background", backdrop.window(request, grounded, side)),
        ("sky", "midground", [figure.element() for figure in sky]),
        ("weather", "background", weather),
        ("backdrop", "background", backdrop.far_off(request, grounded, rng)),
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
    return Layout(setting=request.setting, weather=request.weather or "clear", batches=batches[:MOST_BATCHES])


def _with_perches(request: Request) -> Request:
    """Whoever is looked up at must be higher, and so sits in a tree or on a rock if the prompt gives it no place."""
    mentions = {mention.name: mention for mention in request.mentions}
    placed = {name for name, _, _ in request.relations}
    for name, deed in list(request.deeds.items()):
        target = mentions.get(deed.toward or "")
        if not deed.looks_up or not target or target.name in placed or target.name in deed.holds:
            continue
        if target.prop.role != "character" and not is_a(target.prop, "percher"):
            continue
        theirs = request.deed_of(target.name)
        if (
            not theirs.flies
            and target.prop.size[2] * target.size < mentions[name].prop.size[2] * mentions[name].size * 1.2
        ):
            kind = "tree" if is_a(target.prop, "percher") and request.setting != "room" else "rock"
            perch = mentions.setdefault(kind, Mention(kind, kit.props()[kind], size=1 if kind == "tree" else 1.7))
            placed.add(target.name)
            request = replace(
                request,
                mentions=list(mentions.values()),
                relations=[*request.relations, (target.name, "on", perch.name)],
                named_setting=request.setting,
            )
    return request


def _of(name: str | None, figures: Sequence[PlacedProp]) -> list[PlacedProp]:
    return [figure for figure in figures if figure.mention.name == name]


def _fill_hands(figures: Sequence[PlacedProp]) -> None:
    """Several holders share out what there is. What is only brought along takes a hand that is free."""
    for figure in figures:
        deed, peers = figure.deed, _of(figure.mention.name, figures)
        brought = deed.brings[:1] if deed.face != "asleep" and not deed.holds and deed.pose != "hug" else []
        for name in (*deed.holds, *brought):
            things = _of(name, figures)
            for thing in things[peers.index(figure) :: len(peers)][: _MOST_HELD - len(figure.holds)]:
                if thing.carrier is None and figure.bearer is not thing:
                    thing.carrier, thing.x, thing.y = figure, figure.extent(0) / 2, 0.3
                    figure.holds.append(thing)


def _relate(figures: Sequence[PlacedProp], relations: Sequence[tuple[str, Relation, str]], rng: random.Random) -> None:
    """What is on, under or behind something travels with it."""
    grouped: dict[tuple[PlacedProp, Relation], list[PlacedProp]] = {}
    for subject, relation, other in relations:
        bases = _of(other, figures)
        for index, figure in enumerate(_of(subject, figures) if bases else ()):
            base = bases[index % len(bases)]
            if figure.carrier is None and base.bearer is not figure:
                figure.carrier = base
                base.is_host = True
                grouped.setdefault((base, relation), []).append(figure)
    for (base, relation), riders in grouped.items():
        width, depth = sum(rider.extent(0) for rider in riders), riders[0].extent(1)
        seat, is_aloft = base.mention.prop.seat, riders[0].role == "air" or riders[0].deed.flies
        if relation == "above" and not is_aloft and riders[0].deed.pose != "jump":
            relation = "on" if seat else "behind"
        _make_room(base, relation, riders)
        side = rng.choice((-1, 1))
        x, y, z = {
            "on": [coordinate * base.scale for coordinate in seat] if seat else (0, 0, base.extent(2)),
            "under": (side * base.extent(0) * 0.27, base.extent(1) * 0.45, 0),
            "above": (side * 0.3 * is_aloft, 0, 0.5 if base.role == "flat" else base.extent(2) + 0.1),
            "behind": (side * (base.extent(0) * 0.3 + width * 0.3), -(base.extent(1) + depth) / 2 - 0.1, 0),
        }.get(relation, (side * base.extent(0) * 0.3, (base.extent(1) + depth) / 2 + 0.9, 0))
        if relation == "before" and width > base.extent(0) * 0.6 and base.role != "scenery":  # or they would hide it
            x, y = side * (width / 2 + base.extent(0) * 0.35), y - 0.5
        x -= width / 2
        for rider in riders:
            rider.x, rider.y, rider.z = x + rider.extent(0) / 2, y, z + 0.02 * bool(z)
            rider.turn, rider.seat = rng.uniform(-14, 14), base if relation == "on" else None
            x += rider.extent(0)
            base.front_overhang = max(base.front_overhang, y + rider.extent(1) / 2 - base.extent(1) / 2)


def _make_room(base: PlacedProp, relation: Relation, riders: Sequence[PlacedProp]) -> None:
    """A carrier grows to fit what it carries, but a small animal shrinks to sit on a shoulder or in a tree."""
    width, height = sum(rider.extent(0) for rider in riders), max(rider.extent(2) for rider in riders)
    is_perch = base.mention.prop.name == "tree" or (base.role == "character" and not is_a(base.mention.prop, "ridden"))
    if relation == "on" and is_perch:
        for rider in riders:
            rider.scale *= min(base.extent(2) * (0.6 if is_a(rider.mention.prop, "person") else 0.33) / height, 1)
    elif relation == "under" and base.role != "flat":
        least = 0.7 if base.role == "scenery" and all(rider.deed.pose in ("sit", "lie") for rider in riders) else 1
        base.scale *= min(max(least, width / (base.extent(0) * 0.85), height * 1.6 / base.extent(2)), 3)
    elif relation == "on" and base.role in ("scenery", "flat") and width * 2.2 < base.extent(0) < 8:
        base.scale *= max(width * 2.2 / base.extent(0), 0.7)
    elif relation == "on" and base.role != "flat" and not (len(riders) == 1 and is_a(base.mention.prop, "ridden")):
        base.scale *= min(max(1, width / (base.extent(0) * 0.85)), 3)


def _side_of_perch(figures: Sequence[PlacedProp]) -> int:
    """A branch must point at whoever looks up to it, or the trunk is between them."""
    targets = [target for actor in figures for target in _of(actor.deed.toward, figures) if target.seat]
    offset = next((t.x for t in targets if t.seat and t.seat.role == "scenery"), 0)
    return -int(math.copysign(1, offset)) if abs(offset) > 0.3 else 0


def _side_of_gesture(figures: Sequence[PlacedProp]) -> int:
    """Of two on one seat, the one who points or waves does so away from the other, whose head would hide the arm."""
    for figure in figures:
        others = [other.x for other in figures if other is not figure and figure.seat and other.seat is figure.seat]
        if others and figure.deed.pose in ("point", "wave"):
            return 1 if figure.x > others[0] else -1
    return 0


def _bring_within_reach(figures: Sequence[PlacedProp], side: int) -> None:
    """To reach for an apple on a branch, one stands under the apple and not beside the tree."""
    for actor in figures:
        target = next(iter(_of(actor.deed.toward, figures)), None)
        if actor.deed.pose != "reach" or actor.carrier or not target or target.bearer is actor:
            continue
        if (tree := target.seat) and tree.role == "scenery":
            growth = max(1, actor.extent(2) * 1.05 / target.z)
            tree.scale, target.x, target.y, target.z = (n * growth for n in (tree.scale, target.x, target.y, target.z))
            actor.carrier, actor.x, actor.y = tree, target.x - side * actor.extent(0) * 0.9, target.y + 0.35


def _arrange(figures: Sequence[PlacedProp], side: int, rng: random.Random) -> None:
    """Whoever acts stands in the front row, with its target further to `side` and room between them."""
    bearers = [figure for figure in figures if figure.carrier is None]
    gaps: dict[PlacedProp, float] = {}
    line: list[PlacedProp] = []
    for actor in figures:
        targets = _of(actor.deed.toward or actor.deed.away_from, figures)
        if targets and targets[0].bearer is not actor.bearer and len(line) < 5:
            one, other = actor.bearer, targets[0].bearer
            pair = [other, one] if actor.deed.away_from else [one, other]
            start = min((line.index(figure) for figure in pair if figure in line), default=len(line))
            if pair[0] not in line:
                line.insert(start, pair[0])
            if pair[1] not in line:
                line.insert(line.index(pair[0]) + 1, pair[1])
            room = -0.1 if pair[0].role == "scenery" else _ROOM_TO_ACT.get(actor.deed.pose or "", 0.4)
            gaps[pair[0]] = room * rng.uniform(0.7, 1.2)
    hosts = {figure.bearer for figure in figures if figure.role == "character"}
    for goal in line:
        if goal.role in _LARGEST_GOAL and not goal.is_host:
            goal.scale *= max(min(_LARGEST_GOAL[goal.role] / max(goal.extent(0), goal.extent(2)), 1), 0.6)
    rest = [figure for figure in bearers if figure not in line]
    front = [f for f in rest if f.role not in ("scenery", "flat") or f in hosts]
    rng.shuffle(front)
    front.sort(key=lambda figure: figure not in hosts)
    first, *others = _rows(front, _WIDEST_ROW - sum(figure.extent(0) for figure in line)) or [[]]
    if len(first) > 2:  # the characters take the middle
        first = [*first[1::2][::-1], *first[::2]]
    flats = [figure for figure in rest if figure.role == "flat" and figure not in front]
    scenery = [figure for figure in rest if figure.role == "scenery" and figure not in front]
    depth = 0.0
    for row in filter(None, ([*first, *line][::side], *others, flats, *_rows(scenery, _WIDEST_ROW))):
        after = [gaps.get(figure, rng.uniform(0.05, 0.45)) for figure in row[::side]]
        depth = _place_row(row, [*after[:-1][::side], 0], depth, rng)


def _place_row(row: Sequence[PlacedProp], gaps: Sequence[float], depth: float, rng: random.Random) -> float:
    """Returns the depth at which the next row may start."""
    reach = max(min(figure.extent(1), 2.6) for figure in row) / 2
    behind = bool(depth)
    y = depth - reach - max(figure.front_overhang for figure in row) if behind else 0
    widths = [min(figure.extent(0), 4) + 0.3 * len(figure.holds) for figure in row]
    x = -(sum(widths) + sum(gaps)) / 2 + (rng.choice((-1, 1)) * rng.uniform(0.5, 1.6) if behind else 0)
    for figure, width, gap in zip(row, widths, gaps, strict=True):
        is_large = figure.role in ("scenery", "flat")
        figure.x, figure.y = x + width / 2, y + rng.uniform(-0.15, 0.15)
        x += width + gap
        figure.layer = "midground" if behind and is_large else "foreground"
        if figure.role == "air" or figure.deed.flies:
            figure.z = rng.uniform(0.9, 1.5)
        elif is_large and not behind and len(row) > 1:
            figure.y -= figure.extent(1) * (0.25 if figure.is_host or figure.role == "flat" else 0.8)
        if figure.role == "character" and len(row) > 1:  # characters turn a little towards each other
            figure.turn = math.copysign(rng.uniform(8, 26), figure.x)
        elif not is_large:
            figure.turn = rng.uniform(-16, 16)
    return y - reach - rng.uniform(0.1, 0.6)


def _rows(figures: Sequence[PlacedProp], room: float) -> list[list[PlacedProp]]:
    """The short ones stand in front."""
    count = math.ceil(sum(figure.extent(0) for figure in figures) / max(room, _WIDEST_ROW / 2))
    by_height = sorted(figures, key=lambda figure: figure.extent(2))
    size = math.ceil(len(figures) / max(count, 1)) or 1
    return [[f for f in figures if f in by_height[start : start + size]] for start in range(0, len(figures), size)]


def _aim(figure: PlacedProp, figures: Sequence[PlacedProp], side: int) -> None:
    """Names its target, or else turns a traveller sideways."""
    deed = figure.deed
    targets = [thing for thing in figure.holds if thing.mention.name == deed.toward] or _of(deed.toward, figures)
    if figure.seat and is_a(figure.seat.mention.prop, "stood_on") and targets:
        figure.seat.turn = 90 - side * 90
    if targets:
        figure.target = min(targets, key=lambda target: abs(target.position[0] - figure.position[0])).name
    elif deed.pose in ("walk", "run", "jump") and (anatomy := figure.mention.prop.anatomy):
        is_side_on = abs(anatomy.drawn[1][0]) > 0.5
        figure.turn = 90 - side * 90 if is_side_on else -side * _TRAVELLING


def mend_layout(layout: Layout, request: Request, measures: Mapping[str, float], rng: random.Random) -> Layout:
    """Steps aside what is hidden and makes more of what is small. If neither is the fault, it starts again."""
    mended = layout.model_copy(deep=True)
    elements = [element for batch in mended.batches if batch.layer != "background" for element in batch.elements]
    bound = {name for subject, _, other in request.relations for name in (subject, other)}
    bound |= {
        name for element in elements for name in (*element.holds, element.on, element.on and element.name) if name
    }
    free = [element for element in elements if element.name.rstrip(" 0123456789") not in bound]
    smallness = measures.get("smallness", 0)
    for element in free:
        prop, (x, y, z) = kit.props().get(element.prop or ""), element.position
        if not prop or prop.role in ("sky", "flat") or prop.name == "window":
            continue
        if share := measures.get(f"hidden:{element.name}"):
            x += math.copysign(0.2 + share * rng.uniform(0.8, 2), x + rng.uniform(-0.2, 0.2))
        elif prop.role != "character":
            # The camera frames everything, so the actors grow as what is large shrinks.
            growth = measures.get(f"small:{element.name}", -smallness if prop.size.max() > 1.5 else 0)
            factor = 1 + min(max(growth, -0.5), 0.8) * rng.uniform(0.4, 0.7)
            height = element.scale[2] if element.scale else float(prop.size[2])
            element.scale = (1, 1, round(height * factor, 2)) if growth else element.scale
        element.position = (round(x, 2), y, z)
    if not any(name.startswith("hidden:") for name in measures):
        closeness = 1 - min(smallness, 0.5) * rng.uniform(0.3, 0.6)
        for element in free if len(free) > 1 else ():
            element.position = (round(element.position[0] * closeness, 2), *element.position[1:])
    return mended if mended != layout else sample_layout(request, rng)
