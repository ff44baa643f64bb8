"""A document's lines as headings, passages and tables, without its running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from docgen.sources.collector import Collector
from docgen.sources.model import Passage
from docgen.sources.readers.pdf.footnotes import Footnotes, with_notes, without_calls
from docgen.sources.readers.pdf.hyphens import Hyphens
from docgen.sources.readers.pdf.lines import RAISED, Line, Page
from docgen.sources.readers.pdf.paragraphs import ITEM, Paragraph, is_finished, paragraphs_of, text_of
from docgen.sources.readers.pdf.symbols import finished
from docgen.sources.readers.pdf.tables import FoundTable
from docgen.text.inline import escape

_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?(?:\d+|[ivx]+)(?: ?(?:/|of) ?\d+)?[-–— ]*", re.I)
_LONGEST_HEADING = 200  # characters


def collect(pages: Sequence[Page], tables: Sequence[FoundTable], collector: Collector) -> None:
    table_of = {id: number for number, table in enumerate(tables) for id in table.line_ids}
    body, footnotes = _size_of_body(pages, table_of), Footnotes()
    _drop_running_heads(pages, body, table_of)
    for page in pages:
        page.lines = footnotes.taken_from(page.lines, table_of)
    paragraphs = paragraphs_of(pages, table_of)
    notes = [text_of(note) for note in footnotes.notes]
    hyphens = Hyphens([*(paragraph.text for paragraph in paragraphs), *notes])
    unplaced, passages = dict(enumerate(tables)), collector.extract.passages
    tabular: list[Passage] = []
    for paragraph, level in zip(paragraphs, _heading_levels(paragraphs, body), strict=True):
        collector.page, collector.is_ocr = paragraph.page.number, paragraph.page.is_ocr
        for id in (id for line in paragraph.lines for id in line.ids if id in table_of):
            if table := unplaced.pop(table_of[id], None):
                collector.table_in_text([table.header, *table.rows])
        known, text = len(passages), finished(hyphens.settled(with_notes(paragraph.text, notes)))
        if level:
            heading = finished(hyphens.settled(without_calls(paragraph.text)))
            collector.heading(heading, level)
            collector.add(escape(text.removeprefix(heading)) if RAISED in paragraph.text else "")
        elif item := ITEM.match(text):
            collector.add(escape(text[item.end() :]), "bullet_list" if item["bullet"] else "numbered_list")
        else:
            collector.add(escape(text))
        tabular += passages[known:] if paragraph.is_tabular else ()
    collector.is_ocr = False
    for passage in tabular:  # found by search and cited like any other, but not reprinted as prose
        passage.kind = "rows"


def _size_of_body(pages: Sequence[Page], tabular: Collection[int]) -> float:
    """Tables, which are often in smaller type, count for little."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text) * (1 if len(line.ids) > 2 or min(line.ids) in tabular else 5)
    return sizes.most_common(1)[0][0] if sizes else 0


def _drop_running_heads(pages: Sequence[Page], body: float, tabular: Collection[int]) -> None:
    """Only what is a page number or stands elsewhere too: any other line in the margin is text."""
    outer = [line for page in pages for line in page.lines if line.size <= body and _stands_outside(line, page)]
    repeats = Counter(_without_numbers(line) for line in outer)
    titles = {_without_numbers(line) for page in pages for line in page.lines if line.size > body}

    def is_running(line: Line) -> bool:
        text = _without_numbers(line)
        if _PAGE_NUMBER.fullmatch(line.text):
            return True
        if line.size < body * 0.85 and RAISED not in line.text:
            halves = ((text[: space.start()], text[space.end() :]) for space in re.finditer(" +", text))
            return repeats[text] > 1 or text in titles or any(map(titles.issuperset, halves))
        return repeats[text] > max(2, len(pages) / 2) and len(line.text) < 80

    dropped = {line.ids for line in outer if is_running(line) and min(line.ids) not in tabular}
    for page in pages:
        page.lines = [line for line in page.lines if line.ids not in dropped]


def _stands_outside(line: Line, page: Page) -> bool:
    return line.in_margin and all(
        other.in_margin or other.is_sideways or abs(other.baseline - line.baseline) > line.size * 1.5
        for other in page.lines
    )


def _without_numbers(line: Line) -> str:
    return re.sub(r"\d+", "", line.text).strip().casefold()


def _heading_levels(paragraphs: Sequence[Paragraph], body: float) -> list[int]:
    """0 for text. A heading lives on only in the passages under it, so large type with none under it is text."""
    sizes = sorted({paragraph.size for paragraph in paragraphs if _looks_like_heading(paragraph, body)}, reverse=True)
    level_of = {size: level for level, size in enumerate(sizes, 1)}
    levels = [0]
    for paragraph in reversed(paragraphs):
        level = level_of[paragraph.size] if _looks_like_heading(paragraph, body) else 0
        is_empty = len(levels) == 1 or 0 < levels[-1] <= level
        levels.append(0 if is_empty else level)
    return levels[:0:-1]


def _looks_like_heading(paragraph: Paragraph, body: float) -> bool:
    text = paragraph.text
    if paragraph.size <= body * 1.14 or len(text) >= _LONGEST_HEADING:
        return False
    is_sentence = len(text.split()) > 6 and (text.endswith(":") or (is_finished(text) and not text.endswith("?")))
    is_bullet = (item := ITEM.match(text)) and item["bullet"]
    return not (
        is_sentence or is_bullet or paragraph.is_tabular or paragraph.lines[0].is_sideways or paragraph.page.is_ocr
    )
