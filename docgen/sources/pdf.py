"""PDF files: lines are joined into paragraphs, and large type makes a heading."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from docgen.renderers.inline import escape
from docgen.sources.collector import Collector
from docgen.sources.model import Unreadable

MOST_PAGES = 20_000
_PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_MARGIN = 0.085  # of the page's height, where running heads and page numbers stand
_ITEM = re.compile(r"(?:(?P<bullet>[•◦▪‣\uf0b7–-])|\d{1,2}[.)])\s+")


class _Line(NamedTuple):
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
            pages, scanned = [], []
            for number, page in enumerate(document, 1):
                pages.append(list(_lines(page)))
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
    _collect(pages, collector)


def _lines(page: Any) -> Iterator[_Line]:
    import ctypes

    from pypdfium2 import raw

    text, height, matrix = page.get_textpage(), page.get_height(), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    for match in re.finditer(r"[^\r\n]*\S", text.get_text_range()):
        index = raw.FPDFText_GetCharIndexFromTextIndex(text, match.start() + len(match[0]) // 2)
        while index > 0 and raw.FPDFText_IsGenerated(text, index) == 1:
            index -= 1
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        size = raw.FPDFText_GetFontSize(text, index) * (abs(matrix.d) or abs(matrix.c))
        # PDFium marks a hyphen that only breaks a line.
        content = re.sub("[\x02\ufffe\xad]", "", match[0]).strip()
        yield _Line(content, round(size, 1), y.value, not _MARGIN < y.value / height < 1 - _MARGIN)
    text.close()


def _collect(pages: list[list[_Line]], collector: Collector) -> None:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    if not sizes:
        return
    body = sizes.most_common(1)[0][0]
    levels = sorted((size for size in sizes if size > body * 1.14), reverse=True)
    repeats = Counter(re.sub(r"\d+", "", line.text) for lines in pages for line in lines if line.in_margin)

    def is_furniture(line: _Line) -> bool:
        return (
            line.in_margin
            and line.size <= body
            and (
                line.size < body * 0.85
                or line.text.isdecimal()
                or (repeats[re.sub(r"\d+", "", line.text)] > max(2, len(pages) / 2) and len(line.text) < 80)
            )
        )

    for collector.page, lines in enumerate(pages, 1):
        for size, text in _paragraphs([line for line in lines if not is_furniture(line)]):
            if size in levels and len(text) < 200:
                collector.heading(text, levels.index(size) + 1)
            elif item := _ITEM.match(text):
                collector.add(escape(text[item.end() :]), "bullet_list" if item["bullet"] else "numbered_list")
            else:
                collector.add(escape(text))


def _paragraphs(lines: list[_Line]) -> Iterator[tuple[float, str]]:
    steps = sorted(step for a, b in pairwise(lines) if (step := (a.baseline - b.baseline) / max(b.size, 1)) > 0.8)
    leading = min(steps[len(steps) // 4], 2.2) if len(steps) > 2 else 1.5
    texts: list[str] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        texts.append(line.text)
        apart = following is None or abs(following.size - line.size) > 0.6 or _ITEM.match(following.text)
        if apart or (following and line.baseline - following.baseline > line.size * leading * 1.2):
            yield (
                line.size,
                re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])", "", " ".join(texts)),
            )
            texts = []
