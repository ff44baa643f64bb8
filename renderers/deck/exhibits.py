"""One exhibit in a frame, with its caption."""

from dataclasses import replace
from typing import assert_never

from docgen.renderers.book import blocks
from docgen.renderers.deck.content import Exhibit, Grid
from docgen.renderers.deck.model import SMALLEST_TYPE, Align, Chart, Group, Image, Item, Slot, Text
from docgen.renderers.deck.stacking import Stack, stacked, without
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.tables import placed_table
from docgen.renderers.layout.drawing import Box, Drawing, Frame
from docgen.text.inline import Spans, literal, plain

CAPTION_GAP = 10.0
_LOWEST_CHART = 0.5  # of the body
_MOST_MARKS_IN_LARGE_TYPE = 8
_LONGEST_TITLE = 110  # characters
_LEAST_DPI = 40
_LEGIBLE_IN_A_DIAGRAM = 13


def caption_of(exhibit: Exhibit) -> Spans:
    if isinstance(exhibit, Grid):
        return exhibit.table.caption.spans
    return exhibit.caption.spans if isinstance(exhibit, blocks.Chart | blocks.Figure | blocks.Diagram) else ()


def with_caption(exhibit: Exhibit, spans: Spans) -> Exhibit:
    if isinstance(exhibit, Grid):
        return replace(exhibit, table=replace(exhibit.table, caption=replace(exhibit.table.caption, spans=spans)))
    if isinstance(exhibit, blocks.Chart | blocks.Figure | blocks.Diagram):
        return replace(exhibit, caption=replace(exhibit.caption, spans=spans))
    return exhibit


def placed_caption(spans: Spans, frame: Frame, stage: Stage, align: Align = "start") -> Stack:
    """Over an exhibit it is that one's title, and under it a remark."""
    is_title = align == "start" and len(plain(spans)) <= _LONGEST_TITLE
    size, color = (SMALLEST_TYPE + 2, stage.colors.text) if is_title else (SMALLEST_TYPE, stage.colors.muted)
    line = stage.line(spans, size * stage.scale, color)
    if not line.spans:
        return Stack([], 0)
    frame = frame._replace(height=stage.height([line], frame.width))
    return Stack([Text(frame=frame, lines=[line], name="Caption", align=align)], frame.height)


def placed(exhibit: Exhibit, frame: Frame, stage: Stage, slot: Slot | None, caption: Spans) -> Stack | None:
    """None if the frame does not hold it. One that has the whole body of a slide may be smaller than is legible."""
    is_above = isinstance(exhibit, Grid | blocks.Chart)
    label = placed_caption(caption, frame, stage, "start" if is_above else "center")
    room = without(frame, label, gap=CAPTION_GAP)
    if room.height < frame.height / 2 or not (item := _item(exhibit, room, stage, slot)):
        return None
    body = Stack([item], item.frame.height)
    if not is_above:
        return stacked(body, label, gap=CAPTION_GAP)
    aligned = placed_caption(caption, frame._replace(x=item.frame.x, width=item.frame.width), stage)
    return stacked(aligned if aligned.height == label.height else label, body, gap=CAPTION_GAP)


def _item(exhibit: Exhibit, frame: Frame, stage: Stage, slot: Slot | None) -> Item | None:
    match exhibit:
        case Grid():
            return placed_table(exhibit, frame, stage, slot)
        case blocks.Chart():
            return _chart(exhibit, frame, stage, slot) if frame.height >= stage.body.height * _LOWEST_CHART else None
        case blocks.Figure():
            return _picture(exhibit, frame, stage, slot) if frame.height >= stage.body.height * 0.4 else None
        case blocks.Diagram():
            return _diagram(exhibit, frame, stage)
        case (
            blocks.KeyFigures()
            | blocks.Cards()
            | blocks.Steps()
            | blocks.Fields()
            | blocks.Questions()
            | blocks.Specimen()
        ):
            from docgen.renderers.deck.panels import placed_panel

            return placed_panel(exhibit, frame, stage)
        case _:
            assert_never(exhibit)


def _chart(chart: blocks.Chart, frame: Frame, stage: Stage, slot: Slot | None) -> Chart:
    is_sparse = len(chart.categories) * len(chart.series) <= _MOST_MARKS_IN_LARGE_TYPE
    size = (SMALLEST_TYPE + 2 * is_sparse * (frame.height > stage.body.height * 0.7)) * stage.scale
    if chart.kind == "horizontal_bar":  # a few bars do not grow to fill it
        frame = frame._replace(height=min(frame.height, size * (3 + 4 * len(chart.categories) * len(chart.series))))
    return Chart(frame=frame, chart=replace(chart, is_on_a_slide=True), size=size, slot=slot)


def _picture(figure: blocks.Figure, frame: Frame, stage: Stage, slot: Slot | None) -> Item:
    if not figure.picture:
        words = stage.line(literal(stage.book.placeholder_text(figure)[:200]), SMALLEST_TYPE, stage.colors.muted)
        text = Text(frame=frame, lines=[words], name="Missing picture", align="center", anchor="middle")
        return replace(text, fill=stage.colors.tint, insets=(20, 10))
    width, height = figure.picture.fit(frame.width, frame.height, least_dpi=_LEAST_DPI)
    place = Frame(frame.x + (frame.width - width) / 2, frame.y, width, height)
    return Image(frame=place, picture=figure.picture, alt=figure.alt or stage.book.labels.figure, slot=slot)


def _diagram(diagram: blocks.Diagram, frame: Frame, stage: Stage) -> Group | None:
    """Beside other content it has to stay legible."""
    from docgen.renderers.layout.diagrams import draw_diagram

    try:
        drawing = draw_diagram(diagram, stage.surface(22 * stage.scale, frame))
    except ValueError:
        return None
    has_the_slide = frame.width >= stage.body.width and frame.height >= stage.body.height * 0.72
    if not has_the_slide and smallest_type(drawing) < _LEGIBLE_IN_A_DIAGRAM:
        return None
    place = Frame(frame.x + (frame.width - drawing.width) / 2, frame.y, drawing.width, drawing.height)
    return Group(frame=place, name="Diagram", drawing=replace(drawing, alt=diagram.alt or "Diagram"))


def smallest_type(drawing: Drawing) -> float:
    sizes = (passage.size for part in drawing.parts if isinstance(part, Box) for passage in part.text)
    return min(sizes, default=SMALLEST_TYPE)
