"""Checking the totals that a source prints against our own."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from docgen.sources.numbers import shown
from docgen.sources.totals.entries import Entry, Sign, row_numbers
from docgen.sources.totals.search import SAMPLE
from docgen.sources.totals.sums import Comparison, Figures, compare
from docgen.text.totals import names_total

_READS_AS_TOTAL = re.compile(r"(Sub-?t|T)otal,? [a-z].*|(SUB-?)?TOTAL .+|.+ (?i:(sub-?)?total)")
_NEAR = 0.2  # of a total, within which a sum that misses it was still meant


class Doubt(NamedTuple):
    row: int
    message: str


def doubts(entries: list[Entry], headers: list[str], units: Figures) -> Iterator[Doubt]:
    """Where a printed total is not our sum. A row that comes close to being one is marked as one."""
    for index, entry in enumerate(entries):
        parts = entry.parts or _likely_parts(entries, index)
        if not parts:
            continue
        found = compare(entry.figures, [part.figures for part in parts], units)
        number, label = entry.row.number, f' ("{entry.labels[0]}")' if entry.labels else ""
        span = f"rows {min(row_numbers(parts))}-{max(row_numbers(parts))}"
        if entry.is_guess:
            yield Doubt(number, f"row {number}{label} equals the sum of {span}, so it is left out of sums, as a total.")
        if not entry.row.is_total:
            is_near = [abs(ours - entry.figures[c]) <= abs(ours) * _NEAR for c, ours in found.differing.items()]
            if len(parts) < 2 or not is_near:
                continue
            looks_like_total = entry.has_sum_formula or _looks_like_total(entry, parts, found)
            entry.row.is_total = all(is_near) and (looks_like_total or entry is entries[-1])
            if not entry.row.is_total and looks_like_total:
                yield Doubt(number, f"row {number}{label} may include {span}, but is not their sum; all count as data.")
        if entry.row.is_total and found.differing:
            column, ours = next(iter(found.differing.items()))
            yield Doubt(
                number,
                f'row {number}{label} gives {shown(entry.figures[column])} for "{headers[column]}", but {span} '
                f"add up to {shown(round(ours, 6))}. It is left out of sums, as a total.",
            )


def unconfirmed(told: list[Entry], known: list[Doubt]) -> Iterator[Doubt]:
    """Of the rows that were said to be totals, those that no sum bears out."""
    for entry in told:
        number = entry.row.number
        if entry.figures and not entry.parts and all(doubt.row != number for doubt in known):
            yield Doubt(number, f"row {number} is left out of sums on the model's word; no rows add up to it.")


def _looks_like_total(entry: Entry, parts: Sequence[Entry], found: Comparison) -> bool:
    if parts[0].indent > entry.indent:
        return all(entry.figures[column] > ours for column, ours in found.differing.items())
    return any(map(_READS_AS_TOTAL.fullmatch, entry.labels))


def _likely_parts(entries: list[Entry], index: int) -> list[Entry]:
    """For a row that is labelled or indented like a total, but that no run of rows adds up to."""
    entry = entries[index]
    has_indented = index + 1 < len(entries) and entries[index + 1].indent > entry.indent
    if entry.sign < Sign.STRONG and not has_indented:
        return []
    below = entries[index + 1 : index + SAMPLE]
    if entry.sign < Sign.STRONG:
        return [part for part in takewhile(lambda part: part.indent > entry.indent, below) if not part.row.is_total]
    if len(entries) > SAMPLE * 10 and 0 < index < len(entries) - 1:
        return []
    # The parts of "Total, Women" are the other rows about women.
    others = {label for label in entry.labels if not names_total(label)} if entry.sign == Sign.NAMED else set()
    if others and (alike := [part for part in entries if not part.row.is_total and others <= set(part.labels)]):
        return alike
    above = list(takewhile(lambda part: not part.row.is_total, reversed(entries[:index])))
    if above or 0 < index < len(entries) - 1:
        heads_group = entry.sign == Sign.NAMED and not above
        return list(takewhile(lambda part: not part.row.is_total, below)) if heads_group else above
    return [part for part in entries if not part.row.is_total and part is not entry]
