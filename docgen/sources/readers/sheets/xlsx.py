"""XLSX workbooks. openpyxl reads the styles; its cells take five times as long as reading their XML here."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.cell_style import StyleArray
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.grid import MOST_CELLS, TOO_MANY_CELLS, RawCell
from docgen.sources.model import Unreadable
from docgen.sources.readers.package import author_of
from docgen.sources.readers.sheets.workbook import NO_VALUE, Sheet, add_sheets, formatted_cell
from docgen.sources.readers.styled import raised

_ADDS_A_COLUMN = re.compile(r"\s*(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)", re.I)
_ROW, _COLUMN, _MERGE, _VALUE, _FORMULA, _INLINE, _SHARED, _TEXT, _RUN = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "col", "mergeCell", "v", "f", "is", "si", "t", "r")
)
_ROWS = f"{{{SHEET_MAIN_NS}}}sheetData"
_RAISED = f"*/{{{SHEET_MAIN_NS}}}vertAlign[@val='superscript']"
_CHUNK = 2**16  # bytes
_TRUE = ("1", "true")
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384


def read_xlsx(data: bytes, collector: Collector) -> None:
    add_sheets(_Workbook(data).sheets(collector.allowance), collector)
    collector.extract.author = author_of(data)


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._package = package = ExcelReader(io.BytesIO(data), keep_links=False)
        with warnings.catch_warnings(action="ignore"):  # about features that do not bear on values
            package.read_manifest()
            package.read_workbook()
            apply_stylesheet(package.archive, package.wb)
            self._parts = list(package.parser.find_sheets())
        self._book: Any = package.wb
        part = package.package.find(SHARED_STRINGS)
        self._strings = list(_shared_strings(package.archive.open(part.PartName[1:]))) if part else []
        self._look = cache(self._look_of_style)
        self._sums: dict[str | None, bool] = {}
        """Whether each formula that cells share adds up a column."""

    def sheets(self, allowance: Allowance) -> Iterator[Sheet]:
        for entry, link in {link.target: (entry, link) for entry, link in self._parts}.values():  # each part once
            if link.target in self._package.valid_files and "chartsheet" not in link.Type:
                sheet = Sheet(entry.name, is_hidden=entry.state != "visible")
                self._fill(sheet, self._package.archive.open(link.target))
                allowance.credit(len(sheet.cells))
                yield sheet

    def _fill(self, sheet: Sheet, xml: IO[bytes]) -> None:
        cells, raw, row = sheet.cells, cache(self._raw), 0
        for element in _parts_of_sheet(xml):
            if element.tag == _ROW:
                row, column = int(float(element.get("r", row + 1))), 0
                for cell in element:
                    place = cell.get("r")
                    column = _column_number(place.rstrip("0123456789")) if place else column + 1
                    text, is_sum = None, None
                    for child in cell:
                        if child.tag == _VALUE:
                            text = child.text or text
                        elif child.tag == _FORMULA:
                            is_sum = self._adds(child)
                        elif child.tag == _INLINE:
                            text = _text_in(child)
                    if text is not None or is_sum is not None:
                        cells[row, column] = raw(text, cell.get("t"), cell.get("s"), bool(is_sum))
                if element.get("hidden") in _TRUE:
                    sheet.hidden_rows.add(row)
                if len(cells) > MOST_CELLS:
                    raise Unreadable(f"{TOO_MANY_CELLS} in {sheet.place}")
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                first = max(int(element.attrib["min"]), 1)
                last = min(int(element.get("max", first)), _LAST_COLUMN)
                if not {first, last} <= sheet.hidden_columns:
                    sheet.hidden_columns.update(range(first, last + 1))
            elif element.tag == _MERGE:
                left, top, right, bottom = range_boundaries(element.attrib["ref"])
                sheet.merged.append((top or 1, left or 1, bottom or _LAST_ROW, right or _LAST_COLUMN))

    def _adds(self, formula: Element) -> bool:
        if formula.text:
            self._sums[formula.get("si")] = bool(_ADDS_A_COLUMN.match(formula.text))
        return self._sums.get(formula.get("si"), False)

    def _raw(self, text: str | None, kind: str | None, style_id: str | None, is_sum: bool) -> RawCell:
        if text is None:
            return RawCell(is_sum=is_sum) if kind in ("s", "str") else RawCell(problem=NO_VALUE, is_sum=is_sum)
        index = int(style_id or 0)
        value, (pattern, indent, is_bold) = self._value(text, kind or "n", index), self._look(index)
        if isinstance(value, str):
            return RawCell(value, indent=indent, is_bold=is_bold)
        return formatted_cell(value, pattern, is_sum)

    def _look_of_style(self, index: int) -> tuple[str, int, bool]:
        """Its number format, its indent and whether it is bold."""
        book = self._book
        style = book._cell_styles[index] if index < len(book._cell_styles) else StyleArray()
        custom = style.numFmtId - BUILTIN_FORMATS_MAX_SIZE
        pattern = book._number_formats[custom] if custom >= 0 else BUILTIN_FORMATS.get(style.numFmtId, "General")
        return pattern, int(book._alignments[style.alignmentId].indent), bool(book._fonts[style.fontId].b)

    def _value(self, text: str, kind: str, style: int) -> object:
        match kind:
            case "s":
                return self._strings[int(text)]
            case "b":
                return text in _TRUE
            case "d":
                return from_ISO8601(text)
            case "n":
                number = int(text) if text.lstrip("-").isdecimal() else float(text)
                if style not in self._book._date_formats:
                    return number
                try:
                    return from_excel(number, self._book.epoch, timedelta=style in self._book._timedelta_formats)
                except (OverflowError, ValueError):
                    return "#VALUE!"
        return text


def _parts_of_sheet(xml: IO[bytes]) -> Iterator[Element]:
    """Its rows, a few at a time, and then all else. `iterparse` would take a step in Python for each element."""
    builder = TreeBuilder()
    holder, parser = builder.start("holder", {}), XMLParser(target=builder)
    while chunk := xml.read(_CHUNK):
        parser.feed(chunk)
        for rows in holder.findall(f"*/{_ROWS}"):
            yield from rows[:-1]  # the last may not be complete
            del rows[:-1]
    parser.close()
    yield from holder.iter()


@cache
def _column_number(letters: str) -> int:
    return int(column_index_from_string(letters.strip("$")))


def _shared_strings(xml: IO[bytes]) -> Iterator[str]:
    for _, element in iterparse(xml):
        if element.tag == _SHARED:
            yield _text_in(element).replace("x005F_", "")
            element.clear()


def _text_in(string: Element) -> str:
    """Without the reading aids of Japanese, which stand in other elements."""
    return string.findtext(_TEXT, "") + "".join(map(_text_of_run, string.findall(_RUN)))


def _text_of_run(run: Element) -> str:
    text = run.findtext(_TEXT, "")
    if run.find(_RAISED) is None:
        return text
    return f" ({text.strip()})" if re.fullmatch("[a-z](, ?[a-z])*", text.strip()) else raised(text)  # a note's mark
