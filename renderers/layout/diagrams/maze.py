"""The ways that a line can take between the boxes, and the search for the cheapest (A*)."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from docgen.renderers.layout.diagrams.grid import OPPOSITE, STEPS, Cell, Placement, Rect, corners
from docgen.text.mermaid.model import Direction, Tip

STUB = 2  # cells that a line runs straight out of a box

# In cells of length.
_BEND = 12
_CROSSING = 30
_TOUCHING = 60  # another line's corner, which would look like a junction
_OVERLAP = 80  # for each cell
_ON_BORDER = 8  # for each cell
_TRESPASS = 3  # for each cell inside a group that holds neither end
_CROWDED = 1.5  # for each cell right beside another line
_LATE_BEND = 0.01  # for each cell before it, so that an arrowhead gets the longer stretch
_TOGETHER = -0.15  # for each cell shared with a line of the same end
# A search that has tried so many steps starts again in more of a hurry, and may then miss the best way.
_SEARCHES = ((1 + _TOGETHER, 2500), (1.8, 2500), (5, inf))

_HEADINGS = list(STEPS)
_TURNS = [[way for way, other in enumerate(_HEADINGS) if other != OPPOSITE[heading]] for heading in _HEADINGS]


class End(NamedTuple):
    """Lines with an end in common may run together."""

    box: str
    tip: Tip
    leaves: bool


class Line(NamedTuple):
    ends: frozenset[End]
    groups: set[str]
    """Those that hold one of its ends."""


class Gate(NamedTuple):
    cell: Cell
    facing: Direction
    """Away from its box."""
    cost: float


class Way(NamedTuple):
    cells: list[Cell]
    start: Gate
    goal: Gate


class Maze:
    def __init__(self, placement: Placement, groups: list[str]) -> None:
        boxes = [placed.rect for placed in placement.boxes.values()]
        texts = [*(placed.rect for placed in placement.labels.values()), *placement.titles.values()]
        rects = [*placement.lanes, *(rect.grown(1) for rect in texts), *map(placement.bounds.grown, (2, 4, 6))]
        rects += [rect.grown(cells) for rect in boxes for cells in (STUB, STUB + 1)]
        # Only lines near something are worth trying.
        xs = sorted({x for rect in rects for x in (rect.left, rect.centre[0], rect.right)})
        ys = sorted({y for rect in rects for y in (rect.top, rect.centre[1], rect.bottom)})
        self._lines = _with_tracks(xs), _with_tracks(ys)
        nodes = [placed.rect.grown(1) for id, placed in placement.boxes.items() if id not in groups]
        self._blocked = {cell for rect in nodes + texts for cell in self._cells(rect)}
        self._next = [{line: (before, after) for before, line, after in _threes(lines)} for lines in self._lines]
        self._groups: dict[Cell, set[str]] = defaultdict(set)
        self._borders: set[tuple[Cell, bool]] = set()
        for id in groups:
            rect = placement.boxes[id].rect
            for x, y in self._cells(rect.grown(1)):
                self._groups[x, y].add(id)
                if min(x - rect.left, rect.right - x) <= 1:
                    self._borders.add(((x, y), True))
                if min(y - rect.top, rect.bottom - y) <= 1:
                    self._borders.add(((x, y), False))
        self._passing: dict[Cell, list[tuple[frozenset[End], bool]]] = {}
        self._beside: set[tuple[Cell, bool]] = set()
        self._corners: set[Cell] = set()

    def _cells(self, rect: Rect) -> Iterator[Cell]:
        xs, ys = self._lines
        return product(
            xs[bisect_left(xs, rect.left) : bisect_right(xs, rect.right)],
            ys[bisect_left(ys, rect.top) : bisect_right(ys, rect.bottom)],
        )

    def occupy(self, way: Way, ends: frozenset[End]) -> None:
        points = corners([_behind(way.start), *way.cells, _behind(way.goal)])
        self._corners.update(points)
        for one, other in pairwise(points):
            vertical = one[0] == other[0]
            for x, y in self._cells(Rect(*min(one, other), *max(one, other))):
                self._passing.setdefault((x, y), []).append((ends, vertical))
                for side in (-1, 1):
                    self._beside.add(((x + side, y) if vertical else (x, y + side), vertical))

    def find(self, starts: list[Gate], goals: list[Gate], line: Line) -> Way:
        starts, goals = ([gate for gate in gates if gate.cell not in self._blocked] for gates in (starts, goals))
        for hurry, patience in _SEARCHES if goals else ():
            if way := self._search(starts, goals, line, hurry=hurry, patience=patience):
                return way
        raise ValueError("one of its lines finds no way between the boxes")

    def _search(
        self, starts: list[Gate], goals: list[Gate], line: Line, *, hurry: float, patience: float
    ) -> Way | None:
        estimates: dict[Cell, float] = {}

        def estimate(cell: Cell) -> float:
            if cell not in estimates:
                x, y = cell
                estimates[cell] = hurry * min(
                    abs(x - to_x) + abs(y - to_y) + cost + _BEND * (x != to_x and y != to_y)
                    for (to_x, to_y), _, cost in goals
                )
            return estimates[cell]

        # A state is a cell and a heading. A negative heading stands for having entered one of the goals.
        nowhere = ((0, 0), len(_HEADINGS))
        waiting = []
        for gate in starts:
            cost = gate.cost + self._toll(gate.cell, gate.facing in ("down", "up"), 1, line)
            waiting.append((cost + estimate(gate.cell), cost, (gate.cell, _HEADINGS.index(gate.facing)), nowhere))
        heapify(waiting)
        came_from: dict[tuple[Cell, int], tuple[Cell, int]] = {}
        exits = {gate.cell: index for index, gate in enumerate(goals)}
        while waiting and len(came_from) < patience:
            _, cost, state, previous = heappop(waiting)
            if state in came_from:
                continue
            came_from[state] = previous
            cell, heading = state
            if heading < 0:
                path = [came_from[state]]
                while came_from[path[-1]] != nowhere:
                    path.append(came_from[path[-1]])
                start = next(gate for gate in starts if gate.cell == path[-1][0])
                return Way([cell for cell, _ in reversed(path)], start, goals[~heading])
            if cell in exits and (goal := goals[exits[cell]]).facing != _HEADINGS[heading]:
                total = cost + goal.cost + (_BEND + 1) * (OPPOSITE[goal.facing] != _HEADINGS[heading])
                heappush(waiting, (total, total, (cell, ~exits[cell]), state))
            x, y = cell
            (left, right), (above, below) = self._next[0][x], self._next[1][y]
            neighbours = ((x, below), (x, above), (right, y), (left, y))
            for way in _TURNS[heading]:
                to = neighbours[way]
                if to == cell or to in self._blocked or (to, way) in came_from:
                    continue
                length = abs(to[0] - x) + abs(to[1] - y)
                total = cost + length + self._toll(to, way < 2, length, line)
                if way != heading:
                    total += _BEND + _LATE_BEND * cost
                heappush(waiting, (total + estimate(to), total, (to, way), state))
        return None

    def _toll(self, cell: Cell, vertical: bool, length: int, line: Line) -> float:
        toll = 0.0
        if cell in self._passing:
            strangers = {way for others, way in self._passing[cell] if line.ends.isdisjoint(others)}
            if vertical in strangers:
                toll += _OVERLAP * length
            elif strangers:
                toll += _CROSSING + _TOUCHING * (cell in self._corners)
            else:
                toll += _TOGETHER * length
        elif (cell, vertical) in self._beside:
            toll += _CROWDED * length
        if cell in self._groups:
            toll += length * (_ON_BORDER * ((cell, vertical) in self._borders))
            toll += length * _TRESPASS * (not self._groups[cell] <= line.groups)
        return toll


def _behind(gate: Gate) -> Cell:
    (x, y), (across, down) = gate.cell, STEPS[gate.facing]
    return x - across, y - down


def _with_tracks(lines: list[int]) -> list[int]:
    """With one more line in the middle of each wide gap."""
    return sorted({*lines, *((line + next_line) // 2 for line, next_line in pairwise(lines) if next_line - line > 3)})


def _threes(lines: list[int]) -> Iterator[tuple[int, int, int]]:
    """Each line between its neighbours. The first and the last stand in for those that they lack."""
    return zip([lines[0], *lines[:-1]], lines, [*lines[1:], lines[-1]], strict=True)
