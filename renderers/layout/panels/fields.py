"""Fields: addresses and groups of labelled values, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from docgen.renderers.book.blocks import Field, FieldGroup, Fields
from docgen.renderers.book.lines import lines_of
from docgen.renderers.layout.drawing import LEADING, Box, Connector, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.panels.grid import GAP, balanced_rows, line, widths_of_groups
from docgen.renderers.layout.panels.text import SMALL, height_of, stacked, unwrapped_width, widest_word
from docgen.text.inline import Spans, plain

# In sizes of the body text.
_NARROWEST = 10
_SHORT_VALUE = 7.5  # such as a date, which stays on one line
_GUTTER = 1.7
_AFTER_LABEL = 1
_BETWEEN_FIELDS = 0.25
_AROUND_RULE = 0.4
_ROOM_TO_WRITE, _SHORTEST_BLANK = 1.1, 1.5

_WIDEST_LABELS, _WIDEST_WHOLE_WORD = 0.45, 0.65  # of their group
_MOST_LINES = 3  # longer values get a wider group


def draw_fields(panel: Fields, surface: Surface) -> list[Drawing]:
    if widths := _widths_of_blanks(panel.groups, surface):
        return [_row(panel.groups, widths, surface, is_last=True)]
    needs = [max(surface.size * _NARROWEST, _least_width(group, surface)) for group in panel.groups]
    widths = widths_of_groups(needs, surface.width, surface.size * _GUTTER)
    rows = balanced_rows(panel.groups, len(widths))
    return [_row(row, widths, surface, is_last=row is rows[-1]) for row in rows]


def _widths_of_blanks(groups: Sequence[FieldGroup], surface: Surface) -> list[float]:
    """For a row of nothing but lines to write on, which share the room as their underscores do."""
    if not all(len(group.items) == 1 and group.items[0].has_blank and not group.title for group in groups):
        return []
    fields = [group.items[0] for group in groups]
    words = [unwrapped_width([_value(field.value, surface)], surface) * (not field.is_blank) for field in fields]
    labels = [_labels_width(group, surface) + width for group, width in zip(groups, words, strict=True)]
    lengths = [len(plain(field.value)) * field.is_blank for field in fields]
    room = surface.width - sum(labels) - surface.size * _GUTTER * (len(groups) - 1)
    if (spare := room - surface.size * _SHORTEST_BLANK * len(groups)) < 0:
        return []
    return [
        label + surface.size * _SHORTEST_BLANK + spare * length / (sum(lengths) or 1)
        for label, length in zip(labels, lengths, strict=True)
    ]


def _least_width(group: FieldGroup, surface: Surface) -> float:
    def of_values(fields: Iterable[Field]) -> float:
        values = [_value(field.value, surface) for field in fields if not field.is_blank]
        whole = unwrapped_width(values, surface)
        return max(widest_word(values, surface), whole / _MOST_LINES, min(whole, surface.size * _SHORT_VALUE))

    labelled = _labels_width(group, surface) + of_values(field for field in group.items if field.label)
    return max(labelled, of_values(field for field in group.items if not field.label))


def _labels_width(group: FieldGroup, surface: Surface) -> float:
    labels = [_label(field.label, surface) for field in group.items if field.label]
    return unwrapped_width(labels, surface) + surface.size * _AFTER_LABEL if labels else 0


def _row(groups: Sequence[FieldGroup], widths: Sequence[float], surface: Surface, *, is_last: bool) -> Drawing:
    size, colors = surface.size, surface.theme.colors
    titles = [stacked(Passage(group.title, size * SMALL, colors.accent, bold=True)) for group in groups]
    title_height = max(height_of(title, width, surface) for title, width in zip(titles, widths, strict=False))
    rule_top = title_height + size * _AROUND_RULE / 2
    top = rule_top + size * _AROUND_RULE if title_height else 0
    parts: list[Part] = []
    for index, (group, title) in enumerate(zip(groups, titles, strict=True)):
        left, width = sum(widths[:index]) + index * size * _GUTTER, widths[index]
        if title:
            parts.append(Box(frame=Frame(left, 0, width, title_height), text=title))
            parts.append(line((left, rule_top), (left + width, rule_top), colors.rule, 0.75))
        parts += _entries(group, Frame(left, top, width, 0), surface)
    bottom = max([top, *map(_bottom, parts)])
    return Drawing(surface.width, bottom + (0 if is_last else size * GAP), parts)


def _bottom(part: Part) -> float:
    return part.points[-1][1] if isinstance(part, Connector) else part.frame.y + part.frame.height


def _entries(group: FieldGroup, column: Frame, surface: Surface) -> Iterator[Part]:
    size, top = surface.size, column.y
    indent = _labels_width(group, surface)
    if _least_width(group, surface) > column.width + 0.01:
        word = widest_word((_label(field.label, surface) for field in group.items), surface) + size * _AFTER_LABEL
        indent = min(indent, max(column.width * _WIDEST_LABELS, min(word, column.width * _WIDEST_WHOLE_WORD)))

    def box(text: list[Passage], left: float, width: float) -> Box:
        return Box(frame=Frame(column.x + left, top, width, height_of(text, width, surface)), text=text)

    for first, *others in _runs_of(group):
        label, values = first.label, [] if first.is_blank else [field.value for field in (first, *others)]
        top += size * _ROOM_TO_WRITE * first.has_blank
        # Spaced as fields are, an address keeps in line with the group beside it.
        passages = (_value(spans, surface) for value in values for spans in lines_of(value))
        text = stacked(*(passage._replace(space_before=size * _BETWEEN_FIELDS) for passage in passages))
        if label:
            label_box = box([_label(label, surface)], 0, indent - size * _AFTER_LABEL)
            boxes = [label_box, box(text, indent, column.width - indent)]
        else:
            boxes = [box(text, 0, column.width)]
        yield from (shown for shown in boxes if shown.text)
        top += max(size * LEADING * first.is_blank, *(shown.frame.height for shown in boxes))
        if first.is_blank:
            yield line((boxes[-1].frame.x, top), (column.x + column.width, top), surface.theme.colors.muted, 0.5)
        top += size * _BETWEEN_FIELDS


def _runs_of(group: FieldGroup) -> Iterator[list[Field]]:
    """The lines of an address stay together, to be edited as one text."""
    for stands_alone, fields in groupby(group.items, key=lambda field: bool(field.label) or field.is_blank):
        run = list(fields)
        yield from ([field] for field in run) if stands_alone else [run]


def _label(spans: Spans, surface: Surface) -> Passage:
    return Passage(spans, surface.size, surface.theme.colors.muted)


def _value(spans: Spans, surface: Surface) -> Passage:
    return Passage(spans, surface.size, surface.theme.colors.text)
