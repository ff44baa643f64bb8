"""Cells and ranges in A1 notation. Rows and columns count from 1, as they do there."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

_CORNER = r"\$?[A-Za-z]{1,3}\$?[1-9]\d{0,6}"
_COLUMN = r"\$?[A-Za-z]{1,3}"
CELLS = rf"{_CORNER}(?::{_CORNER})?|{_COLUMN}:{_COLUMN}"
LAST_ROW = 1_048_576


def column_name(column: int) -> str:
    earlier, letter = divmod(column - 1, 26)
    return (column_name(earlier) if earlier else "") + chr(ord("A") + letter)


class Place(NamedTuple):
    table: str
    row: int
    column: int

    @property
    def address(self) -> str:
        return f"{column_name(self.column)}{self.row}"


class Corner(NamedTuple):
    row: int
    column: int
    is_row_fixed: bool = False
    is_column_fixed: bool = False

    @classmethod
    def read(cls, text: str, row_if_none: int) -> Self:
        letters, digits = re.sub(r"[$\d]", "", text).upper(), re.sub(r"\D", "", text)
        column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
        return cls(int(digits or row_if_none), column, "$" in text[1:] or not digits, text[0] == "$")

    def __str__(self) -> str:
        return f"{'$' * self.is_column_fixed}{column_name(self.column)}{'$' * self.is_row_fixed}{self.row}"


class Reference(NamedTuple):
    table: str
    """The id of a section, or "" for the formula's own table."""
    first: Corner
    last: Corner
    is_range: bool

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises `ValueError`."""
        table, _, cells = text.strip().rpartition("!")
        if not re.fullmatch(CELLS, cells):
            raise ValueError(f'"{text[:40]}" is no reference; one reads like section_id!B2:B9')
        start, _, end = cells.partition(":")
        return cls(table.strip("'"), Corner.read(start, 1), Corner.read(end or start, LAST_ROW), bool(end))

    @property
    def cells(self) -> str:
        return f"{self.first}:{self.last}" if self.is_range else str(self.first)

    def __str__(self) -> str:
        table = self.table if re.fullmatch(r"\w*", self.table) else f"'{self.table}'"
        return f"{table}!{self.cells}" if table else self.cells

    @property
    def rows(self) -> range:
        return range(min(self.first.row, self.last.row), max(self.first.row, self.last.row) + 1)

    @property
    def columns(self) -> range:
        return range(min(self.first.column, self.last.column), max(self.first.column, self.last.column) + 1)

    @property
    def places(self) -> Iterator[Place]:
        return (Place(self.table, row, column) for row, column in product(self.rows, self.columns))

    def cut_to(self, rows: int, columns: int) -> Self:
        first, last = (
            end._replace(row=min(end.row, rows), column=min(end.column, columns)) for end in (self.first, self.last)
        )
        return self._replace(first=first, last=last)
