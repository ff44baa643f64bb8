"""Finding the rows whose figures are the sums of their neighbours."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import log10

from docgen.sources.totals.entries import Entry, Sign, row_numbers
from docgen.sources.totals.sums import MOST_ROUNDING, Comparison, compare, last_digit, rounding

_LONGEST_RUN = 80  # parts of a subtotal that nothing but its figures gives away
SAMPLE = 200  # rows
_ENOUGH_EVIDENCE = 2.4  # digits, for one candidate


@dataclass
class _Run:
    """The rows since the last total, added up as far as `end`."""

    start: int = 0
    end: int = 0
    sums: Counter[int] = field(default_factory=Counter)


class Search:
    def __init__(self, entries: list[Entry]) -> None:
        self.count = sum(entry.stands_for or 1 for entry in entries)
        columns = {column for entry in entries for column in entry.figures}
        sample = [*entries[:SAMPLE], *entries[-SAMPLE:]]
        values = {column: [entry.figures.get(column, 0) for entry in sample] for column in columns}
        self.units = {column: last_digit(values[column]) for column in columns}
        # Sums are looked for in the columns that vary most, and only then checked in all.
        self.keys = sorted(columns, key=lambda c: (min(values[c]) - max(values[c])) / self.units[c])[:2]
        self.signed = {column for column in self.keys if min(values[column]) < 0}

    def compare(self, total: Entry, parts: Sequence[Entry]) -> Comparison:
        return compare(total.figures, [part.figures for part in parts], self.units)

    def outermost(self, entries: list[Entry]) -> list[Entry]:
        """Each pass folds parts into their total, so the next sees subtotals on either side of their parts."""
        kept = self.fold(self.fold(entries)[::-1])[::-1]
        return self.fold(kept) if len(kept) < len(entries) else kept

    def fold(self, entries: list[Entry]) -> list[Entry]:
        """Without the rows that add up to a row that follows them."""
        kept: list[Entry] = []
        run = _Run()
        for entry in entries:
            if not entry.parts and not entry.stands_for:
                is_last = entry is entries[-1]
                sizes = self._sizes(entry, kept, is_last)
                if entry.sign and self._may_close(entry, run, kept):
                    sizes.add(len(kept) - run.start)
                if sizes and (size := self._number_of_parts(entry, kept, sizes, is_last)):
                    entry.parts, entry.row.is_total = kept[-size:], True
                    del kept[-size:]
            kept.append(entry)
            if entry.parts or entry.sign == Sign.NAMED:
                run = _Run(len(kept), len(kept))
        return kept

    def _may_close(self, entry: Entry, run: _Run, before: list[Entry]) -> bool:
        """Whether it comes close to the sum of all rows since the last total, however many they are."""
        for part in before[run.end :]:
            run.sums.update(part.figures)
        run.end = len(before)
        return run.end - run.start > _LONGEST_RUN and any(
            abs(run.sums[column] - printed)
            <= min(rounding(self.units[column], run.end - run.start), abs(printed) * MOST_ROUNDING)
            for column, printed in entry.figures.items()
            if printed
        )

    def _number_of_parts(self, entry: Entry, before: list[Entry], sizes: set[int], is_last: bool) -> int:
        best, best_evidence = 0, float("-inf")
        for size in sorted(sizes):
            parts = before[-size:]
            found = self.compare(entry, parts)
            is_whole = is_last and size == len(before)
            if found.evidence > best_evidence and self._is_total(entry, parts, found, is_whole):
                best, best_evidence = size, found.evidence
        return best

    def _sizes(self, entry: Entry, before: list[Entry], is_last: bool) -> set[int]:
        """The numbers of preceding rows whose sum comes close in some column."""
        sizes = {len(before)} if is_last and before else set()
        is_short = self.count <= SAMPLE
        reach = _LONGEST_RUN * (25 if entry.sign == Sign.NAMED or (entry.labels and entry.sign) else 1)
        for column in list(entry.figures)[:8] if entry.sign and is_short else self.keys:
            if not (printed := entry.figures.get(column)):
                continue
            unit, running, may_fall = self.units[column], 0.0, column in self.signed or bool(entry.sign and is_short)
            longest = reach if is_short or entry.sign or not may_fall else 8
            slack = abs(printed) * MOST_ROUNDING
            low, high = printed - slack, printed + slack
            for size, part in enumerate(islice(reversed(before), longest), 1):
                running += part.figures.get(column, 0)
                if running < low:
                    continue
                if running <= high and abs(running - printed) <= rounding(unit, size):
                    sizes.add(size)
                elif running > printed and not may_fall:
                    break
        if 1 in sizes and before[-1].figures != entry.figures:  # a total of one row repeats it
            sizes.remove(1)
        return sizes

    def _is_total(self, entry: Entry, parts: list[Entry], found: Comparison, is_whole: bool) -> bool:
        if not found.agreeing or found.agreeing < len(found.differing):
            return False
        is_outer = all(part.indent > entry.indent for part in parts)
        if len(parts) == 1:
            is_rival = parts[0].sign >= entry.sign and not parts[0].parts
            return is_outer or (entry.sign >= Sign.STRONG and not is_rival)
        if any(part.sign == Sign.NAMED and not part.parts for part in parts) and entry.sign < Sign.STRONG:
            return False
        if entry.sign == Sign.NAMED or entry.has_sum_formula or is_outer:
            return True
        if entry.sign == Sign.STRONG:
            is_plain = not found.differing and (self.count <= SAMPLE or is_whole)
            return is_plain or found.evidence >= _ENOUGH_EVIDENCE
        if entry.sign == Sign.WEAK:
            return found.evidence >= (0.5 if is_whole and len(parts) > 2 else 1.5)
        if is_whole and (size := len(list(row_numbers(parts)))) > 2:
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
            if len(ordered) < 2 or not (total := ordered[0]).parts or len(ordered) > SAMPLE:
                continue
            groups, run = [[total]], list[Entry]()
            for entry in ordered[1:]:
                run.append(entry)
                found = self.compare(total, run)
                is_told = total.sign == Sign.NAMED and len(run) > 1 and not any(part.parts for part in run)
                if found.agreeing > len(found.differing) * 3 and (is_told or found.evidence >= _ENOUGH_EVIDENCE):
                    groups.append(run)
                    run = []
            if len(groups) > 1:
                return {max(row_numbers(group)) for group in (*groups, run) if group}
        return set()
