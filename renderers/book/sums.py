"""Whether a table adds up as it is printed. A reader with a calculator checks the same."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from docgen.formulas.grids import is_formula
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Table, Totals
from docgen.text.cells import Cell
from docgen.text.formats import decimals_of, format_number
from docgen.text.totals import hints_at_total, names_total

_RATE = re.compile(r"(?<!\d)(\d+(?:[.,]\d+)?)\s?%")
_MOST_COMBINED = 10  # lines or adjustments, of which every selection is tried
_MOST_FACTORS = 6

Row = Sequence[Cell]


def wrong_sums(book: Book) -> Iterator[str]:
    for table in (block for block in book.blocks if isinstance(block, Table)):
        given = book.calculation.grids[table.name].table if table.name else None
        if table.totals:
            yield from _wrong_invoice_sums(table, table.totals, book.language)
        elif table.has_total and given and not given.origin:
            typed = [column for column, cell in enumerate(given.rows[-1]) if not is_formula(cell)]
            yield from _wrong_column_totals(table, typed, book.language)


def _decimals(cell: Cell) -> int:
    return len(found[1]) if (found := re.search(r"0\.(0+)", cell.format)) else 0


def _printed(cell: Cell) -> float | None:
    """None for what is no plain amount, such as a share or a figure in thousands."""
    if not isinstance(cell.value, int | float) or re.search(r'%|0,+("|$)', cell.format):
        return None
    return float(format_number(cell.value, _decimals(cell), "en", grouped=False))


def _label(row: Row) -> str:
    return next((cell.text for cell in row if cell.spans and cell.value is None), "")[:60]


def _mismatch(row: Row, cell: Cell, reason: str, right: float, language: str) -> str:
    shown = format_number(right, max(_decimals(cell), min(decimals_of(round(right, 6)), 2)), language)
    return f'"{_label(row)}" is given as {cell.text}, but {reason} {shown}.'


def _wrong_column_totals(table: Table, columns: Sequence[int], language: str) -> Iterator[str]:
    """For a last row called "Total". It may hold averages, and the lines may be rounded or have subtotals."""
    *rows, last = table.rows
    for column in columns:
        cell = last[column]
        filled = [row for row in rows if row[column].spans]
        values = [value for row in filled if (value := _printed(row[column])) is not None]
        if (total := _printed(cell)) is None or len(values) < max(len(filled), 2):
            continue
        is_subtotal = [hints_at_total(_label(row)) or row[column].spans[0].bold for row in filled]
        lines = [value for value, skip in zip(values, is_subtotal, strict=True) if not skip]
        rounding = sum(10.0 ** -_decimals(row[column]) for row in (*filled, last)) / 2
        if any(abs(total - right) < rounding for right in (sum(values), sum(lines), sum(values) / 2)):
            continue
        if len(lines) == len(values) and not min(values) <= total <= max(values):
            yield _mismatch(last, cell, "the figures above it add up to", sum(values), language)


def _wrong_invoice_sums(table: Table, totals: Totals, language: str) -> Iterator[str]:
    items, column = table.rows[: table.item_count], totals.amount_column
    is_numbered = all(row[0].value in (number, None) for number, row in enumerate(items, 1)) and column > 2
    for row in items:
        yield from _wrong_line(row, row[is_numbered:column], row[column], language)
    priced = [row for row in items if row[column].spans and not names_total(_label(row))]
    lines = [value for row in priced if (value := _printed(row[column])) is not None]
    if lines and len(lines) == len(priced):
        yield from _wrong_totals(table.rows[table.item_count :], column, lines, language)


def _wrong_line(row: Row, before: Row, cell: Cell, language: str) -> Iterator[str]:
    """Which column is the quantity, the price, a discount or the tax is not known, so any reading may explain it."""
    numbers = [(float(each.value), "%" in each.format) for each in before if isinstance(each.value, int | float)]
    factors = [value for value, is_rate in numbers if not is_rate]
    if (amount := _printed(cell)) is None or not 2 <= len(factors) <= _MOST_FACTORS:
        return
    readings = [reading for a, b in combinations(factors, 2) for reading in (a * b, a + b)]
    for (a, _), (b, _), (c, is_rate) in permutations(numbers[:_MOST_FACTORS], 3):
        rate = c if is_rate else c / 100
        readings += [a * b * c, a * b + c, a * b - c, a * b * (1 + rate), a * b * (1 - rate)]
    if not any(abs(abs(amount) - abs(reading)) <= 10.0 ** -_decimals(cell) * 0.51 for reading in readings):
        yield _mismatch(row, cell, "its quantity and price come to", factors[0] * factors[1], language)


def _wrong_totals(rows: Sequence[Row], column: int, lines: Sequence[float], language: str) -> Iterator[str]:
    """Only the first, as the others follow from it. A discount or a deposit may be printed without its minus."""
    levels, bases = {sum(lines)}, _selections(lines)
    expected = sum(lines)
    for row in rows[:_MOST_COMBINED]:
        if (amount := _printed(cell := row[column])) is None:
            if cell.spans:
                return
            continue
        unit, stated = 10.0 ** -_decimals(cell), _RATE.search(_label(row))
        rate = float(stated[1].replace(",", ".")) / 100 if stated else 0
        if any(abs(amount - level) < unit / 2 for level in levels) and rate != 1:
            levels, bases, expected = {amount}, bases | {amount}, amount
        elif rate and any(abs(amount - level * rate / (1 + rate)) <= unit for level in levels):
            continue  # tax that the prices include
        elif row is rows[-1] or names_total(_label(row)):
            yield _mismatch(row, cell, "the amounts above it come to", expected, language)
            return
        elif rate and len(lines) <= _MOST_COMBINED and not _is_share(amount, rate, bases | levels, unit * len(lines)):
            yield _mismatch(row, cell, "that rate comes to", expected * rate, language)
            return
        else:
            levels, expected = {level + sign * amount for level in levels for sign in (1, -1)}, expected + amount
            bases = bases | {abs(amount)}  # a deposit has its own tax


def _selections(lines: Sequence[float]) -> set[float]:
    """A rate may apply to some lines only."""
    return {sum(chosen) for chosen in product(*((0, line) for line in lines[:_MOST_COMBINED]))}


def _is_share(amount: float, rate: float, bases: set[float], tolerance: float) -> bool:
    return any(abs(abs(amount) - abs(base) * rate) <= tolerance * 0.51 for base in bases)
