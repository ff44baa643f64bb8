"""Reading a hint such as "Revenue by region, with shares" as a query, from the names in the table itself."""

import re

from docgen.analysis.catalog import DataTable
from docgen.analysis.measures import MEASURES
from docgen.analysis.schema import Column
from docgen.brief.query import Filter, TableQuery
from docgen.document import ChartKind
from docgen.sources.search import Index

MOST_LISTED = 25
_MOST_CATEGORIES = 14
PERIOD = re.compile(r"year|month|quarter|week|date|day|jahr|monat|quartal|woche|datum", re.I)


def labels_of(table: DataTable) -> list[Column]:
    return table.having("text", "period", "id")


def _amounts(table: DataTable) -> list[str]:
    return [column.name for column in table.having("amount", "figure")]


def _key_with_at_most(count: int, table: DataTable) -> list[str]:
    return [column.name for column in labels_of(table) if 1 < table.profile(column).distinct <= count][:1]


def whole_table(table: DataTable) -> TableQuery:
    """A short table as it is; a long one summed by its first column that has few values."""
    id, had_total = table.source.id, any(row.is_total for row in table.source.rows)
    keys, amounts = _key_with_at_most(MOST_LISTED, table), [column.name for column in table.having("amount")]
    if table.sql.row_count <= MOST_LISTED or not keys or not amounts:
        return TableQuery(table=id, total=had_total and bool(_amounts(table)))
    return TableQuery(table=id, columns=amounts, group_by=keys, total=True)


def _charted(table: DataTable) -> TableQuery | None:
    keys, amounts = _key_with_at_most(_MOST_CATEGORIES, table), _amounts(table)
    return TableQuery(table=table.source.id, columns=amounts[:1], group_by=keys) if keys and amounts else None


def chart_kind(hint: str, query: TableQuery, categories: int) -> ChartKind:
    if re.search(r"\b(pie|shares?|anteile?|kreisdiagramm)\b", hint, re.I) and categories <= 7 and not query.split_by:
        return "pie"
    over_time = any(PERIOD.search(name) for name in query.group_by) and categories > 4
    return "line" if over_time or re.search(r"\b(line|trend|verlauf)\b", hint, re.I) else "bar"


def query_for(hint: str, table: DataTable, index: Index, for_chart: bool) -> TableQuery:
    terms = index.terms(hint)

    def position(name: str) -> int | None:
        name_terms = index.terms(re.sub(r"\([^()]*\)", "", name))
        return terms.index(name_terms[0]) if name_terms and set(name_terms) <= set(terms) else None

    def says(pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", hint, re.I) is not None

    places = {column: at for column in table.columns if (at := position(column.name)) is not None}
    named = sorted(places, key=places.__getitem__)
    measures = [column for column in named if table.role(column) in MEASURES]
    keys = [column for column in named if column not in measures]
    filters = []
    for column in labels_of(table):
        values = [str(value) for value in table.values(column) if value is not None]
        wanted = [value for value in values if says(re.escape(value))]
        if len(wanted) == 1 and len(values) > 1:
            filters.append(Filter(column=column.name, value=wanted[0]))
            keys = [key for key in keys if key != column]
    amounts = measures or table.having("amount", "figure")
    if not keys or not amounts:
        usual = (_charted(table) if for_chart else None) or whole_table(table)
        chosen = [column.name for column in (*([] if usual.group_by else labels_of(table)), *measures)]
        how = "mean" if usual.group_by and _has_rates(measures, table) else "sum"
        return usual.model_copy(
            update={"filters": filters, "columns": chosen if measures else usual.columns, "aggregate": how}
        )
    averaged = says("average|mean|durchschnitt\\w*") or _has_rates(amounts, table)
    aggregate = "mean" if averaged else "sum"
    if says("count|number of|anzahl") and not measures:
        aggregate = "count"
    asked = {"share": says("shares?|anteile?n?"), "growth": says("growth|change|wachstum|veränderung")}
    top = re.search(r"\btop (\d{1,3})\b", hint, re.I)
    return TableQuery.model_validate(
        {
            "table": table.source.id,
            "columns": [c.name for c in (amounts[:1] if keys[1:] or (for_chart and not measures) else amounts)],
            "filters": filters,
            "group_by": [keys[0].name],
            "split_by": keys[1].name if keys[1:] else "",
            "aggregate": aggregate,
            "derive": [kind for kind, wanted in asked.items() if wanted and not for_chart],
            "sort": "descending" if top else "source",
            "limit": int(top[1]) if top else 0,
            "total": not for_chart and not averaged and not top,
        }
    )


def _has_rates(columns: list[Column], table: DataTable) -> bool:
    return any(table.role(column) == "rate" for column in columns)
