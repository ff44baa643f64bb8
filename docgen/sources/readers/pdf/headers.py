"""The names of a table's columns, from header lines in which a label may span several of them."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.sources.readers.pdf.columns import Extent, distances
from docgen.sources.readers.pdf.lines import Word


class Header(NamedTuple):
    names: list[str]
    is_guessed: bool = False
    """A label spans columns, and only its place says how many."""


def with_labels(labels: Sequence[Word], header: Header, extents: Sequence[Extent]) -> Header:
    """The names, each led by the label that stands over its column. The first column shares no label."""
    names, is_guessed = header
    covered = [_columns_below(label, extents) for label in labels]
    own = [index for index, columns in enumerate(covered) if columns[0] > 0]
    own = [index for index in own if not _is_wrapped(labels[index], covered[index], names, extents)]
    width = _period(names, len(own))
    any_spans = any(not _is_aligned(labels[index], covered[index], extents) for index in own)
    for group, index in enumerate(own):
        start = len(names) - width * (len(own) - group)
        if start <= covered[index][0] < start + width:
            covered[index] = range(start, start + width)
        elif any_spans or names.count(names[covered[index][0]]) > 1:
            taken = {column for other, columns in enumerate(covered) if other != index for column in columns}
            choices = _centred(labels[index], covered[index], extents, taken)
            is_guessed |= not choices or sum(len(choice) > 1 for choice in choices) > 1
            covered[index] = choices[0] if choices else covered[index]
    led = list(names)
    for label, columns in reversed(list(zip(labels, covered, strict=True))):
        for column in columns:
            led[column] = f"{label.text} {led[column]}".strip()
    return Header(led, is_guessed)


def _is_aligned(label: Word, columns: range, extents: Sequence[Extent]) -> bool:
    left, right = extents[columns[0]]
    offsets = (label.left - left, label.right - right, (label.left + label.right - left - right) / 2)
    return len(columns) == 1 and min(map(abs, offsets)) < label.size * 0.5


def _is_wrapped(label: Word, columns: range, names: Sequence[str], extents: Sequence[Extent]) -> bool:
    """Whether it is the first line of one column's name, which goes on in lower case."""
    return _is_aligned(label, columns, extents) and names[columns[0]][:1].islower() and label.text[-1].isalpha()


def _period(names: Sequence[str], groups: int) -> int:
    """How many columns each label has if the last names repeat once for each, as "No., %, No., %" does; else 0."""
    for width in range((len(names) - 1) // groups if groups > 1 else 0, 1, -1):
        if list(names[-width * groups :]) == list(names[-width:]) * groups and len(set(names[-width:])) > 1:
            return width
    return 0


def _columns_below(label: Word, extents: Sequence[Extent]) -> range:
    gaps = distances(label.left, label.right, extents)
    below = [index for index, gap in enumerate(gaps) if gap < 0] or [gaps.index(min(gaps))]
    return range(below[0], below[-1] + 1)


def _centred(label: Word, columns: range, extents: Sequence[Extent], taken: set[int]) -> list[range]:
    """Each stretch of free columns over which the label is centred, the widest first."""
    choices = [
        range(first, last + 1)
        for first in range(1, columns[0] + 1)
        for last in range(columns[-1], len(extents))
        if abs(extents[first][0] + extents[last][1] - label.left - label.right) / 2 < label.size * 1.5
        and taken.isdisjoint(range(first, last + 1))
    ]
    return sorted(choices, key=len, reverse=True)
