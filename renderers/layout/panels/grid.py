"""Items in rows and columns."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from docgen.renderers.layout.drawing import Connector, Point

T = TypeVar("T")

GAP = 0.6
"""Between the pieces of a panel, in sizes of the body text."""


def balanced_rows(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few rows as may be, and as equal: five items in rows of up to four are three and two."""
    count = ceil(len(items) / most)
    shorter, longer_rows = divmod(len(items), count)
    starts = [row * shorter + min(row, longer_rows) for row in range(count + 1)]
    return [items[starts[row] : starts[row + 1]] for row in range(count)]


class Columns(NamedTuple):
    total: float
    number: int
    gap: float

    @classmethod
    def at_least(cls, width: float, total: float, gap: float) -> "Columns":
        """As many as can be that wide, or else one."""
        return cls(total, max(int((total + gap) / (width + gap)), 1), gap)

    @property
    def width(self) -> float:
        return (self.total + self.gap) / self.number - self.gap

    @property
    def widths(self) -> list[float]:
        return [self.width] * self.number

    def left(self, index: int) -> float:
        return index * (self.width + self.gap)


def widths_of_groups(needs: Sequence[float], total: float, gap: float) -> list[float]:
    """Of the columns: equal ones, unless only unequal ones let two or three groups stand in one row."""
    rows = balanced_rows(needs, Columns.at_least(max(needs), total, gap).number)
    spare = total - gap * (len(needs) - 1) - sum(needs)
    if len(rows) > 1 and len(needs) <= 3 and spare >= 0:
        return [need + spare / len(needs) for need in needs]
    return Columns(total, len(rows[0]), gap).widths


def line(start: Point, end: Point, color: str, width: float) -> Connector:
    return Connector(points=(start, end), color=color, width=width, arrow_at_end=False)
