"""Panels, such as cards or questions, as drawings. Each is laid out from left to right, and mirrored if need be."""

from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import Cards, Fields, KeyFigures, Panel, Questions, Specimen, Steps
from docgen.renderers.layout.drawing import Box, Drawing, Surface
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.layout.panels.cards import draw_cards
from docgen.renderers.layout.panels.fields import draw_fields
from docgen.renderers.layout.panels.key_figures import draw_key_figures
from docgen.renderers.layout.panels.questions import draw_questions
from docgen.renderers.layout.panels.specimen import draw_specimen
from docgen.renderers.layout.panels.steps import draw_steps
from docgen.text.inline import plain, uncited


def draw_panel(panel: Panel, surface: Surface) -> list[Drawing]:
    """Pieces as wide as the surface, to be stacked 0.6 sizes apart. A page may break between them.

    Raises ValueError if a piece is too tall for the surface.
    """
    match panel:
        case KeyFigures():
            pieces = draw_key_figures(panel, surface)
        case Cards():
            pieces = draw_cards(panel, surface)
        case Steps():
            pieces = draw_steps(panel, surface)
        case Fields():
            pieces = draw_fields(panel, surface)
        case Questions():
            pieces = draw_questions(panel, surface)
        case Specimen():
            pieces = [draw_specimen(panel, surface)]
        case _:
            assert_never(panel)
    if any(piece.height > surface.height for piece in pieces):
        raise ValueError("its text is too long for one page")
    return [replace(mirrored(piece) if surface.rtl else piece, alt=text_of(piece)) for piece in pieces]


def text_of(piece: Drawing) -> str:
    passages = (passage for part in piece.parts if isinstance(part, Box) for passage in part.text)
    return "; ".join(" ".join(plain(uncited(passage.spans)).split()).rstrip(".") for passage in passages)
