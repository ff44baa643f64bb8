"""The opening and the sign-off of a letter."""

from collections.abc import Iterator
from dataclasses import replace

from docx.enum.text import WD_LINE_SPACING
from docx.shared import Pt

from docgen.renderers.book.blocks import LetterOpening, Paragraph
from docgen.renderers.book.lines import lines_of
from docgen.renderers.layout import envelope
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.first_page import has_stationery, top_of_first_page
from docgen.renderers.word.graphics import inline_picture
from docgen.renderers.word.markup import W, twips
from docgen.renderers.word.panels import field_paragraphs
from docgen.renderers.word.sections import Sections
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text import prose
from docgen.text.inline import Spans, joined, literal, plain

_AROUND_LOGO = 14  # points


def opening(letter: LetterOpening, sections: Sections, writer: ParagraphWriter) -> Iterator[Element]:
    # LibreOffice numbers the first page of a file that opens with a table.
    yield writer.paragraph("Spacer", rtl=False, after=0)
    yield _Addresses(letter, sections, writer).table()
    if letter.date:
        yield writer.paragraph("Date", letter.date, rtl=writer.book.rtl)
    if letter.salutation:
        yield writer.paragraph("Salutation", letter.salutation, before=writer.styles.size * 1.4)
    if letter.title:
        yield writer.paragraph("Title", letter.title, rtl=writer.book.rtl or None)
    if letter.subject and (letter.salutation or letter.title):
        yield writer.paragraph("Subject", letter.subject, before=0, after=writer.styles.size * 0.7)
    elif letter.subject:
        yield writer.paragraph("Subject", letter.subject, rtl=writer.book.rtl or None)


def sign_off(paragraph: Paragraph, writer: ParagraphWriter) -> Iterator[Element]:
    closing, *signer = lines_of(paragraph.spans)
    rtl = writer.book.rtl or writer.book.reads_rtl(closing)
    room = writer.styles.size * envelope.ROOM_TO_SIGN  # stated here, since a template's Closing may leave none
    yield writer.paragraph("Closing", closing, keep_next=bool(signer), after=room, rtl=rtl)
    for number, line in enumerate(signer, 1):
        is_last = number == len(signer)
        yield writer.paragraph("Signature", line, keep_next=not is_last, after=None if is_last else 0, rtl=rtl)


class _Addresses:
    """A table whose first row reaches down to the window. LibreOffice would not keep a floating one in its place."""

    def __init__(self, letter: LetterOpening, sections: Sections, writer: ParagraphWriter) -> None:
        self.letter, self.writer, self.place = letter, writer, sections.place
        page = sections.page
        self.has_stationery = writer.package.from_template and has_stationery(page)
        margin = (page.right_margin if writer.book.rtl else page.left_margin).pt + page.gutter.pt
        self.field = envelope.address_field(
            letter, page_width=page.page_width.pt, margin=margin, size=writer.styles.size
        )
        self.top = top_of_first_page(page, writer.styles.size)

    def table(self) -> Element:
        writer, field, place = self.writer, self.field, self.place
        split = min(max(field.indent, field.references_indent), place.width * 0.7)
        logo_width = writer.book.logo.fit(*envelope.LOGO)[0] + _AROUND_LOGO if writer.book.logo else 0
        head = [] if self.has_stationery else self._letterhead(logo_width)
        if field.follows_references:
            sides = self._references(field.references_width), self._recipient(Indent(0, 0))
        else:
            indent = Indent(field.indent, max(split - field.indent - field.width, 0))
            sides = self._recipient(indent), self._references(place.width - split)
        rows = [[layout_cell(content, writer) for content in row] for row in ((head, []), sides)]
        description = writer.book.title
        table = layout_table("Letter", [split, place.width - split], rows, place, writer, description=description)
        upper, lower = table[2:]
        _merge(upper, place.width)
        _set_height(upper, max(field.top - self.top, 0))
        _set_height(lower, field.bottom - field.top if self.letter.recipient.lines else 0)
        return table

    def _text(self, style: str, spans: Spans, indent: Indent | None = None) -> list[Element]:
        return [self.writer.paragraph(style, spans, indent=indent, rtl=self.place.rtl)] if spans else []

    def _letterhead(self, logo_width: float) -> list[Element]:
        writer, book, sender = self.writer, self.writer.book, self.letter.sender
        text = [
            *self._text("Address Note", sender.role),
            *self._text("Letterhead Name", joined(sender.lines[:1])),
            *self._text("Letterhead Text", self.letter.contacts),
        ]
        cells, widths = [layout_cell(text, writer, W("vAlign", val="bottom"))], [self.place.width - logo_width]
        if book.logo:
            picture = inline_picture(book.logo, book.logo.fit(*envelope.LOGO), book.author or "Logo", writer.package)
            logo = writer.paragraph("Letterhead Text", content=[picture], align="right", rtl=book.rtl)
            cells.append(layout_cell([logo], writer, W("vAlign", val="bottom")))
            widths.append(logo_width)
        elif not text:
            return []
        inside = self.place.in_cell(0, style="Normal", rtl=book.rtl)
        return [layout_table("Letterhead", widths, [cells], inside, writer, description=book.author)]

    def _recipient(self, indent: Indent) -> list[Element]:
        field, recipient = self.field, self.letter.recipient
        lines = self._text("Inside Address", joined(recipient.lines), indent)
        for paragraph in lines:
            _set_type(paragraph, field.size)
        return [
            *self._text("Return Line", literal(field.return_line), indent),
            *self._text("Address Note", recipient.role, indent),
            *lines,
        ]

    def _references(self, width: float) -> list[Element]:
        """Under a template's letterhead, those of the sender's lines that it lacks stand first among them."""
        sender, content = self.letter.sender, []
        if self.has_stationery:
            printed = f" {' '.join(prose.words(self.writer.package.stationery))} "
            lines = [line for line in sender.lines if f" {' '.join(prose.words(plain(line)))} " not in printed]
            content += self._text("Address Note", sender.role if lines else ()) + self._text("Sender", joined(lines))
        for group in self.letter.references:
            content += field_paragraphs(group, replace(self.place, width=width), self.writer, style="Reference")
        return content


def _merge(row: Element, width: float) -> None:
    row.remove(row[-1])
    row[-1][0][:] = [W("tcW", w=twips(width), type="dxa"), W("gridSpan", val=2)]


def _set_height(row: Element, height: float) -> None:
    row.get_or_add_trPr().append(W("trHeight", val=twips(height), hRule="atLeast"))


def _set_type(paragraph: Element, size: float) -> None:
    """The window allows this size and these lines, whatever the font."""
    paragraph.pPr.spacing_line = Pt(size * envelope.LEADING)
    paragraph.pPr.spacing_lineRule = WD_LINE_SPACING.EXACTLY
    for run in paragraph.xpath(".//w:r"):
        run.get_or_add_rPr().sz_val = Pt(size)
