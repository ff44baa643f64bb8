"""Where each slot stands across the flow: linked slots in line wherever they can be, and the rest close by."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from docgen.renderers.layout.diagrams.layers import Layers, Lineage, Slot, shared_groups

PADDING = 3  # cells inside the border of a group
_BETWEEN_NODES = 4
_BESIDE_GROUPS = 5
_BESIDE_LINES = 3
_ROUNDS = 12

Distances = dict[Slot, dict[Slot, int]]


def align(layers: Layers, headroom: Callable[[Lineage], int]) -> dict[Slot, int]:
    """The centres of the slots. `headroom` is what a group needs before its first slot, besides the padding."""
    slots = [slot for row in layers.rows for slot in row]
    distances = _distances(layers, headroom)
    leaders = _columns(slots, distances)
    later: Distances = {leader: {} for leader in leaders.values()}
    earlier: Distances = {leader: {} for leader in later}
    for slot, others in distances.items():
        for other, distance in others.items():
            one, next_one = leaders[slot], leaders[other]
            later[one][next_one] = earlier[next_one][one] = max(distance, later[one].get(next_one, 0))
    linked: dict[Slot, list[Slot]] = defaultdict(list)
    for slot in slots:
        linked[leaders[slot]] += [
            leaders[other] for other in slot.before + slot.after if leaders[other] is not leaders[slot]
        ]
    for group in layers.spans:
        inside = layers.inside(group)
        for slot in inside:
            if not slot.before and not slot.after:
                linked[leaders[slot]] += [leaders[other] for other in inside if other.kind == "node"]

    columns = list(TopologicalSorter(earlier).static_order())
    centres: dict[Slot, int] = {}
    for column in columns:
        centres[column] = max((centres[other] + gap for other, gap in earlier[column].items()), default=0)
    width = max(centres.values())

    def move(column: Slot, centre: float) -> None:
        least = max((centres[other] + gap for other, gap in earlier[column].items()), default=0)
        most = min((centres[other] - gap for other, gap in later[column].items()), default=width)
        centres[column] = min(max(round(centre), least), most)

    for column in (columns[::-1] + columns) * _ROUNDS:
        if linked[column]:
            move(column, fmean([centres[other] for other in linked[column]]))
    for slot in reversed(slots):
        if fan := next((fan for fan in (slot.after, slot.before) if _is_even_fan(slot, fan)), None):
            move(leaders[slot], fmean([centres[leaders[other]] for other in fan]))
    return {slot: centres[leaders[slot]] for slot in slots}


def _distances(layers: Layers, headroom: Callable[[Lineage], int]) -> Distances:
    """The least from each centre to later ones. What stands beside a group clears all that is in it."""
    distances: Distances = defaultdict(dict)
    done: set[tuple[Lineage | Slot, Lineage | Slot]] = set()
    for slot, next_slot in (pair for row in layers.rows for pair in pairwise(row)):
        depth = len(shared_groups(slot.groups, next_slot.groups))
        left, right = (s.groups[: depth + 1] if len(s.groups) > depth else s for s in (slot, next_slot))
        if (left, right) in done:
            continue
        done.add((left, right))
        ones, others = ([side] if isinstance(side, Slot) else layers.inside(side) for side in (left, right))
        gap = _gap(left, right)
        for other in others:
            levels = range(depth + 1, len(other.groups) + 1)
            lead = other.across // 2 + sum(PADDING + headroom(other.groups[:level]) for level in levels)
            for one in ones:
                trail = one.across // 2 + one.overhang + PADDING * (len(one.groups) - depth)
                distances[one][other] = trail + gap + lead
    # An answer that leaves a decision at its side must get past the corner.
    for decision in (slot for row in layers.rows for slot in row if slot.branches):
        for one, other in pairwise(sorted(_onward(decision.after), key=lambda slot: slot.position)):
            if one is not other:
                distances[one][other] = max(distances[one].get(other, 0), decision.across // 2 + _BESIDE_LINES)
    return distances


def _gap(left: Lineage | Slot, right: Lineage | Slot) -> int:
    kinds = {side.kind if isinstance(side, Slot) else "group" for side in (left, right)}
    if kinds <= {"node", "group"}:
        return _BESIDE_GROUPS if "group" in kinds else _BETWEEN_NODES
    return _BESIDE_LINES


def _columns(slots: list[Slot], distances: Distances) -> dict[Slot, Slot]:
    """For each slot, the one that stands for all that are in line with it."""
    columns = {slot: [slot] for slot in slots}
    leaders = {slot: slot for slot in slots}
    later = {slot: set(distances.get(slot, ())) for slot in slots}

    def precedes(start: Slot, goal: Slot) -> bool:
        seen, waiting = {start}, [start]
        while waiting and goal not in seen:
            found = {leaders[other] for other in later[waiting.pop()]} - seen
            seen |= found
            waiting += found
        return goal in seen

    for _, upper, lower in sorted(_straight_links(slots), key=lambda link: link[0]):
        one, other = leaders[upper], leaders[lower]
        if not precedes(one, other) and not precedes(other, one):
            leaders |= dict.fromkeys(columns[other], one)
            columns[one] += columns.pop(other)
            later[one] |= later.pop(other)
    return leaders


def _straight_links(slots: list[Slot]) -> Iterator[tuple[tuple[int, float], Slot, Slot]]:
    """The links that should be straight, each with its turn: within an edge, then short edges, then middle ones."""
    lengths = Counter(slot.edge for slot in slots if slot.edge >= 0)
    for upper in slots:
        for lower in upper.after:
            if upper.edge >= 0 and lower.edge >= 0:
                yield (0, 0), upper, lower
            elif not (
                upper.returns or lower.returns or _is_even_fan(upper, upper.after) or _is_even_fan(lower, lower.before)
            ):
                offset = _off_centre(lower, upper.after) + _off_centre(upper, lower.before)
                yield (1 + max(lengths[upper.edge], lengths[lower.edge]), offset), upper, lower


def _onward(fan: list[Slot]) -> list[Slot]:
    return [slot for slot in fan if not slot.returns]


def _off_centre(slot: Slot, fan: list[Slot]) -> float:
    positions = sorted(other.position for other in _onward(fan))
    return abs(positions.index(slot.position) - (len(positions) - 1) / 2)


def _is_even_fan(node: Slot, fan: list[Slot]) -> bool:
    """Whether it should stand midway over two, four or more nodes that are its alone, and in line with none."""
    fan = _onward(fan)
    if not fan or len(fan) % 2 or node.branches:
        return False
    if fan[0].layer > node.layer:
        return all(slot.kind != "lane" and len(_onward(slot.before)) == 1 for slot in fan)
    # After a decision one answer runs straight on, and so does what they lead to.
    return all(slot.kind == "node" and len(_onward(slot.after)) == 1 and not _is_answer(slot) for slot in fan)


def _is_answer(slot: Slot) -> bool:
    return any(other.branches or (other.kind != "node" and _is_answer(other)) for other in _onward(slot.before))
