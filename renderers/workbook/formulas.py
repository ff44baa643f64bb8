"""Live formulas, written once every table has its place, since they may refer ahead."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from openpyxl.utils import get_column_letter, quote_sheetname

from docgen.formulas.calculation import AWAITED, ERROR_CODES, Calculation
from docgen.formulas.engine import Error, Value, serial_of
from docgen.formulas.references import Corner, Place, Reference
from docgen.formulas.syntax import LONGEST_TEXT
from docgen.text.cells import Cell
from docgen.text.inline import Span, Spans, plain
from docgen.text.labels import primary

_LONGEST_FORMULA = 8192  # Excel's limit
_MOST_ARGUMENTS = 255


@dataclass
class LiveCells:
    calculation: Calculation
    language: str
    stored: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By sheet and address, the result of each formula, for readers that do not calculate."""
    _places: dict[str, tuple[Any, list[int]]] = field(default_factory=dict)
    _quotes: list[tuple[Any, Spans]] = field(default_factory=list)
    _copies: list[tuple[Any, Place]] = field(default_factory=list)

    def place(self, table: str, sheet: Any, rows: list[int]) -> None:
        """`rows` are the sheet's for each of the table's. The columns are the same."""
        self._places[table] = sheet, rows

    def quote(self, cell: Any, spans: Spans) -> None:
        """The cell holds text that quotes other cells."""
        self._quotes.append((cell, spans))

    def copy(self, cell: Any, place: Place) -> None:
        self._copies.append((cell, place))

    def on_sheet(self, reference: Reference) -> tuple[Any, Reference]:
        sheet, rows = self._places[reference.table]
        first, last = (end._replace(row=rows[end.row - 1]) for end in (reference.first, reference.last))
        return sheet, reference._replace(first=first, last=last)

    def write(self) -> None:
        for place, formula in self.calculation.formulas.items():
            sheet, rows = self._places[place.table]
            cell = sheet.cell(rows[place.row - 1], place.column)
            text = formula.for_sheet(lambda reference, cell=cell: self._address(reference, cell))  # type: ignore[misc]
            if place in self.calculation.awaited:  # a sum would pass over the blank, and look finished
                blanks = [self._address(_one(blank), cell) for blank in self.calculation.awaited_by(place)]
                blanks = blanks[:_MOST_ARGUMENTS]
                text = f'IF(COUNT({",".join(blanks)})={len(blanks)},{text},"{AWAITED}")'
            self._set(cell, text, self._result(place))
        for cell, place in self._copies:
            self._copy(cell, place)
        for cell, spans in self._quotes:
            if len(spans) == 1 and (whole := self._quoted(spans[0])):
                self._copy(cell, whole)
            elif any(map(self._quoted, spans)):
                self._set(cell, "&".join(self._as_text(span, cell) for span in spans), plain(spans))

    def _copy(self, cell: Any, place: Place) -> None:
        if (shown := self._shown(place)).spans:  # a copy of an empty cell would read 0
            cell.number_format = shown.format
            self._set(cell, self._address(_one(place), cell), self._result(place))

    def _address(self, reference: Reference, origin: Any) -> str:
        sheet, moved = self.on_sheet(reference)
        return moved.cells if sheet is origin.parent else f"{quote_sheetname(sheet.title)}!{moved.cells}"

    def _shown(self, place: Place) -> Cell:
        return self.calculation.results[place.table].cell(place)

    def _result(self, place: Place) -> Value:
        value, shown = self.calculation.value_of(place), self._shown(place)
        if isinstance(value, Error) or place in self.calculation.awaited:
            return Error(shown.text) if shown.text in ERROR_CODES else shown.text
        return serial_of(shown.value) if isinstance(shown.value, date) else value

    def _set(self, cell: Any, formula: str, result: Value) -> None:
        if len(formula) < _LONGEST_FORMULA:
            cell.value, cell.quotePrefix = f"={formula}", False
            self.stored.setdefault(cell.parent.title, {})[f"{get_column_letter(cell.column)}{cell.row}"] = result

    def _quoted(self, span: Span) -> Place | None:
        try:
            return next(self.calculation.grids.resolved(Reference.read(span.cell)).places) if span.cell else None
        except ValueError:
            return None

    def _as_text(self, span: Span, origin: Any) -> str:
        if not (place := self._quoted(span)):
            return _quoted_text(span.text)
        address, shown = self._address(_one(place), origin), self._shown(place)
        # TEXT reads its pattern in the language of the user's Excel, which FIXED and YEAR do not need.
        if isinstance(shown.value, date) and primary(self.language) == "en":
            return f"TEXT({address},{_quoted_text(shown.format)})"
        if isinstance(shown.value, date):
            return f'YEAR({address})&"-"&RIGHT(100+MONTH({address}),2)&"-"&RIGHT(100+DAY({address}),2)'
        digits = re.search(r"(#,##)?0(?:\.(0+))?(,*)", shown.format)
        around = re.fullmatch(r"-?(\D*)\d(?:.*\d)?(\D*)", shown.text)
        if shown.value is None or not (digits and around):
            return address
        scale = "*100" * ("%" in shown.format) + "/1000" * len(digits[3])
        number = f"FIXED(ABS({address}){scale},{len(digits[2] or '')},{'FALSE' if digits[1] else 'TRUE'})"
        parts = [f'IF({address}<0,"-","")', _quoted_text(around[1]), number, _quoted_text(around[2])]
        return "&".join(part for part in parts if part != '""')


def _one(place: Place) -> Reference:
    corner = Corner(place.row, place.column)
    return Reference(place.table, corner, corner, is_range=False)


def _quoted_text(text: str) -> str:
    step = LONGEST_TEXT // 2  # Excel counts a character outside the basic plane twice
    pieces = (text[start : start + step].replace('"', '""') for start in range(0, len(text) or 1, step))
    return "&".join(f'"{piece}"' for piece in pieces)
