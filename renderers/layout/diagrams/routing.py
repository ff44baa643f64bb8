"""The lines of a graph: for each edge the cheapest way, in right angles, from the middle of a side to another."""

from collections import defaultdict
from typing import NamedTuple

from docgen.renderers.layout.diagrams.grid import OPPOSITE, STEPS, Cell, Placement, corners, is_vertical
from docgen.renderers.layout.diagrams.maze import STUB, End, Gate, Line, Maze
from docgen.text.mermaid.model import Direction, Edge, Graph

# What a side costs, in cells of length.
_ASIDE = 9
_ASIDE_FOR_A_NEIGHBOUR = 28  # more than a bend, so that a fan of short lines forms a comb
_AGAINST_THE_FLOW = 60
_SHARED_BY_ANSWERS = 22
_SHARED_WITH_ANOTHER_STROKE = 40
_SHARED_WITH_ANOTHER_TIP = 500
_NEAR = 15  # cells


class Route(NamedTuple):
    points: list[Cell]
    start: Direction
    end: Direction
    """The way that the side faces at which it ends."""


def route(graph: Graph, placement: Placement) -> dict[int, Route]:
    router = _Router(graph, placement)
    visible = [index for index, edge in enumerate(graph.edges) if edge.stroke != "invisible"]
    return {index: router.add(index) for index in sorted(visible, key=router.turn)}


class _Router:
    def __init__(self, graph: Graph, placement: Placement) -> None:
        self._edges, self._placement, self._lineages = graph.edges, placement, graph.lineages()
        self._roles = {node.id: node.role for node in graph.nodes}
        self._maze = Maze(placement, [group.id for group in graph.groups])
        self._taken: dict[tuple[str, Direction], list[tuple[End, Edge]]] = defaultdict(list)

    def turn(self, index: int) -> tuple[bool, bool, bool, int]:
        """Loops choose first, then lines that run straight on, then short ones, and last those that return."""
        edge = self._edges[index]
        source, target = self._placement.boxes[edge.source], self._placement.boxes[edge.target]
        x, y = (end - start for start, end in zip(source.rect.centre, target.rect.centre, strict=True))
        step = STEPS[source.flow]
        return edge.source != edge.target, x * step[0] + y * step[1] <= 0, bool(x and y), abs(x) + abs(y)

    def add(self, index: int) -> Route:
        edge = self._edges[index]
        tail, head = End(edge.source, edge.tail, leaves=True), End(edge.target, edge.head, leaves=False)
        starts, goals = self._gates(tail, edge), self._gates(head, edge)
        source, target = self._lineages[edge.source], self._lineages[edge.target]
        if edge.source == edge.target:
            flow = self._placement.boxes[edge.source].flow
            side: Direction = "right" if is_vertical(flow) else "down"
            starts = [gate for gate in starts if gate.facing == side]
            goals = [gate for gate in goals if gate.facing == OPPOSITE[flow]]
        label = self._placement.labels.get(index)
        if label and edge.source not in target and edge.target not in source:
            entry, leaving = (Gate(label.rect.port(way, 1), way, 0) for way in (OPPOSITE[label.flow], label.flow))
            # Lines that met again after their labels could no longer be told apart.
            stages = [(starts, [entry], {tail}), ([leaving], goals, {head})]
        else:
            stages = [(starts, goals, {tail, head})]
        legs = []
        for entries, exits, ends in stages:
            legs.append(leg := self._maze.find(entries, exits, Line(frozenset(ends), {*source[:-1], *target[:-1]})))
            self._maze.occupy(leg, frozenset(ends))
        start, end, boxes = legs[0].start.facing, legs[-1].goal.facing, self._placement.boxes
        self._taken[edge.source, start].append((tail, edge))
        self._taken[edge.target, end].append((head, edge))
        cells = [cell for leg in legs for cell in leg.cells]
        return Route(
            corners([boxes[edge.source].rect.port(start), *cells, boxes[edge.target].rect.port(end)]), start, end
        )

    def _joins_neighbours(self, edge: Edge) -> bool:
        (source, flow), (target, _) = self._placement.boxes[edge.source], self._placement.boxes[edge.target]
        (x, y), (to_x, to_y), step = source.port(flow), target.port(OPPOSITE[flow]), STEPS[flow]
        return 0 < (to_x - x) * step[0] + (to_y - y) * step[1] <= _NEAR

    def _gates(self, end: End, edge: Edge) -> list[Gate]:
        rect, flow = self._placement.boxes[end.box]
        natural, role = flow if end.leaves else OPPOSITE[flow], self._roles.get(end.box)
        aside = _ASIDE_FOR_A_NEIGHBOUR if self._joins_neighbours(edge) else _ASIDE
        gates = []
        for facing in STEPS:
            cost = 0
            if facing == OPPOSITE[natural]:
                cost = _AGAINST_THE_FLOW
            elif facing != natural and not (role == "decision" and end.leaves):
                cost = _AGAINST_THE_FLOW if role == "fork" else aside
            others = self._taken[end.box, facing]
            if any(other.tip != end.tip for other, _ in others):
                cost += _SHARED_WITH_ANOTHER_TIP
            elif any(_style(other) != _style(edge) or side.leaves != end.leaves for side, other in others):
                cost += _SHARED_WITH_ANOTHER_STROKE
            elif others and role == "decision" and end.leaves:
                cost += _SHARED_BY_ANSWERS
            gates.append(Gate(rect.port(facing, STUB), facing, cost))
        return gates


def _style(edge: Edge) -> tuple[str, str, str]:
    return edge.stroke, edge.tail, edge.head
