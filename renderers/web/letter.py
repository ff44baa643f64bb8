"""The opening and the sign-off of a letter, which letter.css places."""

from collections.abc import Iterator

from docgen.renderers.book.blocks import Fields, LetterOpening, Paragraph
from docgen.renderers.book.lines import lines_of
from docgen.renderers.layout import envelope
from docgen.renderers.web.panels import panel_html
from docgen.renderers.web.pictures import Pictures
from docgen.renderers.web.text import TextWriter
from docgen.text.inline import joined, literal

_NOTE = ' class="note"'


def opening(letter: LetterOpening, text: TextWriter, pictures: Pictures) -> Iterator[str]:
    book, theme, sender = text.book, text.style.theme, letter.sender
    field = envelope.address_field(letter, page_width=theme.page.width, margin=theme.page.inset, size=theme.font_size)
    lengths = {
        "head": max(field.top - envelope.LETTERHEAD_TOP, 0),
        "height": field.bottom - field.top if letter.recipient.lines else 0,
        "indent": field.indent,
        "width": field.width,
        "split": max(field.indent, field.references_indent),
        "size": field.size,
    }
    style = ";".join(f"--{name}:{points:.1f}pt" for name, points in lengths.items())
    sides = " swapped" if field.follows_references else ""
    yield f'<div class="addresses{sides}" style="{style}">'
    if sender.role or sender.lines or book.logo:
        yield f'<div class="letterhead"><address>{text.optional("p", sender.role, _NOTE)}'
        yield text.optional("p", joined(sender.lines[:1]), ' class="sender"') + text.optional("p", letter.contacts)
        yield f"</address>{pictures.image(book.logo, '', 'logo') if book.logo else ''}</div>"
    yield '<div class="recipient">' + text.optional("p", literal(field.return_line), ' class="note return"')
    yield text.optional("p", letter.recipient.role, _NOTE)
    yield from (text.element("p", line) for line in letter.recipient.lines)
    yield '</div>\n<div class="references">'
    for group in letter.references:
        yield from panel_html(Fields((group,), ()), text)
    yield "</div>\n</div>"
    yield text.optional("p", letter.date, ' class="dated end"' if letter.custom.date_at_end else ' class="dated"')
    yield text.optional("p", letter.salutation, ' class="salutation"')
    yield text.optional("h1", letter.title, ' class="kind"')
    yield text.optional("p" if letter.title else "h1", letter.subject, ' class="subject"')


def sign_off(paragraph: Paragraph, text: TextWriter) -> str:
    closing, *signer = lines_of(paragraph.spans)
    return f'<div class="sign-off">{text.element("p", closing)}\n{text.optional("p", joined(signer))}</div>'
