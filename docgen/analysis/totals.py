"""The row that sums up a result, under a label that is true of it."""

import math
from collections.abc import Sequence
from decimal import Decimal

from docgen.analysis.database import Result
from docgen.analysis.fields import Field, is_number
from docgen.analysis.ordering import Row
from docgen.analysis.profile import Datum
from docgen.analysis.units import nodes_in
from docgen.text.formats import decimals_of
from docgen.text.labels import Labels
from docgen.text.totals import names_total


def has_subtotals(result: Result) -> bool:
    """Whether a missing label means "all of them", as after ROLLUP."""
    return any(len(node.get("group_sets") or ()) > 1 for node in nodes_in(result.tree))


def total_among(result: Result, labels: Labels) -> Row | None:
    """The row in which the SQL itself sums up: that of a ROLLUP, or one that it calls a total."""
    if len(result.rows) < 2:
        return None
    constants = {node["literal"].get("text") for node in nodes_in(result.tree) if node.get("class") == "CONSTANT"}
    for row in reversed(result.rows):
        if isinstance(row[0], str) and row[0] in constants and (names_total(row[0]) or row[0] == labels.total):
            return row
    unnamed = [row for row in result.rows if row[0] is None and all(v is None or is_number(v) for v in row)]
    # Rows whose label is really missing make a group too, which is smaller than the whole.
    return max(unnamed, key=_size, default=None) if has_subtotals(result) else None


def _size(row: Row) -> float:
    return sum(abs(float(value)) for value in row if is_number(value))


def column_sums(rows: Sequence[Row], fields: Sequence[Field]) -> Row:
    """Of the columns that add up, exactly."""
    return [
        sum(Decimal(str(value)) for value in values if field.number(value) is not None)
        if field.is_figure and field.unit.adds_up
        else None
        for field, values in zip(fields, zip(*rows, strict=True), strict=True)
    ]


def label_of(total: Row, rows: Sequence[Row], fields: Sequence[Field], labels: Labels) -> str:
    """ "Total" only if the rows above add up to it, and it holds no mean or maximum."""
    filled = [(place, field) for place, field in enumerate(fields) if field.is_figure and total[place] is not None]
    sums = [_is_sum(total[place], [row[place] for row in rows], field) for place, field in filled if field.unit.adds_up]
    is_total = sums and all(sums) and not any(field.unit.summary == "statistic" for _, field in filled)
    return labels.total if is_total else labels.all


def _is_sum(total: Datum, values: Sequence[Datum], field: Field) -> bool:
    """The SQL may have rounded each of them."""
    numbers, whole = [field.number(value) or 0 for value in values], field.number(total) or 0
    is_rounded = field.unit.is_rounded
    margin = len(numbers) * 0.5 * 10.0 ** -max(map(decimals_of, [whole, *numbers])) if is_rounded else 0
    return math.isclose(math.fsum(numbers), whole, abs_tol=margin + 1e-9)
