"""The tables of OpenDocument files, in which one element stands for a run of equal rows or cells."""

from typing import Any

from docgen.sources.allowance import Allowance

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_LONGEST_RUN = 2**24  # no spreadsheet has more rows


def repeats_of(element: Any, axis: str) -> int:
    """`axis` is "rows" or "columns"."""
    return _count(element, f"number-{axis}-repeated")


def take_repeats(content: Any, allowance: Allowance) -> None:
    """For the tables of a text, before a converter spells them out."""
    for number, table in enumerate(content.iter(f"{_TABLE}table"), 1):
        place, widths = f"table {number}", []
        for row in table.iter(f"{_TABLE}table-row"):
            widths.append(sum(repeats_of(cell, "columns") for cell in row))
            for cell in row:
                spanned = _count(cell, "number-rows-spanned") * _count(cell, "number-columns-spanned")
                allowance.take_span(repeats_of(row, "rows") * repeats_of(cell, "columns") * spanned, place)
        allowance.take_cells(len(widths) * max(widths, default=0) - sum(widths), place)


def _count(element: Any, attribute: str) -> int:
    return min(max(int(element.get(_TABLE + attribute, 1)), 1), _LONGEST_RUN)
