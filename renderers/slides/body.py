"""What stands under a slide's title: its text with the insets among it, and its visual."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from docgen.renderers.book.blocks import Caption, Chart, Figure
from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import NAMESPACES, Element
from docgen.renderers.slides.deck import Deck, Placeholder
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.groups import DrawingWriter
from docgen.renderers.slides.insets import callout_group, equation_shapes
from docgen.renderers.slides.markup import A, C, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.maths import with_fallback
from docgen.renderers.slides.model import (
    CAPTION_SIZE,
    TEXT_INSET,
    Boxed,
    Drawn,
    Frame,
    Grid,
    Inset,
    Slide,
    SlideParagraph,
    Typeset,
    Visual,
    Zone,
)
from docgen.renderers.slides.paragraphs import ParagraphWriter
from docgen.renderers.slides.table import TABLE_URI, table_element
from docgen.renderers.slides.text import TextWriter
from docgen.text.inline import Spans, literal

_SPARE_ROOM_ABOVE = 0.35  # a drawing looks centred when it stands a little high
_CHART_TYPE = 14  # points


@dataclass(frozen=True, kw_only=True)
class BodyWriter:
    slide: Slide
    deck: Deck
    fitter: Fitter
    writer: TextWriter
    job: RenderJob
    ids: Iterator[int]

    def text(self, placeholder: Placeholder, zone: Zone, frame: Frame, size: float) -> Iterator[Element]:
        """`frame` is as much of the zone as the footnotes leave."""
        lines = self.slide.lines
        if not any(line.inset for line in lines):
            paragraphs = ParagraphWriter(writer=self.writer, size=size, inherited_size=zone.size).write(lines)
            yield self._filled(placeholder, paragraphs, None if frame == zone.frame else frame)
            return
        spare = max(frame.height - self.fitter.height(lines, size, frame), 0)
        lowered = _SPARE_ROOM_ABOVE * spare if isinstance(lines[-1].inset, Drawn) else 0
        stretches, y = _stretches(lines), frame.y
        for stretch in stretches:
            y += lowered if stretch is stretches[-1] else 0
            y += 0 if stretch is stretches[0] else size * stretch[0].space
            if inset := stretch[0].inset:
                y += TEXT_INSET / 2
                height = self.fitter.inset_height(inset, size, frame)
                yield from self._inset(
                    inset, Frame(frame.x + TEXT_INSET, y, frame.width - 2 * TEXT_INSET, height), size
                )
            else:
                height = self.fitter.height(stretch, size, frame) - size * stretch[0].space
                flush = ParagraphWriter(writer=self.writer, size=size, inherited_size=zone.size, is_flush=True)
                yield self._filled(placeholder, flush.write(stretch), frame._replace(y=y, height=height))
            y += height

    def _filled(self, placeholder: Placeholder, paragraphs: Iterator[Element], frame: Frame | None) -> Element:
        shape = placeholder.filled(next(self.ids), "Text", paragraphs)
        shape[-1][0].append(A("normAutofit"))  # for when the reader adds to it
        if frame:
            shape.spPr.append(position(frame))
        return with_fallback(shape)

    def _inset(self, inset: Inset, frame: Frame, size: float) -> Iterator[Element]:
        match inset:
            case Boxed():
                yield callout_group(inset, frame, size, self.writer, self.ids)
            case Typeset():
                yield from equation_shapes(inset, frame, size, self.writer, self.ids)
            case Drawn():
                yield self._drawing(inset, frame.centred(inset.drawing.width, frame.height))
                below = frame._replace(y=frame.y + inset.drawing.height, height=frame.height - inset.drawing.height)
                yield from self._caption(inset.caption, below, "b", {"algn": "ctr"})
            case _:
                assert_never(inset)

    def _drawing(self, drawn: Drawn, frame: Frame) -> Element:
        writer = DrawingWriter(writer=self.writer, ids=self.ids)
        return writer.write(drawn.drawing, drawn.name, frame.x, frame.y)

    def _chart(self, chart: Chart, frame: Frame) -> Element:
        from docgen.renderers.office.chart import embedded_chart
        from docgen.renderers.office.chart.design import Room

        room = Room(frame.width, frame.height, _CHART_TYPE, fills=True)
        native = embedded_chart(chart, self.job.theme, room, self.job, themed=True)
        return C("chart", r_id=self.deck.chart(self.writer.part, native.xml, native.workbook))

    def visual(self, visual: Visual, placeholder: Placeholder, frame: Frame) -> list[Element]:
        caption = Caption() if visual.caption.spans is self.slide.title else visual.caption
        caption_height = min(self.fitter.caption_height(caption, frame.width), frame.height / 2)
        room = frame._replace(height=frame.height - caption_height)
        # Only a placeholder for any content may hold more than text.
        reference = placeholder.reference() if placeholder.type == "obj" else None
        if isinstance(visual, Grid):
            if self.slide.lines and self.writer.book.genre.picture_pages:  # where the text beside it is centred too
                frame = frame.centred(frame.width, caption_height + sum(visual.heights))
            room = room._replace(y=frame.y + caption_height, height=sum(visual.heights))
            label = self._caption(caption, frame._replace(height=caption_height), "t", {})
            return [*label, self._graphic("Table", TABLE_URI, table_element(visual, self.writer), room, "", reference)]
        if isinstance(visual, Chart):
            shape = self._graphic(
                "Chart", NAMESPACES["c"], self._chart(visual, room), room, visual.description, reference
            )
        elif isinstance(visual, Drawn):
            room = room.centred(visual.drawing.width, visual.drawing.height)
            shape = self._drawing(visual, room)
        elif visual.picture:
            room = room.centred(*visual.picture.fit(room.width, room.height, least_dpi=40))
            if self.slide.lines and not self.writer.book.genre.picture_pages:  # level with the first line beside it
                room = room._replace(y=min(room.y, frame.y + TEXT_INSET))
            shape = picture_shape(
                next(self.ids), self.deck.picture(self.writer.part, visual.picture), room, visual.alt, reference
            )
        else:
            shape = self._missing_picture(visual, room)
        below = frame._replace(y=room.y + room.height + 4, height=caption_height - 4)
        return [shape, *self._caption(caption, below, "t", {"algn": "ctr"})]

    def _box(self, name: str, spans: Spans, geometry: list[Element], anchor: str, alignment: dict[str, Any]) -> Element:
        text = self.writer.paragraph(spans, CAPTION_SIZE, self.job.theme.colors.muted, **alignment)
        body = P("txBody", A("bodyPr", wrap="square", anchor=anchor), text)
        return with_fallback(text_shape(next(self.ids), name, None, geometry, body))

    def _caption(self, caption: Caption, frame: Frame, anchor: str, alignment: dict[str, Any]) -> list[Element]:
        geometry = [position(frame), rectangle()]
        return [self._box("Caption", caption.full, geometry, anchor, alignment)] if caption else []

    def _missing_picture(self, figure: Figure, frame: Frame) -> Element:
        text = literal(self.writer.book.placeholder_text(figure)[:400])
        return self._box("Missing picture", text, [position(frame), rectangle(), fill("bg2")], "ctr", {"algn": "ctr"})

    def _graphic(self, name: str, uri: str, content: Element, frame: Frame, alt: str, reference: Element) -> Element:
        identity = P("cNvPr", id=next(self.ids), name=name, descr=alt or None)
        graphic = P(
            "graphicFrame",
            P("nvGraphicFramePr", identity, P("cNvGraphicFramePr"), P("nvPr", reference)),
            position(frame, P),
            A("graphic", A("graphicData", content, uri=uri)),
        )
        return with_fallback(graphic)


def _stretches(lines: Sequence[SlideParagraph]) -> list[list[SlideParagraph]]:
    """Each inset by itself, and the paragraphs between two of them together."""
    stretches: list[list[SlideParagraph]] = []
    for line in lines:
        if not stretches or line.inset or stretches[-1][0].inset:
            stretches.append([])
        stretches[-1].append(line)
    return stretches
