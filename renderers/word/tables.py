"""Tables of data, and those that only set things side by side."""

import copy
from collections.abc import Iterable, Iterator, Sequence

from docgen.renderers.book.blocks import Table
from docgen.renderers.layout import columns
from docgen.renderers.office.ooxml import EMU_PER_POINT, Element
from docgen.renderers.word.markup import W, shade, twips
from docgen.renderers.word.place import Place
from docgen.renderers.word.spacing import closed, with_tables_apart
from docgen.renderers.word.style_specs import SMALL_TABLES
from docgen.renderers.word.table_styles import DATA_TABLE
from docgen.renderers.word.text import ParagraphWriter
from docgen.text.cells import Cell
from docgen.text.direction import has_rtl

_LONGEST_UNSPLIT_ROW = 400  # characters
_LONGEST_UNSPLIT_TABLE = 1500
_MOST_UNSPLIT_ROWS = 12
_FIRST_ROW, _LAST_ROW, _NO_ROW_BANDS, _NO_COLUMN_BANDS = 0x20, 0x40, 0x200, 0x400  # which parts of a style apply
_TALLEST_UNSPLIT = 0.5  # of a page


def is_too_wide(table: Table, width: float) -> bool:
    if len(table.numeric) < 5:
        return False
    return sum(columns.demand(table, columns.estimated_width).least) * SMALL_TABLES[" Small"] > width


def stays_whole(table: Table) -> bool:
    characters = (len(cell.text) for row in table.rows for cell in row)
    return len(table.rows) <= _MOST_UNSPLIT_ROWS and sum(characters) < _LONGEST_UNSPLIT_TABLE


def data_tables(table: Table, place: Place, writer: ParagraphWriter) -> Iterator[Element]:
    """One for each band of columns that fits the place."""
    demand = columns.demand(table, columns.estimated_width)
    sizes = {"": min(writer.styles.size * 0.9, 13), **SMALL_TABLES}
    suffix = next((name for name, size in sizes.items() if sum(demand.least) * size <= place.width), " Small")
    rtl = writer.book.table_reads_rtl(table)
    bands = demand.bands(place.width, sizes[suffix])
    # Where the columns go on in a further band, the totals are rows like any other.
    sums = table.totals.count if table.totals and len(bands) == 1 else 0
    rows = table.all_rows[: len(table.all_rows) - sums]
    look = _NO_COLUMN_BANDS | _FIRST_ROW * bool(table.header) | _LAST_ROW * (table.has_total and not sums)
    is_whole = stays_whole(table)
    for band in bands:
        element = _empty_table(DATA_TABLE, band.widths, place, writer, rtl=rtl, look=look)
        blanks: dict[tuple[int, bool, bool], Element] = {}
        for number, row in enumerate(rows):
            is_header = number == 0 and bool(table.header)
            short = max(len(cell.text) for cell in row) <= _LONGEST_UNSPLIT_ROW
            is_tied = is_whole or number in (0, 1, len(rows) - 2, len(rows) - 1)  # no row alone on a page
            keep_next = short and number < len(rows) + sums - 1 and is_tied
            flags = W("trPr", W("cantSplit") if short else None, W("tblHeader") if is_header and short else None)
            element.append(line := W("tr", flags))
            for column, width in zip(band.columns, band.widths, strict=True):
                if (key := (column, is_header, keep_next)) not in blanks:
                    style = ("Table Heading" if is_header else "Table Text") + suffix
                    align = "right" if table.numeric[column] else None
                    paragraph = writer.paragraph(style, keep_next=keep_next, align=align, rtl=rtl)
                    blanks[key] = W("tc", W("tcPr", W("tcW", w=twips(width), type="dxa")), paragraph)
                line.append(filled := copy.copy(blanks[key]))
                filled[1].extend(writer.runs(row[column].spans, has_rtl(row[column].text)))
        if sums:
            first = columns.first_of_totals(table, band.widths, sizes[suffix], columns.estimated_width)
            element.extend(_totals(table, band.widths, writer, first=first, style="Table Text" + suffix))
        yield element


def _totals(
    table: Table, widths: Sequence[float], writer: ParagraphWriter, *, first: int, style: str
) -> Iterator[Element]:
    """Rows without the stripes and rules of the items. Their labels start at the column `first`."""
    assert table.totals
    rtl, amount = writer.book.table_reads_rtl(table), table.totals.amount_column
    cells = [(0, first, None), (first, amount, table.totals.label_column), (amount, amount + 1, amount)]
    cells.append((amount + 1, len(widths), None))
    for row in table.rows[table.item_count :]:
        is_first, is_last = row is table.rows[table.item_count], table.is_total(row)
        line = W("tr", W("trPr", W("cantSplit")))
        for start, end, column in (cell for cell in cells if cell[0] < cell[1]):
            top = None if is_first else W("top", val="nil")
            if is_last and column is not None:
                top = W("top", val="single", sz=8, color=writer.styles.theme.colors.heading)
            properties = W(
                "tcPr",
                W("tcW", w=twips(sum(widths[start:end])), type="dxa"),
                W("gridSpan", val=end - start) if end - start > 1 else None,
                W("tcBorders", top, W("bottom", val="nil")),
                shade(writer.styles.theme.colors.tint if is_last and column is not None else "FFFFFF"),
            )
            text = Cell(()) if column is None else row[column]
            content, align = list(writer.runs(text.spans, has_rtl(text.text))), "right" if column == amount else None
            paragraph = writer.paragraph(style, content=content, keep_next=not is_last, align=align, rtl=rtl)
            line.append(W("tc", properties, paragraph))
        yield line


def layout_table(
    style: str,
    widths: Sequence[float],
    rows: Iterable[Sequence[Element]],
    place: Place,
    writer: ParagraphWriter,
    *,
    description: str,
) -> Element:
    """Of rows of `layout_cell`s. A row stays whole unless it is tall: Word cuts off what a page cannot hold."""
    table = _empty_table(style, widths, place, writer, rtl=place.rtl, look=_NO_ROW_BANDS)
    table[0].extend([W("tblCaption", val=style), W("tblDescription", val=description[:255] or style)])
    for cells in rows:
        tallest = 0.0
        for cell, width in zip(cells, widths, strict=True):
            cell[0].insert(0, W("tcW", w=twips(width), type="dxa"))
            tallest = max(tallest, _height_of(cell, width, writer.styles.size))
        is_low = tallest < place.height * _TALLEST_UNSPLIT
        table.append(W("tr", W("trPr", W("cantSplit")) if is_low else None, *cells))
    return table


def layout_cell(content: Iterable[Element], writer: ParagraphWriter, *properties: Element) -> Element:
    return W("tc", W("tcPr", *properties), *closed(with_tables_apart(content, writer), writer))


def _height_of(cell: Element, width: float, size: float) -> float:
    """A rough measure, in points."""
    characters_per_line = max(width / size * 1.7, 1)
    lines = len("".join(cell.xpath(".//w:t/text()"))) / characters_per_line + cell.xpath("count(.//w:p | .//w:br)")
    return float(lines * size * 1.4 + cell.xpath("sum(.//wp:extent/@cy)") / EMU_PER_POINT)


def _empty_table(
    style: str, widths: Sequence[float], place: Place, writer: ParagraphWriter, *, rtl: bool, look: int
) -> Element:
    indent = place.indent if rtl == place.rtl else 0
    if writer.package.settings.tables_hang and not place.is_in_cell:
        indent += writer.styles.cell_padding(style)
    properties = W(
        "tblPr",
        W("tblStyle", val=writer.styles.id(style)),
        W("bidiVisual") if rtl else None,
        W("tblW", w=twips(sum(widths)), type="dxa"),
        W("tblInd", w=twips(indent), type="dxa") if indent else None,
        W("tblLayout", type="fixed"),
        W("tblLook", val=f"{look:04X}"),
    )
    return W("tbl", properties, W("tblGrid", *(W("gridCol", w=twips(width)) for width in widths)))
