"""Lines joined into paragraphs, whose sentences go on over the ends of columns and pages."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from docgen.sources.readers.pdf.footnotes import without_calls
from docgen.sources.readers.pdf.lines import BROKEN, Line, Page
from docgen.sources.readers.pdf.symbols import RAISED_TEXT
from docgen.text import prose

ITEM = re.compile(r"(?:(?P<bullet>[•◦▪‣\uf0b7–-])|\d{1,2}[.)])\s+")
_MOST_BETWEEN = 8  # paragraphs, such as notes and captions, that may interrupt a sentence


@dataclass
class Paragraph:
    text: str
    lines: list[Line]
    page: Page
    is_tabular: bool

    @property
    def size(self) -> float:
        return self.lines[-1].size


def paragraphs_of(pages: Sequence[Page], tabular: Collection[int]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for page in pages:
        for lines in _blocks(page.lines, tabular):
            paragraph = Paragraph(text_of(lines), lines, page, _is_tabular(lines[0], tabular))
            if unfinished := _continued_by(paragraph, paragraphs[-_MOST_BETWEEN:]):
                # What follows the sentence on a new page is cited by that page.
                head = paragraph.text if unfinished.page is page else prose.sentences(paragraph.text)[0]
                unfinished.text = _join([unfinished.text, head.strip()])
                unfinished.lines += lines if unfinished.page is page else []
                paragraph.text = paragraph.text[len(head) :].strip()
            if paragraph.text:
                paragraphs.append(paragraph)
    return paragraphs


def text_of(lines: Sequence[Line]) -> str:
    return _join([line.text for line in lines])


def _join(texts: Sequence[str]) -> str:
    text = " ".join(re.sub(r"(?<=\w)-$", BROKEN, text) if text.endswith("-") else text for text in texts)
    text = text.replace(BROKEN + " ", BROKEN)
    return text if text.isascii() else re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])", "", text)


def is_finished(text: str) -> bool:
    return prose.ends_a_sentence(RAISED_TEXT.sub("", without_calls(text[-40:])))


def _is_tabular(line: Line, tabular: Collection[int]) -> bool:
    return all(id in tabular for id in line.ids)


def _blocks(lines: Sequence[Line], tabular: Collection[int]) -> Iterator[list[Line]]:
    steps = sorted(step for a, b in pairwise(lines) if (step := (a.baseline - b.baseline) / b.size) > 0.8)
    leading = min(steps[len(steps) // 4], 2.2) if len(steps) > 2 else 1.5
    block = list(lines[:1])
    for above, line in pairwise(lines):
        if _are_apart(above, line, leading) or _is_tabular(above, tabular) != _is_tabular(line, tabular):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _are_apart(above: Line, line: Line, leading: float) -> bool:
    step = (above.baseline - line.baseline) / above.size
    if abs(line.size - above.size) > 0.6 or above.is_sideways != line.is_sideways or ITEM.match(line.text):
        return True
    is_indented = 0.8 < (line.left - above.left) / line.size < 4 and above.right < line.right - line.size
    return step > leading * 1.2 or step < -leading * 2 or (is_indented and is_finished(above.text))


def _continued_by(paragraph: Paragraph, earlier: Sequence[Paragraph]) -> Paragraph | None:
    """The last paragraph in the same type, if it stops in the middle of a sentence that this one takes up."""
    if paragraph.is_tabular or paragraph.lines[0].is_sideways or ITEM.match(paragraph.text):
        return None
    for other in reversed(earlier):
        if _stands_aside(other, paragraph):
            continue
        if abs(other.size - paragraph.size) <= 0.6:
            return other if _takes_up(paragraph, other) else None
        if other.size > paragraph.size:  # a heading
            return None
    return None


def _stands_aside(other: Paragraph, paragraph: Paragraph) -> bool:
    last = other.lines[-1]
    is_running_head = last.in_margin != paragraph.lines[0].in_margin and len(other.lines) == 1
    return other.is_tabular or last.is_sideways or is_running_head


def _takes_up(paragraph: Paragraph, other: Paragraph) -> bool:
    last = other.lines[-1]
    if is_finished(other.text) or other.page.is_ocr != paragraph.page.is_ocr or prose.length(last.text) < 3:
        return False
    if paragraph.text[0].islower() and not re.match(r"\w[.)] ", paragraph.text):
        return True
    is_full = len(other.lines) > 1 and last.right - last.left > _width(other.lines) * 0.85
    is_new_column = other.page is not paragraph.page or paragraph.lines[0].baseline > last.baseline
    is_prose = is_finished(paragraph.text) or len(paragraph.lines) > 1
    return is_full and is_new_column and is_prose and not other.text.endswith(":")


def _width(lines: Sequence[Line]) -> float:
    return max(line.right - line.left for line in lines)
