"""What OpenDocument's texts and workbooks share. In a table, one element stands for a run of equal rows or cells."""

from typing import Any
from zipfile import ZipFile

from docgen.sources.allowance import Allowance

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_MANIFEST = "META-INF/manifest.xml"
_LONGEST_RUN = 2**24  # no spreadsheet has more rows


def is_encrypted(archive: ZipFile) -> bool:
    return _MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_MANIFEST)


def repeats_of(element: Any, axis: str) -> int:
    """`axis` is "rows" or "columns"."""
    return _count(element, f"number-{axis}-repeated")


def take_repeats(content: Any, allowance: Allowance) -> None:
    """For the tables of a text, before a converter spells them out."""
    for number, table in enumerate(content.iter(f"{TABLE}table"), 1):
        place, widths = f"table {number}", []
        for row in table.iter(f"{TABLE}table-row"):
            widths.append(sum(repeats_of(cell, "columns") for cell in row))
            for cell in row:
                spanned = _count(cell, "number-rows-spanned") * _count(cell, "number-columns-spanned")
                allowance.take_span(repeats_of(row, "rows") * repeats_of(cell, "columns") * spanned, place)
        allowance.take_cells(len(widths) * max(widths, default=0) - sum(widths), place)


def _count(element: Any, attribute: str) -> int:
    return min(max(int(element.get(TABLE + attribute, 1)), 1), _LONGEST_RUN)
