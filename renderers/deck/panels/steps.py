"""Steps as a process of arrows, as a timeline, or as rows."""

import re
from dataclasses import replace
from itertools import chain, pairwise

from docgen.renderers.book.blocks import Step, Steps
from docgen.renderers.deck.panels.sheet import Entry, Sheet, depth, moved
from docgen.renderers.layout.drawing import Box, Connector, Drawing, Frame, Part, Passage
from docgen.renderers.layout.panels.grid import Columns, line
from docgen.renderers.layout.panels.text import stacked
from docgen.renderers.themes import Colors
from docgen.text.formats import locale_of
from docgen.text.inline import literal, plain, uncited

# In type sizes.
_BADGE, _DOT = 2.4, 0.9
_SHORTEST_LINE = 7.2
_STEM = 1.3

_FEWEST_ALTERNATING = 5
# A year, a time of day, or like "Q3", "Week 2", "7月" and "B".
_IN_ORDER = re.compile(r"(?<!\d)(1\d|20)\d\d(?!\d)|\d[:./]\d\d|\d ?[ap]\.?m\b|\b[qh]\d|\d[.年月日]?$|^\w\W?$")


def is_dated(panel: Steps, language: str) -> bool:
    """Whether most labels tell the order themselves. A duration or an owner does not, so such steps get numbers."""
    names = {
        name.casefold().rstrip(".")
        for locale in (locale_of(language), locale_of("en"))
        for calendar in (locale.months, locale.days)
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for name in calendar[context][width].values()
    }
    labels = [plain(uncited(step.label)).casefold().strip() for step in panel.items if step.label]
    dates = sum(bool(_IN_ORDER.search(label) or names.intersection(re.findall(r"\w+", label))) for label in labels)
    return panel.is_timeline and 2 * dates >= len(labels)


def dated_rows(panel: Steps, sheet: Sheet) -> Drawing:
    def entry(step: Step) -> Entry:
        text = sheet.titled(step.title, step.text, sheet.colors)
        return Entry(text, mark=sheet.passage(step.label, 1, sheet.colors.accent, bold=True))

    return sheet.rows(list(map(entry, panel.items)))


def numbered_rows(panel: Steps, sheet: Sheet) -> Drawing:
    texts = _labelled(panel, sheet.colors, sheet)
    return sheet.rows([Entry(text, number=literal(str(number))) for number, text in enumerate(texts, 1)])


def _labelled(panel: Steps, colors: Colors, sheet: Sheet) -> list[list[Passage]]:
    """A label that is not the step's number stands under its title."""

    def text(step: Step) -> list[Passage]:
        passages = sheet.titled(step.title, step.text, colors)
        label = sheet.passage(step.label if panel.is_timeline else (), 0.9, colors.accent, bold=True, before=0.1)
        return stacked(*passages[:1], label, *passages[1:])

    return list(map(text, panel.items))


def process(panel: Steps, sheet: Sheet) -> Drawing | None:
    """Numbers joined by arrows, each over the tile that says what happens."""
    size, count = sheet.size, len(panel.items)
    cells, padding = sheet.cells(count, count, 0), sheet.padding * 0.75
    if count < 2 or (room := cells[0].width - 2 * padding) < size * _SHORTEST_LINE:
        return None
    texts = _labelled(panel, sheet.on_tile, sheet)
    if sheet.wraps((text[0] for text in texts if len(text) > 1), room):
        return None
    boxes = sheet.level(texts, room)
    side, inner = size * _BADGE, depth(boxes)
    top, down = side + size * 0.7, size * sheet.is_boxed
    height = inner + down * (1 + sheet.is_boxed)
    parts, badges = list[Part](), list[Box]()
    for number, (words, cell) in enumerate(zip(boxes, cells, strict=True)):
        [badge] = sheet.badge(Frame(cell.x + padding, 0, side, side), sheet.colors, number=literal(str(number + 1)))
        assert isinstance(badge, Box)
        badges.append(replace(badge, id=f"step_{number}"))
        tile = sheet.tile(cell._replace(y=top, height=height)) if sheet.is_boxed else []  # rules would rival the arrows
        parts += [badges[-1], *tile, *moved(words, cell.x + padding, top + down)]
    arrows = [
        Connector(
            points=[(first.frame.x + side, side / 2), (second.frame.x, side / 2)],
            color=sheet.colors.accent,
            width=1.5,
            start=(first.id, "right"),
            end=(second.id, "left"),
        )
        for first, second in pairwise(badges)
    ]
    return Drawing(sheet.width, top + height, [*parts, *arrows])


def timeline(panel: Steps, sheet: Sheet) -> Drawing | None:
    """A few events hang under the line with their dates above it. More take turns above and below."""
    count = len(panel.items)
    if count < 2:
        return None
    return _alternating(panel, sheet) if count >= _FEWEST_ALTERNATING else _in_one_row(panel, sheet)


def _axis(y: float, sheet: Sheet) -> Connector:
    return Connector(points=[(0, y), (sheet.width, y)], color=sheet.colors.muted, width=1.5)


def _dot(x: float, y: float, sheet: Sheet) -> Box:
    side = sheet.size * _DOT
    return Box(frame=Frame(x, y - side / 2, side, side), form="ellipse", fill=sheet.colors.accent)


def _in_one_row(panel: Steps, sheet: Sheet) -> Drawing | None:
    size, colors = sheet.size, sheet.colors
    columns = Columns(sheet.width, len(panel.items), size * 1.3)
    if columns.width < size * _SHORTEST_LINE:
        return None
    dates = [[sheet.passage(step.label, 1.15, colors.accent, bold=True)._replace(display=True)] for step in panel.items]
    texts = [sheet.titled(step.title, step.text, colors) for step in panel.items]
    if sheet.wraps(chain(*dates), columns.width):
        return None
    above, below = (max(sheet.height(text, columns.width) for text in side) for side in (dates, texts))
    y = above + size * _STEM
    parts: list[Part] = [_axis(y, sheet)]
    for column, (date, text) in enumerate(zip(dates, texts, strict=True)):
        x, height = columns.left(column), sheet.height(date, columns.width)
        parts += [Box(frame=Frame(x, above - height, columns.width, height), text=date), _dot(x, y, sheet)]
        parts += [Box(frame=Frame(x, y + size * _STEM, columns.width, below), text=text)] if text else []
    return Drawing(sheet.width, y + size * _STEM + below, parts)


def _alternating(panel: Steps, sheet: Sheet) -> Drawing | None:
    size, colors, radius = sheet.size, sheet.colors, sheet.size * _DOT / 2
    step = sheet.width / (len(panel.items) + 0.8)
    if (room := step * 1.8 - radius - size * 0.7) < size * _SHORTEST_LINE:
        return None
    texts = [
        stacked(
            sheet.passage(event.label, 1.1, colors.accent, bold=True),
            sheet.passage(event.title, 1, colors.heading, bold=True, before=0.15),
            sheet.passage(event.text, 0.9, colors.text, before=0.15),
        )
        for event in panel.items
    ]
    height = max(sheet.height(text, room) for text in texts)
    stem = min(max((sheet.surface.height / 2 - height) * 0.7, size * _STEM), size * _STEM * 2)
    y = height + stem
    parts: list[Part] = [_axis(y, sheet)]
    for number, text in enumerate(texts):
        x, top = step * number, y + stem if number % 2 else 0
        parts += [
            line((x + radius, y), (x + radius, top + height * (number % 2)), colors.rule, 1),
            _dot(x, y, sheet),
            Box(frame=Frame(x + radius + size * 0.6, top, room, height), text=text),
        ]
    return Drawing(sheet.width, 2 * y, parts)
