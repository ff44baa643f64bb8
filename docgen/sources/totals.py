"""Telling the rows that add up others from the rows that are data."""

import re
from collections.abc import Sequence

from docgen.sources.model import Row

_TOTAL_WORDS = (
    r"(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|zwischensumme|insgesamt|"
    r"sous-total|totale|totaal|razem|итого|всего|合计|合計|小计|小計|총계|합계"
)
_TOTAL = re.compile(rf"\W*(?:{_TOTAL_WORDS})\W*", re.I)
_MAY_BE_TOTAL = re.compile(rf"\b(?:{_TOTAL_WORDS}|all|alle|overall)\b", re.I)
_AVERAGE = re.compile(r"average|mean|durchschnitt|mittelwert", re.I)


def mark_totals(rows: Sequence[Row], has_sum_formula: Sequence[bool]) -> None:
    """A row is a total if it says so and nothing else, or hints at it and equals the sum of rows above."""
    group: dict[int, float] = {}
    overall: dict[int, float] = {}
    count = 0
    for row, is_sum in zip(rows, has_sum_formula, strict=True):
        labels = [value for value in row.values if isinstance(value, str)]
        figures = {index: value for index, value in enumerate(row.values) if isinstance(value, float)}
        adds_up = any(
            v and abs(v - sums.get(c, 0)) <= abs(v) * 0.002 for sums in (group, overall) for c, v in figures.items()
        )
        hinted = any(_MAY_BE_TOTAL.search(label) for label in labels) or (
            not labels and count > 1 and row.values[0] is None
        )
        said = any(_TOTAL.fullmatch(label) or (row is rows[-1] and _AVERAGE.fullmatch(label)) for label in labels[:2])
        row.is_total = said or (hinted and adds_up) or (count > 1 and is_sum and adds_up)
        if row.is_total:
            group = {}
            continue
        count += 1
        for sums in (group, overall):
            for column, value in figures.items():
                sums[column] = sums.get(column, 0) + value
