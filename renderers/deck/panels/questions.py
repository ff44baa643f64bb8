"""A quiz and its answers: a few questions over their choices, in bands or side by side, or more of them as rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from docgen.renderers.book.blocks import Question, Questions
from docgen.renderers.deck.panels.sheet import Entry, Sheet
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage
from docgen.renderers.layout.panels.text import stacked, unwrapped_width
from docgen.text.inline import joined, literal

MOST_SIDE_BY_SIDE = 3
# In type sizes.
_BADGE = 1.9
_INSETS = (0.5, 0.45)  # of a choice
_BETWEEN_CHOICES = 0.45
_QUESTION, _LONE_QUESTION = 1.1, 1.25
_CHOICES_IN_BANDS = (1, 0.9, 0.85)
_MOST_GROWTH = 0.8  # of a choice, where there is room to spare

_SMALLEST_IN_BANDS = 18  # points
_SPARED = 1.05  # a slide's measure of text errs wide already


def in_bands(panel: Questions, sheet: Sheet) -> Drawing | None:
    """One under another, each over a row of its choices, if these take a line each. That allows larger type."""
    size, colors, count = sheet.size, sheet.colors, len(panel.items)
    if count < 2 or size < _SMALLEST_IN_BANDS or any(one.answer or not one.choices for one in panel.items):
        return None
    side = size * _BADGE
    left = side + size * 0.6
    room = sheet.width - left
    smaller = (replace(sheet, surface=replace(sheet.surface, size=size * scale)) for scale in _CHOICES_IN_BANDS)
    tried = (_in_lines([_options(one, room, small) for one in panel.items], left, small) for small in smaller)
    if not (options := next(filter(all, tried), None)):
        return None
    height = _tallest(options)
    asked = [stacked(sheet.passage(one.text, _QUESTION, colors.heading, bold=True)) for one in panel.items]
    heads = [max(side, sheet.height(text, room)) for text in asked]
    spare = max((sheet.surface.height - sum(heads)) / count - height - size * 1.3, 0)
    height, air = height + min(spare * 0.4, size * _MOST_GROWTH), size + min(spare * 0.5, size)
    parts, top = list[Part](), 0.0
    for question, text, head, boxes in zip(panel.items, asked, heads, options, strict=True):
        parts += sheet.badge(
            Frame(0, top + (head - side) / 2, side, side), colors, number=literal(str(question.number))
        )
        parts.append(Box(frame=Frame(left, top, room, head), text=text, anchor="middle"))
        top += head + size * 0.3
        parts += (replace(box, frame=box.frame._replace(y=top, height=height)) for box in boxes)
        top += height + air
    return Drawing(sheet.width, top - air, parts)


def _in_lines(rows: Sequence[Sequence[Box]], left: float, sheet: Sheet) -> list[list[Box]]:
    """In columns if they fit so, or else each line on its own."""
    needs = [[unwrapped_width(box.text, sheet.surface) / _SPARED + 2 * box.insets[0] for box in row] for row in rows]
    columns = [max(column) for column in zip_longest(*needs, fillvalue=0.0)]
    aligned = [_in_a_line(row, columns, left, sheet) for row in rows]
    return aligned if all(aligned) else [_in_a_line(*pair, left, sheet) for pair in zip(rows, needs, strict=True)]


def _in_a_line(boxes: Sequence[Box], needs: Sequence[float], left: float, sheet: Sheet) -> list[Box]:
    """Of one width, but for those that need more. None of them if they do not all fit."""
    gap = sheet.size * _BETWEEN_CHOICES
    if sum(needs) > (room := sheet.width - left - gap * (len(needs) - 1)):
        return []
    widest = sorted(needs, reverse=True)
    usual = min((room - sum(widest[:count])) / (len(needs) - count) for count in range(len(needs)))
    widths = [max(need, usual) for need in needs]
    lefts = accumulate((width + gap for width in widths), initial=left)
    return [replace(b, frame=b.frame._replace(x=x, width=w)) for b, x, w in zip(boxes, lefts, widths, strict=False)]


def side_by_side(panel: Questions, sheet: Sheet) -> Drawing:
    """Each in a tile. Their choices stand level, and are all of one height."""
    size, colors, count = sheet.size, sheet.on_tile, len(panel.items)
    room = sheet.cells(count, count, 0)[0].width - 2 * sheet.padding
    scale = _LONE_QUESTION if count == 1 else 1 if any(one.answer for one in panel.items) else _QUESTION
    asked = [stacked(sheet.passage(one.text, scale, colors.heading, bold=True)) for one in panel.items]
    reasons = [stacked(sheet.passage(one.reason, 1, colors.text)) for one in panel.items]
    options = [_options(one, room, sheet) for one in panel.items]
    height, rows = _tallest(options), max(map(len, options))
    asked_top = size * (0.9 + _BADGE + 0.5)
    first, gap = asked_top + max(sheet.height(text, room) for text in asked) + size * 0.7, size * _BETWEEN_CHOICES
    reason_height = max(sheet.height(text, room) for text in reasons)
    spare = sheet.surface.height - first - rows * (height + gap) - reason_height - size
    height += min(max(spare * 0.8 / max(rows, 1), 0), size * _MOST_GROWTH)
    tops = [first + row * (height + gap) for row in range(rows + 1)]
    reason_top = tops[-1] + size * 0.3 * bool(reason_height)
    cells = sheet.cells(count, count, reason_top + reason_height + size * 0.7)
    parts: list[Part] = []
    for index, (question, cell) in enumerate(zip(panel.items, cells, strict=True)):
        x, side = cell.x + sheet.padding, size * _BADGE
        parts += sheet.tile(cell)
        parts += sheet.badge(Frame(x, size * 0.9, side, side), colors, number=literal(str(question.number)))
        boxes = [Box(frame=Frame(x, asked_top, room, sheet.height(asked[index], room)), text=asked[index])]
        for option, top in zip(options[index], tops, strict=False):
            boxes.append(replace(option, frame=Frame(x, top, room, height)))
        boxes.append(Box(frame=Frame(x, reason_top, room, reason_height), text=reasons[index]))
        parts += (box for box in boxes if box.text)
    return Drawing(sheet.width, cells[0].height, parts)


def _tallest(options: Sequence[Sequence[Box]]) -> float:
    return max((box.frame.height for boxes in options for box in boxes), default=0)


def _options(question: Question, width: float, sheet: Sheet) -> list[Box]:
    """Its choices, or once it is answered, only the answer."""
    colors, insets = sheet.colors, (sheet.size * _INSETS[0], sheet.size * _INSETS[1])

    def option(text: Sequence[Passage], fill: str, stroke: str | None) -> Box:
        frame = Frame(0, 0, width, sheet.height(text, width - 2 * insets[0]) + 2 * insets[1])
        return Box(frame=frame, form="rounded", fill=fill, stroke=stroke, text=text, insets=insets, anchor="middle")

    if question.answer:
        return [option([sheet.passage(question.answer, 1, "FFFFFF", bold=True)], colors.accent_ground, None)]
    return [option([sheet.passage(c.lettered, 1, colors.text)], colors.paper, colors.rule) for c in question.choices]


def as_rows(panel: Questions, sheet: Sheet) -> Drawing:
    colors = sheet.colors

    def entry(question: Question) -> Entry:
        choices = joined((choice.lettered for choice in question.choices), "\u2003\u2003")
        answer = tuple(span._replace(bold=True, color=colors.accent) for span in question.answer)
        below = (
            joined([answer, question.reason], "\n" if len(panel.items) <= MOST_SIDE_BY_SIDE else "\u2003")
            if answer
            else choices
        )
        text = stacked(
            sheet.passage(question.text, 1, colors.heading, bold=not answer),
            sheet.passage(below, 1, colors.text, before=0.2),
        )
        return Entry(text, number=literal(str(question.number)))

    return sheet.rows([*map(entry, panel.items)])
