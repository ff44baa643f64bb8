"""The part of a table that one slide holds, as a native table."""

import copy

from docgen.renderers import columns
from docgen.renderers.inline import bolded
from docgen.renderers.ooxml import Element, emu
from docgen.renderers.slides.markup import A, fill
from docgen.renderers.slides.model import CELL_PADDING, Grid
from docgen.renderers.slides.text import Scribe

TABLE_URI = "http://schemas.openxmlformats.org/drawingml/2006/table"
_PLAIN_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def table_element(grid: Grid, scribe: Scribe) -> Element:
    table, rtl = grid.table, scribe.book.table_reads_rtl(grid.table)
    order = -1 if rtl else 1  # only PowerPoint honours a table's own rtl flag
    element = A(
        "tbl",
        A("tblPr", A("tableStyleId", _PLAIN_STYLE), firstRow=bool(table.header), lastRow=table.has_total, bandRow=True),
        A("tblGrid", *(A("gridCol", w=emu(width)) for width in grid.band.widths[::order])),
    )
    for index, (row, height) in enumerate(zip(table.all_rows, grid.heights, strict=True), -bool(table.header)):
        is_heading, blank = index < 0, _blank_cell(grid, index, scribe)
        element.append(line := A("tr", h=emu(height)))
        for column in grid.band.columns[::order]:
            spans = bolded(row[column].spans) if is_heading else row[column].spans
            ink = "bg1" if is_heading and scribe.theme.filled else None
            line.append(cell := copy.copy(blank))
            cell[0].append(scribe.paragraph(spans, grid.size, ink, algn="r" if table.numeric[column] != rtl else "l"))
    return element


def _blank_cell(grid: Grid, row: int, scribe: Scribe) -> Element:
    """The header is row -1."""
    table, theme = grid.table, scribe.theme
    rows_to_total = len(table.rows) - 1 - row if table.has_total else None
    shade = "tx2" if row < 0 else "bg2" if row % 2 and rows_to_total != 0 else None
    strong = row < 0 or rows_to_total == 1
    # A rule between two rows belongs to both, and programs differ on which of them wins.
    above = A("lnT", fill("tx2"), w=12_700) if rows_to_total == 0 else None
    below = A("lnB", fill("tx2" if strong else theme.colors.rule), w=12_700 if strong else 6350)
    across, down = emu(grid.size * columns.PADDING), emu(grid.size * CELL_PADDING)
    margins = {"marL": across, "marR": across, "marT": down, "marB": down}
    is_low = grid.heights[row + bool(table.header)] < grid.size * 4  # two lines at most
    background = fill(shade) if shade and theme.filled else None
    format = A("tcPr", above, below, background, anchor="ctr" if is_low else None, **margins)
    return A("tc", A("txBody", A("bodyPr")), format)
