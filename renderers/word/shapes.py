"""A drawing as shapes that can be moved, and whose text can be edited."""

from collections.abc import Iterator
from typing import assert_never

from docgen.renderers.layout.drawing import LEADING, Box, Connector, Drawing, Frame, Outline, Part, Passage
from docgen.renderers.layout.icons import icon
from docgen.renderers.office import shapes
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word import graphics
from docgen.renderers.word.markup import WPG, WPS, A, W, twips
from docgen.renderers.word.text import ParagraphWriter
from docgen.text.inline import bolded, uncited

_MIRRORED = {"left": "right", "center": "center", "right": "left"}


def inline_group(drawing: Drawing, writer: ParagraphWriter, *, overhang: float = 0) -> Element:
    """One without a text alternative is marked as an ornament."""
    size = (drawing.width, drawing.height)
    return graphics.inline(group_of(drawing, writer), size, drawing.alt, writer.package, overhang=overhang)


def group_of(drawing: Drawing, writer: ParagraphWriter) -> Element:
    whole = Frame(0, 0, drawing.width, drawing.height)
    parts = [Box(frame=whole), *drawing.parts]  # or the shapes would be stretched to the edges of the group
    ids = [writer.package.new_id() for _ in parts]
    boxes = {part.id: (id, part) for id, part in zip(ids, parts, strict=True) if isinstance(part, Box)}

    def member(part: Part, id: int) -> Element:
        match part:
            case Box() | Outline():
                return _shape(part, writer, name=WPS("cNvPr", id=id, name=f"Shape {id}"))
            case Connector():
                return WPS(
                    "wsp",
                    WPS("cNvPr", id=id, name=f"Connector {id}"),
                    WPS("cNvCnPr", *_attachments(part, boxes)),
                    WPS("spPr", *shapes.connector_properties(part)),
                    WPS("bodyPr"),
                )
            case _:
                assert_never(part)

    transform = shapes.transform(whole)
    transform.extend([A("chOff", x=0, y=0), A("chExt", **transform[1].attrib)])
    return WPG("wgp", WPG("cNvGrpSpPr"), WPG("grpSpPr", transform), *map(member, parts, ids))


def inline_icon(name: str, side: float, color: str, writer: ParagraphWriter, *, alt: str) -> Element:
    outline = icon(name, Frame(0, 0, side, side), color)
    return graphics.inline(_shape(outline, writer), (side, side), alt, writer.package)


def _shape(part: Box | Outline, writer: ParagraphWriter, name: Element = None) -> Element:
    """Only a member of a group has a name."""
    properties = shapes.box_properties(part) if isinstance(part, Box) else shapes.outline_properties(part)
    element = WPS("wsp", name, WPS("cNvSpPr"), WPS("spPr", *properties))
    if isinstance(part, Box) and part.text:
        anchor = "ctr" if part.anchor == "middle" else "t"
        insets = {side: max(inset, 0) for side, inset in shapes.text_insets(part).items()}
        element.append(WPS("txbx", W("txbxContent", *(_paragraph(passage, part, writer) for passage in part.text))))
        element.append(WPS("bodyPr", A("noAutofit"), wrap="square", anchor=anchor, **insets))
    else:
        element.append(WPS("bodyPr"))
    return element


def _attachments(connector: Connector, boxes: dict[str, tuple[int, Box]]) -> Iterator[Element]:
    for tag, end in (("stCxn", connector.start), ("endCxn", connector.end)):
        if end:
            id, box = boxes[end[0]]
            yield A(tag, id=id, idx=shapes.connection_site(box.form, end[1]))


def _paragraph(passage: Passage, box: Box, writer: ParagraphWriter) -> Element:
    """Its size and leading are fixed, because Word hides the text that a shape cannot hold."""
    spans = uncited(bolded(passage.spans) if passage.bold else passage.spans)
    rtl = writer.book.reads_rtl(spans)
    align = _MIRRORED[box.align] if rtl else box.align
    paragraph = writer.paragraph("Diagram Text", spans, rtl=rtl, align=align, before=passage.space_before)
    paragraph.pPr.spacing.attrib.update(W("spacing", line=twips(passage.size * LEADING), lineRule="exact").attrib)
    half_points = max(int(passage.size * 2), 2)
    for run in paragraph.xpath(".//w:r"):
        properties = run.get_or_add_rPr()
        position = len(properties) - len(properties.xpath("w:rtl"))
        properties[position:position] = [
            W("color", val=passage.color),
            W("sz", val=half_points),
            W("szCs", val=half_points),
        ]
    return paragraph
