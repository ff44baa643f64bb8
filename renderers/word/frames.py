"""Callouts and quotations, which may hold any block."""

from collections.abc import Iterator

from docgen.renderers.book.blocks import Callout, Paragraph, Quote
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W
from docgen.renderers.word.place import Place, WriteBlocks
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import Span, plain, uncited

_ICON, _ICON_DROP, _AFTER_ICON = 1, 0.15, 0.45  # ems


def callout_elements(callout: Callout, place: Place, writer: ParagraphWriter, write: WriteBlocks) -> list[Element]:
    from docgen.renderers.word.shapes import inline_icon

    style, size = f"{callout.kind.title()} Callout", writer.styles.size
    look, rtl = callout_look(callout.kind, writer.styles.theme.colors), writer.book.rtl
    icon = inline_icon(look.icon, size * _ICON, look.accent, writer, alt=getattr(writer.book.labels, callout.kind))
    icon.insert(0, W("rPr", W("position", val=-round(size * _ICON_DROP * 2))))
    hanging = size * (_ICON + _AFTER_ICON)
    title = writer.paragraph(
        f"{callout.kind.title()} Title",
        content=[icon, W("r", W("tab")), *writer.runs(callout.title, rtl)],
        indent=Indent(start=hanging, hanging=hanging),
        rtl=rtl,
    )
    if not place.has_room_for_frame:
        return [title, *write(callout.blocks, place)]
    inside = place.in_cell(writer.styles.cell_padding(style), style="Callout Text", rtl=rtl)
    cell = layout_cell([title, *write(callout.blocks, inside)], writer)
    return [layout_table(style, [place.width], [[cell]], place, writer, description=plain(uncited(callout.title)))]


def quote_elements(quote: Quote, place: Place, writer: ParagraphWriter, write: WriteBlocks) -> Iterator[Element]:
    """A paragraph's border cannot run beside a list or a table, so a quotation with such blocks gets a cell.

    So does one from right to left, where LibreOffice would draw that border on the wrong side.
    """
    source = (Span("— "), *quote.attribution) if quote.attribution else ()
    if (quote.blocks or place.rtl) and place.has_room_for_frame:
        style = "Quote Frame"
        inside = place.in_cell(writer.styles.cell_padding(style), style="Quote Text", rtl=place.rtl)
        content = write([*map(Paragraph, quote.paragraphs), *quote.blocks], inside)
        content += [writer.paragraph("Quote Source", source)] if source else ()
        cell = layout_cell(content, writer)
        opening = plain(uncited(quote.paragraphs[0])) if quote.paragraphs else style
        yield layout_table(style, [place.width], [[cell]], place, writer, description=opening)
    else:
        for spans in quote.paragraphs or [()]:
            yield writer.paragraph("Quote", spans, place=place, keep_next=bool(quote.attribution))
        yield from write(quote.blocks, place)
        if source:
            yield writer.paragraph("Quote Attribution", source, place=place)
