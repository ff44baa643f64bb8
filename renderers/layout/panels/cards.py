"""Cards: an icon over a title and a text."""

from collections.abc import Sequence
from dataclasses import replace

from docgen.renderers.book.blocks import Card, Cards
from docgen.renderers.layout.drawing import Drawing, Frame, Passage, Surface
from docgen.renderers.layout.icons import icon
from docgen.renderers.layout.panels.grid import Columns, balanced_rows
from docgen.renderers.layout.panels.text import titled, unwrapped_width, widest_word
from docgen.renderers.layout.panels.tiles import Tiles

# In sizes of the body text.
_NARROWEST = 10
_ICON = 1.8
_UNDER_ICON = 0.6

_MOST_LINES = 9  # a longer text gets a wider card
_MOST_LINES_COMPARED = 20  # two or three are a comparison, which is read side by side
_MOST_IN_A_ROW = 4


def draw_cards(panel: Cards, surface: Surface) -> list[Drawing]:
    tiles = Tiles(surface)
    passages = [passage for card in panel.items for passage in titled(card.title, card.text, surface)]
    longest = unwrapped_width(passages, surface)
    least = surface.size * _NARROWEST
    most_lines = _MOST_LINES_COMPARED if len(panel.items) <= 3 else _MOST_LINES
    narrowest = max(least, widest_word(passages, surface), longest / most_lines)
    rows = balanced_rows(panel.items, min(tiles.most_in_a_row(narrowest), _MOST_IN_A_ROW))
    wanted = longest if len(panel.items) == 1 else surface.width
    return [_row(row, tiles.columns(len(row), wanted), tiles) for row in rows]


def _row(cards: Sequence[Card], columns: Columns, tiles: Tiles) -> Drawing:
    surface, (left, top) = tiles.surface, tiles.insets
    side = _ICON * surface.size
    # A card without an icon leaves its room too, so that the titles stand in line.
    room = side + _UNDER_ICON * surface.size if any(card.icon for card in cards) else 0
    row = tiles.row([_text(card, room, surface) for card in cards], columns)
    icons = [
        icon(card.icon, Frame(columns.left(index) + left, top, side, side), surface.theme.colors.accent)
        for index, card in enumerate(cards)
        if card.icon
    ]
    return replace(row, parts=[*row.parts, *icons])


def _text(card: Card, room_above: float, surface: Surface) -> list[Passage]:
    first, *rest = titled(card.title, card.text, surface) or [Passage((), surface.size, surface.theme.colors.text)]
    return [first._replace(space_before=room_above), *rest]
