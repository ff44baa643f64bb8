"""Material as the texts that a model reads, and finding a quotation among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from docgen.files.names import digest
from docgen.roles.claims import Cells, Material
from docgen.sources.model import Value
from docgen.text import prose
from docgen.text.formats import separators
from docgen.writing.quantities import FIGURE, readings_of, unit_of

_MOST_ROWS_OF_A_PASSAGE = 60  # a longer table is not among the passages
_MOST_ROWS_NAMED = 40
_ELISIONS = ("…", "...")


@dataclass(frozen=True)
class Piece:
    id: str
    text: str
    source: str
    sql: str = ""

    @cached_property
    def _words(self) -> str:
        return _normal(self.text)

    def holds(self, quotation: str) -> bool:
        """Case, spacing and punctuation aside. Rows need not be quoted in their order."""
        for elision in _ELISIONS:
            quotation = quotation.replace(elision, "\n")
        parts = [part for part in map(_normal, quotation.splitlines()) if part.strip()]
        return bool(parts) and all(part in self._words for part in parts)


def _normal(text: str) -> str:
    return f" {' '.join(prose.words(text.replace('’', chr(39))))} "


def pieces_of(material: Material, text: str) -> Iterator[Piece]:
    """The most telling first. `text` is what is to be checked."""
    if material.calculations:
        worked = "\n".join(["Worked out by code:", *material.calculations])
        yield Piece(f"c{digest(worked)[:4]}", worked, "a calculation")
    answers = [cells for cells in material.tables if cells.sql]
    yield from (_table(cells, text, material.language) for cells in answers)
    for passage in material.passages:
        place = [f"({' > '.join(passage.headings)})"] if passage.headings else []
        yield Piece(passage.id, "\n".join([*place, passage.text]), material.places.get(passage.id, ""))
    long = (cells for cells in material.tables if not cells.sql and len(cells.rows) > _MOST_ROWS_OF_A_PASSAGE)
    yield from (_table(cells, text, material.language) for cells in long if not answers)


def _table(cells: Cells, text: str, language: str) -> Piece:
    shown = _rows_shown(cells, text.casefold(), language)
    rows = (" | ".join(map(_cell, cells.rows[at], cells.percent)) for at in shown)
    hidden = [f"({len(cells.rows) - len(shown)} more rows)"] if len(shown) < len(cells.rows) else []
    written = "\n".join([cells.title, " | ".join(cells.headers), *rows, *hidden])
    return Piece(f"t{digest(written)[:4]}", written, cells.source, cells.sql)


def _rows_shown(cells: Cells, text: str, language: str) -> Sequence[int]:
    """Of a long table, its ends and the rows that the text names, or whose figures it gives."""
    count = len(cells.rows)
    if count <= _MOST_ROWS_OF_A_PASSAGE:
        return range(count)

    figures = (figure for figure in FIGURE.finditer(text) if len(figure[0]) > 2 or unit_of(figure))
    readings = [reading for figure in figures for reading in readings_of(figure, separators(language)[0])]

    def is_given(value: Value, is_percent: bool) -> bool:
        if value is None or isinstance(value, str):
            return False
        return any(abs(abs(value) * (100 if is_percent else 1) - one.value) <= one.tolerance for one in readings)

    @cache
    def mentions(at: int) -> tuple[int, int]:
        names = sum(isinstance(value, str) and len(value) > 2 and value.casefold() in text for value in cells.rows[at])
        return names, sum(map(is_given, cells.rows[at], cells.percent))

    named = sorted((at for at in range(count) if any(mentions(at))), key=mentions, reverse=True)[:_MOST_ROWS_NAMED]
    return sorted({*range(48 if cells.sql else 0), *named, *range(count - 12 * bool(cells.sql), count), *cells.totals})


def _cell(value: Value, is_percent: bool) -> str:
    if value is None or isinstance(value, str):
        return " ".join((value or "").split())[:120]
    if is_percent:
        return f"{value * 100:.2f}%"
    return f"{value:.2f}".removesuffix(".00") if abs(value) >= 10 else f"{value:.4g}"
