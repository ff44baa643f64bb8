"""Where a table's columns stand."""

from collections.abc import Sequence

from docgen.sources.readers.pdf.lines import Word

Extent = tuple[float, float]
"""Left and right."""


def distances(left: float, right: float, extents: Sequence[Extent]) -> list[float]:
    """Negative where they overlap."""
    return [max(start - right, left - end) for start, end in extents]


class Columns:
    """The stretches across the page that runs of words cover."""

    def __init__(self, runs: Sequence[Word]) -> None:
        self.extents: list[Extent] = []
        for run in sorted(runs, key=lambda run: run.left):
            if self.extents and run.left <= self.extents[-1][1]:
                self.extents[-1] = (self.extents[-1][0], max(self.extents[-1][1], run.right))
            else:
                self.extents.append((run.left, run.right))

    def index_of(self, run: Word) -> int:
        gaps = distances(run.left, run.right, self.extents)
        return gaps.index(min(gaps))

    def hold(self, line: Sequence[Word]) -> bool:
        """Whether each of the line's runs keeps to one column."""
        return all(sum(gap < 0 for gap in distances(run.left, run.right, self.extents)) <= 1 for run in line)

    def match(self, other: "Columns") -> bool:
        """By their last column, which even a piece with empty cells is likely to have."""
        return distances(*other.extents[-1], self.extents)[-1] < 0
