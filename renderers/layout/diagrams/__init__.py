"""A diagram, laid out as boxes and lines."""

from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import Diagram
from docgen.renderers.layout.diagrams.gantt import gantt_parts
from docgen.renderers.layout.diagrams.graph import graph_parts
from docgen.renderers.layout.diagrams.look import Look
from docgen.renderers.layout.diagrams.sequence import sequence_parts
from docgen.renderers.layout.diagrams.transform import cropped, fitted
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Surface
from docgen.renderers.layout.mirror import mirrored
from docgen.text import mermaid
from docgen.text.mermaid.model import Exchange, Graph, Schedule


def draw_diagram(diagram: Diagram, surface: Surface) -> Drawing:
    """No wider or taller than the surface. Raises `ValueError` if it cannot be drawn."""
    if min(surface.width, surface.height) <= 0:
        raise ValueError("there is no room for it")
    title, content = mermaid.read(diagram.source)
    look = Look(surface)
    drawing = cropped(_parts(content, look), look.line)
    if heading := look.text(title, color=look.colors.heading, bold=True):
        width, height = look.measure(heading, 0.9 * max(drawing.width, surface.width) / look.em)
        frame = Frame((drawing.width - width) / 2, -height - 0.7 * look.em, width, height)
        drawing = cropped([Box(frame=frame, text=heading, align="center"), *drawing.parts], look.line)
    drawing = fitted(drawing, surface.width, surface.height)
    return replace(mirrored(drawing, flips_outlines=True) if surface.rtl else drawing, alt=diagram.alt)


def _parts(content: Graph | Exchange | Schedule, look: Look) -> list[Part]:
    match content:
        case Graph():
            return graph_parts(content, look)
        case Exchange():
            return sequence_parts(content, look)
        case Schedule():
            return gantt_parts(content, look)
        case _:
            assert_never(content)
