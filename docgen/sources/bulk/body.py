"""Reading the rows that the grid reader was not shown the way it read those that it was."""

from collections.abc import Sequence
from itertools import pairwise

from docgen.sources.bulk.forms import Forms
from docgen.sources.bulk.loading import plain_value, sums_of_stretches
from docgen.sources.bulk.sieve import Irregular, Sieve, text_in
from docgen.sources.model import Bulk, BulkColumn, Row, SourceTable, Value

_EDGE = 3  # rows at a table's end, where a total needs no label


class Body:
    """The `Unshown` of a long CSV. Raises `Irregular` unless they all fit into one table."""

    def __init__(self, sieve: Sieve) -> None:
        self._sieve, self.shown = sieve, list(sieve.shown)
        self._bulk: Bulk | None = None

    def _surround_stretches(self, rows: Sequence[Row]) -> bool:
        return rows[0].number < min(self._sieve.stretches) and max(self._sieve.stretches) < rows[-1].number

    def stretches(self, rows: Sequence[Row], columns: Sequence[int]) -> list[tuple[Row, int]]:
        if not self._surround_stretches(rows):
            return []
        sieve = self._sieve
        lost = (column for index, column in enumerate(sieve.columns) if index not in columns)
        # As where a sign has a column of its own, or a column of currencies was added.
        if any(column.kind != "few" or any(column.texts) for column in lost) or len(rows[0].values) > len(columns):
            raise Irregular
        whole = [row for row in rows if len(sieve.shown[row.number]) == len(sieve.columns)]
        found = []
        for place, index in enumerate(columns):
            if index < len(sieve.columns):
                meanings = {text_in(sieve.shown[row.number][index]): row.values[place] for row in whole}
                found.append(_column(index, sieve.columns[index], meanings))
            else:
                found.append(BulkColumn(place=None))
        sizes = {start: following - start for start, following in _gaps(self.shown)}
        self._bulk = Bulk(
            delimiter=sieve.delimiter,
            width=len(sieve.columns),
            stretches=sieve.stretches,
            count=sum(sizes.values()),
            columns=found,
            sample=sieve.sample,
        )
        sums = sums_of_stretches(self._bulk) if self._may_hold_totals(rows) else []
        return [(row, sizes[row.number]) for row in sums]

    def _may_hold_totals(self, rows: Sequence[Row]) -> bool:
        """A sum of so many rows is odd for its label, or else for its size."""

        def largest(some: Sequence[Row]) -> list[float]:
            columns = zip(*(row.values for row in some), strict=True)
            return [max(abs(value) if isinstance(value, float) else 0 for value in column) for column in columns]

        edges, inner = largest([*rows[:_EDGE], *rows[-_EDGE:]]), largest(rows[_EDGE:-_EDGE])
        has_odd_rows = any(row.number in self._sieve.odd for row in rows)
        return has_odd_rows or any(edge > usual * 2 for edge, usual in zip(edges, inner, strict=False))

    def complete(self, tables: Sequence[SourceTable]) -> None:
        holders = [table for table in tables if self._surround_stretches(table.rows)]
        if len(holders) != 1:
            raise Irregular
        # Where a row that looked ordinary is no data, others like it may have been passed over.
        if any(row.is_total and row.number not in self._sieve.odd for row in holders[0].rows[_EDGE:-_EDGE]):
            raise Irregular
        holders[0].bulk = self._bulk


def _gaps(numbers: list[int]) -> list[tuple[int, int]]:
    return [(above + 1, below) for above, below in pairwise(numbers) if below > above + 1]


def _column(index: int, forms: Forms, meanings: dict[str, Value]) -> BulkColumn:
    if any(count > 1 and text and text not in meanings for text, count in forms.texts.items()):
        raise Irregular
    listed = {text: meanings[text] for text in forms.texts if text and text in meanings}
    examples = {text: value for text, value in meanings.items() if forms.has_known_form(text)}
    for point in (".", ",", None) if forms.kind == "numbers" else (None,):
        if all(plain_value(text, point) == value for text, value in examples.items()):
            return BulkColumn(place=index, point=point, listed=listed)
    raise Irregular
