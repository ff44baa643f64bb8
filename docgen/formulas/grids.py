"""A document's tables as formulas see them: by id, with each cell as it is printed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from docgen.document import CellValue, DetailedCell, NumberFormat, Table
from docgen.errors import suggestion
from docgen.formulas.engine import Value, serial_of
from docgen.formulas.references import Place, Reference, column_name
from docgen.text.cells import Cell, read_rows
from docgen.text.inline import Resolver, plain, uncited

_BLANK = re.compile(r"[^\w\[]{0,3}\[.*\]\W{0,3}")


def is_blank(cell: Cell) -> bool:
    """Whether it is left for the sender to fill in, as "[price]" is."""
    return cell.value is None and bool(_BLANK.fullmatch(cell.text.strip()))


def is_formula(cell: CellValue | DetailedCell) -> bool:
    return type(cell) is DetailedCell and cell.formula is not None


def has_formulas(table: Table) -> bool:
    return any(is_formula(cell) for row in table.rows for cell in row)


@dataclass(frozen=True)
class Grid:
    name: str
    table: Table
    language: str

    @property
    def first_row(self) -> int:
        """Of those under the headers."""
        return 2 if self.table.headers else 1

    @property
    def height(self) -> int:
        return self.first_row - 1 + len(self.table.rows)

    @cached_property
    def width(self) -> int:
        return max([len(self.table.headers), *map(len, self.table.rows)])

    @cached_property
    def _cells(self) -> list[tuple[Cell, ...]]:
        header, rows = read_rows(self.table, self.language, Resolver())
        return [header, *rows] if header else rows

    def cell(self, place: Place) -> Cell:
        return self._cells[place.row - 1][place.column - 1]

    def value(self, place: Place) -> Value:
        cell = self.cell(place)
        if cell.value is None:
            return plain(uncited(cell.spans)) or None
        return serial_of(cell.value) if isinstance(cell.value, date) else cell.value

    def given(self, place: Place) -> CellValue | DetailedCell:
        row = self.table.rows[place.row - self.first_row] if place.row >= self.first_row else self.table.headers
        return row[place.column - 1] if place.column <= len(row) else None

    def stated_format(self, place: Place) -> NumberFormat | None:
        if isinstance(cell := self.given(place), DetailedCell) and cell.format:
            return cell.format
        formats = self.table.column_formats or ()
        return formats[place.column - 1] if place.column <= len(formats) else None

    def formulas(self) -> Iterator[tuple[Place, str]]:
        for number, row in enumerate(self.table.rows, self.first_row):
            for column, cell in enumerate(row, 1):
                if type(cell) is DetailedCell and cell.formula is not None:
                    yield Place(self.name, number, column), cell.formula


class Grids(dict[str, Grid]):
    """The first table of a section has the section's id as its name. No reference can name the others."""

    def __init__(self, tables: Sequence[tuple[str | None, Table]], language: str) -> None:
        self._names: dict[str, str] = {}
        for number, (id, table) in enumerate(tables, 1):
            name = id if id and "'" not in id and id not in self else f"'{number}"
            self[name] = Grid(name, table, language)
            self._names.setdefault(name.casefold(), name)

    def resolved(self, reference: Reference, home: str = "") -> Reference:
        """With its table's name. A range that runs past the table ends with it. Raises `ValueError`."""
        name = reference.table or home
        grid = self.get(name) or self.get(self._names.get(name.casefold(), ""))
        if not grid:
            ids = [id for id in self if id[0] != "'"]
            missing = f'no table has the id "{name}"' if name else f"{reference} names no table"
            raise ValueError(f"{missing}.{suggestion(name, ids)}".rstrip("."))
        if reference.rows[0] > grid.height or reference.columns[0] > grid.width:
            end = f"{column_name(max(grid.width, 1))}{grid.height}"
            raise ValueError(f"{reference} lies outside its table, which ends at {end}")
        return reference._replace(table=grid.name).cut_to(grid.height, grid.width)
