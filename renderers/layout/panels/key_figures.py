"""Key figures: a large value over its label and its change."""

from collections.abc import Sequence

from docgen.renderers.book.blocks import KeyFigure, KeyFigures
from docgen.renderers.layout.drawing import Drawing, Passage, Surface
from docgen.renderers.layout.panels.grid import Columns, balanced_rows
from docgen.renderers.layout.panels.text import SMALL, stacked, unwrapped_width, widest_word
from docgen.renderers.layout.panels.tiles import Tiles

LONGEST_VALUE = 12
"""In ems. A longer one is a phrase, which wraps and does not make the other values small."""

# In sizes of the body text.
_LARGEST_VALUE = 2.1
_SMALLEST_VALUE = 1.4  # rather than shrink further, the figures take another row
_PHRASE = 1.1
_NARROWEST = 6.5

_MOST_LINES = 3


def draw_key_figures(panel: KeyFigures, surface: Surface) -> list[Drawing]:
    tiles, size = Tiles(surface), surface.size
    largest = size * _LARGEST_VALUE
    value_ems = max([1, *(_ems(figure, surface) for figure in panel.items if not _is_phrase(figure, surface))])
    wrapping = [text for figure in panel.items for text in (_label(figure, surface), _change(figure, surface))]
    wrapping += [_value(figure, size * _PHRASE, surface) for figure in panel.items if _is_phrase(figure, surface)]
    longest = unwrapped_width(wrapping, surface)
    narrowest = max(
        size * _NARROWEST, size * _SMALLEST_VALUE * value_ems, widest_word(wrapping, surface), longest / _MOST_LINES
    )
    rows = balanced_rows(panel.items, tiles.most_in_a_row(narrowest))
    wanted = max(value_ems * largest, longest) if len(panel.items) == 1 else surface.width
    # All values have the size at which the longest fits its line.
    value_size = min(tiles.text_width(tiles.columns(len(rows[0]), wanted)) / value_ems, largest)
    return [_row(row, value_size, tiles.columns(len(row), wanted), tiles) for row in rows]


def _row(figures: Sequence[KeyFigure], value_size: float, columns: Columns, tiles: Tiles) -> Drawing:
    surface = tiles.surface
    sizes = [surface.size * _PHRASE if _is_phrase(figure, surface) else value_size for figure in figures]
    heads = [
        stacked(_value(figure, size, surface), _label(figure, surface))
        for figure, size in zip(figures, sizes, strict=True)
    ]
    heights = [surface.height_of(head, tiles.text_width(columns)) for head in heads]
    # The changes stand in line, however long the labels above them.
    level = max((height for figure, height in zip(figures, heights, strict=True) if figure.change), default=0)
    texts = [
        stacked(*head, _change(figure, surface)._replace(space_before=level - height + surface.size * 0.3))
        for figure, head, height in zip(figures, heads, heights, strict=True)
    ]
    return tiles.row(texts, columns)


def _ems(figure: KeyFigure, surface: Surface) -> float:
    return unwrapped_width([_value(figure, 1, surface)], surface)


def _is_phrase(figure: KeyFigure, surface: Surface) -> bool:
    return _ems(figure, surface) > LONGEST_VALUE


def _value(figure: KeyFigure, size: float, surface: Surface) -> Passage:
    colors = surface.theme.colors
    return Passage(figure.value, size, colors.accent if surface.theme.filled else colors.heading, bold=True)


def _label(figure: KeyFigure, surface: Surface) -> Passage:
    return Passage(figure.label, surface.size * SMALL, surface.theme.colors.text, space_before=surface.size * 0.1)


def _change(figure: KeyFigure, surface: Surface) -> Passage:
    # Neither green nor red: its sign does not say whether a change is good.
    return Passage(figure.change, surface.size * 0.82, surface.theme.colors.muted)
