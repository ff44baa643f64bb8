"""What every slide of one deck is laid out with: its design, and the measure of its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Chart, Diagram, Figure, Table, walk
from docgen.renderers.book.minus_signs import signed
from docgen.renderers.deck.design import GUTTER, columns_of
from docgen.renderers.deck.font_metrics import ReadersTypesetter
from docgen.renderers.deck.model import Design, Line
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.columns import Measure
from docgen.renderers.layout.drawing import Frame, Surface
from docgen.renderers.layout.typesetting import Type
from docgen.renderers.themes import Colors, Font, Theme
from docgen.text.inline import Span, Spans, plain, uncited

LEADING, _TITLE_LEADING = 1.22, 1.12
_TALL_LEADING = 1.45  # for formulas, and for scripts whose fonts stand taller
_WIDEST_LETTER, _WIDEST_DIGIT = 1.1, 0.72  # ems
_FIGURE = re.compile(r"[-\d.,]*")
_AFTER_A_CURRENCY = re.compile(r"(?<=\b[A-Z]{3}) (?=\d)")
_MATHS_ALLOWANCE = 1.1  # it is measured in one font, and shown in another or as plain text
_LONGEST_NAME = 48  # characters of a caption that stands for its exhibit
_USUAL_HEIGHT = 540


@dataclass(frozen=True)
class Stage:
    book: Book
    job: RenderJob
    design: Design

    @property
    def theme(self) -> Theme:
        return self.design.theme

    @property
    def colors(self) -> Colors:
        return self.design.theme.colors

    @cached_property
    def body(self) -> Frame:
        """The room under the title of a usual slide."""
        return self.design.layouts["content"].zones["body"].inside

    @cached_property
    def scale(self) -> float:
        """A template may be drawn larger than usual, and type has to grow with it."""
        return max(self.design.height / _USUAL_HEIGHT, 1)

    @property
    def gutter(self) -> float:
        return GUTTER * self.design.height / _USUAL_HEIGHT

    def sizes(self, largest: float, smallest: float) -> Iterator[float]:
        """To try, in turn."""
        size = round(largest * min(self.design.height / _USUAL_HEIGHT, 1))
        while size > smallest:
            yield size * self.scale
            size -= 2
        yield smallest * self.scale

    def columns(self, frame: Frame, *shares: float) -> list[Frame]:
        """In reading order."""
        order = -1 if self.book.rtl else 1
        return columns_of(frame, *shares[::order], gutter=self.gutter)[::order]

    def indented(self, frame: Frame, by: float) -> Frame:
        return frame._replace(x=frame.x + by * (not self.book.rtl), width=frame.width - by)

    @cached_property
    def typesetter(self) -> ReadersTypesetter:
        return ReadersTypesetter(self.book.language, self.theme.fonts)

    def surface(self, size: float, frame: Frame) -> Surface:
        return Surface(
            theme=self._measured_theme,
            typesetter=self.typesetter,
            size=size,
            width=frame.width,
            height=frame.height,
            rtl=self.book.rtl,
        )

    @cached_property
    def _measured_theme(self) -> Theme:
        roles = {role: Font.model_construct(name=role, pdf=role) for role in ("body", "heading")}
        return self.theme.model_copy(update={"fonts": self.theme.fonts.model_copy(update=roles)})

    def line(self, spans: Spans, size: float, color: str, *, bold: bool = False, display: bool = False) -> Line:
        spans = self.shown(spans)
        text = plain(spans)
        is_tall = not text.isascii() and any("\u0590" <= c < "\u1e00" or c >= "\u2e80" for c in text)
        leading = _TITLE_LEADING if display else LEADING
        if is_tall or any(span.math for span in spans):
            leading = _TALL_LEADING
        return Line(spans, size, color, size * leading, bold=bold, display=display)

    def line_ends(self, line: Line, width: float) -> list[int]:
        text, width = plain(line.spans), width - line.indent
        if is_plainly_one_line(text, line.size, width):
            return [len(text)]
        if any(span.math for span in line.spans):
            width /= _MATHS_ALLOWANCE
        role = "code" if line.is_code else "heading" if line.display else "body"
        return self.typesetter.line_ends(line.spans, Type(role, line.size, line.bold), max(width, line.size))

    def height(self, lines: Sequence[Line], width: float) -> float:
        return sum(line.space_before + len(self.line_ends(line, width)) * line.leading for line in lines)

    @cached_property
    def ems(self) -> Measure:
        return cache(self.typesetter.ems)

    def shown(self, spans: Spans) -> Spans:
        """Sources stand at a slide's foot, and exhibits have no number to be called by."""
        spans = tuple(map(_with_amounts_unbroken, signed(spans)))
        if not any(span.reference or span.names_target for span in spans):
            return spans
        return tuple(self._named(span) for span in spans if not span.reference)

    def _named(self, span: Span) -> Span:
        name = self._captions.get(span.target) if span.names_target else None
        return span._replace(text=name, names_target=False) if name else span

    @cached_property
    def _captions(self) -> dict[str | None, str]:
        exhibits = (block for block in walk(self.book.blocks) if isinstance(block, Table | Chart | Figure | Diagram))
        names = {}
        for caption in (exhibit.caption for exhibit in exhibits if exhibit.caption.anchor):
            text = plain(uncited(caption.spans))
            names[caption.anchor] = f"“{text}”" if 0 < len(text) <= _LONGEST_NAME else caption.label
        return names


def _with_amounts_unbroken(span: Span) -> Span:
    text = _AFTER_A_CURRENCY.sub("\xa0", span.text)
    return span if span.code or span.math or text == span.text else span._replace(text=text)


def flush(lines: Sequence[Line]) -> list[Line]:
    """With no space above the first."""
    return [lines[0]._replace(space_before=0), *lines[1:]] if lines else []


def is_plainly_one_line(text: str, size: float, width: float) -> bool:
    """Most titles and cells are, and need not be measured."""
    widest = _WIDEST_DIGIT if _FIGURE.fullmatch(text) else _WIDEST_LETTER
    return len(text) * size * widest < width and text.isascii() and "\n" not in text
