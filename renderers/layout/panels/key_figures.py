"""Key figures: a large value over its label and its change."""

from docgen.renderers.book.blocks import KeyFigure, KeyFigures
from docgen.renderers.layout.drawing import Drawing, Passage, Surface
from docgen.renderers.layout.panels.grid import balanced_rows
from docgen.renderers.layout.panels.text import SMALL, stacked, unwrapped_width, widest_word
from docgen.renderers.layout.panels.tiles import Tiles

# In sizes of the body text.
_LARGEST_VALUE = 2.1
_LARGEST_VALUE_ACROSS = 2.8
_VALUE_WORTH_A_ROW = 1.4  # rather than shrink further, the figures take another row
_SMALLEST_VALUE = 1
_NARROWEST = 6.5
_MOST_LABEL_LINES = 3


def draw_key_figures(panel: KeyFigures, surface: Surface, across: bool) -> list[Drawing]:
    tiles, size = Tiles(surface), surface.size
    largest = size * (_LARGEST_VALUE_ACROSS if across else _LARGEST_VALUE)
    value_ems = unwrapped_width([_value(figure, 1, surface) for figure in panel.items], surface)
    notes = [note for figure in panel.items for note in (_label(figure, surface), _change(figure, surface))]
    notes_width = unwrapped_width(notes, surface)
    narrowest = max(
        _NARROWEST * size,
        value_ems * _VALUE_WORTH_A_ROW * size,
        widest_word(notes, surface),
        notes_width / _MOST_LABEL_LINES,
    )
    rows = balanced_rows(panel.items, tiles.most_in_a_row(narrowest))
    wanted = max(value_ems * largest, notes_width) if len(panel.items) == 1 else surface.width
    # All values have the size at which the longest fits its line.
    fitting = tiles.text_width(tiles.columns(len(rows[0]), wanted)) / max(value_ems, 1)
    value_size = max(min(fitting, largest), _SMALLEST_VALUE * size)

    def text_of(figure: KeyFigure) -> list[Passage]:
        return stacked(_value(figure, value_size, surface), _label(figure, surface), _change(figure, surface))

    return [tiles.row([*map(text_of, row)], tiles.columns(len(row), wanted)) for row in rows]


def _value(figure: KeyFigure, size: float, surface: Surface) -> Passage:
    colors = surface.theme.colors
    return Passage(figure.value, size, colors.accent if surface.theme.filled else colors.heading, bold=True)


def _label(figure: KeyFigure, surface: Surface) -> Passage:
    return Passage(figure.label, surface.size * SMALL, surface.theme.colors.text, space_before=surface.size * 0.1)


def _change(figure: KeyFigure, surface: Surface) -> Passage:
    # Neither green nor red: its sign does not say whether a change is good.
    return Passage(figure.change, surface.size * 0.82, surface.theme.colors.muted, space_before=surface.size * 0.3)
