"""Drawings as groups of real shapes, with their connectors attached."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from docgen.renderers.deck.model import Group
from docgen.renderers.layout.drawing import LEADING, Box, Connector, Frame, Outline, Part, Passage
from docgen.renderers.office import shapes
from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.slides.markup import A, P, alternatives, decorative, position
from docgen.renderers.slides.maths import with_fallback
from docgen.renderers.slides.text import DEEPEST_LEVEL, TextWriter
from docgen.text.inline import bolded, one_line, plain

_ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r"}
_LONGEST_NAME = 40
_FORMS_WITH_FOUR_SITES = {"rectangle", "rounded", "stadium", "diamond", "hexagon"}


def shape(id: int, name: str, properties: Sequence[Element], body: Element = None, alt: str = "") -> Element:
    identity = P("nvSpPr", P("cNvPr", id=id, name=name, descr=alt or None), P("cNvSpPr"), P("nvPr"))
    return P("sp", identity, P("spPr", *properties), body)


def part_shape(id: int, part: Part) -> Element:
    """Without its text."""
    match part:
        case Box():
            return shape(id, f"Shape {id}", shapes.box_properties(part))
        case Outline():
            return shape(id, part.name or f"Shape {id}", shapes.outline_properties(part))
        case Connector():
            return _connector(id, part, {})
        case _:
            assert_never(part)


def _group(id: int, name: str, alt: str, frame: Frame, members: Sequence[Element]) -> Element:
    """Its members are placed from its own top left corner. With no alt text, it is marked as an ornament."""
    transform = position(frame)
    transform.extend([A("chOff", x=0, y=0), A("chExt", cx=emu(frame.width), cy=emu(frame.height))])
    names = P("cNvPr", None if alt else decorative(), id=id, name=name, descr=alt or None)
    return P("grpSp", P("nvGrpSpPr", names, P("cNvGrpSpPr"), P("nvPr")), P("grpSpPr", transform), *members)


@dataclass(frozen=True, kw_only=True)
class DrawingWriter:
    writer: TextWriter
    ids: Iterator[int]

    def write(self, group: Group) -> Element:
        group_id = next(self.ids)
        parts = [(next(self.ids), part) for part in group.drawing.parts]
        boxes = {part.id: (id, part) for id, part in parts if isinstance(part, Box) and part.id}
        members = [self._part(id, part, boxes) for id, part in parts]
        return _group(group_id, group.name, group.drawing.alt, group.frame, members)

    def _part(self, id: int, part: Part, boxes: Mapping[str, tuple[int, Box]]) -> Element:
        if isinstance(part, Connector):
            return _connector(id, part, boxes)
        if not (isinstance(part, Box) and part.text):
            return part_shape(id, part)
        words = one_line(plain(part.text[0].spans))[:_LONGEST_NAME]
        return with_fallback(shape(id, words or f"Shape {id}", shapes.box_properties(part), self._text(part)))

    def _text(self, box: Box) -> Element:
        anchor = "ctr" if box.anchor == "middle" else "t"
        first, *rest = box.text
        insets = shapes.text_insets(box)
        insets["tIns"] += emu(first.space_before)  # above a first paragraph, PowerPoint leaves none
        passages = enumerate([first._replace(space_before=0), *rest])
        format = A("bodyPr", A("noAutofit"), wrap="square", anchor=anchor, **insets)
        return P("txBody", format, *(self._paragraph(passage, index, box) for index, passage in passages))

    def _paragraph(self, passage: Passage, index: int, box: Box) -> Element:
        size = max(math.floor(passage.size * 2) / 2, 1)
        spacing = [
            A("lnSpc", A("spcPts", val=round(passage.size * LEADING * 100))),
            A("spcBef", A("spcPts", val=round(passage.space_before * 100))),
        ]
        spans = bolded(passage.spans) if passage.bold else passage.spans
        # Maths takes its size and colour from its paragraph's level.
        level = {"lvl": min(index, DEEPEST_LEVEL), "marL": 0} if any(span.math for span in spans) else {}
        if passage.hang:
            spacing += [A("buFont", typeface="Arial"), A("buChar", char="•")]
            level |= {"marL": emu(passage.hang), "indent": -emu(passage.hang)}
        face, side = "+mj-lt" if passage.display else None, _ALIGNMENTS[box.align]
        return self.writer.paragraph(spans, size, passage.color, spacing, face=face, algn=side, **level)


def _connector(id: int, connector: Connector, boxes: Mapping[str, tuple[int, Box]]) -> Element:
    attachments = P("cNvCxnSpPr")
    forms = set()
    for tag, end in (("stCxn", connector.start), ("endCxn", connector.end)):
        if end and end[0] in boxes:
            box_id, box = boxes[end[0]]
            forms.add(box.form)
            attachments.append(A(tag, id=box_id, idx=shapes.connection_site(box.form, end[1])))
    identity = P("nvCxnSpPr", P("cNvPr", id=id, name=f"Connector {id}"), attachments, P("nvPr"))
    attached = P("cxnSp", identity, P("spPr", *shapes.connector_properties(connector)))
    if len(connector.points) == 2 and forms <= _FORMS_WITH_FOUR_SITES:
        return attached
    # LibreOffice finds its own route for an elbow, through other shapes, and miscounts the sites of other forms.
    return alternatives(attached, shape(id, f"Connector {id}", shapes.route_properties(connector)))
