"""A flow chart, or another diagram of boxes and lines, as the parts of a drawing."""

from collections.abc import Iterator
from dataclasses import replace

from docgen.renderers.layout.diagrams.arranging import arrange
from docgen.renderers.layout.diagrams.grid import CELL, STEPS, Placement, Rect
from docgen.renderers.layout.diagrams.look import Look
from docgen.renderers.layout.diagrams.nodes import node_parts, side_inset
from docgen.renderers.layout.diagrams.routing import Route, route
from docgen.renderers.layout.diagrams.tips import with_tips
from docgen.renderers.layout.drawing import Box, Connector, Frame, Part, Side
from docgen.text.inline import joined
from docgen.text.mermaid.model import Direction, Edge, Graph

_SIDES: dict[Direction, Side] = {"down": "bottom", "up": "top", "right": "right", "left": "left"}


def graph_parts(graph: Graph, look: Look) -> list[Part]:
    graph = replace(graph, edges=_with_loops_merged(graph.edges))
    placement = arrange(graph, look)
    routes = route(graph, placement)
    # Ids are made here, so that nothing of the source's names reaches a file.
    ids = {id: f"node-{index}" for index, id in enumerate(graph.lineages(), 1)}
    parts = list(_groups(graph, placement, ids, look))
    for node in graph.nodes:
        parts += node_parts(node, ids[node.id], _frame(placement.boxes[node.id].rect, look), look)
    slants = {node.id: side_inset(node, _frame(placement.boxes[node.id].rect, look)) for node in graph.nodes}
    for index in sorted(routes):
        parts += _line(graph.edges[index], routes[index], ids, slants, look)
    return parts + list(_labels(graph, placement, look))


def _with_loops_merged(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
    """A node has room for one loop, which bears the labels of all."""
    loops: dict[str, Edge] = {}
    for edge in edges:
        if edge.source == edge.target:
            labels = [loops[edge.source].label, edge.label] if edge.source in loops else [edge.label]
            loops[edge.source] = replace(edge, label=joined(labels, "\n"))
    return (*(edge for edge in edges if edge.source != edge.target), *loops.values())


def _frame(rect: Rect, look: Look) -> Frame:
    return Frame(*(cells * CELL * look.em for cells in (rect.left, rect.top, *rect.size)))


def _groups(graph: Graph, placement: Placement, ids: dict[str, str], look: Look) -> Iterator[Part]:
    lineages = graph.lineages()
    for group in sorted(graph.groups, key=lambda group: len(lineages[group.id])):
        panel = look.panel(_frame(placement.boxes[group.id].rect, look), depth=len(lineages[group.id]))
        yield replace(panel, id=ids[group.id])
        if group.label:
            yield Box(frame=_frame(placement.titles[group.id], look), text=look.title(group.label), anchor="middle")


def _line(edge: Edge, way: Route, ids: dict[str, str], slants: dict[str, float], look: Look) -> list[Part]:
    points = [(x * CELL * look.em, y * CELL * look.em) for x, y in way.points]
    for end, id, facing in ((0, edge.source, way.start), (-1, edge.target, way.end)):
        points[end] = (points[end][0] - STEPS[facing][0] * slants.get(id, 0), points[end][1])
    line = Connector(
        points=points,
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
        yield Box(frame=frame, fill=look.ground(depth), text=text, align="center", anchor="middle")
