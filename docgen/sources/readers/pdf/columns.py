"""Where a table's columns stand."""

from collections.abc import Sequence

from docgen.sources.readers.pdf.lines import Word


class Columns:
    """The stretches across the page that runs of words cover."""

    def __init__(self, runs: Sequence[Word]) -> None:
        self.spans: list[tuple[float, float]] = []
        for run in sorted(runs, key=lambda run: run.left):
            if self.spans and run.left <= self.spans[-1][1]:
                self.spans[-1] = (self.spans[-1][0], max(self.spans[-1][1], run.right))
            else:
                self.spans.append((run.left, run.right))

    def _distances(self, left: float, right: float) -> list[float]:
        return [max(start - right, left - end) for start, end in self.spans]

    def index_of(self, run: Word) -> int:
        distances = self._distances(run.left, run.right)
        return distances.index(min(distances))

    def hold(self, line: Sequence[Word]) -> bool:
        """Whether each of the line's runs keeps to one column."""
        return all(sum(distance < 0 for distance in self._distances(run.left, run.right)) <= 1 for run in line)

    def match(self, other: "Columns") -> bool:
        """By their last column, which even a piece with empty cells is likely to have."""
        return self._distances(*other.spans[-1])[-1] < 0
