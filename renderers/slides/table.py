"""A placed table as a native one."""

import copy

from pptx.oxml.ns import qn

from docgen.renderers.deck.model import CELL_PADDING, Row, Table
from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.slides.markup import A, fill
from docgen.renderers.slides.scheme import Scheme
from docgen.renderers.slides.text import TextWriter
from docgen.text.inline import Spans, bolded, literal, plain

TABLE_URI = "http://schemas.openxmlformats.org/drawingml/2006/table"
_PLAIN_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def table_element(table: Table, writer: TextWriter, scheme: Scheme) -> Element:
    element = A(
        "tbl",
        A("tblPr", A("tableStyleId", _PLAIN_STYLE), firstRow=table.has_header, lastRow=table.has_total),
        A("tblGrid", *(A("gridCol", w=emu(width)) for width in table.widths)),
    )
    blanks: dict[tuple[object, ...], Element] = {}
    for row, above in zip(table.rows, [None, *table.rows], strict=False):
        element.append(line := A("tr", h=emu(row.height)))
        for column, spans in enumerate(row.cells):
            text = plain(spans)
            if not text or spans != literal(text) or "\n" in text:
                line.append(_cell(spans, row, above, table, column, writer))
                continue
            # Most cells are one plain run, and differ from an earlier one only in its text.
            if (key := (*row[2:], above and above.rule, column, writer.book.reads_rtl(spans))) not in blanks:
                blanks[key] = _cell(spans, row, above, table, column, writer)
                scheme.bind(blanks[key])
            line.append(cell := copy.copy(blanks[key]))
            next(cell.iter(qn("a:t"))).text = text
    return element


def _cell(spans: Spans, row: Row, above: Row | None, table: Table, column: int, writer: TextWriter) -> Element:
    text = writer.paragraph(bolded(spans) if row.bold else spans, table.size, row.color, algn=table.aligns[column][0])
    (left, right), down = map(emu, table.paddings[column]), emu(table.size * CELL_PADDING[1])
    # A rule between two rows belongs to both, and programs differ on which of them wins.
    top = A("lnT", fill(above.rule[0]), w=emu(above.rule[1])) if above else None
    format = A(
        "tcPr", top, A("lnB", fill(row.rule[0]), w=emu(row.rule[1])), fill(row.fill) if row.fill else None,
        marL=left, marR=right, marT=down, marB=down, anchor="ctr" if row.is_centred else None,
    )  # fmt: skip
    return A("tc", A("txBody", A("bodyPr"), text), format)
