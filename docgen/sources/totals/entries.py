"""A table's rows as candidates for a total, and what their labels say."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile

from docgen.sources.model import Row
from docgen.text.totals import TOTAL_HINTS, hints_at_total, names_average, names_total

_SAYS_ALL = re.compile(r"\b(all|alle|overall)\b", re.I)
_PART_HINTS = "of which|thereof|davon|darunter|dont"
_OF_WHICH = re.compile(rf"\W*({_PART_HINTS})\b", re.I)
TELLING_WORDS = f"{TOTAL_HINTS}|{_PART_HINTS}"
"""A pattern for those by which a label may set its row apart."""


class Sign(IntEnum):
    """How clearly a row says that it is a total."""

    NONE = 0
    WEAK = 1  # "All fields"
    STRONG = 2  # "North total", but also "Total Care"; a formula; no label
    NAMED = 3  # "Total"


class Entry:
    def __init__(self, row: Row, indent: int = 0, has_sum_formula: bool = False, stands_for: int = 0) -> None:
        """An entry that `stands_for` a stretch of ordinary rows has their sums as its figures."""
        self.stands_for = stands_for
        self.row, self.indent, self.has_sum_formula = row, indent, has_sum_formula
        self.labels = [value for value in row.values if isinstance(value, str)][:3]
        self.figures = {index: value for index, value in enumerate(row.values) if isinstance(value, float)}
        self.sign = Sign.NONE
        self.parts: Sequence[Entry] = ()
        self.is_guess = False


def read_labels(entries: list[Entry]) -> None:
    entries = [entry for entry in entries if not entry.stands_for]
    signs = {label: _sign_of(label) for label in {label for entry in entries for label in entry.labels[:2]}}
    is_labelled = sum(isinstance(entry.row.values[0], str) for entry in entries) * 2 > len(entries)
    for entry in entries:
        entry.sign = max(map(signs.__getitem__, entry.labels[:2])) if entry.labels else Sign.NONE
        has_no_label = not entry.labels and (is_labelled or entry.row.values[0] is None)
        if entry.has_sum_formula or has_no_label:
            entry.sign = max(entry.sign, Sign.STRONG)
        entry.row.is_total = entry.sign == Sign.NAMED or bool(entry.labels and _OF_WHICH.match(entry.labels[0]))
    if all(Sign.NONE < entry.sign < Sign.NAMED for entry in entries):  # then it tells no row from another
        for entry in entries:
            entry.sign = Sign.NONE
    for entry in takewhile(lambda entry: entry.sign or any(map(names_average, entry.labels[:2])), reversed(entries)):
        if any(map(names_average, entry.labels[:2])):
            entry.row.is_total = True


def _sign_of(label: str) -> Sign:
    if not hints_at_total(label):
        return Sign.NAMED if names_total(label) else Sign.NONE
    if names_total(label):
        return Sign.NAMED
    return Sign.STRONG if hints_at_total(_SAYS_ALL.sub("", label)) else Sign.WEAK


def row_numbers(entries: Sequence[Entry]) -> Iterator[int]:
    for entry in entries:
        yield entry.row.number
        yield from row_numbers(entry.parts)
