"""Answering a `TableQuery`. All arithmetic is done here, in decimals."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any

from docgen.brief.query import Filter, TableQuery
from docgen.document import CellValue, Chart, ChartKind, Origin, Series, Table
from docgen.sources.model import Row, SourceTable, Value
from docgen.sources.numbers import number_from_text, shown
from docgen.text.formats import decimals_of
from docgen.text.inline import escape
from docgen.text.labels import Labels

MOST_ROWS, MOST_SERIES = 500, 24
_MOST_WARNINGS = 10
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le,
}  # fmt: skip


class BadQuery(ValueError):
    """Says what to change, for the model or the user who wrote the query."""


@dataclass
class Computed:
    headers: list[str]
    types: list[str]
    rows: list[list[Value]]
    origin: dict[str, str]
    labelled: int
    """How many columns at the start name the rows."""
    measured: int
    """How many columns after those hold the figures that were asked for."""
    total: list[Value] | None = None
    warnings: list[str] = field(default_factory=list)

    def as_table(self, caption: str) -> Table:
        def cell(value: Value, bold: bool = False) -> CellValue:
            if isinstance(value, str):
                return f"**{escape(value)}**" if bold else escape(value)
            return int(value) if value is not None and value.is_integer() else value

        rows = [[cell(value) for value in row] for row in self.rows]
        rows += [[cell(value, bold=True) for value in self.total]] if self.total else []
        headers: list[CellValue] = [escape(header) for header in self.headers]
        return Table(
            headers=headers,
            rows=[[*row] for row in rows],
            caption=caption,
            columnTypes=self.types,
            origin=Origin(**self.origin),
        )

    def as_chart(self, title: str, kind: ChartKind) -> Chart:
        names = max(self.labelled, 1)
        columns = [c for c in range(names, self.labelled + self.measured) if self.types[c] in ("number", "percent")]
        if not columns:
            raise BadQuery("a chart needs a column of names and a column of numbers")

        def series(column: int) -> Series:
            scale, unit = (100, " (%)") if self.types[column] == "percent" else (1, "")
            cells = (row[column] for row in self.rows)
            values = [round(cell * scale, 10) if isinstance(cell, float) else None for cell in cells]
            return Series(name=self.headers[column] + unit, values=values)

        return Chart(
            kind=kind,
            title=title,
            categories=[" ".join(shown(value) for value in row[:names]) for row in self.rows],
            series=[series(column) for column in columns],
            origin=Origin(**self.origin),
        )


def find_table(query: TableQuery, tables: Sequence[SourceTable]) -> SourceTable:
    """Of several that its name fits, the one that has its columns."""
    name, wanted = query.table, query.table.strip().casefold()
    columns = {column.strip().casefold() for column in (*query.columns, *query.group_by)}
    for key in (
        lambda t: t.id,
        lambda t: t.name,
        lambda t: t.range.partition("!")[0],
        lambda t: t.source,
        lambda t: "",
    ):
        found = [table for table in tables if key(table).casefold() == wanted]
        if len(found) > 1:
            found = [table for table in found if columns <= set(map(str.casefold, table.headers))]
        if len(found) == 1:
            return found[0]
    known = ", ".join(f'{table.id} ("{table.name}")' for table in tables[:20]) or "none"
    raise BadQuery(f'"{name}" names no single table; the tables are: {known}')


def compute(query: TableQuery, table: SourceTable, labels: Labels) -> Computed:
    def column(name: str) -> int:
        headers = [header.casefold() for header in table.headers]
        if name.strip().casefold() not in headers:
            raise BadQuery(f'"{table.name}" has no column "{name}"; it has: {", ".join(table.headers)}')
        return headers.index(name.strip().casefold())

    tests = [(column(test.column), test) for test in query.filters]
    rows = [row for row in table.data_rows if all(_passes(row.values[c], test, table.percent[c]) for c, test in tests)]
    if not rows:
        raise BadQuery(f'no row of "{table.name}" passes the filter')
    keys = [column(name) for name in query.group_by]
    split = column(query.split_by) if query.split_by else None
    chosen = [c for c in map(column, query.columns) if c not in (*keys, split)]
    calculation = _Calculation(query, table, labels)
    if keys:
        result = calculation.grouped(rows, keys, chosen, split)
    else:
        result = calculation.listed(rows, chosen or list(range(len(table.headers))))
    calculation.finish(result)
    result.origin = {
        "source": table.source,
        "range": table.range,
        "filter": " and ".join(f"{test.column} {test.op} {test.value}" for test in query.filters),
        "computation": "; ".join(filter(None, (calculation.description, *query.derive))),
        "passage": table.id,
    }
    used = sorted({*keys, *chosen, *(c for c, _ in tests)}) if chosen else range(len(table.headers))
    problems = filter(None, (_problem(table, row, c) for row in rows for c in used))
    result.warnings += [f"{table.source}: {problem}; it is left out." for problem in islice(problems, _MOST_WARNINGS)]
    return result


def _problem(table: SourceTable, row: Row, column: int) -> str | None:
    value = row.values[column]
    if isinstance(value, str) and table.is_numeric(column):
        return f'"{value[:30]}" in row {row.number} of "{table.headers[column]}" is not a number'
    return table.problems.get(f"{row.number}:{column}")


def _passes(value: Value, test: Filter, percent: bool) -> bool:
    if test.op == "contains":
        return test.value.casefold() in shown(value).casefold()
    if isinstance(value, float) and (wanted := number_from_text(test.value, ".")):
        scale = 100 if percent and not wanted.percent and abs(wanted.value) > 1 else 1
        return _COMPARISONS[test.op](value, wanted.value / scale)
    if value is None and test.op not in ("=", "!="):
        return False
    return _COMPARISONS[test.op](shown(value).casefold(), test.value.strip().casefold())


def _rounded(value: Decimal, places: int) -> float:
    return float(value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)) if abs(value) < 10**15 else float(value)


def _exact(values: Sequence[Value]) -> list[Decimal]:
    return [Decimal(repr(value)) for value in values if isinstance(value, float)]


class _Calculation:
    def __init__(self, query: TableQuery, table: SourceTable, labels: Labels) -> None:
        self.query, self.table, self.labels = query, table, labels
        self.description = ""

    def _type(self, column: int) -> str:
        if self.table.percent[column]:
            return "percent"
        if is_measure(self.table, column):
            return "number"
        return "plain" if self.table.is_numeric(column) else "auto"

    def _header(self, column: int) -> str:
        header, currency = self.table.headers[column], self.table.currencies.get(column, "")
        return header if currency in header else f"{header} ({currency})"

    def listed(self, rows: list[Row], columns: list[int]) -> Computed:
        types = [self._type(c) for c in columns]
        labelled = next((index for index, kind in enumerate(types) if kind in ("number", "percent")), len(types))
        values = [[row.values[c] for c in columns] for row in rows]
        result = Computed([self._header(c) for c in columns], types, values, {}, labelled, len(columns) - labelled)
        if self.query.total:
            result.total = [
                float(sum(_exact([row[index] for row in values]))) if kind == "number" else None
                for index, kind in enumerate(types)
            ]
        return result

    def grouped(self, rows: list[Row], keys: list[int], measures: list[int], split: int | None) -> Computed:
        table, how = self.table, self.query.aggregate
        if how == "count":
            measures = measures[:1] or keys[:1]
        else:
            measures = measures or [
                c for c in range(len(table.headers)) if is_measure(table, c) and c not in (*keys, split)
            ]
            if texts := [table.headers[c] for c in measures if not table.is_numeric(c)]:
                raise BadQuery(f'"{texts[0]}" holds no numbers, so it has no {how}; group by it or leave it out')
            if not measures:
                raise BadQuery(f'"{table.name}" has no numbers to take the {how} of')
        groups: dict[tuple[Value, ...], list[Row]] = {}
        for row in rows:
            groups.setdefault(tuple(row.values[key] for key in keys), []).append(row)
        if how == "sum" and len(groups) < len(rows) and (shares := [c for c in measures if table.percent[c]]):
            raise BadQuery(f'the percentages in "{table.headers[shares[0]]}" cannot be added up; take their mean')
        series: list[tuple[str, int, Value]]
        if split is None:
            series = [(self.labels.number if how == "count" else self._header(c), c, None) for c in measures]
        else:
            series = [(shown(part), measures[0], part) for part in dict.fromkeys(row.values[split] for row in rows)]
            if len(series) > MOST_SERIES:
                raise BadQuery(f'"{table.headers[split]}" has more than {MOST_SERIES} values, too many to split by')

        def figures(group: list[Row]) -> list[Value]:
            parts: dict[Value, list[Row]] = {}
            for row in group:
                parts.setdefault(None if split is None else row.values[split], []).append(row)
            return [self._aggregate([row.values[c] for row in parts.get(part, ())]) for _, c, part in series]

        by = ", ".join(table.headers[c] for c in (*keys, split) if c is not None)
        self.description = f"{how} of {', '.join(table.headers[c] for c in measures)} by {by}"
        kinds = ["percent" if table.percent[c] and how != "count" else "number" for _, c, _ in series]
        return Computed(
            headers=[*(table.headers[key] for key in keys), *(name for name, _, _ in series)],
            types=[*("plain" if table.is_numeric(key) else "auto" for key in keys), *kinds],
            rows=[[*key, *figures(group)] for key, group in groups.items()],
            origin={},
            labelled=len(keys),
            measured=len(series),
            total=[*[None] * len(keys), *figures(rows)] if self.query.total else None,
        )

    def _aggregate(self, values: list[Value]) -> Value:
        numbers = _exact(values)
        if self.query.aggregate == "count":
            return float(len(values))
        if not numbers:
            return None
        if self.query.aggregate == "mean":
            return _rounded(
                sum(numbers, Decimal()) / len(numbers),
                min(max(decimals_of(float(n)) for n in numbers) + 2, 4),
            )
        return float({"sum": sum, "min": min, "max": max}[self.query.aggregate](numbers))  # type: ignore[operator]

    def finish(self, result: Computed) -> None:
        """Shares and growth come before sorting and the limit, so they are of the whole, in its own order."""
        figures = [c for c in range(result.labelled, len(result.headers)) if result.types[c] in ("number", "percent")]
        if not figures and (self.query.derive or self.query.sort != "source"):
            raise BadQuery("shares, growth and sorting need a column of numbers")
        across = len(figures) > 1 and (
            bool(self.query.split_by) or all(any(c.isdigit() for c in result.headers[f]) for f in figures[-2:])
        )
        main = figures[-1] if across else next(iter(figures), 0)
        for kind in dict.fromkeys(self.query.derive):
            whole = float(sum(_exact([row[main] for row in result.rows])))
            for previous, row in zip([None, *result.rows], [*result.rows, result.total], strict=True):
                if row is not None:
                    above = previous[main] if previous and row is not result.total else None
                    earlier = row[figures[-2]] if across else above
                    row.append(_ratio(row[main], whole, 0) if kind == "share" else _ratio(row[main], earlier, 1))
            result.headers.append(self.labels.share if kind == "share" else self.labels.growth)
            result.types.append("percent")
        if self.query.sort != "source":
            sign = 1 if self.query.sort == "ascending" else -1
            result.rows.sort(key=lambda row: sign * value if isinstance(value := row[main], float) else float("inf"))
        if not self.query.limit and len(result.rows) > MOST_ROWS:
            result.warnings.append(
                f"The table shows the first {MOST_ROWS} of {len(result.rows):,} rows; group or filter it."
            )
        del result.rows[min(self.query.limit or MOST_ROWS, MOST_ROWS) :]
        if result.total and result.labelled:
            result.total[0] = self.labels.total


def _ratio(value: Value, base: Value, less: int) -> Value:
    if not isinstance(value, float) or not isinstance(base, float) or not base:
        return None
    return _rounded((Decimal(repr(value)) - less * Decimal(repr(base))) / abs(Decimal(repr(base))), 3)


def is_measure(table: SourceTable, column: int) -> bool:
    """Years and ids are numbers that nobody adds up."""
    named = re.search(
        r"\b(year|jahr|id|no|nr|zip|plz|code|month|monat|quarter|quartal|week)\b\.?$",
        table.headers[column],
        re.I,
    )
    if not table.is_numeric(column) or (named and len(table.headers[column].split()) <= 2):
        return False
    values = (value for row in table.data_rows if isinstance(value := row.values[column], float))
    return column > 0 or not all(value.is_integer() and 1900 <= value <= 2100 for value in values)
