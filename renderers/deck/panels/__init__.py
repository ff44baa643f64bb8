"""Key figures, cards and steps, drawn for a slide: in the largest type and the widest arrangement that fit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from typing import assert_never

from docgen.renderers.book.blocks import Cards, Fields, KeyFigures, Panel, Questions, Specimen, Steps
from docgen.renderers.deck.model import SMALLEST_TYPE, Group
from docgen.renderers.deck.panels import cards, key_figures, questions, steps
from docgen.renderers.deck.panels.sheet import Sheet
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Box, Drawing, Frame
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.layout.panels import text_of
from docgen.renderers.layout.panels.addresses import breaks_an_address
from docgen.renderers.layout.panels.fields import draw_fields
from docgen.renderers.layout.panels.specimen import draw_specimen
from docgen.renderers.layout.panels.text import widest_word

Arrangement = Callable[[Sheet], Drawing | None]

_MOST_ITEMS = 8
_LARGEST, _COMFORTABLE = 20, 16


def placed_panel(panel: Panel, frame: Frame, stage: Stage, *, as_rows: bool = False) -> Group | None:
    """At the top of the frame. Type shrinks, as far as is comfortable, to keep addresses whole."""
    name, arrangements = _arrangements(panel, as_rows, stage.book.language)
    if not isinstance(panel, Fields | Specimen) and len(panel.items) > _MOST_ITEMS:
        return None
    fitting = _fitting(arrangements, frame, stage)
    if not (first := next(fitting, None)):
        return None
    comfortable = takewhile(lambda fit: fit[1].size >= _COMFORTABLE * stage.scale, chain([first], fitting))
    drawing, _ = next((fit for fit in comfortable if not breaks_an_address(fit[0].parts, fit[1].surface)), first)
    drawing = mirrored(drawing) if stage.book.rtl else drawing
    drawing = replace(drawing, alt=text_of(drawing) or name)
    return Group(frame=frame._replace(height=drawing.height), name=name, drawing=drawing)


def _fitting(arrangements: list[Arrangement], frame: Frame, stage: Stage) -> Iterator[tuple[Drawing, Sheet]]:
    """Every arrangement is tried in larger type before any in smaller."""
    wide = arrangements[:-1]  # the last is in rows
    for tried, largest, smallest in (
        (wide, _LARGEST, _LARGEST),
        (arrangements, _LARGEST, _COMFORTABLE),
        (arrangements, 15, SMALLEST_TYPE),
    ):
        for arrangement in tried:
            for size in stage.sizes(largest, smallest):
                sheet = Sheet(stage, stage.surface(size, frame))
                if (drawing := arrangement(sheet)) and drawing.height <= frame.height and _is_sound(drawing, sheet):
                    yield drawing, sheet


def _arrangements(panel: Panel, as_rows: bool, language: str) -> tuple[str, list[Arrangement]]:
    rows: Arrangement
    grids: list[Arrangement]
    match panel:
        case KeyFigures():
            grids = [partial(key_figures.in_a_grid, panel, most) for most in _row_lengths(len(panel.items), 5)]
            rows = partial(key_figures.as_rows, panel)
            return "Key figures", [rows] if as_rows else [*grids, rows]
        case Cards():
            rows = partial(cards.as_rows, panel)
            if cards.is_comparison(panel) and not as_rows:
                return "Comparison", [partial(cards.compared, panel), rows]
            grids = [partial(cards.in_a_grid, panel, most) for most in _row_lengths(len(panel.items), 4)]
            return "Cards", [rows] if as_rows else [*grids, rows]
        case Steps():
            is_dated = steps.is_dated(panel, language)
            across = partial(steps.timeline if is_dated else steps.process, panel)
            rows = partial(steps.dated_rows if is_dated else steps.numbered_rows, panel)
            return "Timeline" if is_dated else "Steps", [rows] if as_rows else [across, rows]
        case Fields():
            return "Fields", [partial(_fields, panel)]
        case Questions():
            tiles: list[Arrangement] = [partial(way, panel) for way in (questions.in_bands, questions.side_by_side)]
            are_few = len(panel.items) <= questions.MOST_SIDE_BY_SIDE and not as_rows
            return "Questions", [*(tiles if are_few else []), partial(questions.as_rows, panel)]
        case Specimen():
            return "Specimen", [lambda sheet: draw_specimen(panel, sheet.surface)]
        case _:
            assert_never(panel)


def _row_lengths(count: int, most: int) -> Iterator[int]:
    yield from [count] if count <= most else []
    yield from [(count + 1) // 2] if count > 3 else []


def _fields(panel: Fields, sheet: Sheet) -> Drawing | None:
    pieces = draw_fields(panel, sheet.surface) if sheet.size >= _COMFORTABLE else []
    return pieces[0] if len(pieces) == 1 else None


def _is_sound(drawing: Drawing, sheet: Sheet) -> bool:
    """No word is broken."""
    boxes = (part for part in drawing.parts if isinstance(part, Box) and part.text)
    return all(widest_word(box.text, sheet.surface) <= (box.frame.width - 2 * box.insets[0]) * 1.061 for box in boxes)
