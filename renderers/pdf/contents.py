"""The table of contents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from docgen.renderers.book.blocks import Heading
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.pdf import flow
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import LinkMark, Strip, Stroke, Tag, stack_height
from docgen.text.inline import Span, literal, uncited

_SETTINGS = [
    (1.0, 1.0),
    (0.5, 1.0),
    (0.25, 0.9),
    (0.0, 0.85),
]  # shares of the space between entries, and of the type size


def fitted_contents(column: Column) -> "Contents":
    """On one page if it can be: set closer, and then without its third level."""
    headings = column.book.contents
    top_level = min((heading.level for heading in headings), default=1)
    tries = (
        Contents(column, listed, spacing=spacing, size=size)
        for listed in (headings, [heading for heading in headings if heading.level <= top_level + 1])
        for spacing, size in _SETTINGS
        if len(listed) * column.size < column.height
    )
    return next((one for one in tries if stack_height(one.strips) <= column.height), None) or Contents(column, headings)


class Contents:
    """Page numbers have their own column, so it can be placed before they are known."""

    def __init__(self, column: Column, headings: Sequence[Heading], *, spacing: float = 1, size: float = 1) -> None:
        self._column, self._spacing = replace(column, size=column.size * size), spacing
        self._ends: list[tuple[Heading, Strip, Tag]] = []
        self.strips: list[Strip] = []
        if not headings:
            return
        self.strips += flow.heading(column, Heading(literal(column.book.labels.contents), 1, "contents"))
        top_level = min(heading.level for heading in headings)
        open_lists = [(top_level, Tag("TOC"))]
        for heading in headings:
            while open_lists[-1][0] > heading.level:
                open_lists.pop()
            if open_lists[-1][0] < heading.level:
                open_lists.append((heading.level, Tag("TOC", open_lists[-1][1])))
            link = Tag("Link", Tag("Reference", Tag("TOCI", open_lists[-1][1])))
            self.strips += self._entry(heading, heading.level - top_level, link)
            self._ends.append((heading, self.strips[-1], link))

    def add_numbers(self, pages: Mapping[str, int]) -> None:
        """`pages` gives the number for each anchor."""
        column = self._column
        for heading, strip, link in self._ends:
            number = literal(str(pages[heading.anchor]))
            strip.marks += column.text(number, column.body, column.theme.colors.accent, link, align="end")[0].marks

    def _entry(self, heading: Heading, depth: int, link: Tag) -> list[Strip]:
        column = self._column
        colors, size, rtl = column.theme.colors, column.size, column.book.rtl
        indent, gutter = depth * size * 1.4, size * 3.5
        words = tuple(Span(span.text.replace("\n", " "), math=span.math) for span in uncited(heading.spans))
        entry = column.text(
            words, column.body._replace(bold=depth == 0), colors.text, link, left=gutter if rtl else indent,
            width=column.width - indent - gutter, align="right" if rtl else "left",
            before=size * (0.3 * self._spacing if depth else 0.7),
        )  # fmt: skip
        if depth == 0:
            y = entry[-1].height + size * 0.15
            entry[-1].marks.append(Stroke([(0, y), (column.width, y)], colors.rule, 0.4))
        for strip in entry:
            strip.marks.append(LinkMark(Frame(0, 0, column.width, strip.height), heading.anchor, heading.text, link))
        return entry
