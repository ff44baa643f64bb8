"""A computed table or chart as the release showed it to writers, faults and all.

The release did not record these, yet the keys of the text beside them hold their figures. What is printed is always
computed again in SQL, and replaces this if it differs.
"""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from docgen.runs.release1.library import Table, Value, decimals_of, shown
from docgen.runs.release1.request import Request
from docgen.runs.release1.shapes import Filter, Query, Section
from docgen.text.inline import escape
from docgen.text.labels import labels_for

Rows = list[list[Value]]

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le,
}  # fmt: skip
_FIGURES = ("number", "percent")


def element_of(section: Section, tables: Sequence[Table], language: str, request: Request) -> dict[str, Any] | None:
    """None if the release refused the query."""
    assert section.query
    try:
        result = _Result(section.query, _table_named(section.query.table, tables), language, request)
        caption = section.caption or section.generation_hint or result.table.name
        return result.as_table(caption) if section.content_type == "table" else result.as_chart(caption, section)
    except ValueError:
        return None


def _table_named(name: str, tables: Sequence[Table]) -> Table:
    names = [(table.id, table.name, table.range.partition("!")[0], table.source, "") for table in tables]
    for alike in zip(*names, strict=True):
        if (folded := [one.casefold() for one in alike]).count(name.strip().casefold()) == 1:
            return tables[folded.index(name.strip().casefold())]
    raise ValueError(name)


@dataclass
class _Result:
    query: Query
    table: Table
    language: str
    request: Request
    total: list[Value] = field(default_factory=list)
    description: str = ""

    def __post_init__(self) -> None:
        query, data = self.query, [row.values for row in self.table.rows if not row.is_total]
        rows = [row for row in data if all(self._passes(row, test) for test in query.filters)]
        keys, split = list(map(self._column, query.group_by)), self._column(query.split_by) if query.split_by else None
        chosen = [c for c in map(self._column, query.columns) if c not in (*keys, split)]
        if not rows:
            raise ValueError("no rows")
        if keys:
            self._group(rows, keys, chosen, split)
        else:
            self._list(rows, chosen or range(len(self.table.headers)))
        self.drawn = len(self.headers)
        self._finish()

    def _column(self, name: str) -> int:
        return [header.casefold() for header in self.table.headers].index(name.strip().casefold())

    def _passes(self, row: list[Value], test: Filter) -> bool:
        value = row[column := self._column(test.column)]
        if test.op == "contains":
            return test.value.casefold() in shown(value).casefold()
        if isinstance(value, float) and (wanted := self.request.number_in(test.value)):
            scale = 100 if self.table.percent[column] and not wanted[1] and abs(wanted[0]) > 1 else 1
            return _COMPARISONS[test.op](value, wanted[0] / scale)
        is_comparable = value is not None or test.op in ("=", "!=")
        return is_comparable and _COMPARISONS[test.op](shown(value).casefold(), test.value.strip().casefold())

    def _is_measure(self, column: int) -> bool:
        header, cells = self.table.headers[column], [row.values[0] for row in self.table.rows if not row.is_total]
        named = re.search(r"\b(year|jahr|id|no|nr|zip|plz|code|month|monat|quarter|quartal|week)\b\.?$", header, re.I)
        years = column == 0 and all(n.is_integer() and 1900 <= n <= 2100 for n in cells if isinstance(n, float))
        return self.table.is_numeric(column) and not years and not (named and len(header.split()) <= 2)

    def _label_type(self, column: int) -> str:
        return "plain" if self.table.is_numeric(column) else "auto"

    def _list(self, rows: Rows, columns: Sequence[int]) -> None:
        self.headers, self.rows = [self.table.headers[c] for c in columns], [[row[c] for c in columns] for row in rows]
        self.types = [
            "percent" if self.table.percent[c] else "number" if self._is_measure(c) else self._label_type(c)
            for c in columns
        ]
        self.labelled = next((n for n, kind in enumerate(self.types) if kind in _FIGURES), len(self.types))
        sums = (float(sum(_exact(values))) for values in zip(*self.rows, strict=True))
        self.total = [total if kind == "number" else None for kind, total in zip(self.types, sums, strict=True)]

    def _group(self, rows: Rows, keys: list[int], measures: list[int], split: int | None) -> None:
        table, how, headers = self.table, self.query.aggregate, self.table.headers
        others = [c for c in range(len(headers)) if c not in (*keys, split) and self._is_measure(c)]
        measures = (measures[:1] or keys[:1]) if how == "count" else measures or others
        groups: dict[tuple[Value, ...], Rows] = {}
        for row in rows:
            groups.setdefault(tuple(row[key] for key in keys), []).append(row)
        adds_shares = how == "sum" and len(groups) < len(rows) and any(table.percent[c] for c in measures)
        if adds_shares or not measures or (how != "count" and not all(map(table.is_numeric, measures))):
            raise ValueError("no numbers")
        series: list[tuple[str, int, Value]]
        if split is None:
            series = [(labels_for(self.language).number if how == "count" else headers[c], c, None) for c in measures]
        else:
            series = [(shown(part), measures[0], part) for part in dict.fromkeys(row[split] for row in rows)]

        def figures(own: Rows) -> list[Value]:
            return [_aggregate([r[c] for r in own if split is None or r[split] == part], how) for _, c, part in series]

        by = ", ".join(headers[c] for c in (*keys, split) if c is not None)
        self.description = f"{how} of {', '.join(headers[c] for c in measures)} by {by}"
        self.headers, self.labelled = [*(headers[key] for key in keys), *(name for name, _, _ in series)], len(keys)
        self.types = list(map(self._label_type, keys))
        self.types += ["percent" if table.percent[c] and how != "count" else "number" for _, c, _ in series]
        self.rows = [[*key, *figures(own)] for key, own in groups.items()]
        self.total = [*[None] * len(keys), *figures(rows)]

    def _finish(self) -> None:
        query, labels = self.query, labels_for(self.language)
        figures = [c for c in range(self.labelled, len(self.headers)) if self.types[c] in _FIGURES]
        if not figures and (query.derive or query.sort != "source"):
            raise ValueError("no numbers")
        are_periods = all(any(map(str.isdigit, self.headers[c])) for c in figures[-2:])
        across = len(figures) > 1 and (bool(query.split_by) or are_periods)
        main = figures[-1] if across else next(iter(figures), 0)
        for kind in dict.fromkeys(query.derive):
            whole = float(sum(_exact([row[main] for row in self.rows])))
            for previous, row in zip([None, *self.rows], [*self.rows, self.total], strict=True):
                above = previous[main] if previous and row is not self.total else None
                earlier = row[figures[-2]] if across else above
                row.append(_ratio(row[main], whole, 0) if kind == "share" else _ratio(row[main], earlier, 1))
            self.headers.append(labels.share if kind == "share" else labels.growth)
            self.types.append("percent")
        if query.sort != "source":
            sign = 1 if query.sort == "ascending" else -1
            self.rows.sort(key=lambda row: sign * value if isinstance(value := row[main], float) else float("inf"))
        del self.rows[min(query.limit or 500, 500) :]
        if self.labelled:
            self.total[0] = labels.total

    def _origin(self) -> dict[str, str]:
        return {
            "source": self.table.source,
            "range": self.table.range,
            "filter": " and ".join(f"{test.column} {test.op} {test.value}" for test in self.query.filters),
            "computation": "; ".join(filter(None, (self.description, *self.query.derive))),
            "passage": self.table.id,
        }

    def as_table(self, caption: str) -> dict[str, Any]:
        def cell(value: Value, mark: str = "") -> Any:
            if isinstance(value, str):
                return mark + _escaped(value) + mark
            return int(value) if value is not None and value.is_integer() else value

        rows = [list(map(cell, row)) for row in self.rows]
        rows += [[cell(value, "**") for value in self.total]] if self.query.total else []
        headers = list(map(_escaped, self.headers))
        return {
            "headers": headers,
            "rows": rows,
            "caption": caption,
            "columnTypes": self.types,
            "origin": self._origin(),
        }

    def as_chart(self, title: str, section: Section) -> dict[str, Any]:
        def series(column: int) -> dict[str, Any]:
            scale, unit = (100, " (%)") if self.types[column] == "percent" else (1, "")
            values = [round(n * scale, 10) if isinstance(n := row[column], float) else None for row in self.rows]
            return {"name": self.headers[column] + unit, "values": values}

        names = max(self.labelled, 1)
        if not (columns := [c for c in range(names, self.drawn) if self.types[c] in _FIGURES]):
            raise ValueError("no numbers")
        return {
            "kind": section.kind or self._kind(section.generation_hint),
            "title": title,
            "categories": [" ".join(map(shown, row[:names])) for row in self.rows],
            "series": list(map(series, columns)),
            "origin": self._origin(),
        }

    def _kind(self, hint: str) -> str:
        query, count = self.query, len(self.rows)
        if re.search(r"\b(pie|shares?|anteile?|kreisdiagramm)\b", hint, re.I) and count <= 7 and not query.split_by:
            return "pie"
        period = r"year|month|quarter|week|date|day|jahr|monat|quartal|woche|datum"
        over_time = count > 4 and re.search(period, " ".join(query.group_by), re.I)
        return "line" if over_time or re.search(r"\b(line|trend|verlauf)\b", hint, re.I) else "bar"


def _escaped(text: str) -> str:
    special = r"[*`\[\]]|(?<!\w)_|_(?!\w)|\\(?=[^\w\s]|_)"
    return text if escape(text) == text else re.sub(special, r"\\\g<0>", text)


def _exact(values: Sequence[Value]) -> list[Decimal]:
    return [Decimal(repr(value)) for value in values if isinstance(value, float)]


def _rounded(value: Decimal, places: int) -> float:
    return float(value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)) if abs(value) < 10**15 else float(value)


def _aggregate(values: list[Value], how: str) -> Value:
    if how == "count" or not (numbers := _exact(values)):
        return float(len(values)) if how == "count" else None
    if how == "mean":
        places = min(max(decimals_of(float(number)) for number in numbers) + 2, 4)
        return _rounded(sum(numbers, Decimal()) / len(numbers), places)
    return float(sum(numbers) if how == "sum" else min(numbers) if how == "min" else max(numbers))


def _ratio(value: Value, base: Value, less: int) -> Value:
    if not isinstance(value, float) or not isinstance(base, float) or not base:
        return None
    return _rounded((Decimal(repr(value)) - less * Decimal(repr(base))) / abs(Decimal(repr(base))), 3)
