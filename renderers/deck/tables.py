"""A table in a frame."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import add
from typing import Literal

from docgen.renderers.book import blocks
from docgen.renderers.deck.content import Grid
from docgen.renderers.deck.model import CELL_PADDING, SMALLEST_TYPE, Row, Slot, Table
from docgen.renderers.deck.stage import LEADING, Stage, is_plainly_one_line
from docgen.renderers.layout.columns import Demand, demand
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.themes import ink_on, mix
from docgen.renderers.themes.colors import legible_on
from docgen.text.cells import Cell
from docgen.text.inline import Span, Spans, bolded, cut, plain, uncited

Cells = tuple[Cell, ...]

_MOST_STRETCH = 1.1  # type sizes that a row may gain where there is room
_LOOSEST = 1.7  # times the width that its text needs; in a wider table the eye loses the row
_CLEARANCE, _WIDEST_HEADER = 1.2, 6.0  # ems
_UNIT_OR_PERIOD = re.compile(r"\([^()]{1,9}\)|\b\w{1,3} \d{4}\b")  # "(CHF m)", "H1 2023"
_NARROWEST = 0.62  # of its frame
_MOST_CHARACTERS_IN_A_CELL = 6000  # more than any slide holds


def demand_of(table: blocks.Table, stage: Stage) -> Demand:
    rows = (
        tuple(cell._replace(spans=bolded(cell.spans)) for cell in row) if at in table.marked_rows else row
        for at, row in enumerate(table.rows)
    )
    found, clearances = demand(replace(table, rows=tuple(rows)), stage.ems), _clearances(table.numeric)
    return Demand(*(tuple(map(add, ems, clearances)) for ems in (found.least, found.ideal)))


def _clearances(numeric: Sequence[bool]) -> list[float]:
    """In ems, before each column. Figures end where the next column's words start, and would read as one with them."""
    return [_CLEARANCE * (before and not after) for before, after in pairwise([False, *numeric])]


def text_widths(grid: Grid, width: float, size: float) -> list[float]:
    columns = zip(grid.demand.widths(width, size), _clearances(grid.numeric), strict=True)
    return [width - clearance * size for width, clearance in columns]


def _with_headers_wrapped(grid: Grid, stage: Stage) -> Grid:
    """A long header over short figures takes two lines, rather than push them apart and shrink the type."""
    body = demand_of(replace(grid.table, header=()), stage).ideal
    columns = zip(grid.demand.least, grid.demand.ideal, body, grid.numeric, strict=True)
    ideal = (
        max(least, cells, min(whole, _WIDEST_HEADER), whole * 0.65) if is_numeric else whole
        for least, whole, cells, is_numeric in columns
    )
    header = tuple(cell._replace(spans=tuple(map(_glued, cell.spans))) for cell in grid.table.header)
    return replace(grid, table=replace(grid.table, header=header), demand=replace(grid.demand, ideal=tuple(ideal)))


def _glued(span: Span) -> Span:
    return span._replace(text=_UNIT_OR_PERIOD.sub(lambda found: found[0].replace(" ", "\xa0"), span.text))


def placed_table(grid: Grid, frame: Frame, stage: Stage, slot: Slot | None) -> Table | None:
    """In the largest type at which it fits, at the top of the frame."""
    if len(grid.table.all_rows) * SMALLEST_TYPE * (1.2 + 2 * CELL_PADDING[1]) > frame.height:
        return None
    grids = [grid, _with_headers_wrapped(grid, stage)] if grid.table.rows and not grid.is_part else [grid]
    tables = (_largest_table(one, frame, stage, slot) for one in grids)
    return max(filter(None, tables), key=lambda table: table.size, default=None)


def _largest_table(grid: Grid, frame: Frame, stage: Stage, slot: Slot | None) -> Table | None:
    count, demand = len(grid.table.all_rows), grid.demand
    largest = 20 if count <= 4 else 18
    for size in stage.sizes(SMALLEST_TYPE if grid.is_part else largest, SMALLEST_TYPE):
        is_smallest = size <= SMALLEST_TYPE * stage.scale
        # Larger type is not worth it if cells have to wrap for it, unless they are sentences anyway.
        wraps = sum(demand.ideal) * size > frame.width >= sum(demand.ideal) * (SMALLEST_TYPE + 2) * stage.scale
        if wraps or (sum(demand.least) * size > frame.width and not (is_smallest and grid.is_part)):
            continue
        width = width_of(demand, size, frame, stage)
        widths = text_widths(grid, width, size)
        heights = [row_height(row, widths, size, _is_bold(grid, at), stage) for at, row in _numbered(grid)]
        if (spare := frame.height - sum(heights)) >= -0.01:
            stretch = min(
                spare / count * (0.9 if grid.is_part else 0.7), size * (0.3 if grid.is_part else _MOST_STRETCH)
            )
            place = Frame(frame.x + (frame.width - width) / 2, frame.y, width, sum(heights) + stretch * count)
            return _table(grid, place, size, [height + stretch for height in heights], stage, slot)
    return None


def width_of(demand: Demand, size: float, frame: Frame, stage: Stage) -> float:
    return min(max(sum(demand.ideal) * size * _LOOSEST, stage.body.width * _NARROWEST), frame.width)


def _table(grid: Grid, frame: Frame, size: float, heights: Sequence[float], stage: Stage, slot: Slot | None) -> Table:
    table, rtl = grid.table, stage.book.table_reads_rtl(grid.table)
    order = -1 if rtl else 1
    rows = [
        _row(grid, at, [stage.shown(cell.spans) for cell in row[::order]], height, stage)._replace(
            is_centred=height < size * 5
        )
        for (at, row), height in zip(_numbered(grid), heights, strict=True)
    ]
    aligns: list[Literal["left", "right"]] = ["right" if is_numeric != rtl else "left" for is_numeric in grid.numeric]
    paddings = [((CELL_PADDING[0] + more) * size, CELL_PADDING[0] * size) for more in _clearances(grid.numeric)]
    return Table(
        frame=frame,
        rows=rows,
        widths=grid.demand.widths(frame.width, size)[::order],
        aligns=aligns[::order],
        paddings=[(start, end) if order == 1 else (end, start) for start, end in paddings[::order]],
        size=size,
        has_header=bool(table.header),
        has_total=table.has_total,
        alt=plain(uncited(table.caption.spans)) or ", ".join(cell.text for cell in table.all_rows[0])[:200],
        slot=slot,
    )


def _numbered(grid: Grid) -> Iterator[tuple[int, Cells]]:
    """The header is -1."""
    return enumerate(grid.table.all_rows, -bool(grid.table.header))


def _is_bold(grid: Grid, at: int) -> bool:
    return at < 0 or at in grid.table.marked_rows


def _row(grid: Grid, at: int, cells: list[Spans], height: float, stage: Stage) -> Row:
    table, colors = grid.table, stage.colors
    fill, ink = None, colors.heading if at < 0 else colors.text
    if at < 0 and stage.theme.filled:
        fill, ink = colors.banner, ink_on(colors.banner)
    elif at in table.marked_rows:
        fill = mix(colors.paper, colors.accent, 0.08 if stage.theme.is_dark else 0.14)
        ink = legible_on(fill, colors.accent if stage.theme.is_dark else colors.heading)
    is_underlined = (at < 0 and not fill) or (table.has_total and at == len(table.rows) - 2)
    rule = (colors.heading, 1.25) if is_underlined else (colors.rule, 0.5)
    return Row(cells, height, ink, _is_bold(grid, at), fill, rule, True)


def cell_line_ends(cell: Cell, width: float, size: float, is_bold: bool, stage: Stage) -> tuple[list[int], float]:
    """With the leading."""
    room = width - 2 * CELL_PADDING[0] * size + 0.1
    if len(cell.spans) == 1 and not cell.spans[0].math and is_plainly_one_line(cell.spans[0].text, size, room):
        return [len(cell.spans[0].text)], size * LEADING
    spans = cut(cell.spans, 0, _MOST_CHARACTERS_IN_A_CELL)
    line = stage.line(spans, size, "", bold=is_bold)._replace(spans=spans)
    return stage.line_ends(line, room), line.leading


def row_height(row: Cells, widths: Sequence[float], size: float, is_bold: bool, stage: Stage) -> float:
    cells = (cell_line_ends(cell, width, size, is_bold, stage) for cell, width in zip(row, widths, strict=True))
    return max(len(ends) * leading for ends, leading in cells) + 2 * CELL_PADDING[1] * size
