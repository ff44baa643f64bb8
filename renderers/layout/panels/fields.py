"""Fields: addresses and groups of labelled values, side by side."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from docgen.renderers.book.blocks import FieldGroup, Fields
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.panels.grid import GAP, Columns, balanced_rows, line
from docgen.renderers.layout.panels.text import SMALL, height_of, stacked, unwrapped_width, widest_word
from docgen.text.inline import Spans, cut, plain

# In sizes of the body text.
_NARROWEST = 11
_GUTTER = 2
_AFTER_LABEL = 1
_BETWEEN_FIELDS = 0.25
_AROUND_RULE = 0.4

_WIDEST_LABELS = 0.45  # of their group
_MOST_LINES = 3  # longer values get a wider group


def draw_fields(panel: Fields, surface: Surface) -> list[Drawing]:
    gutter = surface.size * _GUTTER
    narrowest = max(surface.size * _NARROWEST, *(_least_width(group, surface) for group in panel.groups))
    rows = balanced_rows(panel.groups, Columns.at_least(narrowest, surface.width, gutter).number)
    columns = Columns(surface.width, len(rows[0]), gutter)
    return [_row(row, columns, surface, is_last=row is rows[-1]) for row in rows]


def _least_width(group: FieldGroup, surface: Surface) -> float:
    values = [_value(field.value, surface) for field in group.items]
    values_width = max(widest_word(values, surface), unwrapped_width(values, surface) / _MOST_LINES)
    return _labels_width(group, surface) + values_width


def _labels_width(group: FieldGroup, surface: Surface) -> float:
    labels = [_label(field.label, surface) for field in group.items if field.label]
    return unwrapped_width(labels, surface) + surface.size * _AFTER_LABEL if labels else 0


def _row(groups: Sequence[FieldGroup], columns: Columns, surface: Surface, *, is_last: bool) -> Drawing:
    size, colors, width = surface.size, surface.theme.colors, columns.width
    titles = [stacked(Passage(group.title, size * SMALL, colors.accent, bold=True)) for group in groups]
    title_height = max(height_of(title, width, surface) for title in titles)
    rule_top = title_height + size * _AROUND_RULE / 2
    top = rule_top + size * _AROUND_RULE if title_height else 0
    parts: list[Part] = []
    for index, (group, title) in enumerate(zip(groups, titles, strict=True)):
        left = columns.left(index)
        if title:
            parts.append(Box(frame=Frame(left, 0, width, title_height), text=title))
            parts.append(line((left, rule_top), (left + width, rule_top), colors.rule, 0.75))
        parts += _entries(group, Frame(left, top, width, 0), surface)
    bottom = max([top, *(part.frame.y + part.frame.height for part in parts if isinstance(part, Box))])
    return Drawing(surface.width, bottom + (0 if is_last else size * GAP), parts)


def _entries(group: FieldGroup, column: Frame, surface: Surface) -> Iterator[Box]:
    size, top = surface.size, column.y
    indent = min(_labels_width(group, surface), column.width * _WIDEST_LABELS)

    def box(text: list[Passage], left: float, width: float) -> Box:
        return Box(frame=Frame(column.x + left, top, width, height_of(text, width, surface)), text=text)

    for label, values in _lines_by_label(group):
        # Spaced as fields are, an address keeps in line with the group beside it.
        passages = (_value(spans, surface) for value in values for spans in _lines(value))
        text = stacked(*(passage._replace(space_before=size * _BETWEEN_FIELDS) for passage in passages))
        if label:
            label_box = box([_label(label, surface)], 0, indent - size * _AFTER_LABEL)
            boxes = [label_box, box(text, indent, column.width - indent)]
        else:
            boxes = [box(text, 0, column.width)]
        yield from (shown for shown in boxes if shown.text)
        top += max(shown.frame.height for shown in boxes) + size * _BETWEEN_FIELDS


def _lines_by_label(group: FieldGroup) -> Iterator[tuple[Spans, list[Spans]]]:
    """The lines of an address stay together, to be edited as one text."""
    for is_labelled, fields in groupby(group.items, key=lambda field: bool(field.label)):
        if is_labelled:
            yield from ((field.label, [field.value]) for field in fields)
        else:
            yield (), [field.value for field in fields]


def _lines(spans: Spans) -> Iterator[Spans]:
    return (cut(spans, *match.span()) for match in re.finditer(".+", plain(spans)))


def _label(spans: Spans, surface: Surface) -> Passage:
    return Passage(spans, surface.size, surface.theme.colors.muted)


def _value(spans: Spans, surface: Surface) -> Passage:
    return Passage(spans, surface.size, surface.theme.colors.text)
