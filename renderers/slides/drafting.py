"""Panels, diagrams and equations, laid out for the body of a slide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Cards, Diagram, Equation, Fields, KeyFigures, Panel, Steps
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.drawing import Connector, Drawing, Outline, Part, Point, Surface
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.font_metrics import ReadersTypesetter
from docgen.renderers.slides.model import TEXT_INSET, Drawn, Frame, Typeset
from docgen.renderers.themes import Font
from docgen.text.inline import one_line

_PANEL_SIZES = (20, 18, 16)
_DIAGRAM_SIZE = 18
_GAP = 0.6  # between the pieces of a panel, in type sizes
_ROOM_FOR_AN_INTRODUCTION = 0.25  # of the body's height


@dataclass(frozen=True)
class Drafter:
    book: Book
    job: RenderJob
    fitter: Fitter
    body: Frame
    fonts: tuple[str, str]
    """The typefaces of the text and of the titles."""

    def panel(self, panel: Panel) -> list[Drawn]:
        """One for each slide that it takes; none if it cannot be drawn."""
        from docgen.renderers.layout.panels import draw_panel

        slides: list[Drawing] = []
        for size in _PANEL_SIZES:
            surface = self._surface(size, self.body.height)
            try:
                slides = list(_stacked(draw_panel(panel, surface, across=True), size * _GAP, surface.height))
            except ValueError:
                continue
            if len(slides) == 1 and slides[0].height <= surface.height * (1 - _ROOM_FOR_AN_INTRODUCTION):
                break
        return [Drawn(drawing, _name_of(panel)) for drawing in slides]

    def diagram(self, diagram: Diagram) -> Drawn | None:
        from docgen.renderers.layout.diagrams import draw_diagram

        # The caption may have to wrap in half the width, beside a text.
        caption = self.fitter.caption_height(diagram.caption, self.body.width * 0.45)
        try:
            if caption > self.body.height / 2:
                raise ValueError("its caption leaves no room for it on a slide")
            drawing = draw_diagram(diagram, self._surface(_DIAGRAM_SIZE, self.body.height - caption))
        except ValueError as error:
            name = one_line(diagram.alt)[:60]
            self.job.warn("diagram", f'The diagram "{name}" is shown as code: {str(error).rstrip(".")}.')
            return None
        return Drawn(replace(drawing, alt=diagram.alt), "Diagram", diagram.caption)

    def equation(self, equation: Equation) -> Typeset | None:
        from docgen.renderers.layout.formula import formula

        try:
            return Typeset(equation, formula(equation.latex, True))
        except ValueError as error:
            self.job.warn("maths", f'The formula "{one_line(equation.latex)[:60]}" is shown as code: {error}.')
            return None

    @cached_property
    def _typesetter(self) -> ReadersTypesetter:
        return ReadersTypesetter(self.book.language, self.fitter.typesetter.code_family, kerned=False)

    def _surface(self, size: float, height: float) -> Surface:
        theme = self.job.theme
        body, heading = (Font.model_construct(name=name, pdf=name) for name in self.fonts)
        fonts = theme.fonts.model_copy(update={"body": body, "heading": heading})
        return Surface(
            theme=theme.model_copy(update={"fonts": fonts}),
            typesetter=self._typesetter,
            size=size,
            width=self.body.width - 2 * TEXT_INSET,
            height=height - 2 * TEXT_INSET,
            rtl=self.book.rtl,
        )


def _name_of(panel: Panel) -> str:
    match panel:
        case KeyFigures():
            return "Key figures"
        case Cards():
            return "Cards"
        case Steps():
            return "Timeline" if panel.is_timeline else "Steps"
        case Fields():
            return "Fields"
        case _:
            assert_never(panel)


def _stacked(pieces: Sequence[Drawing], gap: float, height: float) -> Iterator[Drawing]:
    """As many in each as the height holds."""
    stack, *rest = pieces
    for piece in rest:
        top = stack.height + gap
        if top + piece.height > height:
            yield stack
            stack = piece
        else:
            parts = [*stack.parts, *(_lowered(part, top) for part in piece.parts)]
            stack = Drawing(stack.width, top + piece.height, parts, f"{stack.alt} {piece.alt}".strip())
    yield stack


def _lowered(part: Part, distance: float) -> Part:
    def lowered(points: Sequence[Point]) -> list[Point]:
        return [(x, y + distance) for x, y in points]

    if isinstance(part, Connector):
        return replace(part, points=lowered(part.points))
    if isinstance(part, Outline):
        part = replace(part, segments=[(command, lowered(points)) for command, points in part.segments])
    return replace(part, frame=part.frame._replace(y=part.frame.y + distance))
