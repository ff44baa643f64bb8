"""The table or chart that answers a part of a request, at a size that can be read."""

import re
from dataclasses import dataclass

from docgen.analysis.compute import BadQuery, compute, is_measure
from docgen.analysis.hints import query_for, whole_table
from docgen.brief.lengths import NUMBER_WORDS
from docgen.brief.query import TableQuery
from docgen.builtin.request import Part
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library
from docgen.sources.model import SourceTable
from docgen.text.labels import labels_for

_MOST_ROWS, _MOST_COLUMNS, _MOST_PERIODS = 25, 8, 60
_MOST_TRIED = 10  # tables for one part
_TOP = re.compile(rf"\btop (\d{{1,3}}|{'|'.join(NUMBER_WORDS)})\b", re.I)
_TREND = re.compile(r"\b(?:trends?|over time|verlauf)\b", re.I)
_CHART = re.compile(r"\b(?:charts?|graphs?|diagramme?)\b", re.I)
_PERIOD = re.compile(r"year|quarter|month|week|date|jahr|quartal|monat|woche|datum", re.I)
_BEFORE_CAPTION = re.compile(r"^(?:.*?\b(?:(?:table|chart|graph) of|report o[nf]) )?(?:an? |the )?", re.I)
_CALCULATION = "total sum average mean count number share growth change pie bar line summe durchschnitt anzahl anteil"


@dataclass(frozen=True)
class Exhibit:
    section: PlannedSection
    is_cut: bool = False
    """Whether rows or columns were left out that the request did not ask to leave out."""


def exhibit_for(part: Part, prompt: str, library: Library) -> Exhibit | None:
    """Only from a table that has every word of the part: a near miss would be a wrong answer."""
    top = _TOP.search(part.text)
    words = [word for word in part.topic.split() if not top or word != top[1]]
    caption = _BEFORE_CAPTION.sub("", part.text)
    is_chart = bool(_CHART.search(part.text) or _TREND.search(part.text))
    for table in list({t.id: t for t in (*library.matching_tables(part.topic), *library.tables)}.values())[
        :_MOST_TRIED
    ]:
        columns = _columns_named(words, table, library)
        if not columns:
            continue
        if not any(is_measure(table, column) for column in columns):  # "the top ten customers": by what?
            columns += _implied_measure(table, prompt, library)
        if not any(is_measure(table, column) for column in columns):
            continue
        hint = " ".join([*(table.headers[column] for column in columns), part.text])
        query = query_for(hint, table, library.index, is_chart)
        has_key = not all(is_measure(table, column) for column in columns)
        if top and not has_key:
            continue
        if top:
            limit = int(NUMBER_WORDS.get(top[1].lower(), top[1]))
            query = query.model_copy(update={"sort": "descending", "limit": limit, "total": False})
        if _TREND.search(part.text) and not has_key:
            if not (periods := _periods(table)):
                continue
            query = query.model_copy(update={"group_by": periods, "columns": [table.headers[c] for c in columns]})
        if exhibit := sized(query, table, library, caption=caption[:1].upper() + caption[1:], is_chart=is_chart):
            return exhibit
    return None


def overview_of(table: SourceTable, library: Library) -> Exhibit | None:
    return sized(whole_table(table), table, library, caption=table.name)


def sized(
    query: TableQuery, table: SourceTable, library: Library, *, caption: str, is_chart: bool = False
) -> Exhibit | None:
    """None if the query cannot be answered."""
    try:
        result = compute(query, table, labels_for(library.language))
        if is_chart:
            result.as_chart(caption, "bar")
    except BadQuery:
        return None
    is_timeline = any(map(_PERIOD.search, query.group_by))
    most_rows = query.limit or (_MOST_PERIODS if is_timeline else _MOST_ROWS)
    changes: dict[str, object] = {}
    if len(result.rows) > most_rows:
        changes |= {"limit": most_rows, "total": False}
        if query.group_by and not is_timeline:
            changes["sort"] = "descending"
    if len(columns := query.columns or table.headers) > _MOST_COLUMNS:
        changes["columns"] = columns[:_MOST_COLUMNS]
    section = PlannedSection(
        content_type="chart" if is_chart else "table", generation_hint=caption, query=query.model_copy(update=changes)
    )
    return Exhibit(section, is_cut=bool(changes))


def _header_terms(table: SourceTable, library: Library) -> list[set[str]]:
    """Those of "shipCountry" and "ship_country" include "country"."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", header) for header in table.headers)
    return [set(library.index.terms(f"{header} {words}")) for header, words in zip(table.headers, spaced, strict=True)]


def _columns_named(words: list[str], table: SourceTable, library: Library) -> list[int]:
    """Empty if a word is nowhere in the table."""
    terms, headers = library.index.terms, _header_terms(table, library)
    wanted = terms(" ".join(words))
    labels = [column for column in range(len(headers)) if not is_measure(table, column)]
    values = {str(row.values[column]) for row in table.data_rows[:2000] for column in labels}
    known = set(terms(" ".join([table.name, _CALCULATION, *values])))
    columns: list[int] = []
    for term in wanted:
        if having := [column for column, header in enumerate(headers) if term in header]:
            # The closest header, and of "productID" and "productName" the one with names.
            columns.append(min(having, key=lambda c: (len(headers[c].difference(wanted)), table.is_numeric(c))))
        elif term not in known:
            return []
    return list(dict.fromkeys(columns))


def _implied_measure(table: SourceTable, prompt: str, library: Library) -> list[int]:
    """The one that the request names elsewhere, or the table's only one."""
    said, headers = set(library.index.terms(prompt)), _header_terms(table, library)
    measures = [column for column in range(len(headers)) if is_measure(table, column)]
    if len(measures) == 1:
        return measures
    return [column for column in measures if headers[column] and headers[column] <= said][:1]


def _periods(table: SourceTable) -> list[str]:
    """The columns of a time axis, such as year and quarter: as many as keep it short."""
    columns = [c for c, header in enumerate(table.headers) if _PERIOD.search(header) and not is_measure(table, c)]
    while columns and len({tuple(row.values[c] for c in columns) for row in table.data_rows}) > _MOST_PERIODS:
        columns.pop()
    return [table.headers[column] for column in columns]
