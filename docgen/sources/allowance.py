"""How far one file may grow as it is read. Spans, repeats and gaps cost a few bytes each, whatever they stand for."""

from collections.abc import Iterable

from docgen.expansion import CELLS_PER_WRITTEN
from docgen.sources.model import Unreadable

FREE_CELLS = 250_000
FREE_CHARACTERS, CHARACTERS_PER_BYTE = 2_000_000, 200


class Allowance:
    """A reader takes from it before it makes the cells or the text. Raises `Unreadable` once it is used up."""

    def __init__(self, file_size: int) -> None:
        self._cells = FREE_CELLS
        self._characters = FREE_CHARACTERS + file_size * CHARACTERS_PER_BYTE

    def credit(self, written_cells: int) -> None:
        self._cells += written_cells * CELLS_PER_WRITTEN

    def take_cells(self, count: int, place: str) -> None:
        self._cells -= count
        if self._cells < 0:
            raise Unreadable(
                f"has too many merged, repeated or empty cells in {place}: "
                f"the limit is {FREE_CELLS:,} in a file, and {CELLS_PER_WRITTEN} for each cell that is written out"
            )

    def take_span(self, count: int, place: str) -> None:
        """For one cell that is written out and stands for so many."""
        self.credit(1)
        self.take_cells(count, place)

    def take_padding(self, row_lengths: Iterable[int], place: str) -> None:
        """For filling up short rows. Empty ones cost nothing."""
        lengths = list(filter(None, row_lengths))
        self.credit(sum(lengths))
        self.take_cells(len(lengths) * max(lengths, default=0) - sum(lengths), place)

    def take_text(self, characters: int) -> None:
        self._characters -= characters
        if self._characters < 0:
            raise Unreadable(
                "repeats too much text, as merged cells and footnotes do: "
                f"the limit is {FREE_CHARACTERS:,} characters, and {CHARACTERS_PER_BYTE} for each byte of the file"
            )
