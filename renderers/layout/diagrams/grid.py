"""A graph is laid out in whole cells, so that lines either coincide or lie clearly apart."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from docgen.text.mermaid.model import Direction

CELL = 0.4  # ems
Cell = tuple[int, int]
STEPS: dict[Direction, Cell] = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}
OPPOSITE: dict[Direction, Direction] = {"down": "up", "up": "down", "right": "left", "left": "right"}


class Rect(NamedTuple):
    """Its sides are of even length, so that their middles lie on the grid."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, centre: Cell, size: Cell) -> "Rect":
        (x, y), (width, height) = centre, size
        return cls(x - width // 2, y - height // 2, x + width // 2, y + height // 2)

    @classmethod
    def around(cls, rects: list["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def size(self) -> Cell:
        return self.right - self.left, self.bottom - self.top

    @property
    def centre(self) -> Cell:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def moved(self, x: int, y: int) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def grown(self, cells: int) -> "Rect":
        return Rect(self.left - cells, self.top - cells, self.right + cells, self.bottom + cells)

    def port(self, facing: Direction, away: int = 0) -> Cell:
        """The middle of a side, or a point straight out from it."""
        (x, y), (width, height), (across, down) = self.centre, self.size, STEPS[facing]
        return x + across * (width // 2 + away), y + down * (height // 2 + away)


class Placed(NamedTuple):
    rect: Rect
    flow: Direction
    """The way in which lines should pass through it."""


@dataclass
class Placement:
    """Where everything but the lines stands."""

    boxes: dict[str, Placed] = field(default_factory=dict)
    """Nodes and groups."""
    titles: dict[str, Rect] = field(default_factory=dict)
    labels: dict[int, Placed] = field(default_factory=dict)
    """By the index of their edge."""
    lanes: list[Rect] = field(default_factory=list)
    """Room that was kept free for lines."""

    @property
    def bounds(self) -> Rect:
        return Rect.around([placed.rect for placed in (*self.boxes.values(), *self.labels.values())] + self.lanes)

    def add(self, other: "Placement", x: int, y: int) -> None:
        self.boxes |= {id: Placed(rect.moved(x, y), flow) for id, (rect, flow) in other.boxes.items()}
        self.titles |= {id: rect.moved(x, y) for id, rect in other.titles.items()}
        self.labels |= {index: Placed(rect.moved(x, y), flow) for index, (rect, flow) in other.labels.items()}
        self.lanes += [rect.moved(x, y) for rect in other.lanes]


def is_vertical(direction: Direction) -> bool:
    return direction in ("down", "up")


def corners(cells: list[Cell]) -> list[Cell]:
    kept = cells[:1]
    for cell, next_cell in pairwise(cells[1:]):
        if not any(before == here == after for before, here, after in zip(kept[-1], cell, next_cell, strict=True)):
            kept.append(cell)
    return [*kept, cells[-1]]
