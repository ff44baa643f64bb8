"""A long chart that runs to the right, folded into rows that run to and fro."""

from bisect import bisect_right
from collections.abc import Iterator

from docgen.renderers.layout.diagrams.grid import OPPOSITE, Placed, Placement, Rect, is_vertical
from docgen.text.mermaid.model import Graph

_MOST_ROWS = 6
_MOST_CUT_EDGES = 2
_BETWEEN_ROWS = 7  # cells
_DETOUR = 15  # cells by which rows may be more uneven to cut one edge less


def foldings(graph: Graph, placement: Placement) -> Iterator[tuple[Placement, int]]:
    """In two rows, in three, and so on, each with the most edges that pass from one row to the next."""
    bounds, places = placement.bounds, _places_to_cut(graph, placement)
    for rows in range(2, min(_MOST_ROWS, (len(places) + 1) // 2) + 1):
        ideals = (bounds.left + bounds.size[0] * row / rows for row in range(1, rows))
        cuts = {
            min((abs(place - ideal) + _DETOUR * edges, place) for place, edges in places.items())[1] for ideal in ideals
        }
        yield _folded(placement, sorted(cuts)), max(places[cut] for cut in cuts)


def _places_to_cut(graph: Graph, placement: Placement) -> dict[int, int]:
    """Before a box and through nothing but a few edges, with their number."""
    boxes = {id: placed.rect for id, placed in placement.boxes.items()}
    solid = [*boxes.values(), *(placed.rect for placed in placement.labels.values())]
    places = {
        place: sum((boxes[edge.source].left < place) != (boxes[edge.target].left < place) for edge in graph.edges)
        for place in sorted({rect.left - 1 for rect in boxes.values()})[1:]
        if not any(rect.left <= place <= rect.right for rect in solid)
    }
    return {place: edges for place, edges in places.items() if edges <= _MOST_CUT_EDGES}


def _folded(placement: Placement, cuts: list[int]) -> Placement:
    rows = [Placement() for _ in range(len(cuts) + 1)]

    def turned(rect: Rect) -> tuple[Placement, Rect, bool]:
        index = bisect_right(cuts, rect.left)
        returns = index % 2 == 1
        return rows[index], rect.moved(-rect.left - rect.right, 0) if returns else rect, returns

    def placed_in_row(placed: Placed) -> tuple[Placement, Placed]:
        row, rect, returns = turned(placed.rect)
        return row, Placed(rect, OPPOSITE[placed.flow] if returns and not is_vertical(placed.flow) else placed.flow)

    for id, box in placement.boxes.items():
        row, row_box = placed_in_row(box)
        row.boxes[id] = row_box
        if id in placement.titles:
            row.titles[id] = placement.titles[id].moved(row_box.rect.left - box.rect.left, 0)
    for index, label in placement.labels.items():
        row, row_label = placed_in_row(label)
        row.labels[index] = row_label
    for lane in placement.lanes:
        row, rect, _ = turned(lane)
        row.lanes.append(rect)

    folded, last, top = Placement(), Rect(0, 0, 0, 0), 0
    for index, row in enumerate(rows):
        bounds = row.bounds
        # Each row starts under the end of the one before.
        x = last.right - bounds.right if index % 2 else last.left - bounds.left
        folded.add(row, x, top - bounds.top)
        last, top = bounds.moved(x, 0), top + bounds.size[1] + _BETWEEN_ROWS
    return folded
