"""Bullets, numbers and check boxes, and the blocks that stand under an item."""

from collections.abc import Iterator
from typing import NamedTuple

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from docgen.renderers.book.blocks import Item, List
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W
from docgen.renderers.word.numbering import HIGHEST_NUMBER, ListLook, Marker
from docgen.renderers.word.place import Place, WriteBlocks
from docgen.renderers.word.style_specs import SYMBOL_FONT
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import literal

_FIRST_INDENT, _STEP, _DIGIT = 0.4, 1.7, 0.56  # ems


class _OpenList(NamedTuple):
    id: int
    marker: Marker
    next_number: int | None


def list_elements(block: List, place: Place, writer: ParagraphWriter, write: WriteBlocks) -> Iterator[Element]:
    size, rtl = writer.styles.size, writer.book.rtl or writer.book.reads_rtl(block.items[0].spans)
    digits = len(str(max(item.number or 0 for item in block.items)))
    first, step = size * _FIRST_INDENT, size * (_STEP + _DIGIT * max(digits - 2, 0))
    color = "auto" if writer.package.from_template else writer.styles.theme.colors.accent
    open_lists: dict[int, _OpenList] = {}

    def list_id(item: Item) -> int:
        marker, present = _marker_of(item), open_lists.get(item.depth)
        if present and (present.marker, present.next_number) == (marker, item.number):
            id = present.id
        else:
            look = ListLook(marker, color, place.indent + first, step, place.depth)
            id = writer.package.numbering.new_list(look, item.depth, item.number)
        open_lists[item.depth] = _OpenList(id, marker, None if item.number is None else item.number + 1)
        return id

    for item in block.items:
        for depth in [depth for depth in open_lists if depth > item.depth]:
            del open_lists[depth]
        offset = first + step * (item.depth + 1)
        after = size * 0.8 if item is block.items[-1] and not item.blocks else None
        if item.checked is None and (item.number or 0) <= HIGHEST_NUMBER:
            style = "List Bullet" if item.number is None else "List Number"
            yield writer.paragraph(
                style,
                item.spans,
                numbering=(item.depth, list_id(item)),
                keep_next=bool(item.blocks),
                after=after,
                rtl=rtl,
            )
        else:
            marker = writer.runs(literal(item.marker)) if item.checked is None else [_check_box(item, writer)]
            content = [*marker, W("r", W("tab")), *writer.runs(item.spans, rtl)]
            indent = Indent(start=place.indent + offset, hanging=step)
            yield writer.paragraph("List Task", content=content, indent=indent, after=after, rtl=rtl)
        if item.blocks:
            yield from write(item.blocks, place.indented(offset, style="List Continue", rtl=rtl))


def _marker_of(item: Item) -> Marker:
    if item.number is None:
        return "bullet"
    return "lowerLetter" if item.marker[0].isalpha() else "decimal"


def _check_box(item: Item, writer: ParagraphWriter) -> Element:
    """A content control, which a click ticks ([MS-DOCX], 2.5.1.2)."""
    value, font = qn("w14:val"), {qn("w14:font"): SYMBOL_FONT}
    box = OxmlElement("w14:checkbox")
    box.append(OxmlElement("w14:checked", {value: "1" if item.checked else "0"}))
    box.append(OxmlElement("w14:checkedState", {value: f"{ord('☑'):X}", **font}))
    box.append(OxmlElement("w14:uncheckedState", {value: f"{ord('☐'):X}", **font}))
    glyph = writer.styled_run("Check Box", W("t", item.marker))
    return W("sdt", W("sdtPr", W("id", val=writer.package.new_id()), box), W("sdtContent", glyph))
