"""The arrangement of a graph that suits its surface: how its labels wrap, which way it runs, and in how many rows."""

from collections.abc import Iterator
from math import ceil

from docgen.renderers.layout.diagrams.folding import foldings
from docgen.renderers.layout.diagrams.grid import CELL, Cell, Placement, is_vertical
from docgen.renderers.layout.diagrams.look import Look, Size
from docgen.renderers.layout.diagrams.nodes import node_size
from docgen.renderers.layout.diagrams.placing import Sizes, place
from docgen.text.mermaid.model import Direction, Graph

# Per width of a line in ems, the best first: how far a small box is stretched to match the others.
_STRETCHES = {12: 3, 8: 2, 5.5: 1.3, 22: 3}
_LARGE_ENOUGH = 0.9
# By how much a departure from the source must enlarge the type.
_WORTH_WRAPPING = 1.06
_WORTH_TURNING = 1.2
_WORTH_FOLDING = 1.3
_WORTH_A_DETOUR = 0.12  # more, for each further edge that must go round the fold
_EVEN_ROLES = (("step", "rounded"), ("terminal",), ("decision",), ("store",))


def arrange(graph: Graph, look: Look) -> Placement:
    """As it was written, unless another way gives clearly larger type."""
    turned: Direction = "right" if is_vertical(graph.direction) else "down"
    best, best_merit, cell = Placement(), 0.0, CELL * look.em
    for direction, handicap in ((graph.direction, 1.0), (turned, _WORTH_TURNING)):
        if best_merit >= 1 / handicap:
            break
        for placement, price in _placements(graph, look, direction):
            width, height = placement.bounds.grown(1).size
            scale = min(1, look.surface.width / (width * cell), look.surface.height / (height * cell))
            if (merit := scale / max(handicap, price)) > best_merit:
                best, best_merit = placement, merit
            if best_merit >= _LARGE_ENOUGH / handicap:
                break
    return best


def _placements(graph: Graph, look: Look, direction: Direction) -> Iterator[tuple[Placement, float]]:
    tried: list[Sizes] = []
    for wrap in _STRETCHES:
        if (sizes := _sizes(graph, look, wrap, direction)) not in tried:
            placement, price = place(graph, sizes, direction), _WORTH_WRAPPING if tried else 1
            tried.append(sizes)
            yield placement, price
            if direction == "right":
                for folded, cut_edges in foldings(graph, placement):
                    yield folded, price * (_WORTH_FOLDING + _WORTH_A_DETOUR * max(cut_edges - 1, 0))


def _sizes(graph: Graph, look: Look, wrap: float, direction: Direction) -> Sizes:
    def cells(size: Size, overlap: float = 0) -> Cell:
        width, height = (length / (CELL * look.em) for length in size)
        return 2 * ceil(width / 2 - 1e-6), max(2 * ceil((height - overlap) / 2 - 1e-6), 2)

    nodes = {node.id: cells(node_size(node, look, wrap, vertical=is_vertical(direction))) for node in graph.nodes}
    for roles in _EVEN_ROLES:
        alike = {node.id: nodes[node.id] for node in graph.nodes if node.role in roles and node.label}
        widths, heights = [width for width, _ in alike.values()], [height for _, height in alike.values()]
        for id, (width, height) in alike.items():
            nodes[id] = _evened(width, widths, _STRETCHES[wrap]), _evened(height, heights, 1.75)
    titles = {group.id: cells(look.measure(look.title(group.label), wrap + 2)) for group in graph.groups if group.label}
    labels = {
        # A label may reach a little into the room that is kept around it.
        index: cells(look.measure(look.small(edge.label), wrap * 0.75), overlap=1)
        for index, edge in enumerate(graph.edges)
        if edge.label and edge.stroke != "invisible"
    }
    return Sizes(nodes, titles, labels)


def _evened(length: int, lengths: list[int], stretch: float) -> int:
    """The longest of its class, where a class takes in all that need no more than this stretch."""
    longest = max(lengths)
    while longest > length * stretch:
        longest = max(other for other in lengths if other * stretch < longest)
    return longest
