"""Reading a hint such as "Revenue by region, with shares" as a query, from the names in the table itself."""

import re

from docgen.analysis.compute import is_measure
from docgen.brief.query import Filter, TableQuery
from docgen.document import ChartKind
from docgen.sources.model import SourceTable
from docgen.sources.numbers import shown
from docgen.sources.search import Index

_MOST_LISTED, _MOST_CATEGORIES = 25, 14
_PERIOD = re.compile(r"year|month|quarter|week|date|day|jahr|monat|quartal|woche|datum", re.I)


def _labels(table: SourceTable) -> list[int]:
    return [column for column in range(len(table.headers)) if not is_measure(table, column)]


def _measures(table: SourceTable) -> list[int]:
    return [column for column in range(len(table.headers)) if is_measure(table, column)]


def _values(table: SourceTable, column: int) -> list[str]:
    distinct = dict.fromkeys(row.values[column] for row in table.data_rows)
    return list(dict.fromkeys(map(shown, distinct)))


def whole_table(table: SourceTable) -> TableQuery:
    """A short table as it is; a long one summed by its first column that has few values."""
    had_total = any(row.is_total for row in table.rows)
    keys = [column for column in _labels(table) if 1 < len(_values(table, column)) <= _MOST_LISTED]
    amounts = [table.headers[column] for column in _measures(table) if not table.percent[column]]
    if len(table.data_rows) <= _MOST_LISTED or not keys or not amounts:
        return TableQuery(table=table.id, total=had_total and bool(amounts))
    return TableQuery(table=table.id, columns=amounts, group_by=[table.headers[keys[0]]], total=True)


def charted(table: SourceTable) -> TableQuery | None:
    keys = [column for column in _labels(table) if 1 < len(_values(table, column)) <= _MOST_CATEGORIES]
    amounts = [table.headers[column] for column in _measures(table) if not table.percent[column]]
    return (
        TableQuery(table=table.id, columns=amounts[:1], group_by=[table.headers[keys[0]]]) if keys and amounts else None
    )


def chart_kind(hint: str, query: TableQuery, categories: int) -> ChartKind:
    if re.search(r"\b(pie|shares?|anteile?|kreisdiagramm)\b", hint, re.I) and categories <= 7 and not query.split_by:
        return "pie"
    over_time = any(_PERIOD.search(name) for name in query.group_by) and categories > 4
    return "line" if over_time or re.search(r"\b(line|trend|verlauf)\b", hint, re.I) else "bar"


def query_for(hint: str, table: SourceTable, index: Index, for_chart: bool) -> TableQuery:
    terms = index.terms(hint)

    def position(name: str) -> int | None:
        name_terms = index.terms(re.sub(r"\(.*?\)", "", name))
        return terms.index(name_terms[0]) if name_terms and set(name_terms) <= set(terms) else None

    def says(pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", hint, re.I) is not None

    named = sorted((at, column) for column, name in enumerate(table.headers) if (at := position(name)) is not None)
    measures = [column for _, column in named if is_measure(table, column)]
    keys = [column for _, column in named if not is_measure(table, column)]
    filters = []
    for column in _labels(table):
        values = _values(table, column)
        wanted = [value for value in values[:500] if value and says(re.escape(value))]
        if len(wanted) == 1 and len(values) > 1:
            filters.append(Filter(column=table.headers[column], value=wanted[0]))
            keys = [key for key in keys if key != column]
    amounts = measures or [column for column in _measures(table) if not table.percent[column]]
    if not keys or not amounts:
        usual = (charted(table) if for_chart else None) or whole_table(table)
        chosen = [table.headers[column] for column in (*([] if usual.group_by else _labels(table)), *measures)]
        return usual.model_copy(update={"filters": filters, "columns": chosen if measures else usual.columns})
    averaged = says("average|mean|durchschnitt\\w*") or any(table.percent[column] for column in amounts)
    aggregate = "mean" if averaged else "sum"
    if says("count|number of|anzahl") and not measures:
        aggregate = "count"
    asked = {"share": says("shares?|anteile?n?"), "growth": says("growth|change|wachstum|veränderung")}
    top = re.search(r"\btop (\d{1,3})\b", hint, re.I)
    return TableQuery.model_validate(
        {
            "table": table.id,
            "columns": [
                table.headers[column]
                for column in (amounts[:1] if keys[1:] or (for_chart and not measures) else amounts)
            ],
            "filters": filters,
            "group_by": [table.headers[keys[0]]],
            "split_by": table.headers[keys[1]] if keys[1:] else "",
            "aggregate": aggregate,
            "derive": [kind for kind, wanted in asked.items() if wanted and not for_chart],
            "sort": "descending" if top else "source",
            "limit": int(top[1]) if top else 0,
            "total": not for_chart and not averaged and not top,
        }
    )
