"""Text and where it stands. Lengths are in points, on a page turned so that the text is upright; y runs upwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.sources.numbers import is_figure

BROKEN = "\ufffe"
"""PDFium's mark for a hyphen at the end of a line."""
RAISED, RAISED_END = "\ufdd0", "\ufdd1"
"""Around raised text, until it is known to be a power or the mark of a footnote. No text holds these."""


@dataclass(slots=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    ids: frozenset[int]
    """Of the parts that wide gaps divide it into."""
    in_margin: bool = False
    is_sideways: bool = False
    """It runs another way than most of its page, as a stamp or the label of an axis does."""


@dataclass
class Page:
    number: int
    lines: list[Line] = field(default_factory=list)
    is_ocr: bool = False


class Word(NamedTuple):
    """Also a run of words with no more than spaces between them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    in_margin: bool
    line_ids: frozenset[int]
    is_overprinted: bool = False

    @property
    def is_figure(self) -> bool:
        return is_figure(self.text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹*†‡"))
