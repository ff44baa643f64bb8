"""PDF files, which know only where their characters stand: lines, paragraphs and tables are rebuilt from that."""

import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import pypdfium2

from docgen.sources.collector import Collector
from docgen.sources.model import Unreadable
from docgen.sources.numbers import is_figure
from docgen.sources.readers.pdf import scans
from docgen.sources.readers.pdf.lines import Line, Page
from docgen.sources.readers.pdf.order import in_reading_order
from docgen.sources.readers.pdf.page_text import PageText
from docgen.sources.readers.pdf.passages import collect
from docgen.sources.readers.pdf.ruled_tables import ruled_tables
from docgen.sources.readers.pdf.rules import grids_on
from docgen.sources.readers.pdf.symbols import UNKNOWN
from docgen.sources.readers.pdf.tables import FoundTable, tables_on, whole_tables

MOST_PAGES = 20_000
PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_DIGIT = re.compile(r"\d")
_NEEDS_OCR = f"a picture and no text, and was not read. To read scans, install the ocr extra: {scans.INSTALL}"


def read_pdf(data: bytes, collector: Collector) -> None:
    with PDFIUM, _opened(data) as document:
        if len(document) > MOST_PAGES:
            raise Unreadable(f"has more than the limit of {MOST_PAGES:,} pages")
        reader = _PageReader()
        for number, page in enumerate(document, 1):
            reader.read(number, page)
            page.close()
    if reader.scanned and not any(
        page.lines for page in reader.pages if page.is_ocr or page.number not in reader.scanned
    ):
        if scans.can_read_scans():
            raise Unreadable("is a scan in which OCR found no text")
        raise Unreadable(f"is a scan: its pages are pictures with no text. Install the ocr extra: {scans.INSTALL}")
    for remark, numbers in reader.remarks.items():
        listed = ", ".join(map(str, numbers[:10])) + ("…" if len(numbers) > 10 else "")
        subject = f"page {listed} has" if len(numbers) == 1 else f"each of pages {listed} has"
        collector.extract.warnings.append(f"{collector.name}: {subject} {remark}.")
    collect(reader.pages, whole_tables(reader.tables), collector)


def _opened(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise Unreadable(
            "is protected by a password; save a copy without one" if locked else "is damaged or is not a PDF"
        ) from None


class _PageReader:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.tables: list[FoundTable] = []
        self.scanned: set[int] = set()
        self.remarks: defaultdict[str, list[int]] = defaultdict(list)
        """What a page has that the user should know of, and the pages that have it."""
        self._ids = count()

    def read(self, number: int, page: Any) -> None:
        text = PageText(page, self._ids)
        lines = in_reading_order(text.lines)
        self.tables += (tables := self._tables(number, page, text, lines))
        if any(table.is_sound and table.is_header_guessed for table in tables):
            self.remarks["a table with a header over several columns; check which of them it names"].append(number)
        text.close()
        if any(UNKNOWN.search(line.text, 1) for line in lines):  # the first of a line is a bullet
            self.remarks["characters that its font does not name; they may be symbols"].append(number)
        self.pages.append(self._scan(number, page, lines) if scans.is_scan(page, lines) else Page(number, lines))

    def _tables(self, number: int, page: Any, text: PageText, lines: Sequence[Line]) -> list[FoundTable]:
        """Finding each word's place is slow, so it is done only where a table is likely."""
        words = text.words() if any(map(_is_rich_in_figures, lines)) else []
        found = list(tables_on(number, words))
        sure = [table for table in found if table.is_sound and (table.header or table.opens_page)]
        taken = {id for table in sure if not table.is_header_guessed for id in table.line_ids}
        has_cells = (found and not sure) or sum(len(line.ids - taken) > 1 for line in lines) > 1
        if not has_cells or not (grids := grids_on(page, text.turns)):
            return found
        ruled = ruled_tables(number, grids, words or text.words())
        return _combined(found, sure, ruled, lines) if sure else ruled or found

    def _scan(self, number: int, page: Any, stamped: list[Line]) -> Page:
        self.scanned.add(number)
        if not scans.can_read_scans():
            self.remarks[_NEEDS_OCR].append(number)
            return Page(number, stamped)
        reading = scans.read_scan(page, self._ids)
        if not reading.lines:
            self.remarks["a picture in which OCR found no text"].append(number)
        elif reading.is_sure:
            self.remarks["text that was read by OCR; check its figures"].append(number)
        else:
            self.remarks["text that OCR could hardly read; expect errors"].append(number)
        return Page(number, in_reading_order(reading.lines), is_ocr=True)


def _combined(
    found: Sequence[FoundTable], sure: Sequence[FoundTable], ruled: Sequence[FoundTable], lines: Sequence[Line]
) -> list[FoundTable]:
    """From the top. A ruled table displaces a sure one only if it holds all of that one."""
    kept = [
        grid
        for grid in ruled
        if all(table.line_ids <= grid.line_ids or table.line_ids.isdisjoint(grid.line_ids) for table in sure)
    ]
    others = [table for table in found if all(table.line_ids.isdisjoint(grid.line_ids) for grid in kept)]
    baselines = {id: line.baseline for line in lines for id in line.ids}
    return sorted([*kept, *others], key=lambda table: -max(baselines.get(id, 0) for id in table.line_ids))


def _is_rich_in_figures(line: Line) -> bool:
    if line.in_margin or not _DIGIT.search(line.text):
        return False
    words = line.text.split()
    return len(line.ids) > 2 or sum(map(is_figure, words)) * 4 >= len(words)
