"""Blocks as Word's paragraphs and tables."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from docgen.renderers.book.blocks import (
    Block,
    Callout,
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
from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.exhibits import ExhibitWriter
from docgen.renderers.word.frames import callout_elements, quote_elements
from docgen.renderers.word.lists import list_elements
from docgen.renderers.word.markup import PARAGRAPH
from docgen.renderers.word.place import Place
from docgen.renderers.word.sections import Sections
from docgen.renderers.word.tables import data_tables, is_too_wide
from docgen.renderers.word.text import ParagraphWriter


class BlockWriter:
    """Decides what each block is made of; `writer` makes the single paragraphs and runs."""

    def __init__(self, writer: ParagraphWriter, sections: Sections, job: RenderJob) -> None:
        self.writer, self.book, self.sections = writer, writer.book, sections
        self.exhibits = ExhibitWriter(writer, job)

    def elements(self, blocks: Sequence[Block], place: Place) -> list[Element]:
        content: list[Element] = []
        start = 0  # of the block, with the headings that lead to it
        for block in blocks:
            if (
                isinstance(block, Paragraph)
                and (block.is_sign_off or block.is_source)
                and content
                and content[-1].tag == PARAGRAPH
            ):
                content[-1].pPr.keepNext_val = True
            if self._needs_landscape(block, place):
                content += self._elements_of(block, self.sections.landscape_place)
                self.sections.put_on_landscape(content[start:])
            else:
                content += self._elements_of(block, place)
            if not isinstance(block, Heading):
                start = len(content)
        return content

    def _needs_landscape(self, block: Block, place: Place) -> bool:
        if not isinstance(block, Table) or place.depth or self.book.genre.picture_pages:
            return False
        return self.sections.landscape_place.width > place.width and is_too_wide(block, place.width)

    def _elements_of(self, block: Block, place: Place) -> Iterator[Element]:
        writer, exhibits = self.writer, self.exhibits
        match block:
            case Heading():
                yield self.heading(block, f"heading {block.level}", place)
            case Paragraph(is_sign_off=True):
                from docgen.renderers.word.letter import sign_off

                yield from sign_off(block, writer)
            case Paragraph(is_source=True):
                yield writer.paragraph("Source Note", block.spans)
            case LetterOpening():
                from docgen.renderers.word.letter import opening

                yield from opening(block, self.sections, writer)
            case Paragraph():
                yield writer.paragraph("Error" if block.error else place.style, block.spans, place=place)
            case List():
                yield from list_elements(block, place, writer, self.elements)
            case Table():
                yield from exhibits.caption(block.caption, place, above=True)
                yield from data_tables(block, place, writer)
            case Figure():
                yield from exhibits.figure(block, place)
            case Chart():
                yield from exhibits.chart(block, place)
            case Diagram():
                yield from exhibits.diagram(block, place)
            case Code():
                yield exhibits.code(block, place)
            case Equation():
                yield exhibits.equation(block, place)
            case Quote():
                yield from quote_elements(block, place, writer, self.elements)
            case Callout():
                yield from callout_elements(block, place, writer, self.elements)
            case KeyFigures() | Cards() | Steps() | Fields():
                from docgen.renderers.word.panels import panel_table

                yield panel_table(block, place, writer)
            case Questions():
                from docgen.renderers.word.exercises import questions_table

                yield questions_table(block, place, writer)
            case Specimen():
                from docgen.renderers.word.exercises import specimen_table

                yield specimen_table(block, place, writer)
            case Rule():
                yield writer.paragraph("Horizontal Rule", place=place)
            case _:
                assert_never(block)

    def heading(self, heading: Heading, style: str, place: Place) -> Element:
        """The marks of footnotes at its end stay outside the bookmark, or a reference would repeat them."""
        writer, spans, rtl = self.writer, heading.spans, self.book.reads_rtl(heading.spans)
        end = max((index for index, span in enumerate(spans, 1) if not span.is_mark), default=0)
        content = [*writer.bookmarked(heading.anchor, writer.runs(spans[:end], rtl)), *writer.runs(spans[end:], rtl)]
        return writer.paragraph(style, content=content, place=place, rtl=rtl)
