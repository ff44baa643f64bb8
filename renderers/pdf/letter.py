"""The opening and the sign-off of a letter."""

from dataclasses import replace

from docgen.renderers.book.blocks import Fields, LetterOpening, Paragraph
from docgen.renderers.book.lines import lines_of
from docgen.renderers.layout import envelope
from docgen.renderers.pdf import exhibits
from docgen.renderers.pdf.column import HEAD_ROOM, Align, Column
from docgen.renderers.pdf.marks import PictureMark, Sheet, Strip, Stroke, keep_together, stack_height
from docgen.renderers.pdf.title import logo_marks
from docgen.text.inline import Spans, joined, literal


def opening(column: Column, letter: LetterOpening) -> list[Strip]:
    """It must open the first page, since the address is placed from that page's corner. Empty if it is too tall."""
    size, colors = column.size, column.theme.colors
    strips = [_addresses(column, letter)]
    if letter.date:
        align: Align = "end" if letter.custom.date_at_end else "start"
        strips += column.text(letter.date, column.body, colors.text, column.tag("P"), align=align, before=size * 0.8)
    if letter.salutation:
        strips += column.text(letter.salutation, column.body, colors.text, column.tag("P"), before=size * 1.6)
    if letter.title:
        type = column.display(size * envelope.TITLE_SCALE)
        strips += column.text(letter.title, type, colors.heading, column.tag("Title"), leading=1.2, before=size * 0.8)
    follows_on = bool(letter.salutation or letter.title)
    if letter.subject:
        tag, gap = column.tag("P" if letter.title else "Title"), size * (0.7 if follows_on else 1.6)
        strips += column.text(letter.subject, column.body, colors.text, tag, before=gap)
    strips += [] if follows_on else [Strip(size * 0.6)]
    return strips if strips[0].height < column.height * 0.8 else []


def sign_off(column: Column, paragraph: Paragraph) -> list[Strip]:
    (closing, *signer), tag, color = lines_of(paragraph.spans), column.tag("P"), column.theme.colors.text
    # A name in another script stays under the closing phrase.
    rtl = column.book.rtl or column.book.reads_rtl(closing)
    strips = [
        *column.text(closing, column.body, color, tag, before=column.size),
        Strip(column.size * envelope.ROOM_TO_SIGN),
        *(column.text(joined(signer), column.body, color, tag, align="right" if rtl else "left") if signer else ()),
    ]
    keep_together(strips)
    return strips


def _addresses(column: Column, letter: LetterOpening) -> Strip:
    page, sheet = column.theme.page, Sheet(0, 0)
    origin = page.inset + HEAD_ROOM
    field = envelope.address_field(letter, page_width=page.width, margin=page.inset, size=column.size)

    def place(strips: list[Strip], indent: float, width: float, top: float) -> float:
        sheet.place(strips, column.width - indent - width if column.book.rtl else indent, top - origin)
        return top + stack_height(strips)

    bottom = place(_letterhead(column, letter), 0, column.width, min(envelope.LETTERHEAD_TOP, origin))
    top = max(field.top, bottom + column.size) if letter.recipient.lines else bottom + column.size * 2
    bottom = place(_recipient(replace(column, width=field.width), letter, field), field.indent, field.width, top)
    if letter.references:
        size, width = column.size * envelope.REFERENCES_SCALE, field.references_width
        references = _references(replace(column, width=width, size=size, height=float("inf")), letter)
        bottom = max(bottom, place(references, field.references_indent, width, top))
    return Strip(max(bottom, field.bottom if letter.recipient.lines else origin) - origin, sheet.marks)


def _letterhead(column: Column, letter: LetterOpening) -> list[Strip]:
    book, colors, sender = column.book, column.theme.colors, letter.sender
    if not (sender.role or sender.lines or book.logo):
        return []
    logo_width, logo_height = book.logo.fit(*envelope.LOGO) if book.logo else (0, 0)
    beside = logo_width + column.size * 2 if book.logo else 0
    small = column.body._replace(size=column.size * envelope.CONTACTS_SCALE)
    texts = (
        (sender.role, column.body._replace(size=envelope.SMALL_TYPE), colors.muted),
        (joined(sender.lines[:1]), column.display(column.size * envelope.NAME_SCALE), colors.heading),
        (letter.contacts, small, colors.muted),
    )
    left, width = beside * book.rtl, column.width - beside
    strips = [
        strip
        for spans, type, color in texts
        if spans
        for strip in column.text(spans, type, color, column.tag("P"), left=left, width=width, leading=1.4)
    ]
    height = max(stack_height(strips), logo_height)
    head = Sheet(0, 0)
    head.place(strips, 0, height - stack_height(strips))
    if book.logo:
        x = 0 if book.rtl else column.width - logo_width
        head.marks += logo_marks(PictureMark(x, height - logo_height, logo_width, logo_height, book.logo), colors.paper)
    rule = Stroke([(0, 0), (column.width, 0)], colors.accent, 1.5 if column.theme.filled else 0.75)
    return [Strip(height, head.marks), Strip(1.5, [rule], space_before=column.size * 0.6)]


def _recipient(column: Column, letter: LetterOpening, field: envelope.AddressField) -> list[Strip]:
    colors = column.theme.colors

    def small(spans: Spans) -> list[Strip]:
        type, leading = column.body._replace(size=envelope.SMALL_TYPE), envelope.SMALL_LINE / envelope.SMALL_TYPE
        return column.text(spans, type, colors.muted, column.tag("P"), leading=leading) if spans else []

    strips = small(literal(field.return_line))
    if strips:
        strips.append(Strip(envelope.AFTER_RETURN_LINE, [Stroke([(0, 0.5), (column.width, 0.5)], colors.rule, 0.4)]))
    strips += small(letter.recipient.role)
    type, tag = column.body._replace(size=field.size), column.tag("P")
    for line in letter.recipient.lines:
        strips += column.text(line, type, colors.text, tag, leading=envelope.LEADING)
    return strips


def _references(column: Column, letter: LetterOpening) -> list[Strip]:
    return [strip for group in letter.references for strip in exhibits.panel(column, Fields((group,), ()))]
