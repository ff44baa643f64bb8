"""Steps and timelines: badges or dots on a line, across the page if their text is short and else down it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from docx.shared import Pt

from docgen.renderers.book.blocks import Step, Steps
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Passage
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.layout.panels.grid import line
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import ink_on
from docgen.renderers.word.panel_text import description_of, em_of, least_width, stacked, widest
from docgen.renderers.word.place import Place
from docgen.renderers.word.shapes import inline_group
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import plain

# In ems.
_BADGE, _DOT = 1.9, 0.75
_NARROWEST = 8
_GUTTER = 0.9
_LINE_HEIGHT = 1.22

_WIDEST_DATES = 0.28  # of the place
_MOST_LINES_JOINED = 12


def steps_table(panel: Steps, place: Place, writer: ParagraphWriter) -> Element:
    layout, count = _StepCells(panel, place, writer), len(panel.items)
    texts = [text for step in panel.items for text in (step.label, step.title, step.text)]
    narrowest = (max(_NARROWEST, least_width(texts, most_lines=3.5)) + _GUTTER) * layout.em
    if count > 1 and not panel.runs_down and narrowest * count <= place.width:
        widths = [place.width / count] * count
        rows = [[layout.across(step, widths[0]) for step in panel.items]]
    else:
        widths = layout.widths_down()
        rows = [list(layout.down(step, widths[-1])) for step in panel.items]
    style, description = "Timeline" if panel.is_timeline else "Steps", description_of(s.title for s in panel.items)
    return layout_table(style, widths, rows, place, writer, description=description)


@dataclass(frozen=True)
class _StepCells:
    panel: Steps
    place: Place
    writer: ParagraphWriter

    @property
    def em(self) -> float:
        return em_of(self.writer)

    @property
    def diameter(self) -> float:
        return self.em * (_DOT if self.panel.is_timeline else _BADGE)

    def across(self, step: Step, width: float) -> Element:
        em, middle, indent = self.em, self.diameter / 2, Indent(end=self.em * _GUTTER)
        goes_on = self.panel.is_timeline or step is not self.panel.items[-1]
        drawing = self._marker(step, width - 0.5, self.diameter, top=0)
        if goes_on:
            drawing = self._joined(drawing, (middle, middle), (drawing.width, middle))
        date = stacked(["Timeline Date"], [step.label], self.place, self.writer) if self.panel.is_timeline else []
        marker = self._paragraph(drawing, before=em * 0.5)
        text = stacked(("Step Title", "Step Text"), (step.title, step.text), self.place, self.writer, indent)
        return layout_cell([*date, marker, *text], self.writer)

    def widths_down(self) -> list[float]:
        widths = [self.diameter + self.em * _GUTTER]
        if self.panel.is_timeline:
            dates = (widest(step.label for step in self.panel.items) + _GUTTER) * self.em
            widths.insert(0, min(dates, self.place.width * _WIDEST_DATES))
        return [*widths, self.place.width - sum(widths)]

    def down(self, step: Step, text_width: float) -> Iterator[Element]:
        em, writer, middle = self.em, self.writer, self.diameter / 2
        overhang = middle - em * _LINE_HEIGHT / 2  # of the marker, above the first line beside it
        if self.panel.is_timeline:
            indent = Indent(end=em * _GUTTER)
            date = writer.paragraph("Timeline Date", step.label, indent=indent, align="right", rtl=self.place.rtl)
            yield layout_cell([date], writer)
        top = max(-overhang, 0)
        if step is self.panel.items[-1]:
            drawing = self._marker(step, self.diameter, top + self.diameter, top=top)
        else:  # Word decides how tall the row is, so the line is as long as the text should be
            lines = sum(ceil(widest([text]) * 0.8 * em / text_width) for text in (step.title, step.text))
            height = max(overhang, 0) + (min(max(lines, 1), _MOST_LINES_JOINED) * _LINE_HEIGHT + 1.3) * em
            drawing = self._marker(step, self.diameter, height, top=top)
            drawing = self._joined(drawing, (middle, top + middle), (middle, height))
        yield layout_cell([self._paragraph(drawing, after=0)], writer)
        text = stacked(("Step Title", "Step Text"), (step.title, step.text), self.place, writer)
        if text:
            text[0].pPr.spacing_before = Pt(max(overhang, 0))
            text[-1].pPr.spacing_after = Pt(em * 0.5)
        yield layout_cell(text, writer)

    def _marker(self, step: Step, width: float, height: float, *, top: float) -> Drawing:
        theme = self.writer.styles.theme
        accent, side = theme.colors.accent, self.diameter - 1  # its outline must lie inside the drawing
        circle = Box(frame=Frame(0.5, top + 0.5, side, side), form="ellipse", fill=accent, stroke=accent)
        if self.panel.is_timeline:
            return Drawing(width, height, [circle])
        size = self.em * min(0.9, 1.7 / len(plain(step.label)))
        number = Passage(step.label, size, ink_on(accent) if theme.filled else accent, bold=True)
        fill = accent if theme.filled else "FFFFFF"
        badge = replace(circle, fill=fill, text=[number], align="center", anchor="middle")
        return Drawing(width, height, [badge], plain(step.label))

    def _joined(self, marker: Drawing, start: tuple[float, float], end: tuple[float, float]) -> Drawing:
        return replace(
            marker, parts=[line(start, end, self.writer.styles.theme.colors.rule, self.em * 0.12), *marker.parts]
        )

    def _paragraph(self, drawing: Drawing, *, before: float | None = None, after: float | None = None) -> Element:
        group = inline_group(mirrored(drawing) if self.place.rtl else drawing, self.writer)
        return self.writer.paragraph("Panel Icon", content=[group], before=before, after=after, rtl=self.place.rtl)
