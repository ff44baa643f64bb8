"""The table or chart that answers a part of a request, at a size that can be read."""

import re
from dataclasses import dataclass

from docgen.analysis.answers import answer
from docgen.analysis.catalog import DataTable, data_tables
from docgen.analysis.charts import as_chart
from docgen.analysis.database import BadQuery
from docgen.analysis.hints import MOST_LISTED, PERIOD, labels_of, query_for, whole_table
from docgen.analysis.measures import MEASURES, spaced
from docgen.analysis.overview import overview_of
from docgen.analysis.schema import Column, quoted
from docgen.brief.lengths import NUMBER_WORDS
from docgen.brief.query import TableQuery
from docgen.builtin.request import Part
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library
from docgen.sources.model import SourceTable

_MOST_COLUMNS, _MOST_PERIODS = 8, 60
_MOST_TRIED = 10  # tables for one part
_TOP = re.compile(rf"\btop (\d{{1,3}}|{'|'.join(NUMBER_WORDS)})\b", re.I)
_TREND = re.compile(r"\b(?:trends?|over time|verlauf)\b", re.I)
_BY_PERIOD = re.compile(r"\b(?:by|per|nach|pro|je) (week|month|quarter|year|woche|monat|quartal|jahr)\w{0,2}\b", re.I)
_GRAINS = {"woche": "week", "monat": "month", "quartal": "quarter", "jahr": "year"}
_CHART = re.compile(r"\b(?:charts?|graphs?|diagramme?)\b", re.I)
_TABLE = re.compile(r"\b(?:tables?|tabellen?)\b", re.I)
_BEFORE_CAPTION = re.compile(r"^(?:.*?\b(?:(?:table|chart|graph) of|report o[nf]) )?(?:an? |the )?", re.I)
_CALCULATION = "total sum average mean count number share growth change pie bar line summe durchschnitt anzahl anteil"


@dataclass(frozen=True)
class Exhibit:
    section: PlannedSection
    table: str
    is_cut: bool = False
    """Whether rows or columns were left out that the request did not ask to leave out."""
    continues: bool = False
    """Whether it belongs under the heading of the one before."""


def exhibit_for(part: Part, prompt: str, library: Library) -> Exhibit | None:
    """Only from a table that has every word of the part: a near miss would be a wrong answer."""
    top = _TOP.search(part.text)
    words = [word for word in part.topic.split() if not top or word != top[1]]
    caption = _BEFORE_CAPTION.sub("", part.text)
    caption = caption[:1].upper() + caption[1:]
    is_chart = bool(_CHART.search(part.text) or _TREND.search(part.text))
    ids = dict.fromkeys(table.id for table in (*library.matching_tables(part.topic), *library.tables))
    for table in map(data_tables(library).__getitem__, list(ids)[:_MOST_TRIED]):
        columns = _columns_named(words, table, library)
        if not columns:
            if query := _by_period(part, table, library):
                return sized(query, table, library, caption=caption, is_chart=not _TABLE.search(part.text))
            continue
        if not any(map(table.is_measure, columns)):  # "the top ten customers": by what?
            columns += _implied_measure(table, prompt, library)
        if not any(map(table.is_measure, columns)):
            continue
        hint = " ".join([*(column.name for column in columns), part.text])
        query = query_for(hint, table, library.index, is_chart)
        has_key = not all(map(table.is_measure, columns))
        if top and not has_key:
            continue
        if top:
            limit = int(NUMBER_WORDS.get(top[1].lower(), top[1]))
            query = query.model_copy(update={"sort": "descending", "limit": limit, "total": False})
        if _TREND.search(part.text) and not has_key:
            if not (periods := _periods(table)):
                continue
            how = "mean" if any(table.role(column) == "rate" for column in columns) else query.aggregate
            names = [column.name for column in columns]
            query = query.model_copy(update={"group_by": periods, "columns": names, "aggregate": how})
        if exhibit := sized(query, table, library, caption=caption, is_chart=is_chart):
            return exhibit
    return None


def _by_period(part: Part, table: DataTable, library: Library) -> TableQuery | None:
    """ "Revenue by month", from a table that has dates and no column of months."""
    dates = [column for column in table.columns if column.type in ("date", "timestamp")]
    if not (dates and (period := _BY_PERIOD.search(part.text))):
        return None
    unit = period[1].lower()
    words = [word for word in part.topic.split() if not word.lower().startswith(unit)]
    columns = _columns_named(words, table, library)
    in_headers = set().union(*map(_header_terms(table, library).__getitem__, columns))
    # Any other word would ask for a filter or another calculation.
    is_all_named = in_headers.issuperset(library.index.terms(" ".join(words)))
    if not (columns and is_all_named and all(table.role(column) == "amount" for column in columns)):
        return None
    time = f"date_trunc('{_GRAINS.get(unit, unit)}', {quoted(dates[0].name)}) AS {quoted(unit.title())}"
    sums = ", ".join(f"sum({quoted(column.name)}) AS {quoted(column.name)}" for column in columns)
    return TableQuery(sql=f"SELECT {time}, {sums} FROM {quoted(table.sql.name)} GROUP BY 1 ORDER BY 1")


def profile_of(source: SourceTable, library: Library) -> list[Exhibit]:
    """A short table is its own best profile."""
    table = data_tables(library)[source.id]
    usual = overview_of(table, library.language) if table.sql.row_count > MOST_LISTED else []
    if len(usual) < 2:  # there is nothing to count by
        return list(filter(None, [sized(whole_table(table), table, library, caption=source.name)]))
    sections = (PlannedSection(content_type=q.content_type, generation_hint=q.title, query=q.query) for q in usual)
    return [Exhibit(section, source.id, continues=number > 0) for number, section in enumerate(sections)]


def sized(
    query: TableQuery, table: DataTable, library: Library, *, caption: str, is_chart: bool = False
) -> Exhibit | None:
    """None if the query cannot be answered."""
    try:
        found = answer(query, library, for_chart=is_chart)
        if is_chart:
            as_chart(found, caption, "bar", pivots=False)
    except BadQuery:
        return None
    is_timeline = any(map(PERIOD.search, query.group_by))
    most_rows = query.limit or (_MOST_PERIODS if is_timeline else MOST_LISTED)
    changes: dict[str, object] = {}
    if len(found.rows) > most_rows:
        changes |= {"limit": most_rows, "total": False}
        if query.group_by and not is_timeline:
            changes["sort"] = "descending"
    if len(columns := query.columns or [column.name for column in table.columns]) > _MOST_COLUMNS:
        changes["columns"] = columns[:_MOST_COLUMNS]
    section = PlannedSection(
        content_type="chart" if is_chart else "table", generation_hint=caption, query=query.model_copy(update=changes)
    )
    return Exhibit(section, table.source.id, is_cut=bool(changes))


def _header_terms(table: DataTable, library: Library) -> dict[Column, set[str]]:
    """Those of "shipCountry" and "ship_country" include "country"."""
    return {column: set(library.index.terms(f"{column.name} {spaced(column.name)}")) for column in table.columns}


def _columns_named(words: list[str], table: DataTable, library: Library) -> list[Column]:
    """Empty if a word is nowhere in the table."""
    terms, headers = library.index.terms, _header_terms(table, library)
    wanted = terms(" ".join(words))
    if not any(term in header for term in wanted for header in headers.values()):
        return []
    values = {str(value) for column in labels_of(table) for value in table.values(column)}
    known = set(terms(" ".join([table.source.name, _CALCULATION, *values])))
    columns: list[Column] = []
    for term in wanted:
        if having := [column for column, header in headers.items() if term in header]:
            # The closest header, and of "productID" and "productName" the one with names.
            columns.append(min(having, key=lambda c: (len(headers[c].difference(wanted)), c.type != "text")))
        elif term not in known:
            return []
    return list(dict.fromkeys(columns))


def _implied_measure(table: DataTable, prompt: str, library: Library) -> list[Column]:
    """The one that the request names elsewhere, or the table's only one."""
    said, headers = set(library.index.terms(prompt)), _header_terms(table, library)
    measures = table.having(*MEASURES)
    if len(measures) == 1:
        return measures
    return [column for column in measures if headers[column] and headers[column] <= said][:1]


def _periods(table: DataTable) -> list[str]:
    """The columns of a time axis, such as year and quarter: as many as keep it short."""

    def count(names: list[str]) -> int:
        sql = f"SELECT DISTINCT {', '.join(map(quoted, names))} FROM {quoted(table.sql.name)}"
        return len(table.database.query(sql).rows)

    names = [column.name for column in labels_of(table) if PERIOD.search(column.name)]
    while names and count(names) > _MOST_PERIODS:
        names.pop()
    return names
