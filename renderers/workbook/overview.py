"""The first sheet: the document's text and pictures in one column, with links to its tables and charts."""

from collections.abc import Iterable
from typing import Any, assert_never

from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink

from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Caption,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
)
from docgen.renderers.workbook.chart import ChartCells, add_chart, design_for_sheet
from docgen.renderers.workbook.column import Column
from docgen.renderers.workbook.sheets import Sheets, followed_target
from docgen.renderers.workbook.table import add_table
from docgen.text import mermaid
from docgen.text.inline import Span, bolded, literal

_RIGHT_TO_LEFT_MARK = "\u200f"


class Overview:
    def __init__(self, sheets: Sheets, column: Column) -> None:
        self.sheets, self.book, self.column = sheets, sheets.book, column
        self._topic = ""
        self._arrow = Span("← " if self.book.rtl else "→ ")

    def fill(self) -> None:
        self.open()
        self._blocks(self.book.blocks)
        self.close()
        self.column.set_up_pages()

    def open(self) -> None:
        book, column = self.book, self.column
        if book.logo:
            column.picture(book.logo, book.author or "Logo", 150, 50)
        if book.shows_title:
            column.text(literal(book.title), "Title")
        for text in filter(None, (book.subtitle, book.byline)):
            column.text(literal(text), "Caption")

    def close(self) -> None:
        book, column = self.book, self.column
        if book.notes:
            self._block(Heading(literal(book.labels.notes), 1, "notes"))
            for note in book.notes:
                column.text((Span(str(note.number), note=note.number), Span(" "), *note.spans), "Caption", gap=2)
        if book.references:
            self._block(book.sources_heading)
            for reference in book.references:
                column.text(literal(f"[{reference.number}] {reference.text}"), "Caption", gap=2)

    def _blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self._block(block)

    def _block(self, block: Block) -> None:
        column = self.column
        match block:
            case Heading():
                self._topic = block.text
                self._anchor(block.anchor, column.text(block.spans, f"Heading {min(block.level, 3)}", gap=14))
                column.keep_with_next()
            case Paragraph():
                self._paragraph(block)
            case List():
                self._list(block)
            case Table():
                self._table(block)
            case Chart():
                self._chart(block)
            case Figure():
                self._figure(block)
            case Code():
                self._code(block)
            case Quote():
                self._quote(block)
            case Callout():
                self._callout(block)
            case KeyFigures():
                self._key_figures(block)
            case Fields():
                self._fields(block)
            case Cards() | Steps() | Questions() | Specimen() | LetterOpening():
                self._blocks(block.reduced)
            case Diagram():
                self._diagram(block)
            case Equation():
                number = f"   ({block.number})" if block.number else ""
                self._anchor(block.anchor, column.text(literal(f"$${block.latex}$${number}"), "Equation", gap=12))
            case Rule():
                column.row(4, is_merged=True).style = "Rule"
                column.row(8)
            case _:
                assert_never(block)

    def _anchor(self, anchor: str | None, cell: Any) -> None:
        if anchor:
            self.sheets.anchors[anchor] = cell

    def _paragraph(self, paragraph: Paragraph) -> None:
        """The references that its own cell cannot lead to are links below it."""
        names = {span.target: span for span in paragraph.spans if span.names_target}
        names.pop(followed_target(paragraph.spans), None)
        self.column.text(paragraph.spans, "Error" if paragraph.error else "Text", gap=2 if names else 8)
        for span in names.values():
            self.column.text((self._arrow, Span(span.text, target=span.target)), "Link", indent=1, gap=4)

    def _list(self, block: List) -> None:
        for item in block.items:
            marker = _RIGHT_TO_LEFT_MARK * self.book.reads_rtl(item.spans) + item.marker
            gap = 8 if item is block.items[-1] else 2
            self.column.text((Span(f"{marker} "), *item.spans), "Text", indent=1 + 2 * item.depth, gap=gap)
            if item.blocks:
                self.column.keep_with_next()
            with self.column.indented(3 + 2 * item.depth):
                self._blocks(item.blocks)

    def _fields(self, fields: Fields) -> None:
        self._blocks(fields.reduced)

    def _table(self, table: Table) -> None:
        self._linked_sheet(table)

    def _chart(self, chart: Chart) -> None:
        sheet = self._linked_sheet(chart.data)
        sheet.page_setup.orientation = "landscape"
        corner = f"{get_column_letter(len(chart.series) + 3)}2"
        design = design_for_sheet(chart, self.sheets)
        add_chart(design, ChartCells.of_table(chart, sheet), self.sheets, sheet=sheet, corner=corner)

    def _linked_sheet(self, table: Table) -> Any:
        sheet = add_table(table, self._topic, self.sheets)
        name = (span._replace(target=None) for span in table.caption.full or literal(sheet.title))
        link = self.column.text((self._arrow, *name), "Link")
        link.hyperlink = Hyperlink(link.coordinate, location=f"{quote_sheetname(sheet.title)}!A1")
        return sheet

    def _figure(self, figure: Figure) -> None:
        if figure.picture:
            self.column.picture(figure.picture, figure.alt, 420, 280)
        else:
            self.column.text(literal(f"[{self.book.placeholder_text(figure)}]"), "Picture Placeholder", gap=30)
        self._caption(figure.caption)

    def _caption(self, caption: Caption) -> None:
        if caption:
            self.column.keep_with_next()
            self._anchor(caption.anchor, self.column.text(caption.full, "Caption"))

    def _code(self, code: Code) -> None:
        from docgen.renderers.layout.highlight import highlighted

        self.column.text(highlighted(code, self.sheets.theme.colors) if code.text else (), "Code")
        self.column.row(6)

    def _quote(self, quote: Quote) -> None:
        for spans in quote.paragraphs:
            self.column.text(spans, "Quote")
        with self.column.indented(2):
            self._blocks(quote.blocks)
        if quote.attribution:
            self.column.text((Span("— "), *quote.attribution), "Caption", indent=2)

    def _callout(self, callout: Callout) -> None:
        from docgen.renderers.layout.callouts import callout_look

        look = callout_look(callout.kind, self.sheets.theme.colors)
        with self.column.boxed(look.fill, look.accent):
            self.column.text(tuple(span._replace(color=look.accent) for span in bolded(callout.title)), "Text", gap=4)
            self.column.keep_with_next()
            self._blocks(callout.blocks)

    def _key_figures(self, figures: KeyFigures) -> None:
        muted = self.sheets.theme.colors.muted
        for figure in figures.items:
            self.column.text(figure.value, "Key Figure", gap=2)
            self.column.keep_with_next()
            change = (Span("  ·  "), *figure.change) if figure.change else ()
            self.column.text((*figure.label, *(span._replace(color=muted) for span in change)), "Text")

    def _diagram(self, diagram: Diagram) -> None:
        lines = mermaid.describe(diagram.source)
        if diagram.alt != "; ".join(lines):  # it says more than they do
            self.column.text(literal(diagram.alt), "Text", gap=4)
        for number, line in enumerate(lines, 1):
            self.column.text(literal(line), "Text", indent=1, gap=6 if number == len(lines) else 2)
        self._caption(diagram.caption)
