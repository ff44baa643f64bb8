"""Key figures: one alone fills the slide, and several stand in tiles."""

import math
import re

from docgen.renderers.book.blocks import KeyFigure, KeyFigures
from docgen.renderers.deck.panels.sheet import WIDEST_MARKS, Entry, Sheet
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage
from docgen.renderers.layout.panels.key_figures import LONGEST_VALUE
from docgen.renderers.layout.panels.text import stacked, unwrapped_width
from docgen.renderers.themes import Colors
from docgen.text.inline import plain, uncited

# In sizes of the label.
_VALUE, _LONE_VALUE, _SMALLEST_VALUE, _PHRASE = 3.4, 6, 1.6, 1.3
_VALUE_IN_A_ROW = 2.7
_NARROWEST = 6.5

_SMALLEST_AMONG_FEW = 46  # points
_MOST_LINES = 2.5  # of a label; rather than wrap further, the figures take two rows
_LONGEST_BOLD_CHANGE = 26  # characters
_NEGATIVE = re.compile(r"([A-Z]{0,3}[^\w\s]?\s|[A-Z]{0,2}[$€£¥])?[-−–]\D{0,5}\d")  # −CHF 2m, CHF −2m, $-2


def as_rows(panel: KeyFigures, sheet: Sheet) -> Drawing | None:
    widest = max(_ems(figure, sheet) for figure in panel.items)
    if (scale := min(_VALUE_IN_A_ROW, sheet.width * WIDEST_MARKS / sheet.size / max(widest, 1))) < _SMALLEST_VALUE:
        return None
    entries = [
        Entry(
            stacked(
                sheet.passage(figure.label, 1.1, sheet.colors.text),
                _change(figure, panel, sheet.colors, sheet)._replace(space_before=sheet.size * 0.15),
            ),
            mark=_value(figure, scale, _inks(figure, panel, sheet.colors), sheet),
        )
        for figure in panel.items
    ]
    return sheet.rows(entries)


def in_a_grid(panel: KeyFigures, most_in_a_row: int, sheet: Sheet) -> Drawing | None:
    if len(panel.items) == 1:
        return _alone(panel.items[0], sheet)
    size, colors, count = sheet.size, sheet.on_tile, len(panel.items)
    rows, room = math.ceil(count / most_in_a_row), sheet.cells(count, most_in_a_row, 0)[0].width - 2 * sheet.padding
    ems = [_ems(figure, sheet) for figure in panel.items]
    is_strip = sheet.surface.height < size * 9 * rows
    scale = min(2 if is_strip else _VALUE, room / size / max([1, *(one for one in ems if one <= LONGEST_VALUE)]))
    is_puny = count <= 4 and not is_strip and scale * size < _SMALLEST_AMONG_FEW * sheet.stage.scale
    if scale < _SMALLEST_VALUE or is_puny or room < size * _NARROWEST:
        return None
    heads = [
        _head(figure, scale if one <= LONGEST_VALUE else _PHRASE, _inks(figure, panel, colors), sheet)
        for figure, one in zip(panel.items, ems, strict=True)
    ]
    changes = [stacked(_change(figure, panel, colors, sheet)) for figure in panel.items]
    words = [text for head, change in zip(heads, changes, strict=True) for text in (*head[1:], *change)]
    if count > 3 and rows == 1 and unwrapped_width(words, sheet.surface) > room * _MOST_LINES:
        return None
    heights = [sheet.height(text, room) for text in heads]
    # The changes stand in line, however long the labels above them.
    level = max((height for height, below in zip(heights, changes, strict=True) if below), default=0) + size * 0.4
    change = max(sheet.height(text, room) for text in changes)
    inner = max(*heights, level + change)
    spare = (sheet.surface.height - sheet.gap * (rows - 1)) / rows - inner
    down = min(max(spare * 0.25, size * 0.6), size * 2.2) if sheet.is_boxed else size * 0.6
    cells = sheet.cells(count, most_in_a_row, inner + down * (1 + sheet.is_boxed))
    parts: list[Part] = []
    for cell, above, height, below in zip(cells, heads, heights, changes, strict=True):
        frame = Frame(cell.x + sheet.padding, cell.y + down, room, height)
        parts += [*sheet.tile(cell), Box(frame=frame, text=above)]
        parts += [Box(frame=frame._replace(y=frame.y + level, height=change), text=below)] if below else []
    return Drawing(sheet.width, cells[-1].y + cells[-1].height, parts)


def _alone(figure: KeyFigure, sheet: Sheet) -> Drawing:
    ems, colors = _ems(figure, sheet), sheet.colors
    scale = min(_LONE_VALUE, sheet.width / sheet.size / max(ems, 1)) if ems <= LONGEST_VALUE else 2
    text = stacked(*_head(figure, scale, colors, sheet, 1.2), sheet.passage(figure.change, 1, colors.muted, before=0.4))
    height = sheet.height(text, sheet.width)
    return Drawing(sheet.width, height, [Box(frame=Frame(0, 0, sheet.width, height), text=text, align="center")])


def _head(figure: KeyFigure, scale: float, colors: Colors, sheet: Sheet, label: float = 1) -> list[Passage]:
    return stacked(_value(figure, scale, colors, sheet), sheet.passage(figure.label, label, colors.text, before=0.1))


def _change(figure: KeyFigure, panel: KeyFigures, colors: Colors, sheet: Sheet) -> Passage:
    """Bold only where all have a brief one, or it would outweigh its figure."""
    are_brief = all(0 < len(plain(uncited(item.change))) <= _LONGEST_BOLD_CHANGE for item in panel.items)
    return sheet.passage(figure.change, 0.9, colors.heading if are_brief else colors.muted, bold=are_brief)


def _inks(figure: KeyFigure, panel: KeyFigures, colors: Colors) -> Colors:
    """A negative figure among others is grey. Not red: its sign does not say whether it is bad."""
    if not _is_negative(figure) or all(map(_is_negative, panel.items)):
        return colors
    return colors.model_copy(update={"accent": colors.muted, "heading": colors.muted})


def _is_negative(figure: KeyFigure) -> bool:
    return bool(_NEGATIVE.match(plain(figure.value)))


def _value(figure: KeyFigure, scale: float, colors: Colors, sheet: Sheet) -> Passage:
    theme = sheet.stage.theme
    color = colors.heading if theme.card_style == "solid" and colors.paper != sheet.colors.paper else colors.accent
    return sheet.passage(figure.value, scale, color, bold=theme.bold_titles is not False)._replace(display=True)


def _ems(figure: KeyFigure, sheet: Sheet) -> float:
    return unwrapped_width([_value(figure, 1, sheet.colors, sheet)._replace(size=1)], sheet.surface)
