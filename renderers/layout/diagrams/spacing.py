"""Where each layer stands along the flow, with room between layers for borders and for lines that turn."""

from collections.abc import Callable

from docgen.renderers.layout.diagrams.alignment import PADDING
from docgen.renderers.layout.diagrams.layers import Layers, Lineage, Slot

_BETWEEN_NODES = 5
_BESIDE_LABELS = 3
_MOST_TRACKS = 6


def space(
    layers: Layers, across: dict[Slot, int], least_length: Callable[[Lineage], int]
) -> tuple[list[int], dict[Lineage, tuple[int, int]]]:
    """The centre of each layer, and where each group starts and ends."""
    centres: list[int] = []
    starts: dict[Lineage, int] = {}
    extents: dict[Lineage, tuple[int, int]] = {}
    groups, edge = sorted(layers.spans, key=len), 0
    for index, row in enumerate(layers.rows):
        opening = [group for group in groups if layers.spans[group][0] == index]
        for depth in sorted({*map(len, opening)}):
            starts |= {group: edge for group in opening if len(group) == depth}
            edge += 1 if _holds(row, "title") and depth == len(opening[-1]) else PADDING
        half = max(slot.along for slot in row) // 2
        centres.append(edge + half)
        edge += 2 * half
        closing = [group for group in groups if layers.spans[group][-1] == index]
        for depth in sorted({*map(len, closing)}, reverse=True):
            level = [group for group in closing if len(group) == depth]
            edge = max(edge + PADDING, *(starts[group] + least_length(group) for group in level))
            extents |= {group: (starts[group], edge) for group in level}
        if index + 1 < len(layers.rows):
            edge += _gap(row, layers.rows[index + 1], across, after_group=bool(closing))
    return centres, extents


def _holds(row: list[Slot], kind: str) -> bool:
    return any(slot.kind == kind for slot in row)


def _gap(row: list[Slot], next_row: list[Slot], across: dict[Slot, int], *, after_group: bool) -> int:
    tracks = _tracks(row, across)
    if _holds(row, "title"):
        return 2 + 2 * tracks
    if _holds(row, "label") or _holds(next_row, "label"):
        return _BESIDE_LABELS + after_group + 2 * tracks
    return _BETWEEN_NODES + max(2 * tracks - 1, 0)


def _tracks(row: list[Slot], across: dict[Slot, int]) -> int:
    """How many lines must run side by side after this layer. Those from one slot, or to one, share a track."""
    turns = [
        (upper, lower, min(across[upper], across[lower]), max(across[upper], across[lower]))
        for upper in row
        for lower in upper.after
        if across[upper] != across[lower] and not (upper.branches or upper.returns or lower.returns)
    ]
    most = 0
    for _, _, point, _ in turns:
        passing = [(upper, lower) for upper, lower, start, end in turns if start <= point <= end]
        most = max(most, min(len({upper for upper, _ in passing}), len({lower for _, lower in passing})))
    return min(most, _MOST_TRACKS)
