"""A quiz and its answers: a few questions side by side over their choices, or more of them as rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from docgen.renderers.book.blocks import Question, Questions
from docgen.renderers.deck.panels.sheet import Entry, Sheet
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage
from docgen.renderers.layout.panels.text import stacked
from docgen.text.inline import joined, literal

MOST_SIDE_BY_SIDE = 3
# In type sizes.
_BADGE = 1.9
_INSETS = (0.7, 0.35)  # of a choice
_BETWEEN_CHOICES = 0.35
_LONE_QUESTION = 1.25


def side_by_side(panel: Questions, sheet: Sheet) -> Drawing:
    """Each in a tile. Their choices stand level."""
    size, colors, count = sheet.size, sheet.on_tile, len(panel.items)
    room = sheet.cells(count, count, 0)[0].width - 2 * sheet.padding
    scale = _LONE_QUESTION if count == 1 else 1
    asked = [stacked(sheet.passage(one.text, scale, colors.heading, bold=True)) for one in panel.items]
    reasons = [stacked(sheet.passage(one.reason, 1, colors.text)) for one in panel.items]
    options = [_options(one, room, sheet) for one in panel.items]
    heights = [max(box.frame.height for box in row if box) for row in zip_longest(*options)]
    asked_top = size * (0.9 + _BADGE + 0.5)
    tops = [asked_top + max(sheet.height(text, room) for text in asked) + size * 0.7]
    for height in heights:
        tops.append(tops[-1] + height + size * _BETWEEN_CHOICES)
    reason_height = max(sheet.height(text, room) for text in reasons)
    reason_top = tops[-1] + size * 0.3 * bool(reason_height)
    cells = sheet.cells(count, count, reason_top + reason_height + size * 0.7)
    parts: list[Part] = []
    for index, (question, cell) in enumerate(zip(panel.items, cells, strict=True)):
        x, side = cell.x + sheet.padding, size * _BADGE
        parts += sheet.tile(cell)
        parts += sheet.badge(Frame(x, size * 0.9, side, side), colors, number=literal(str(question.number)))
        boxes = [Box(frame=Frame(x, asked_top, room, sheet.height(asked[index], room)), text=asked[index])]
        for option, top, height in zip(options[index], tops, heights, strict=False):
            boxes.append(replace(option, frame=Frame(x, top, room, height)))
        boxes.append(Box(frame=Frame(x, reason_top, room, reason_height), text=reasons[index]))
        parts += (box for box in boxes if box.text)
    return Drawing(sheet.width, cells[0].height, parts)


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
        below = joined([answer, question.reason], "\u2003") if answer else choices
        text = stacked(
            sheet.passage(question.text, 1, colors.heading, bold=not answer),
            sheet.passage(below, 1, colors.text, before=0.2),
        )
        return Entry(text, number=literal(str(question.number)))

    return sheet.rows([*map(entry, panel.items)])
