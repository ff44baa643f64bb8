"""A table as strips: one a row, or one a line where a row is tall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from docgen.renderers.book.blocks import Table, Totals
from docgen.renderers.layout import columns
from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.marks import (
    OVERLAP,
    Furniture,
    Mark,
    Shifted,
    Strip,
    Stroke,
    Tag,
    box,
    keep_together,
    stack_height,
    stacked,
)
from docgen.renderers.themes import ink_on
from docgen.text.cells import Cell

_SMALLEST_UPRIGHT_TABLE = 7.5
_TALLEST_UNBROKEN_ROW = 8  # lines
_TALLEST_UNBROKEN_TABLE = 0.45  # of a page


def table(column: Column, block: Table) -> list[Strip]:
    demand = columns.demand(block, column.measure)
    largest = min(column.size * 0.9, 13)
    size = demand.size_that_fits(column.width, largest, _SMALLEST_UPRIGHT_TABLE)
    landscape = size is None and column.landscape_width > column.width
    column = replace(column, width=column.landscape_width) if landscape else column
    size = size or demand.size_that_fits(column.width, largest, 7) or _SMALLEST_UPRIGHT_TABLE
    bands = demand.bands(column.width, size)
    strips: list[Strip] = []
    for index, band in enumerate(bands):
        inside = column.within("Table")
        rows = list(_Band(inside, block, band, size, names_rows=len(bands) > 1).strips())
        if stack_height(rows) < column.height * _TALLEST_UNBROKEN_TABLE:
            keep_together(rows)
        rows[0].space_before = column.size * (1.3 if index else 0.45)
        caption = [] if index else inside.caption(block.caption)
        strips += [*(replace(strip, keep_with_next=True) for strip in caption), *rows]
    strips[0].space_before, strips[0].anchor = column.size * 1.3, block.caption.anchor
    for strip in strips:
        strip.landscape = landscape
    return strips


@dataclass
class _Band:
    column: Column
    table: Table
    band: columns.Band
    size: float
    names_rows: bool
    """Whether the first column is repeated in each band, as the header of its rows."""

    def __post_init__(self) -> None:
        self.rtl = self.column.book.table_reads_rtl(self.table)

    def strips(self) -> Iterator[Strip]:
        table, head = self.table, None
        # Where the columns go on in a further band, the totals are rows like any other.
        totals = None if self.names_rows else table.totals
        count = table.item_count if totals else len(table.rows)
        if table.header:
            strips = list(self._row(table.header, None))
            if (height := stack_height(strips)) < self.column.height / 4:
                head = Strip(height, [Furniture(stacked(strips).marks)])
            yield from (replace(strip, keep_with_next=bool(table.rows)) for strip in strips)
        for index, row in enumerate(table.rows[:count]):
            for strip in self._row(row, index):
                strip.table_head = head
                keep_next = index in (0, 1, count - 3, count - 2, count - 1)  # no row or two alone on a page
                strip.keep_with_next = keep_next and index < len(table.rows) - 1 and strip.height > self.size * 2
                yield strip
        if totals:
            for row in table.rows[count:]:
                yield replace(self._total(row, totals), keep_with_next=not table.is_total(row), table_head=head)

    def _total(self, row: Sequence[Cell], totals: Totals) -> Strip:
        column, colors, widths = self.column, self.column.theme.colors, self.band.widths
        type, pad, whole = column.body._replace(size=self.size), self.size * columns.PADDING, column.tag("TR")
        amount_start, end = sum(widths[: totals.amount_column]), sum(widths[: totals.amount_column + 1])
        start = sum(widths[: columns.first_of_totals(self.table, widths, self.size, column.measure)])

        def cell(index: int, tag: Tag, near: float, far: float, *, at_end: bool) -> Strip:
            left, width = (column.width - far if self.rtl else near) + pad, far - near - 2 * pad
            align: Align = "right" if at_end != self.rtl else "left"
            return stacked(column.text(row[index].spans, type, colors.text, tag, left=left, width=width, align=align))

        label = Tag("TH", whole, scope="Row", columns=totals.amount_column)
        amount = Tag("TD", whole, columns=len(widths) - totals.amount_column)
        line = _side_by_side(
            [
                cell(totals.label_column, label, start, amount_start, at_end=False),
                cell(totals.amount_column, amount, amount_start, end, at_end=True),
            ]
        )
        is_last = self.table.is_total(row)
        above = self.size * (0.5 if is_last or row is self.table.rows[-totals.count] else 0)
        height = above + line.height + self.size * (0.4 if is_last else 0.25)
        marks: list[Mark] = [Shifted(0, above, line.marks)]
        if is_last:
            left, right = sorted(column.width - x if self.rtl else x for x in (start, end))
            marks[:0] = [box(left, 1, right - left, height - 1, colors.tint)]
            marks.append(Stroke([(left, 1), (right, 1)], colors.heading, 0.9))
        return Strip(height, marks)

    def _row(self, row: Sequence[Cell], index: int | None) -> Iterator[Strip]:
        """The header has no index. A tall row comes line by line, so that a page can end inside it."""
        table, theme, width = self.table, self.column.theme, self.column.width
        colors = theme.colors
        banner = index is None and theme.filled
        striped = theme.filled and index is not None and index % 2 == 1 and not table.is_total(row)
        stripe = colors.tint if striped else None
        fill = colors.banner if banner else stripe
        cells = list(self._cells(row, ink_on(colors.banner) if banner else colors.text, is_header=index is None))
        if max(map(len, cells)) <= _TALLEST_UNBROKEN_ROW:
            slices = [_side_by_side([stacked(cell) if len(cell) > 1 else cell[0] for cell in cells])]
        else:
            slices = [_side_by_side([strip for strip in line if strip]) for line in zip_longest(*cells)]
        for strip in slices:
            top, bottom = (self.size * 0.45 * (strip is end) for end in (slices[0], slices[-1]))
            height = top + strip.height + bottom
            marks: list[Mark] = [box(0, 0, width, height + (0 if bottom else OVERLAP), fill)] if fill else []
            marks.append(Shifted(0, top, strip.marks))
            if bottom and not banner:
                strong = index is None or (table.has_total and index == len(table.rows) - 2)
                color, weight = (colors.heading, 0.9) if strong else (colors.rule, 0.4)
                marks.append(Stroke([(0, height - weight / 2), (width, height - weight / 2)], color, weight))
            yield Strip(height, marks)

    def _cells(self, row: Sequence[Cell], ink: str, *, is_header: bool) -> Iterator[list[Strip]]:
        column, whole = self.column, self.column.tag("TR")
        type, pad, x = column.body._replace(size=self.size, bold=is_header), self.size * columns.PADDING, 0.0
        for index, width in zip(self.band.columns, self.band.widths, strict=True):
            if is_header or (self.names_rows and index == 0):
                tag = Tag("TH", whole, scope="Column" if is_header else "Row")
            else:
                tag = Tag("TD", whole)
            left = (column.width - x - width if self.rtl else x) + pad
            align: Align = "right" if self.table.numeric[index] != self.rtl else "left"
            yield column.text(
                row[index].spans, type, ink, tag, left=left, width=width - 2 * pad, align=align, leading=1.35
            )
            x += width


def _side_by_side(strips: Sequence[Strip]) -> Strip:
    return Strip(max([strip.height for strip in strips]), [mark for strip in strips for mark in strip.marks])
