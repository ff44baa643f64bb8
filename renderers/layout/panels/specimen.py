"""A specimen as a sheet of paper, with its numbered notes beside it."""

from collections.abc import Sequence
from dataclasses import replace

from docgen.renderers.book.blocks import Annotation, Specimen
from docgen.renderers.layout.drawing import LEADING, Box, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.panels.addresses import breaks_an_address, with_address_below
from docgen.renderers.layout.panels.text import SMALL, height_of, stacked, unwrapped_width
from docgen.text.inline import literal

_SHARES = (0.6, 0.55, 0.5, 0.66)  # of the width, that the sheet may take beside its notes
# In sizes of the body text.
_PADDING = 0.9
_GUTTER = 1.4
_BADGE = 1.5
_BETWEEN_PARAGRAPHS = 0.55
_BETWEEN_NOTES, _MOST_BETWEEN_NOTES = 1.0, 1.8
_WIDEST_SHEET = 44


def draw_specimen(panel: Specimen, surface: Surface) -> Drawing:
    size = surface.size
    if not panel.annotations:
        width = min(surface.width, size * _WIDEST_SHEET)
        sheet = _sheet(panel, Frame((surface.width - width) / 2, 0, width, 0), surface)
        return Drawing(surface.width, sheet[0].frame.height, sheet)
    drawings = (_annotated(panel, surface.width * share, surface) for share in _SHARES)
    return min(drawings, key=lambda d: (d.height > surface.height, breaks_an_address(d.parts, surface), d.height))


def _annotated(panel: Specimen, width: float, surface: Surface) -> Drawing:
    size = surface.size
    paper, *printed = _sheet(panel, Frame(0, 0, width, 0), surface)
    left = width + size * _GUTTER
    notes = _notes(panel.annotations, Frame(left, 0, surface.width - left, paper.frame.height), surface)
    height = max(box.frame.y + box.frame.height for box in (paper, *notes))
    parts: list[Part] = [replace(paper, frame=paper.frame._replace(height=height)), *printed, *notes]
    return Drawing(surface.width, height, parts)


def _sheet(panel: Specimen, place: Frame, surface: Surface) -> list[Box]:
    """The paper comes first."""
    size, colors = surface.size, surface.theme.colors
    padding = size * _PADDING
    left, width = place.x + padding, place.width - 2 * padding
    labels = [Passage(field.label, size, colors.muted, display=True) for field in panel.header]
    indent = min(unwrapped_width(labels, surface) + size * 0.7, width * 0.4)
    boxes, top = list[Box](), padding * 0.6 * bool(labels)
    for label, field in zip(labels, panel.header, strict=True):
        value = stacked(
            with_address_below(Passage(field.value, size, colors.text, display=True), width - indent, surface)
        )
        height = max(height_of([label], indent, surface), surface.height_of(value, width - indent))
        boxes.append(Box(frame=Frame(left, top, indent, height), text=stacked(label)))
        boxes.append(Box(frame=Frame(left + indent, top, width - indent, height), text=value))
        top += height + size * 0.2
    top += padding * 0.4 * bool(labels)
    band = [Box(frame=place._replace(height=top), fill=colors.tint, stroke=colors.rule)] if labels else []
    gap = size * _BETWEEN_PARAGRAPHS
    body = stacked(*(Passage(spans, size, colors.text, display=True, space_before=gap) for spans in panel.paragraphs))
    boxes.append(Box(frame=Frame(left, top + padding, width, height_of(body, width, surface)), text=body))
    paper = Box(frame=place._replace(height=top + boxes[-1].frame.height + 2 * padding), stroke=colors.rule)
    return [paper, *band, *(box for box in boxes if box.text)]


def _notes(notes: Sequence[Annotation], place: Frame, surface: Surface) -> list[Box]:
    """Spread over the height of the sheet, at even steps unless one is much longer than the rest."""
    size, colors = surface.size, surface.theme.colors
    side = size * _BADGE
    hang, drop = side + size * 0.6, (side - size * LEADING) / 2
    texts = [
        stacked(
            Passage(note.title, size, colors.heading, bold=True),
            Passage(note.text, size * SMALL, colors.text),
        )
        for note in notes
    ]
    heights = [max(side, drop + surface.height_of(text, place.width - hang)) for text in texts]
    if max(heights) <= 2 * min(heights):
        heights = [max(heights)] * len(heights)
    spare = (place.height - sum(heights)) / max(len(notes) - 1, 1)
    gap = min(max(spare, size * _BETWEEN_NOTES), size * _MOST_BETWEEN_NOTES)
    boxes, top = list[Box](), 0.0
    for note, text, height in zip(notes, texts, heights, strict=True):
        digit = [Passage(literal(str(note.number)), size, colors.paper, bold=True, display=True)]
        badge = Box(frame=Frame(place.x, top, side, side), form="ellipse", fill=colors.heading, text=digit)
        boxes.append(replace(badge, align="center", anchor="middle"))
        boxes += (
            [Box(frame=Frame(place.x + hang, top + drop, place.width - hang, height - drop), text=text)] if text else []
        )
        top += height + gap
    return boxes
