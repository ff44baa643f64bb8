"""The keys of a query, written as SQL that a reader can check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from docgen.analysis.catalog import DataTable
from docgen.analysis.database import BadQuery, NoRows
from docgen.analysis.measures import MEASURES, Role
from docgen.analysis.periods import in_time_order
from docgen.analysis.profile import Datum
from docgen.analysis.schema import Column, quoted
from docgen.brief.query import Filter, TableQuery
from docgen.sources.numbers import number_from_text
from docgen.sources.sql import literal
from docgen.text.labels import labels_for

MOST_SERIES = 24
_FUNCTIONS = {"sum": "sum", "mean": "avg", "min": "min", "max": "max", "count": "count"}


class _Output(NamedTuple):
    header: str
    sql: str
    in_total: str = "NULL"

    def __str__(self) -> str:
        return self.sql if self.sql == quoted(self.header) else f"{self.sql} AS {quoted(self.header)}"


@dataclass(frozen=True)
class Compiled:
    sql: str
    description: str = ""
    percentages: int = 0
    """How many columns at its end are shares or growth."""
    total_sql: str = ""
    """One row, of the rows that `sql` gives. Empty if adding those up will do."""


@dataclass
class Compiler:
    query: TableQuery
    table: DataTable
    language: str
    for_chart: bool
    """A chart draws what is derived, in place of the amounts."""

    def compiled(self) -> Compiled:
        query, source = self.query, quoted(self.table.sql.name)
        if self._where and not self.table.values(self.table.columns[0], self._where):
            raise NoRows(f'no row of "{self.table.source.name}" passes the filter')
        if not self._figures and (query.derive or query.sort != "source"):
            raise BadQuery("shares, growth and sorting need a column of numbers")
        derived = [output for kind in dict.fromkeys(query.derive) for output in self._derived(kind)]
        labels = [_Output(column.name, quoted(column.name)) for column in self._labels]
        plain = (
            [*labels, *self._figures] if self._is_grouped else [_Output(c.name, quoted(c.name)) for c in self._chosen]
        )
        outputs = [*labels, *derived] if derived and self.for_chart else [*plain, *derived]
        order = [self._sorting, *self._order(self._labels)] if self._labels or not self._is_grouped else []
        rest = [
            f"FROM {source}",
            self._where,
            _clause("GROUP BY", [label.sql for label in labels] if self._is_grouped else []),
            _clause("ORDER BY", order if self._is_grouped else [self._sorting, "rowid"]),
            f"LIMIT {query.limit}" if query.limit else "",
        ]
        sql = _joined(_clause("SELECT", list(map(str, outputs))), *rest)
        if not (self._is_grouped and labels):
            return Compiled(sql, self._description, len(derived))
        shown = _joined(_clause("SELECT", [label.sql for label in labels]), *rest)
        same = " AND ".join(f"{source}.{label.sql} IS NOT DISTINCT FROM _shown.{label.sql}" for label in labels)
        only_shown = f"SEMI JOIN ({shown}) AS _shown ON {same}" if query.limit else ""
        totals = _clause("SELECT", [output.in_total for output in outputs])
        return Compiled(
            sql, self._description, len(derived), _joined(totals, f"FROM {source}", only_shown, self._where)
        )

    @cached_property
    def _split(self) -> Column | None:
        return self.table.column(self.query.split_by) if self.query.split_by and self.query.group_by else None

    @cached_property
    def _chosen(self) -> list[Column]:
        keys = [*map(self.table.column, self.query.group_by), self._split]
        chosen = [column for column in map(self.table.column, self.query.columns) if column not in keys]
        return chosen if chosen or self.query.group_by else list(self.table.columns)

    @cached_property
    def _is_grouped(self) -> bool:
        """Named columns that are not all numbers can only be listed."""
        query = self.query
        if query.group_by or not query.overall:
            return bool(query.group_by)
        return not query.columns or query.aggregate == "count" or all(map(self.table.is_measure, self._chosen))

    @cached_property
    def _labels(self) -> list[Column]:
        if self._is_grouped:
            return list(map(self.table.column, self.query.group_by))
        first_measure = next((n for n, column in enumerate(self._chosen) if self.table.is_measure(column)), None)
        return self._chosen[:first_measure]

    @cached_property
    def _measures(self) -> list[Column]:
        table, how = self.table, self.query.aggregate
        if not self._is_grouped:
            return list(filter(table.is_measure, self._chosen))
        if how == "count":
            return []
        if self.query.columns and self._chosen:
            measures = self._chosen
        else:
            roles: tuple[Role, ...] = ("amount", "figure") if how == "sum" and self._merges_rows else MEASURES
            measures = [column for column in table.having(*roles) if column not in (*self._labels, self._split)]
        if texts := [column.name for column in measures if column.type in ("text", "date", "timestamp")]:
            raise BadQuery(f'"{texts[0]}" holds no numbers, so it has no {how}; group by it or leave it out')
        if not measures:
            raise BadQuery(f'"{table.source.name}" has no numbers to take the {how} of')
        if how == "sum" and (shares := [c.name for c in measures if c.is_percent]) and self._merges_rows:
            raise BadQuery(f'the percentages in "{shares[0]}" cannot be added up; take their mean')
        return measures

    @cached_property
    def _merges_rows(self) -> bool:
        keys = _clause("GROUP BY", [quoted(column.name) for column in (*self._labels, self._split) if column])
        sql = f"SELECT 1 FROM {quoted(self.table.sql.name)} {self._where} {keys} HAVING count(*) > 1 LIMIT 1"
        return bool(self.table.database.query(sql).rows)

    @cached_property
    def _parts(self) -> list[Datum]:
        """The values that are split by."""
        if not self._split:
            return []
        parts = self.table.values(self._split, self._where)
        if len(parts) > MOST_SERIES:
            raise BadQuery(f'"{self._split.name}" has more than {MOST_SERIES} values, too many to split by')
        return sorted(parts, key=(*(self._in_time(self._split) or parts), None).index)

    @cached_property
    def _figures(self) -> list[_Output]:
        """With a split, the parts of the first measure come first."""
        if not self._is_grouped:
            return [_Output(column.name, quoted(column.name)) for column in self._measures]
        function = _FUNCTIONS[self.query.aggregate]
        wholes = [(column.name, f"{function}({quoted(column.name)})") for column in self._measures]
        wholes = wholes or [(labels_for(self.language).number, "count(*)")]
        if self._split:
            key, is_alone = quoted(self._split.name), len(wholes) == 1
            wholes = [
                (_name_of(part) if is_alone else f"{name} {_name_of(part)}", f"{sql} FILTER ({key} {_equals(part)})")
                for name, sql in wholes
                for part in self._parts
            ]
        unsummed = [c.name for c in self._measures if function == "sum" and c.is_percent]
        return [_Output(name, sql, "NULL" if name in unsummed else sql) for name, sql in wholes]

    @cached_property
    def _series(self) -> list[_Output]:
        """The figures that are compared with each other: one measure in each part, or in each period's column."""
        if self._split:
            return self._figures[: len(self._parts)]
        are_periods = len(self._figures) > 1 and all(re.search(r"\d", figure.header) for figure in self._figures[-2:])
        return self._figures[-2:] if are_periods else self._figures[:1]

    @cached_property
    def _time_runs_across(self) -> bool:
        return len(self._series) > 1 and (not self._split or self._in_time(self._split) is not None)

    @cached_property
    def _main(self) -> str:
        """What rows are ranked by: the latest period, or all parts together."""
        return self._series[-1].sql if self._time_runs_across else self._series[0].sql.partition(" FILTER (")[0]

    @property
    def _sorting(self) -> str:
        direction = {"ascending": "", "descending": " DESC"}.get(self.query.sort)
        return "" if direction is None else self._main + direction

    def _derived(self, kind: str) -> list[_Output]:
        """Windows come before sorting and the limit, so they are of the whole, in its own order."""
        labels = labels_for(self.language)
        word = labels.share if kind == "share" else labels.growth
        if self._time_runs_across and kind == "growth":
            growth = _growth(self._series[-1].sql, self._series[-2].sql)
            return [_Output(word, growth, growth)]
        series = self._series[-1:] if self._time_runs_across and not self.for_chart else self._series

        def header(part: _Output) -> str:
            is_alone = self.for_chart and len(set(self.query.derive)) == 1
            return word if len(series) == 1 else part.header if is_alone else f"{part.header} ({word})"

        if kind == "growth":
            return [
                _Output(header(part), _growth(part.sql, f"lag({part.sql}) OVER ({self._steps})")) for part in series
            ]
        if self._split and not self._time_runs_across:
            shares = [f"{part.sql} / {self._main}" for part in series]
            return [_Output(header(part), share, share) for part, share in zip(series, shares, strict=True)]
        source = _joined(f"FROM {quoted(self.table.sql.name)}", self._where)
        adds_up = self.query.aggregate in ("sum", "count")
        return [
            _Output(
                header(part),
                f"{part.sql} / sum({part.sql}) OVER ()",
                f"{part.sql} / (SELECT {part.sql} {source})" if adds_up else "NULL",
            )
            for part in series
        ]

    @property
    def _steps(self) -> str:
        """From each period to the next within the other labels, or else from row to row."""
        times = [column for column in self._labels if self._in_time(column) is not None]
        if not times:
            return f"ORDER BY {self._first_row}"
        others = [quoted(column.name) for column in self._labels if column not in times]
        return _joined(_clause("PARTITION BY", others), _clause("ORDER BY", self._order(times)))

    @property
    def _first_row(self) -> str:
        return "min(rowid)" if self._is_grouped else "rowid"

    def _order(self, labels: Sequence[Column]) -> list[str]:
        """Times in their order, and all else in the source's."""
        terms = []
        for place, column in enumerate(labels, 1):
            name, times = quoted(column.name), self._in_time(column)
            if times is None:
                is_last = all(self._in_time(later) is None for later in labels[place:])
                terms.append(self._first_row if is_last else f"min({self._first_row}) OVER (PARTITION BY {name})")
            elif column.type != "text" or times == sorted(times, key=str):
                terms.append(name)
            else:
                terms.append(f"list_position([{', '.join(literal(str(time)) for time in times)}], {name})")
        return list(dict.fromkeys(terms))

    def _in_time(self, column: Column) -> list[Datum] | None:
        is_time = column.type == "text" or self.table.role(column) == "period"
        return in_time_order(self.table.values(column, self._where), self.language) if is_time else None

    @cached_property
    def _where(self) -> str:
        tests = [_condition(test, self.table.column(test.column)) for test in self.query.filters]
        return f"WHERE {' AND '.join(tests)}" if tests else ""

    @property
    def _description(self) -> str:
        by = ", ".join(column.name for column in (*self._labels, self._split) if column)
        of = ", ".join(column.name for column in self._measures) or "rows"
        how = _joined(f"{self.query.aggregate} of {of}", _clause("by", [by])) if self._is_grouped else ""
        return "; ".join(filter(None, (how, *self.query.derive)))


def _condition(test: Filter, column: Column) -> str:
    name, wanted = quoted(column.name), test.value.strip()
    operator = "IS DISTINCT FROM" if test.op == "!=" else test.op
    text = f"lower({name})" if column.type == "text" else f"{name}::TEXT"
    if test.op == "contains":
        return f"contains({text}, {literal(test.value.lower())})"
    if not wanted and test.op in ("=", "!="):
        return f"{name} IS {'NULL' if test.op == '=' else 'NOT NULL'}"
    if column.type in ("integer", "decimal", "float") and (number := number_from_text(wanted, ".")):
        scale = 100 if column.is_percent and not number.percent and abs(number.value) > 1 else 1
        return f"{name} {operator} {Decimal(repr(number.value)) / scale:f}"
    return f"{text} {operator} {literal(wanted.lower())}"


def _growth(now: str, before: str) -> str:
    return f"({now} - {before}) / abs({before})"


def _equals(value: Datum) -> str:
    if value is None:
        return "IS NULL"
    return f"= {literal(str(value)) if isinstance(value, str | date) else value}"


def _name_of(value: Datum) -> str:
    return "–" if value is None else str(value)


def _clause(keyword: str, terms: Sequence[str]) -> str:
    return f"{keyword} {listed}" if (listed := ", ".join(filter(None, terms))) else ""


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
