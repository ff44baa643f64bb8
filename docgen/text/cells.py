"""What a table cell is: text, or a number or date with the format that shows it as typed."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from docgen.document import CellValue, DetailedCell, NumberFormat, Table
from docgen.text.formats import (
    Figures,
    date_text,
    decimals_of,
    format_number,
    office_date,
    office_digits,
    office_literal,
    separators,
)
from docgen.text.inline import Resolver, Spans, literal, parse, plain, uncited

_EXACT_DIGITS = 15  # a spreadsheet rounds away any more
_LONGEST_PLAIN_INTEGER = 9  # a longer run of bare digits is a phone number or an id
_CURRENCY = "[$€£¥₹₽₩]|CHF|USD|EUR|GBP"
_AMOUNT = re.compile(
    rf"(?P<sign>[-−+]?)(?P<before>(?:{_CURRENCY})\s?)?(?P<digits>\d[\d.,'’\s]*?)(?P<after>\s?(?:%|{_CURRENCY}))?",
    re.ASCII | re.DOTALL,
)
_DATES = (
    (re.compile(r"\d{4}-\d\d-\d\d"), "%Y-%m-%d", "yyyy-mm-dd"),
    (re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d"), "%Y-%m-%d %H:%M", "yyyy-mm-dd hh:mm"),
    (re.compile(r"\d\d?\.\d\d?\.\d{4}"), "%d.%m.%Y", r"dd\.mm\.yyyy"),
    (re.compile(r"\d\d? [A-Z][a-z]+ \d{4}"), "%d %B %Y", "d mmmm yyyy"),
    (re.compile(r"[A-Z][a-z]+ \d\d?, \d{4}"), "%B %d, %Y", r"mmmm d\, yyyy"),
)
_GROUPED_TYPES = ("number", "integer", "currency")


class Cell(NamedTuple):
    spans: Spans
    value: float | date | None = None
    format: str = "General"

    @property
    def text(self) -> str:
        return plain(self.spans)


def read_digits(digits: str, point: str) -> tuple[Decimal, int, bool] | None:
    """The value, its decimals and whether it is grouped, if `point` as decimal mark makes sense of it."""
    whole, found, fraction = digits.partition(point)
    grouped = not whole.isdecimal()
    if grouped and not re.fullmatch(r"[1-9]\d{0,2}([.,'’\s])(\d\d\1|\d{3}\1)*\d{3}", whole):
        return None
    if found and not fraction.isdecimal():
        return None
    return Decimal(re.sub(r"\D", "", whole) + found.replace(",", ".") + fraction), len(fraction), grouped


def value_of(cell: CellValue | DetailedCell) -> CellValue:
    return cell.value if isinstance(cell, DetailedCell) else cell


def _own_format(cell: CellValue | DetailedCell) -> NumberFormat | None:
    return cell.format if isinstance(cell, DetailedCell) else None


def as_read(
    column: Sequence[CellValue | DetailedCell], format: NumberFormat | None, is_percent: bool = False
) -> list[CellValue]:
    """What a reader will see, for a writer: with no marks of thousands, so that every language reads it alike."""
    values = (value_of(cell) for cell in column if not _own_format(cell))
    usual = format and Figures.of(format, (n for value in values if (n := _exact_number(value)) is not None), "en")

    def shown(cell: CellValue | DetailedCell) -> CellValue:
        if (number := _exact_number(value_of(cell))) is None:
            return value_of(cell)
        figures = Figures.of(cell_format, [number], "en") if (cell_format := _own_format(cell)) else usual
        if figures:
            return figures.text(number, grouped=False)
        return f"{number * 100:.10g}%" if is_percent else number

    return list(map(shown, column))


def read_rows(table: Table, language: str, resolver: Resolver) -> tuple[tuple[Cell, ...], list[tuple[Cell, ...]]]:
    """The header, which may be empty, and the rows, all of one width."""
    width = max([len(table.headers), *map(len, table.rows)])
    declared, formats = dict(enumerate(table.column_types or ())), dict(enumerate(table.column_formats or ()))
    header = read_column(table.headers, "text", language, resolver)
    columns = [
        read_column(
            [row[index] if index < len(row) else None for row in table.rows],
            declared.get(index, "").lower(),
            language,
            resolver,
            formats.get(index),
        )
        for index in range(width)
    ]
    padding = [Cell(())] * (width - len(header)) if header else []
    return (*header, *padding), list(zip(*columns, strict=True))


def read_column(
    given: Sequence[CellValue | DetailedCell],
    declared: str,
    language: str,
    resolver: Resolver,
    format: NumberFormat | None = None,
) -> list[Cell]:
    """Numbers of one column get the same decimals, so that their digits line up."""
    values = [None if _own_format(cell) else value_of(cell) for cell in given]
    cells = _as_typed(values, declared, language, resolver)
    cells = _formatted(cells, format, language) if format else cells
    for row, cell in enumerate(given):
        if cell_format := _own_format(cell):
            (cells[row],) = _formatted(_as_typed([value_of(cell)], declared, language, resolver), cell_format, language)
    return cells


def _formatted(cells: Sequence[Cell], format: NumberFormat, language: str) -> list[Cell]:
    """What is not of the format's kind stays as it is, and so does what has a citation or a note."""
    figures = Figures.of(format, (cell.value for cell in cells if isinstance(cell.value, int | float)), language)

    def formatted(cell: Cell) -> Cell:
        if cell.value is None:  # a figure may yet be typed there
            office = office_date(format, language) if format.style == "date" else figures.office(0)
            return cell._replace(format=office) if not cell.spans or "[" in cell.text else cell
        if len(cell.spans) != 1 or isinstance(cell.value, date) != (format.style == "date"):
            return cell
        if isinstance(cell.value, date):
            text, office = date_text(cell.value, format, language), office_date(format, language)
        else:
            text, office = figures.text(cell.value), figures.office(cell.value)
        return cell._replace(spans=(cell.spans[0]._replace(text=text),), format=office)

    return list(map(formatted, cells))


def _as_typed(values: Sequence[CellValue], declared: str, language: str, resolver: Resolver) -> list[Cell]:
    scale = 100 if declared == "percent" else 1
    decimals = max((decimals_of(n * scale) for v in values if (n := _exact_number(v)) is not None), default=0)
    cells = []
    for value in values:
        number = _exact_number(value)
        if number is None or declared == "text":
            spans = parse(value, resolver) if isinstance(value, str) else literal(_as_text(value))
            cells.append(Cell(spans) if declared == "text" else _typed(spans, declared, language))
        elif decimals > 10:
            cells.append(Cell(literal(str(number)), number))
        else:
            grouped, unit = declared in _GROUPED_TYPES, "%" if scale == 100 else ""
            text = format_number(number * scale, decimals, language, grouped) + unit
            cells.append(Cell(literal(text), number, office_digits(decimals, grouped) + unit))
    return cells


def _exact_number(value: CellValue) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < 10**_EXACT_DIGITS and math.isfinite(value) else None


def _as_text(value: CellValue) -> str:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _typed(spans: Spans, declared: str, language: str) -> Cell:
    text = plain(uncited(spans)).strip().replace("\xa0", " ").replace("\u202f", " ")
    if len(text) > 40 or any(span.math or span.strike for span in spans):
        return Cell(spans)
    for pattern, reading, format in _DATES:
        if pattern.fullmatch(text):
            try:
                moment = datetime.strptime(text, reading)
            except ValueError:
                break
            return Cell(spans, moment, format) if moment.year > 1900 else Cell(spans)
    amount = _AMOUNT.fullmatch(text)
    if not amount or re.match(r"0\d", amount["digits"]):
        return Cell(spans)
    point = separators(language)[0]
    read = read_digits(amount["digits"], point) or read_digits(amount["digits"], ".")
    if not read:
        return Cell(spans)
    magnitude, decimals, grouped = read
    before, after = amount["before"] or "", amount["after"] or ""
    count = len(magnitude.as_tuple().digits)
    bare = not (before or after or decimals or declared in _GROUPED_TYPES)
    dialled = amount["sign"] == "+" and count > 6 and "," not in text
    if count > _EXACT_DIGITS or (bare and (dialled or (count > _LONGEST_PLAIN_INTEGER and not grouped))):
        return Cell(spans)
    percent = after.endswith("%")
    format = office_literal(before) + office_digits(decimals, grouped) + ("%" if percent else office_literal(after))
    if amount["sign"] == "+":
        format = f"+{format};-{format};{format}"
    value = (-magnitude if amount["sign"] in ("-", "−") else magnitude) / (100 if percent else 1)
    return Cell(spans, float(value), format)
