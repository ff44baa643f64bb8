"""Cards in a grid, as a comparison, or as rows."""

import math
import re
from dataclasses import replace
from itertools import zip_longest

from docgen.renderers.book.blocks import Card, Cards
from docgen.renderers.book.lines import lines_of
from docgen.renderers.book.quotations import quote_and_speaker
from docgen.renderers.deck.panels.sheet import Entry, Sheet, depth, moved
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage
from docgen.renderers.layout.panels.grid import line
from docgen.renderers.layout.panels.text import stacked
from docgen.renderers.themes import Colors
from docgen.text.inline import Spans, cut, plain

_BADGE, _BADGE_BESIDE = 2.7, 2.3  # type sizes
_LONE_POINT = 1.3
_SHORTEST_LINE = 8  # ems; in a narrower card every few words would wrap


def in_a_grid(panel: Cards, most_in_a_row: int, sheet: Sheet) -> Drawing | None:
    """In one row an icon stands over its text, and in two beside it."""
    size, colors, count = sheet.size, sheet.on_tile, len(panel.items)
    rows = math.ceil(count / most_in_a_row)
    width = sheet.cells(count, most_in_a_row, 0)[0].width
    side = size * (_BADGE if rows == 1 else _BADGE_BESIDE) * any(card.icon for card in panel.items)
    is_beside = rows > 1 or count == 1
    beside, above = (side + size * 0.7, 0.0) if side and is_beside else (0.0, side + size * 0.8 * bool(side))
    room = width - 2 * sheet.padding - beside
    if room < size * _SHORTEST_LINE:
        return None
    texts = [_text(card, colors, sheet) for card in panel.items]
    if rows == 1 and count <= 3 and not side and not any(card.title for card in panel.items):
        texts = [[one._replace(size=size * _LONE_POINT, color=colors.heading) for one in text] for text in texts]
    if sheet.wraps((text[0] for text in texts if len(text) > 1), room):
        return None
    boxes = sheet.level(texts, room)
    inner = above + max(side * is_beside, depth(boxes))
    spare = (sheet.surface.height - sheet.gap * (rows - 1)) / rows - inner
    down = min(max(spare * 0.3, size * 0.75), size * (1.5 if side else 2.8)) if sheet.is_boxed else size * 0.8
    cells = sheet.cells(count, most_in_a_row, inner + down * (2 if sheet.is_boxed else 1.2))
    is_bare = sheet.is_boxed and not side and not any(card.title and card.text for card in panel.items)
    parts: list[Part] = []
    for card, words, cell in zip(panel.items, boxes, cells, strict=True):
        x, y = cell.x + sheet.padding, cell.y + down
        parts += sheet.tile(cell)
        if is_bare and sheet.stage.theme.card_style == "tinted":
            parts.append(Box(frame=Frame(cell.x, y, 4, inner), fill=colors.accent))
        parts += sheet.badge(Frame(x, y, side, side), colors, symbol=card.icon)
        parts += [replace(box, anchor="middle" if is_bare else "top") for box in moved(words, x + beside, y + above)]
    return Drawing(sheet.width, cells[-1].y + cells[-1].height, parts)


def as_rows(panel: Cards, sheet: Sheet) -> Drawing:
    return sheet.rows([Entry(_text(card, sheet.colors, sheet), card.icon) for card in panel.items])


def _text(card: Card, colors: Colors, sheet: Sheet) -> list[Passage]:
    """Under a title, several lines are a list, and a quotation's speaker is set apart."""
    if not card.title:
        return sheet.titled((), card.text, colors)
    if quoted := quote_and_speaker(card.text):
        return [*sheet.titled(card.title, quoted[0], colors), sheet.passage(quoted[1], 0.85, colors.muted, before=0.3)]
    if len(points := _points(card.text)) < 2:
        return sheet.titled(card.title, card.text, colors)
    listed = (sheet.passage(point, 1, colors.text, before=0.15)._replace(hang=sheet.size) for point in points)
    return [*sheet.titled(card.title, (), colors), *listed]


def is_comparison(panel: Cards) -> bool:
    has_lists = all(card.title and card.text for card in panel.items) and any(
        len(_points(card.text)) > 1 and not quote_and_speaker(card.text) for card in panel.items
    )
    return 2 <= len(panel.items) <= 3 and has_lists


def _points(text: Spans) -> list[Spans]:
    """Its lines, without the bullets that a writer may have typed."""
    lines = (cut(spans, len(plain(spans)) - len(re.sub(r"^\s*[-•*]\s+", "", plain(spans)))) for spans in lines_of(text))
    return list(filter(None, lines))


def compared(panel: Cards, sheet: Sheet) -> Drawing:
    """Columns under heads of their own, whose lines stand level so that they can be read across."""
    colors, size, count = sheet.colors, sheet.size, len(panel.items)
    cells, is_filled = sheet.cells(count, count, 0), sheet.stage.theme.filled
    padding = size * is_filled
    room = cells[0].width - 2 * padding
    ink = "FFFFFF" if is_filled else colors.heading
    heads = [[sheet.passage(card.title, 1.15, ink, bold=True)] for card in panel.items]
    rows = [
        [stacked(sheet.passage(point or (), 1, colors.text)) for point in row]
        for row in zip_longest(*(_points(card.text) for card in panel.items))
    ]
    head = max(sheet.height(text, room) for text in heads) + size * 1.2
    heights = [max(sheet.height(text, room) for text in row) for row in rows]
    air = min(max((sheet.surface.height - head - sum(heights)) / len(rows) * 0.7, size * 0.6), size * 1.5)
    total = head + sum(heights) + air * len(rows)
    parts: list[Part] = []
    for column, cell in enumerate(cells):
        is_opposed = count == 2 and column == 1  # among three, another colour would single one out
        fill = (colors.accent_ground if is_opposed else colors.strong) if is_filled else None
        top = head
        if is_filled:
            parts.append(Box(frame=cell._replace(y=head, height=total - head), fill=colors.tint))
        else:
            parts.append(line((cell.x, head), (cell.x + cell.width, head), colors.accent, 1.5))
        frame = cell._replace(height=head)
        parts.append(Box(frame=frame, fill=fill, text=heads[column], insets=(padding, 0), anchor="middle"))
        for row, height in zip(rows, heights, strict=True):
            frame = Frame(cell.x + padding, top, room, height + air)
            if row[column]:
                parts += [line((frame.x, top), (frame.x + room, top), colors.rule, 0.75)] if top > head else []
                parts.append(Box(frame=frame, text=row[column], anchor="middle"))
            top += frame.height
    return Drawing(sheet.width, total, parts)
