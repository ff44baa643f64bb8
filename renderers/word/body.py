"""Blocks as Word's paragraphs and tables."""

import copy
from collections.abc import Iterator, Sequence
from typing import assert_never

from docx.oxml.ns import qn

from docgen.renderers.book.blocks import Block, Caption, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.job import RenderJob
from docgen.renderers.layout import columns
from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.word.markup import C, W, twips
from docgen.renderers.word.styles import SMALL_TABLES, TABLE_STYLE
from docgen.renderers.word.text import ParagraphWriter, field_end, field_start
from docgen.text.cells import Cell
from docgen.text.direction import has_rtl
from docgen.text.inline import Span, literal

_LONGEST_UNSPLIT_ROW = 400  # characters
_FIRST_ROW, _LAST_ROW, _NO_COLUMN_BANDS = 0x20, 0x40, 0x400  # which parts of the table style apply


def bookmark_of(heading: Heading) -> str:
    return f"_Toc_{heading.anchor}"


class BlockWriter:
    """Decides what each block is made of; `writer` makes the single paragraphs and runs."""

    def __init__(self, writer: ParagraphWriter, job: RenderJob, size: float) -> None:
        self.writer, self.book, self.job, self.size = writer, writer.book, job, size
        page = writer.package.document.sections[-1]
        self.width: float = (page.page_width - page.left_margin - page.right_margin) / 12_700
        self.height: float = (page.page_height - abs(page.top_margin) - abs(page.bottom_margin)) / 12_700
        self.landscape_width: float = self.width + max(page.page_height - page.page_width, 0) / 12_700
        self.has_sections = False

    def elements(self, blocks: Sequence[Block]) -> list[Element]:
        content: list[Element] = []
        previous: Block | None = None
        heading_start = 0
        for block in blocks:
            if not isinstance(previous, Heading):
                heading_start = len(content)
            added = list(self._elements_of(block))
            if isinstance(previous, Table) and content[-1].tag == qn("w:tbl"):
                self._keep_clear_of_table(block, added)
            content += added
            if isinstance(block, Table) and self._needs_landscape(block):
                self._turn_page(content, heading_start)
            previous = block
        return content

    def _keep_clear_of_table(self, block: Block, added: list[Element]) -> None:
        if added[0].tag == qn("w:tbl"):  # Word joins tables that touch
            added.insert(0, self.writer.paragraph("Normal"))
        elif isinstance(block, Paragraph | List):
            added[0].pPr.spacing_before = 12 * 12_700

    def _turn_page(self, content: list[Element], start: int) -> None:
        """Puts everything from `start` on into a landscape section."""
        section = self.writer.package.section
        upright, turned = copy.deepcopy(section), copy.deepcopy(section)
        for properties in (turned, section, *([upright] if self.has_sections else [])):
            for first_page_only in properties.xpath("w:titlePg | w:pgNumType"):
                remove(first_page_only)
        size = turned.find(qn("w:pgSz"))
        size.getparent().replace(size, W("pgSz", w=size.get(qn("w:h")), h=size.get(qn("w:w")), orient="landscape"))
        content.append(W("p", W("pPr", turned)))
        if not (start and content[start - 1].xpath("w:pPr/w:sectPr")):
            content.insert(start, W("p", W("pPr", upright)))
        self.has_sections = True

    def _elements_of(self, block: Block) -> Iterator[Element]:
        writer = self.writer
        match block:
            case Heading():
                runs = writer.bookmarked(bookmark_of(block), list(writer.runs(block.spans, self.book.rtl)))
                yield writer.paragraph(f"heading {block.level}", block.spans, content=runs)
            case Paragraph():
                yield writer.paragraph("Error" if block.error else "Normal", block.spans)
            case List():
                yield from self._list(block)
            case Table():
                yield from self._caption(block.caption, above=True)
                yield from self._table(block)
            case Figure():
                yield self._figure(block)
                yield from self._caption(block.caption, above=False)
            case Chart():
                graphic = C("chart", r_id=writer.package.chart(block, self.job))
                drawing = writer.drawing("c", graphic, (self.width, self.width * 0.52), block.description)
                yield writer.paragraph("Figure", content=[drawing], keep_next=bool(block.caption))
                yield from self._caption(block.caption, above=False)
            case Code():
                yield writer.paragraph("Code", literal(block.text), rtl=False)
            case Quote():
                for spans in block.paragraphs or [()]:
                    yield writer.paragraph("Quote", spans, keep_next=bool(block.attribution))
                if block.attribution:
                    yield writer.paragraph("Quote Attribution", (Span("— "), *block.attribution))
            case _:
                assert_never(block)

    def _figure(self, figure: Figure) -> Element:
        keep = bool(figure.caption)
        if not figure.picture:
            return self.writer.paragraph(
                "Picture Placeholder", literal(self.book.placeholder_text(figure)), keep_next=keep
            )
        if self.book.genre.picture_pages:
            size = figure.picture.fit(self.width, self.height * 0.55, least_dpi=0)
        else:
            size = figure.picture.fit(self.width, self.height * 0.6, least_dpi=72)
        drawing = self.writer.picture(figure.picture, size, figure.alt)
        return self.writer.paragraph("Figure", content=[drawing], keep_next=keep, after=None if keep else 14)

    def _caption(self, caption: Caption, above: bool) -> Iterator[Element]:
        if not caption:
            return
        writer, rtl = self.writer, self.book.reads_rtl(caption.full)
        content: list[Element] = []
        if caption.number:
            label, number = (Span(text, bold=True) for text in (f"{caption.label} ", str(caption.number)))
            content += [*writer.runs((label,), rtl), *field_start(rf"SEQ {caption.label} \* ARABIC")]
            content += [*writer.runs((number,)), field_end(), *writer.runs((Span(". ", bold=True),))]
        content += writer.runs(caption.spans, rtl)
        yield writer.paragraph(
            "caption",
            content=content,
            rtl=rtl,
            keep_next=above,
            align=None if above else "center",
            before=12 if above else None,
            after=4 if above else None,
        )

    def _list(self, block: List) -> Iterator[Element]:
        rtl = self.book.rtl or self.book.reads_rtl(block.items[0].spans)
        lists: list[int] = []
        for item in block.items:
            ordered = item.number is not None
            del lists[item.depth + 1 :]
            while len(lists) <= item.depth:
                accent = self.job.theme.colors.accent if "docx" not in self.job.templates else "auto"
                lists.append(self.writer.package.new_list(ordered, item.depth, item.number or 0, self.size, accent))
            paragraph = self.writer.paragraph(
                "List Number" if ordered else "List Bullet",
                item.spans,
                numbering=(item.depth, lists[-1]),
                rtl=rtl,
            )
            if item is block.items[-1]:
                paragraph.pPr.spacing_after = round(self.size * 0.8 * 12_700)
            yield paragraph

    def _needs_landscape(self, table: Table) -> bool:
        if self.book.genre.picture_pages or self.landscape_width <= self.width or len(table.numeric) < 5:
            return False
        return sum(columns.demand(table, columns.estimated_width).least) * SMALL_TABLES[" Small"] > self.width

    def _table(self, table: Table) -> Iterator[Element]:
        demand = columns.demand(table, columns.estimated_width)
        width = self.landscape_width if self._needs_landscape(table) else self.width
        sizes = {"": min(self.size * 0.9, 13), **SMALL_TABLES}
        suffix = next((name for name, size in sizes.items() if sum(demand.least) * size <= width), " Small")
        rtl = self.book.table_reads_rtl(table)
        table_look = _NO_COLUMN_BANDS | _FIRST_ROW * bool(table.header) | _LAST_ROW * table.has_total
        for index, band in enumerate(demand.bands(width, sizes[suffix])):
            if index:
                yield self.writer.paragraph("Normal")
            properties = W(
                "tblPr",
                W("tblStyle", val=self.writer.styles.id(TABLE_STYLE)),
                W("bidiVisual") if rtl else None,
                W("tblW", w=twips(width), type="dxa"),
                W("tblLayout", type="fixed"),
                W("tblLook", val=f"{table_look:04X}"),
            )
            element = W("tbl", properties, W("tblGrid", *(W("gridCol", w=twips(w)) for w in band.widths)))
            blanks: dict[tuple[int, bool, bool], Element] = {}
            for number, row in enumerate(table.all_rows):
                is_header = number == 0 and bool(table.header)
                short = max(len(cell.text) for cell in row) <= _LONGEST_UNSPLIT_ROW
                keep_next = short and number < len(table.all_rows) - 1 and (number == 0 or len(table.rows) <= 6)
                flags = W("trPr", W("cantSplit") if short else None, W("tblHeader") if is_header and short else None)
                element.append(line := W("tr", flags))
                for column, column_width in zip(band.columns, band.widths, strict=True):
                    if (key := (column, is_header, keep_next)) not in blanks:
                        style = ("Table Heading" if is_header else "Table Text") + suffix
                        align = "right" if table.numeric[column] else None
                        paragraph = self.writer.paragraph(style, keep_next=keep_next, align=align, rtl=rtl)
                        blanks[key] = W("tc", W("tcPr", W("tcW", w=twips(column_width), type="dxa")), paragraph)
                    line.append(self._filled(blanks[key], row[column]))
            yield element

    def _filled(self, blank: Element, cell: Cell) -> Element:
        element = copy.copy(blank)
        element[1].extend(self.writer.runs(cell.spans, has_rtl(cell.text)))
        return element
