"""One slide's items as shapes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import assert_never

from lxml import etree

from docgen.renderers.deck.model import Chart, Equation, Group, Image, Item, Slide, Slot, Table, Text, Zone
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.drawing import Frame, Outline, Segment
from docgen.renderers.office.ooxml import NAMESPACES, Element
from docgen.renderers.office.shapes import outline_properties
from docgen.renderers.slides.groups import DrawingWriter, shape
from docgen.renderers.slides.markup import A, C, P, alternatives, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.maths import maths_zone, with_fallback
from docgen.renderers.slides.package import Package
from docgen.renderers.slides.paragraphs import ANCHORS, ParagraphWriter, insets_of
from docgen.renderers.slides.scheme import Scheme
from docgen.renderers.slides.table import TABLE_URI, table_element
from docgen.renderers.slides.template import TemplateLayout
from docgen.renderers.slides.text import TextWriter
from docgen.renderers.themes.colors import WHITE
from docgen.text import latex
from docgen.text.inline import Span

_SLIDE_NUMBER_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"


def number_field(text: str) -> Element:
    return A("fld", A("t", text), id=_SLIDE_NUMBER_FIELD, type="slidenum")


@dataclass(frozen=True, kw_only=True)
class SlideWriter:
    zones: Mapping[Slot, Zone]
    layout: TemplateLayout
    package: Package
    scheme: Scheme
    writer: TextWriter
    job: RenderJob
    ids: Iterator[int] = field(default_factory=lambda: count(2))

    def write(self, slide: Slide, number: int) -> None:
        tree = self.writer.part._element.cSld.spTree
        tree.extend(
            [*map(self._shape, slide.items), *(() if slide.layout.startswith("cover") else self._footers(number))]
        )
        self.scheme.bind(tree)
        if slide.notes:
            notes = (self.writer.paragraph(tuple(map(_spelt_out, spans))) for spans in slide.notes)
            self.package.add_notes(self.writer.part, notes)

    def _shape(self, item: Item) -> Element:
        match item:
            case Text():
                return self._text(item)
            case Group():
                group = DrawingWriter(writer=self.writer, ids=self.ids).write(item)
                group.extend(map(self._text, item.texts))
                return group
            case Table():
                return self._graphic(item, TABLE_URI, table_element(item, self.writer, self.scheme), item.alt)
            case Chart():
                return self._graphic(item, NAMESPACES["c"], self._chart(item), item.chart.description)
            case Image():
                relationship = self.package.picture(self.writer.part, item.picture)
                reference = self._reference(item.slot, "obj", "pic")
                picture = picture_shape(next(self.ids), relationship, item.frame, item.alt, reference, crop=item.crop)
                if self.job.theme.is_dark:  # what is transparent was drawn for a light page
                    picture.spPr.append(fill(WHITE))
                return picture
            case Equation():
                return self._equation(item)
            case _:
                assert_never(item)

    def _reference(self, slot: Slot | None, *types: str) -> Element:
        """To the placeholder in that slot, if it is of a type that may hold the item."""
        placeholder = self.layout.slots.get(slot) if slot else None
        return placeholder.reference() if placeholder and placeholder.type in types else None

    def _text(self, text: Text) -> Element:
        placeholder, zone = (self.layout.slots.get(text.slot), self.zones.get(text.slot)) if text.slot else (None, None)
        paragraphs = ParagraphWriter(writer=self.writer, text=text, zone=zone).write()
        look = {"wrap": "square", "anchor": ANCHORS[text.anchor], **insets_of(text.insets)}
        if not (placeholder and zone):
            geometry = [position(text.frame), rectangle(), *([fill(text.fill)] if text.fill else [])]
            body = P("txBody", A("bodyPr", **look), *paragraphs)
            return with_fallback(text_shape(next(self.ids), text.name, None, geometry, body))
        filled = placeholder.filled(next(self.ids), text.name, paragraphs)
        is_as_laid_out = (text.anchor, text.insets) == (zone.anchor, zone.insets)
        filled[-1][0] = A("bodyPr", A("normAutofit"), **({} if is_as_laid_out else look))  # for what a reader adds
        if max(abs(edge - other) for edge, other in zip(text.frame, placeholder.frame, strict=True)) > 0.01:
            filled.spPr.append(position(text.frame))
        return with_fallback(filled)

    def _graphic(self, item: Table | Chart, uri: str, content: Element, alt: str) -> Element:
        identity = P("cNvPr", id=next(self.ids), name=type(item).__name__, descr=alt or None)
        graphic = P(
            "graphicFrame",
            P("nvGraphicFramePr", identity, P("cNvGraphicFramePr"), P("nvPr", self._reference(item.slot, "obj"))),
            position(item.frame, P),
            A("graphic", A("graphicData", content, uri=uri)),
        )
        return with_fallback(graphic)

    def _chart(self, item: Chart) -> Element:
        from docgen.renderers.office.chart import embedded_chart
        from docgen.renderers.office.chart.design import Room

        room = Room(item.frame.width, item.frame.height, item.size, fills=True)
        native = embedded_chart(item.chart, self.job.theme, room, self.job, themed=True)
        self.scheme.bind(space := etree.fromstring(native.xml))
        xml = etree.tostring(space, xml_declaration=True, encoding="UTF-8", standalone=True)
        return C("chart", r_id=self.package.chart(self.writer.part, xml, native.workbook))

    def _equation(self, item: Equation) -> Element:
        """A program without Office's equations shows its outline."""
        frame, formula, size = item.frame, item.formula, item.size
        id, name, alt = next(self.ids), self.writer.book.labels.equation, latex.as_text(item.latex)
        format = A("bodyPr", wrap="square", anchor="ctr", **insets_of((0, 0)))
        style = A("lstStyle", A("lvl1pPr", A("defRPr", sz=round(max(size, 1) * 10) * 10)))
        text = P("txBody", format, style, A("p", A("pPr", algn="ctr"), maths_zone(item.latex, display=True)))
        width, height = formula.width * size, (formula.ascent + formula.descent) * size
        x, y = frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2
        segments: list[Segment] = [
            (command, [(x + across * size, y + (formula.ascent + down) * size) for across, down in points])
            for command, points in formula.segments
        ]
        outline = Outline(frame=Frame(x, y, width, height), segments=segments, fill=item.color)
        native = shape(id, name, [position(frame), rectangle()], text, alt)
        return alternatives(native, shape(id, name, outline_properties(outline), alt=alt))

    def _footers(self, number: int) -> Iterator[Element]:
        for placeholder in self.layout.footers:
            if placeholder.type == "sldNum":
                content = number_field(str(number))
            elif placeholder.text:
                content = A("r", A("t", placeholder.text))
            else:
                continue
            yield placeholder.filled(next(self.ids), placeholder.name, [A("p", content)])


def _spelt_out(span: Span) -> Span:
    """Notes are read, not clicked, and in a pane that shows plain text."""
    if not (span.math or span.link or span.target or span.color):
        return span
    text = latex.as_text(span.text) if span.math else span.text
    return span._replace(
        text=f"{text} ({span.link})" if span.link else text, link=None, target=None, math=False, color=None
    )
