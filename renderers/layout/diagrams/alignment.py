"""Where each slot stands across the flow: linked slots in line wherever they can be, and the rest close by."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from docgen.renderers.layout.diagrams.layers import Layers, Lineage, Slot, shared_groups

PADDING = 3  # cells inside the border of a group
_BETWEEN_NODES = 4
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
    for column in (columns[::-1] + columns) * _ROUNDS:
        if linked[column]:
            least = max((centres[other] + gap for other, gap in earlier[column].items()), default=0)
            most = min((centres[other] - gap for other, gap in later[column].items()), default=width)
            centres[column] = min(max(round(fmean([centres[other] for other in linked[column]])), least), most)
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
        for other in others:
            levels = range(depth + 1, len(other.groups) + 1)
            lead = other.across // 2 + sum(PADDING + headroom(other.groups[:level]) for level in levels)
            for one in ones:
                trail = one.across // 2 + one.overhang + PADDING * (len(one.groups) - depth)
                gap = _BETWEEN_NODES if one.kind == other.kind == "node" else _BESIDE_LINES
                distances[one][other] = trail + gap + lead
    return distances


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
    """The links that should be straight, each with its turn."""
    sides = {slot.edge for slot in slots if slot.kind == "lane" and not (slot.before and slot.after)}
    lengths: dict[int, int] = defaultdict(int)
    for slot in slots:
        lengths[slot.edge] += slot.edge >= 0

    def length(slot: Slot) -> int:
        return lengths[slot.edge]

    for upper in slots:
        for lower in upper.after:
            if upper.edge >= 0 and lower.edge >= 0:
                yield (0, 0), upper, lower
            elif upper.edge not in sides and lower.edge not in sides:
                fans = [
                    (upper, lower, [slot for slot in upper.after if slot.edge not in sides]),
                    (lower, upper, [slot for slot in lower.before if slot.edge not in sides]),
                ]
                offsets = [_off_centre(slot, fan) for _, slot, fan in fans]
                # A node stands midway over an even fan of equals, and so in line with none of them.
                is_even = any(
                    len(fan) % 2 == 0 and not node.branches and len({*map(length, fan)}) == 1 and _is_tree(node, fan)
                    for node, _, fan in fans
                )
                if not is_even:
                    yield (1 + max(length(upper), length(lower)), sum(offsets)), upper, lower


def _off_centre(slot: Slot, fan: list[Slot]) -> float:
    return abs(sorted(other.position for other in fan).index(slot.position) - (len(fan) - 1) / 2)


def _is_tree(node: Slot, fan: list[Slot]) -> bool:
    """Whether the fan's slots have no other link on the node's side, and none comes from a decision."""
    downwards = fan[0].layer > node.layer
    return all(len(slot.before if downwards else slot.after) == 1 for slot in fan) and (
        downwards or not any(other.branches for slot in fan for other in _nodes_before(slot))
    )


def _nodes_before(slot: Slot) -> list[Slot]:
    """The nearest ones, past lanes and labels."""
    return [node for other in slot.before for node in ([other] if other.kind == "node" else _nodes_before(other))]
