"""Telling the rows that add up others from the rows that are data: by arithmetic first, by their label second."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import takewhile
from math import log10
from typing import NamedTuple

from docgen.sources.model import Row
from docgen.sources.numbers import shown
from docgen.sources.sums import Comparison, Figures, compare, last_digit, rounding
from docgen.text.totals import hints_at_total, names_average, names_total

_SAYS_ALL = re.compile(r"\b(all|alle|overall)\b", re.I)
_OF_WHICH = re.compile(r"\W*(of which|thereof|davon|darunter|dont)\b", re.I)
_READS_AS_TOTAL = re.compile(r"(Sub-?t|T)otal,? [a-z].*|(SUB-?)?TOTAL .+|.+ (?i:(sub-?)?total)")
_LONGEST_RUN = 80  # parts of a subtotal that nothing but its figures gives away
_SAMPLE = 200  # rows
_ENOUGH_EVIDENCE = 2.4  # digits, for one candidate
_NEAR = 0.2  # of a total, within which a sum that misses it was still meant


class _Sign(IntEnum):
    """How clearly a row says that it is a total."""

    NONE = 0
    WEAK = 1  # "All fields"
    STRONG = 2  # "North total", but also "Total Care"; a formula; no label
    NAMED = 3  # "Total"


class Entry:
    def __init__(self, row: Row, indent: int = 0, has_sum_formula: bool = False) -> None:
        self.row, self.indent, self.has_sum_formula = row, indent, has_sum_formula
        self.labels = [value for value in row.values if isinstance(value, str)][:3]
        self.figures = {index: value for index, value in enumerate(row.values) if isinstance(value, float)}
        self.sign = _Sign.NONE
        self.parts: Sequence[Entry] = ()
        self.is_guess = False


class Doubt(NamedTuple):
    row: int
    message: str


@dataclass
class Totals:
    doubts: list[Doubt] = field(default_factory=list)
    breakdown_ends: set[int] = field(default_factory=set)
    """The rows after which the same total is broken down in another way."""


def find_totals(entries: list[Entry], headers: list[str]) -> Totals:
    """Sets `is_total` of each row that would be counted twice."""
    _read_labels(entries)
    counted = [entry for entry in entries if entry.figures and (entry.sign or not entry.row.is_total)]
    search = _Search(counted)
    # Each pass folds parts into their total, so the next sees subtotals whichever side of their parts they are on.
    outermost = search.fold(search.fold(counted)[::-1])[::-1]
    if len(outermost) < len(counted):
        outermost = search.fold(outermost)
    ends = search.breakdown_ends(outermost)
    return Totals(list(_doubts(counted, headers, search.units)), ends)


def _read_labels(entries: list[Entry]) -> None:
    signs = {label: _sign_of(label) for label in {label for entry in entries for label in entry.labels[:2]}}
    is_labelled = sum(isinstance(entry.row.values[0], str) for entry in entries) * 2 > len(entries)
    for entry in entries:
        entry.sign = max((signs[label] for label in entry.labels[:2]), default=_Sign.NONE)
        has_no_label = not entry.labels and (is_labelled or entry.row.values[0] is None)
        if entry.has_sum_formula or has_no_label:
            entry.sign = max(entry.sign, _Sign.STRONG)
        entry.row.is_total = entry.sign == _Sign.NAMED or bool(entry.labels and _OF_WHICH.match(entry.labels[0]))
    if all(_Sign.NONE < entry.sign < _Sign.NAMED for entry in entries):  # then it tells no row from another
        for entry in entries:
            entry.sign = _Sign.NONE
    for entry in takewhile(lambda entry: entry.sign or any(map(names_average, entry.labels[:2])), reversed(entries)):
        if any(map(names_average, entry.labels[:2])):
            entry.row.is_total = True


def _sign_of(label: str) -> _Sign:
    if not hints_at_total(label):
        return _Sign.NAMED if names_total(label) else _Sign.NONE
    if names_total(label):
        return _Sign.NAMED
    return _Sign.STRONG if hints_at_total(_SAYS_ALL.sub("", label)) else _Sign.WEAK


class _Search:
    def __init__(self, entries: list[Entry]) -> None:
        self.count = len(entries)
        columns = {column for entry in entries for column in entry.figures}
        sample = [*entries[:_SAMPLE], *entries[-_SAMPLE:]]
        values = {column: [entry.figures.get(column, 0) for entry in sample] for column in columns}
        self.units = {column: last_digit(values[column]) for column in columns}
        # Sums are looked for in the columns that vary most, and only then checked in all.
        self.keys = sorted(columns, key=lambda c: (min(values[c]) - max(values[c])) / self.units[c])[:2]
        self.signed = {column for column in self.keys if min(values[column]) < 0}

    def compare(self, total: Entry, parts: Sequence[Entry]) -> Comparison:
        return compare(total.figures, [part.figures for part in parts], self.units)

    def fold(self, entries: list[Entry]) -> list[Entry]:
        """Without the rows that add up to a row that follows them."""
        kept: list[Entry] = []
        for index, entry in enumerate(entries):
            if not entry.parts and (size := self._number_of_parts(entry, kept, is_last=index == len(entries) - 1)):
                entry.parts, entry.row.is_total = kept[-size:], True
                del kept[-size:]
            kept.append(entry)
        return kept

    def _number_of_parts(self, entry: Entry, before: list[Entry], is_last: bool) -> int:
        best, best_evidence = 0, float("-inf")
        for size in sorted(self._sizes(entry, before, is_last)):
            parts = before[-size:]
            found = self.compare(entry, parts)
            is_whole = is_last and size == len(before)
            if found.evidence > best_evidence and self._is_total(entry, parts, found, is_whole):
                best, best_evidence = size, found.evidence
        return best

    def _sizes(self, entry: Entry, before: list[Entry], is_last: bool) -> set[int]:
        """The numbers of preceding rows whose sum comes close in some column."""
        sizes = {len(before)} if is_last and before else set()
        is_short = self.count <= _SAMPLE
        reach = _LONGEST_RUN * (25 if entry.sign >= _Sign.STRONG else 1)
        for column in list(entry.figures)[:8] if entry.sign and is_short else self.keys:
            if not (printed := entry.figures.get(column)):
                continue
            unit, running, may_fall = self.units[column], 0.0, column in self.signed or bool(entry.sign and is_short)
            for size in range(1, min(len(before), reach if is_short or entry.sign or not may_fall else 8) + 1):
                running += before[-size].figures.get(column, 0)
                if abs(running - printed) <= min(rounding(unit, size), abs(printed) * 0.02):
                    sizes.add(size)
                elif running > printed and not may_fall:
                    break
        return sizes

    def _is_total(self, entry: Entry, parts: list[Entry], found: Comparison, is_whole: bool) -> bool:
        if not found.agreeing or found.agreeing < len(found.differing):
            return False
        is_outer = all(part.indent > entry.indent for part in parts)
        if len(parts) == 1:
            is_rival = parts[0].sign >= entry.sign and not parts[0].parts
            is_same = parts[0].figures == entry.figures
            return is_same and (is_outer or (entry.sign >= _Sign.STRONG and not is_rival))
        if any(part.sign == _Sign.NAMED and not part.parts for part in parts) and entry.sign < _Sign.STRONG:
            return False
        if entry.sign >= _Sign.STRONG or is_outer:
            return True
        if entry.sign == _Sign.WEAK:
            return found.evidence >= (0.5 if is_whole and len(parts) > 2 else 1.5)
        if is_whole and (size := len(list(_row_numbers(parts)))) > 2:
            if found.evidence >= (_ENOUGH_EVIDENCE if size < 5 else 1.5):
                return True
            # Round numbers prove little, but so many seldom add up by chance.
            is_exact = all(sum(part.figures.get(c, 0) for part in parts) == v for c, v in entry.figures.items())
            entry.is_guess = is_exact and size + found.agreeing > 4 and max(entry.figures.values()) >= 20
            return entry.is_guess
        return found.evidence >= _ENOUGH_EVIDENCE + 0.5 + log10(self.count) * 1.5

    def breakdown_ends(self, outermost: list[Entry]) -> set[int]:
        """Where the rows beside a total and its parts add up to that total once more."""
        for ordered in (outermost, outermost[::-1]):
            if len(ordered) < 2 or not (total := ordered[0]).parts or len(ordered) > _SAMPLE:
                continue
            groups, run = [[total]], list[Entry]()
            for entry in ordered[1:]:
                run.append(entry)
                found = self.compare(total, run)
                is_told = total.sign == _Sign.NAMED and len(run) > 1 and not any(part.parts for part in run)
                if found.agreeing > len(found.differing) * 3 and (is_told or found.evidence >= _ENOUGH_EVIDENCE):
                    groups.append(run)
                    run = []
            if len(groups) > 1:
                return {max(_row_numbers(group)) for group in (*groups, run) if group}
        return set()


def _row_numbers(entries: Sequence[Entry]) -> Iterator[int]:
    for entry in entries:
        yield entry.row.number
        yield from _row_numbers(entry.parts)


def _doubts(entries: list[Entry], headers: list[str], units: Figures) -> Iterator[Doubt]:
    """Where a printed total is not our sum. A row that comes close to being one is marked as one."""
    for index, entry in enumerate(entries):
        parts = entry.parts or _likely_parts(entries, index)
        if not parts:
            continue
        found = compare(entry.figures, [part.figures for part in parts], units)
        number, label = entry.row.number, f' ("{entry.labels[0]}")' if entry.labels else ""
        span = f"rows {min(_row_numbers(parts))}-{max(_row_numbers(parts))}"
        if entry.is_guess:
            yield Doubt(number, f"row {number}{label} equals the sum of {span}, so it is left out of sums, as a total.")
        if not entry.row.is_total:
            is_near = [abs(ours - entry.figures[c]) <= abs(ours) * _NEAR for c, ours in found.differing.items()]
            if len(parts) < 2 or not is_near:
                continue
            entry.row.is_total = all(is_near)
            if not entry.row.is_total and _looks_like_total(entry, parts, found):
                yield Doubt(number, f"row {number}{label} may include {span}, but is not their sum; all count as data.")
        if entry.row.is_total and found.differing:
            column, ours = next(iter(found.differing.items()))
            yield Doubt(
                number,
                f'row {number}{label} gives {shown(entry.figures[column])} for "{headers[column]}", but {span} '
                f"add up to {shown(round(ours, 6))}. It is left out of sums, as a total.",
            )


def _looks_like_total(entry: Entry, parts: Sequence[Entry], found: Comparison) -> bool:
    if parts[0].indent > entry.indent:
        return all(entry.figures[column] > ours for column, ours in found.differing.items())
    return any(map(_READS_AS_TOTAL.fullmatch, entry.labels))


def _likely_parts(entries: list[Entry], index: int) -> list[Entry]:
    """For a row that is labelled or indented like a total, but that no run of rows adds up to."""
    entry = entries[index]
    has_indented = index + 1 < len(entries) and entries[index + 1].indent > entry.indent
    if entry.sign < _Sign.STRONG and not has_indented:
        return []
    below = entries[index + 1 : index + _SAMPLE]
    if entry.sign < _Sign.STRONG:
        return [part for part in takewhile(lambda part: part.indent > entry.indent, below) if not part.row.is_total]
    if len(entries) > _SAMPLE * 10 and 0 < index < len(entries) - 1:
        return []
    # The parts of "Total, Women" are the other rows about women.
    others = {label for label in entry.labels if not names_total(label)} if entry.sign == _Sign.NAMED else set()
    if others and (alike := [part for part in entries if not part.row.is_total and others <= set(part.labels)]):
        return alike
    above = list(takewhile(lambda part: not part.row.is_total, reversed(entries[:index])))
    if above or 0 < index < len(entries) - 1:
        return above or list(takewhile(lambda part: not part.row.is_total, below))
    return [part for part in entries if not part.row.is_total and part is not entry]
