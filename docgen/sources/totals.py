"""Telling the rows that add up others from the rows that are data."""

from collections.abc import Sequence

from docgen.sources.model import Row
from docgen.text.totals import hints_at_total, names_average, names_total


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
        hinted = any(map(hints_at_total, labels)) or (not labels and count > 1 and row.values[0] is None)
        named = any(names_total(label) or (row is rows[-1] and names_average(label)) for label in labels[:2])
        row.is_total = named or (hinted and adds_up) or (count > 1 and is_sum and adds_up)
        if row.is_total:
            group = {}
            continue
        count += 1
        for sums in (group, overall):
            for column, value in figures.items():
                sums[column] = sums.get(column, 0) + value
