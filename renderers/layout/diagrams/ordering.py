"""The order of the slots in each layer: few crossings, and every group in one piece."""

from bisect import bisect_right, insort
from collections import defaultdict
from statistics import fmean

from docgen.renderers.layout.diagrams.layers import Layers, Lineage, Slot

_SWEEPS = 10


def order(layers: Layers) -> None:
    rows = layers.rows
    _number(rows)
    best, fewest = list(rows), None
    for sweep in range(_SWEEPS):
        downwards = sweep % 2 == 0
        # One order of the groups for all layers, or they would cross each other.
        places = {
            group: (fmean((slot.position + 0.5) / len(rows[slot.layer]) for slot in layers.inside(group)), index)
            for index, group in enumerate(layers.spans)
        }
        for index in range(len(rows))[:: 1 if downwards else -1]:
            pulls = {slot: _pull(slot, downwards) for slot in rows[index]}
            # Every other pair of sweeps swaps equals, which gets out of many a dead end.
            rows[index] = _sorted(rows[index][:: -1 if sweep % 4 > 1 else 1], pulls, places, depth=0)
            _number([rows[index]])
        crossings = sum(map(_crossings, rows))
        if fewest is None or crossings < fewest:
            best, fewest = list(rows), crossings
        if not fewest:
            break
    layers.rows = best
    _number(best)


def _number(rows: list[list[Slot]]) -> None:
    for row in rows:
        for position, slot in enumerate(row):
            slot.position = position


def _pull(slot: Slot, downwards: bool) -> float:
    neighbours = slot.before if downwards else slot.after
    return fmean([neighbour.position for neighbour in neighbours]) if neighbours else slot.position


def _sorted(
    slots: list[Slot], pulls: dict[Slot, float], places: dict[Lineage, tuple[float, int]], depth: int
) -> list[Slot]:
    bundles: dict[Lineage | Slot, list[Slot]] = defaultdict(list)
    for slot in slots:
        bundles[slot.groups[: depth + 1] if len(slot.groups) > depth else slot].append(slot)

    def pull(key: Lineage | Slot) -> float:
        is_title = isinstance(key, Slot) and key.kind == "title"
        return -1 if is_title else fmean([pulls[slot] for slot in bundles[key]])

    groups = iter(sorted((key for key in bundles if isinstance(key, tuple)), key=places.__getitem__))
    row: list[Slot] = []
    for key in sorted(bundles, key=pull):
        row += [key] if isinstance(key, Slot) else _sorted(bundles[next(groups)], pulls, places, depth + 1)
    return row


def _crossings(row: list[Slot]) -> int:
    count = 0
    reached: list[int] = []
    for slot in row:
        ends = [lower.position for lower in slot.after]
        count += sum(len(reached) - bisect_right(reached, end) for end in ends)
        for end in ends:
            insort(reached, end)
    return count
