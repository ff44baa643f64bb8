"""PDF files: lines are joined into paragraphs, large type makes a heading, and columns of figures a table."""

import ctypes
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

from docgen.sources.collector import Collector
from docgen.sources.model import Passage, Unreadable
from docgen.sources.numbers import is_figure
from docgen.sources.pdf_tables import FoundTable, Word, tables_on, whole_tables
from docgen.text.inline import escape

MOST_PAGES = 20_000
_PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_MARGIN = 0.085  # of the page's height, where running heads and page numbers stand
_WORD, _DIGIT = re.compile(r"\S+"), re.compile(r"\d")
_ITEM = re.compile(r"(?:(?P<bullet>[•◦▪‣\uf0b7–-])|\d{1,2}[.)])\s+")


class _Line(NamedTuple):
    id: int
    text: str
    size: float
    baseline: float
    in_margin: bool


def read_pdf(data: bytes, collector: Collector) -> None:
    import pypdfium2

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            locked = "password" in str(error).lower() or "security" in str(error).lower()
            raise Unreadable(
                "is protected by a password; save a copy without one" if locked else "is damaged or is not a PDF"
            ) from None
        try:
            if len(document) > MOST_PAGES:
                raise Unreadable(f"has more than the limit of {MOST_PAGES:,} pages")
            pages, scanned, ids = [], [], count()
            tables: list[FoundTable] = []
            for number, page in enumerate(document, 1):
                lines, words = _read_page(page, ids)
                pages.append(lines)
                tables += tables_on(number, words)
                if not pages[-1] and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
                page.close()
        finally:
            document.close()
    if scanned and not any(pages):
        raise Unreadable(
            "is a scan: its pages are pictures with no text. Run it through OCR first, for example with ocrmypdf"
        )
    if scanned:
        listed = ", ".join(map(str, scanned[:10])) + ("…" if len(scanned) > 10 else "")
        collector.extract.warnings.append(
            f"{collector.name}: page {listed} has a picture and no text, and was not read."
        )
    _collect(pages, whole_tables(tables), collector)


def _read_page(page: Any, ids: Iterator[int]) -> tuple[list[_Line], list[Word]]:
    """Finding each word's place is slow, so a page with no line of figures gives none."""
    text = _PageText(page)
    matches = list(re.finditer(r"[^\r\n]*\S", text.content))
    lines = [text.line(next(ids), match) for match in matches]
    words: list[Word] = []
    for line, match in zip(lines, matches, strict=True) if any(map(_is_rich_in_figures, lines)) else ():
        words += (text.word(line, word) for word in _WORD.finditer(text.content, *match.span()))
    text.close()
    return lines, words


def _is_rich_in_figures(line: _Line) -> bool:
    words = line.text.split()
    return not line.in_margin and _DIGIT.search(line.text) is not None and sum(map(is_figure, words)) * 4 >= len(words)


class _PageText:
    def __init__(self, page: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._text, self._height = raw, page.get_textpage(), page.get_height()
        self.content: str = self._text.get_text_range()
        self.close = self._text.close

    def line(self, id: int, match: re.Match[str]) -> _Line:
        raw, index = self._raw, self._index(match.start() + len(match[0]) // 2)
        while index > 0 and raw.FPDFText_IsGenerated(self._text, index) == 1:
            index -= 1
        raw.FPDFText_GetMatrix(self._text, index, matrix := raw.FS_MATRIX())
        size = raw.FPDFText_GetFontSize(self._text, index) * (abs(matrix.d) or abs(matrix.c))
        _, y = self._origin(index)
        return _Line(id, _without_hyphens(match[0]), round(size, 1), y, self._is_in_margin(y))

    def word(self, line: _Line, match: re.Match[str]) -> Word:
        x, y = self._origin(self._index(match.start()))
        self._raw.FPDFText_GetLooseCharBox(self._text, self._index(match.end() - 1), box := self._raw.FS_RECTF())
        text, size = _without_hyphens(match[0]), max(line.size, 1)
        return Word(
            text,
            left=x,
            right=max(box.right, x),
            baseline=y,
            size=size,
            in_margin=self._is_in_margin(y),
            line_ids=frozenset([line.id]),
        )

    def _index(self, offset: int) -> int:
        return int(self._raw.FPDFText_GetCharIndexFromTextIndex(self._text, offset))

    def _origin(self, index: int) -> tuple[float, float]:
        self._raw.FPDFText_GetCharOrigin(self._text, index, x := ctypes.c_double(), y := ctypes.c_double())
        return x.value, y.value

    def _is_in_margin(self, y: float) -> bool:
        return not _MARGIN < y / self._height < 1 - _MARGIN


def _without_hyphens(text: str) -> str:
    """PDFium marks a hyphen that only breaks a line."""
    return re.sub("[\x02\ufffe\xad]", "", text).strip()


def _collect(pages: list[list[_Line]], tables: Sequence[FoundTable], collector: Collector) -> None:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    if not sizes:
        return
    body = sizes.most_common(1)[0][0]
    levels = sorted((size for size in sizes if size > body * 1.14), reverse=True)
    repeats = Counter(re.sub(r"\d+", "", line.text) for lines in pages for line in lines if line.in_margin)

    def is_header_or_footer(line: _Line) -> bool:
        return (
            line.in_margin
            and line.size <= body
            and (
                line.size < body * 0.85
                or line.text.isdecimal()
                or (repeats[re.sub(r"\d+", "", line.text)] > max(2, len(pages) / 2) and len(line.text) < 80)
            )
        )

    table_of = {id: number for number, table in enumerate(tables) for id in table.line_ids}
    unplaced, passages = dict(enumerate(tables)), collector.extract.passages
    tabular: list[Passage] = []
    for collector.page, lines in enumerate(pages, 1):
        for paragraph in _paragraphs([line for line in lines if not is_header_or_footer(line)]):
            for line in paragraph:
                if table := unplaced.pop(table_of.get(line.id, -1), None):
                    collector.table_in_text([table.header, *table.rows])
            known, size, text = len(passages), paragraph[-1].size, _joined(paragraph)
            if size in levels and len(text) < 200:
                collector.heading(text, levels.index(size) + 1)
            elif item := _ITEM.match(text):
                collector.add(escape(text[item.end() :]), "bullet_list" if item["bullet"] else "numbered_list")
            else:
                collector.add(escape(text))
            tabular += passages[known:] if all(line.id in table_of for line in paragraph) else ()
    for passage in tabular:  # found by search and cited like any other, but not reprinted as prose
        passage.kind = "rows"


def _paragraphs(lines: list[_Line]) -> Iterator[list[_Line]]:
    steps = sorted(step for a, b in pairwise(lines) if (step := (a.baseline - b.baseline) / max(b.size, 1)) > 0.8)
    leading = min(steps[len(steps) // 4], 2.2) if len(steps) > 2 else 1.5
    paragraph: list[_Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        paragraph.append(line)
        apart = following is None or abs(following.size - line.size) > 0.6 or _ITEM.match(following.text)
        if apart or (following and line.baseline - following.baseline > line.size * leading * 1.2):
            yield paragraph
            paragraph = []


def _joined(lines: list[_Line]) -> str:
    text = " ".join(line.text for line in lines)
    return re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])", "", text)
