"""A flow chart, or another diagram of boxes and lines, in the arrangement that suits its surface."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from docgen.renderers.layout.diagrams.grid import CELL, Cell, Placement, Rect, is_vertical
from docgen.renderers.layout.diagrams.look import Look, Size
from docgen.renderers.layout.diagrams.nodes import node_parts, node_size
from docgen.renderers.layout.diagrams.placing import Sizes, place
from docgen.renderers.layout.diagrams.routing import Route, route
from docgen.renderers.layout.diagrams.tips import with_tips
from docgen.renderers.layout.drawing import Box, Connector, Frame, Part, Passage, Side
from docgen.text.mermaid.labels import joined
from docgen.text.mermaid.model import Direction, Edge, Graph, Group

_WRAPS = (12, 8, 5.5, 22)  # ems, the best first
_LARGE_ENOUGH = 0.92
_WORTH_WRAPPING = 1.06
_WORTH_TURNING = 1.2
_SIDES: dict[Direction, Side] = {"down": "bottom", "up": "top", "right": "right", "left": "left"}


def graph_parts(graph: Graph, look: Look) -> list[Part]:
    graph = replace(graph, edges=_with_loops_merged(graph.edges))
    placement = _best_placement(graph, look)
    routes = route(graph, placement)
    # Ids are made here, so that nothing of the source's names reaches a file.
    ids = {id: f"node-{index}" for index, id in enumerate(graph.lineages(), 1)}
    parts = list(_groups(graph, placement, ids, look))
    for node in graph.nodes:
        parts += node_parts(node, ids[node.id], _frame(placement.boxes[node.id].rect, look), look)
    for index in sorted(routes):
        parts += _line(graph.edges[index], routes[index], ids, look)
    return parts + list(_labels(graph, placement, look))


def _with_loops_merged(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
    """A node has room for one loop, which bears the labels of all."""
    loops: dict[str, Edge] = {}
    for edge in edges:
        if edge.source == edge.target:
            labels = [loops[edge.source].label, edge.label] if edge.source in loops else [edge.label]
            loops[edge.source] = replace(edge, label=joined(labels, "\n"))
    return (*(edge for edge in edges if edge.source != edge.target), *loops.values())


def _best_placement(graph: Graph, look: Look) -> Placement:
    """As it was written, unless shorter lines or the other direction give clearly larger type."""
    turned: Direction = "right" if is_vertical(graph.direction) else "down"
    tried: list[tuple[float, Placement]] = []
    for direction, handicap in ((graph.direction, 1.0), (turned, _WORTH_TURNING)):
        seen: list[Sizes] = []
        for wrap in _WRAPS:
            if (sizes := _sizes(graph, look, wrap, direction)) in seen:
                continue
            seen.append(sizes)
            placement = place(graph, sizes, direction)
            frame = _frame(placement.bounds.grown(1), look)
            scale = min(1, look.surface.width / frame.width, look.surface.height / frame.height)
            tried.append((scale / handicap / (1 if wrap == _WRAPS[0] else _WORTH_WRAPPING), placement))
            if scale >= _LARGE_ENOUGH:
                break
        if max(merit for merit, _ in tried) >= 1 / _WORTH_TURNING:
            break
    return max(tried, key=lambda trial: trial[0])[1]


def _sizes(graph: Graph, look: Look, wrap: float, direction: Direction) -> Sizes:
    def cells(size: Size, give: float = 0) -> Cell:
        width, height = (2 * ceil(length / (2 * CELL * look.em) - 1e-6) for length in (size.width, size.height - give))
        return width, max(height, 2)

    vertical = is_vertical(direction)
    nodes = {node.id: cells(node_size(node, look, wrap, vertical=vertical)) for node in graph.nodes}
    for roles in (("step", "rounded"), ("terminal",), ("decision",), ("store",)):
        nodes |= _evened({node.id: nodes[node.id] for node in graph.nodes if node.role in roles and node.label})
    titles = {group.id: cells(look.measure(_title(group, look), 2 * wrap)) for group in graph.groups if group.label}
    labels = {
        # A label may reach a little into the room that its line keeps before and after it.
        index: cells(look.measure(look.small(edge.label), wrap * 0.75), give=0.6 * CELL * look.em * 2)
        for index, edge in enumerate(graph.edges)
        if edge.label and edge.stroke != "invisible"
    }
    return Sizes(nodes, titles, labels)


def _evened(sizes: dict[str, Cell]) -> dict[str, Cell]:
    """Boxes of nearly one size get the same."""

    def largest_near(length: int, axis: int) -> int:
        largest = max(size[axis] for size in sizes.values())
        while largest > length * 1.75:
            largest = max(size[axis] for size in sizes.values() if size[axis] * 1.75 < largest)
        return largest

    return {id: (largest_near(width, 0), largest_near(height, 1)) for id, (width, height) in sizes.items()}


def _frame(rect: Rect, look: Look) -> Frame:
    return Frame(*(cells * CELL * look.em for cells in (rect.left, rect.top, *rect.size)))


def _title(group: Group, look: Look) -> list[Passage]:
    return look.small(group.label, color=look.colors.muted, bold=True)


def _ground(depth: int, look: Look) -> str:
    """The colour inside so many groups."""
    return look.pale(look.colors.tint, 0.3) if depth % 2 else look.colors.paper


def _groups(graph: Graph, placement: Placement, ids: dict[str, str], look: Look) -> Iterator[Part]:
    lineages = graph.lineages()
    for group in sorted(graph.groups, key=lambda group: len(lineages[group.id])):
        yield Box(
            frame=_frame(placement.boxes[group.id].rect, look),
            form="rounded",
            radius=0.4 * look.em,
            fill=_ground(len(lineages[group.id]), look),
            stroke=look.colors.rule,
            stroke_width=look.line * 0.8,
            id=ids[group.id],
        )
        if group.label:
            yield Box(frame=_frame(placement.titles[group.id], look), text=_title(group, look), anchor="middle")


def _line(edge: Edge, way: Route, ids: dict[str, str], look: Look) -> list[Part]:
    line = Connector(
        points=[(x * CELL * look.em, y * CELL * look.em) for x, y in way.points],
        color=look.colors.muted,
        width=look.line * (1.8 if edge.stroke == "thick" else 1),
        dashed=edge.stroke == "dashed",
        start=(ids[edge.source], _SIDES[way.start]),
        end=(ids[edge.target], _SIDES[way.end]),
    )
    return with_tips(line, edge.tail, edge.head, look)


def _labels(graph: Graph, placement: Placement, look: Look) -> Iterator[Part]:
    """Each hides the stretch of line that it stands on."""
    groups = [placement.boxes[group.id].rect for group in graph.groups]
    for index, (rect, _) in sorted(placement.labels.items()):
        text, (x, y, width, height) = look.small(graph.edges[index].label), _frame(rect, look)
        needed = look.surface.height_of(text, width) + 0.1 * look.em
        depth = sum(Rect.around([group, rect]) == group for group in groups)
        frame = Frame(x, y + (height - needed) / 2, width, needed)
        yield Box(frame=frame, fill=_ground(depth, look), text=text, align="center", anchor="middle")
