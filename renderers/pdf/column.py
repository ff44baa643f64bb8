"""A column of text: its measure, its type, and lines set in it."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Caption
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.east_asian import region_of
from docgen.renderers.layout.typesetting import Line, Type, Typesetter
from docgen.renderers.pdf.marks import Role, Strip, Tag, TextMark
from docgen.renderers.themes import Theme
from docgen.text.direction import has_rtl
from docgen.text.inline import Spans, literal, plain

Align = Literal["start", "end", "center", "left", "right"]
LEADING = 1.5
_ROOMIER = 1.15  # East Asian characters fill their line, where most Latin letters leave half of it free
HEAD_ROOM = 10  # points between the margin and the text, top and bottom
_MIDDLE = 0.35  # ems from the baseline to the middle of a line
_AROUND_FORMULA = 0.1  # ems


@dataclass(frozen=True)
class Column:
    book: Book
    job: RenderJob
    typesetter: Typesetter
    size: float
    width: float
    height: float
    landscape_width: float = 0
    parent: Tag | None = None
    """What all that is set in it belongs to."""
    is_tinted: bool = False
    """Whether it lies on a fill, against which the theme's tint would not show."""

    @property
    def theme(self) -> Theme:
        return self.job.theme

    @property
    def body(self) -> Type:
        return Type(self.theme.fonts.body.pdf, self.size)

    @property
    def small(self) -> Type:
        return self.body._replace(size=min(self.size * 0.87, 12))

    @property
    def hyphenates(self) -> bool:
        return self.book.genre.hyphenates

    def display(self, size: float) -> Type:
        return Type(self.theme.fonts.heading.pdf, size, bold=True)

    def measure(self, text: str) -> float:
        return self.typesetter.width(text, self.theme.fonts.body.pdf)

    def tag(self, role: Role) -> Tag:
        return Tag(role, self.parent)

    def within(self, role: Role) -> "Column":
        return replace(self, parent=self.tag(role))

    def narrowed(self, by: float, parent: Tag) -> "Column":
        """For the blocks inside another. They cannot turn the page, and leave it room for its own lines."""
        return replace(self, width=self.width - by, height=self.height * 0.9, landscape_width=0, parent=parent)

    def indent(self, wanted: float) -> float:
        """Blocks that are nested very deep stop moving in, so that their lines still hold words."""
        return max(min(wanted, self.width - self.size * 8), min(wanted, self.width * 0.1))

    def text(
        self,
        spans: Spans,
        type: Type,
        color: str,
        tag: Tag | None,
        *,
        left: float = 0,
        width: float | None = None,
        align: Align = "start",
        leading: float = LEADING,
        before: float = 0,
        balanced: bool = False,
        hyphenated: bool = False,
        rtl: bool | None = None,
    ) -> list[Strip]:
        """One strip a line. Unless `rtl` is given, the text decides its direction."""
        width = self.width - left if width is None else width
        rtl = self.book.reads_rtl(spans) if rtl is None else rtl
        starts_right = rtl or self.book.rtl
        shift = {"left": 0, "right": 1, "center": 0.5, "start": starts_right, "end": not starts_right}[align]
        spans = _with_marks_apart(spans) if self.book.notes else spans
        lines = self.typesetter.lines(
            spans, type, width, rtl and has_rtl(plain(spans)), balanced=balanced, hyphenated=hyphenated
        )
        has_maths = any(span.math for span in spans)
        leading *= _ROOMIER if region_of(self.book.language) else 1
        usual = type.size * (leading / 2 + _MIDDLE), type.size * (leading / 2 - _MIDDLE)
        strips = []
        for line in lines:
            above, below = _clear_of_formulas(line, *usual) if has_maths else usual
            mark = TextMark(left + (width - line.width) * shift, above, line, color, type.bold, tag)
            strips.append(Strip(above + below, [mark], keep_with_next=line.hyphenated))
        strips[0].space_before = before
        if len(strips) > 1:  # no single line alone at the foot or the head of a page
            strips[0].keep_with_next = strips[-2].keep_with_next = True
        return strips

    def hanging(
        self, spans: Spans, type: Type, tag: Tag, *, marker: str, label: Tag, indent: float, hang: float
    ) -> list[Strip]:
        """Indented text, with a marker that stands `hang` before its first line."""
        rtl = self.book.rtl or self.book.reads_rtl(spans)
        side: Align = "right" if rtl else "left"
        colors, width = self.theme.colors, self.width - indent
        left = 0 if rtl else indent
        strips = self.text(
            spans, type, colors.text, tag, left=left, width=width, align=side, hyphenated=self.hyphenates
        )
        line = self.typesetter.lines(literal(marker), type, self.width, rtl)[0]
        x = width + hang - line.width if rtl else indent - hang
        (first,) = strips[0].marks
        assert isinstance(first, TextMark)
        strips[0].marks.insert(0, TextMark(x, first.baseline, line, colors.accent, False, label))
        strips[0].space_before = type.size * 0.25
        return strips

    def caption(self, caption: Caption, align: Align = "start") -> list[Strip]:
        if not caption:
            return []
        type, color = self.small._replace(italic=self.book.genre.informal), self.theme.colors.muted
        return self.text(
            caption.full, type, color, self.tag("Caption"), align=align, leading=1.4, before=self.size * 0.6
        )


def _with_marks_apart(spans: Spans) -> Spans:
    """Or the marks of notes 1 and 2 would read as 12."""
    return tuple(
        span._replace(text=f"{span.text},") if span.note and following and following.note else span
        for span, following in zip_longest(spans, spans[1:])
    )


def _clear_of_formulas(line: Line, above: float, below: float) -> tuple[float, float]:
    """The room on each side of the baseline, which a tall formula widens."""
    for piece in line.pieces:
        if formula := piece.run.formula:
            above = max(above, (formula.ascent + _AROUND_FORMULA) * piece.size)
            below = max(below, (formula.descent + _AROUND_FORMULA) * piece.size)
    return above, below
