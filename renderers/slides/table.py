"""The part of a table that one slide holds, as a native table."""

import copy
from typing import NamedTuple

from pptx.oxml.ns import qn

from docgen.renderers.layout import columns
from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.slides.markup import A, fill
from docgen.renderers.slides.model import CELL_PADDING, Grid
from docgen.renderers.slides.text import TextWriter
from docgen.text.inline import Spans, bolded, literal, plain

TABLE_URI = "http://schemas.openxmlformats.org/drawingml/2006/table"
_PLAIN_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_STRONG_RULE = emu(1)


class _RowKind(NamedTuple):
    is_heading: bool
    is_total: bool
    is_striped: bool
    is_underlined: bool
    is_low: bool


def table_element(grid: Grid, writer: TextWriter) -> Element:
    table, rtl = grid.table, writer.book.table_reads_rtl(grid.table)
    order = -1 if rtl else 1  # only PowerPoint honours a table's own rtl flag
    element = A(
        "tbl",
        A("tblPr", A("tableStyleId", _PLAIN_STYLE), firstRow=bool(table.header), lastRow=table.has_total, bandRow=True),
        A("tblGrid", *(A("gridCol", w=emu(width)) for width in grid.band.widths[::order])),
    )
    blanks: dict[tuple[_RowKind, str, bool], Element] = {}
    for index, (row, height) in enumerate(zip(table.all_rows, grid.heights, strict=True), -bool(table.header)):
        kind = _kind_of_row(grid, index)
        element.append(line := A("tr", h=emu(height)))
        for column in grid.band.columns[::order]:
            spans, side = row[column].spans, "r" if table.numeric[column] != rtl else "l"
            text = plain(spans)
            if not text or spans != literal(text) or "\n" in text:
                line.append(_cell(spans, kind, side, grid.size, writer))
                continue
            # Most cells are one plain run, and differ from an earlier one only in its text.
            if (key := (kind, side, writer.book.reads_rtl(spans))) not in blanks:
                blanks[key] = _cell(spans, kind, side, grid.size, writer)
            line.append(cell := copy.copy(blanks[key]))
            next(cell.iter(qn("a:t"))).text = text
    return element


def _kind_of_row(grid: Grid, index: int) -> _RowKind:
    """The header has the index -1."""
    table = grid.table
    rows_to_total = len(table.rows) - 1 - index if table.has_total else None
    return _RowKind(
        is_heading=index < 0,
        is_total=rows_to_total == 0,
        is_striped=index > 0 and index % 2 == 1 and rows_to_total != 0,
        is_underlined=index < 0 or rows_to_total == 1,
        is_low=grid.heights[index + bool(table.header)] < grid.size * 4,  # two lines at most
    )


def _cell(spans: Spans, row: _RowKind, side: str, size: float, writer: TextWriter) -> Element:
    theme = writer.theme
    shade = ink = None
    if theme.filled and row.is_heading:
        shade, ink = "tx2", "bg1"
    elif theme.filled and row.is_striped:
        shade = "bg2"
    text = writer.paragraph(bolded(spans) if row.is_heading else spans, size, ink, algn=side)
    # A rule between two rows belongs to both, and programs differ on which of them wins.
    above = A("lnT", fill("tx2"), w=_STRONG_RULE) if row.is_total else None
    color, weight = ("tx2", _STRONG_RULE) if row.is_underlined else (theme.colors.rule, _STRONG_RULE // 2)
    across, down = emu(size * columns.PADDING), emu(size * CELL_PADDING)
    format = A(
        "tcPr", above, A("lnB", fill(color), w=weight), fill(shade) if shade else None,
        marL=across, marR=across, marT=down, marB=down, anchor="ctr" if row.is_low else None,
    )  # fmt: skip
    return A("tc", A("txBody", A("bodyPr"), text), format)
