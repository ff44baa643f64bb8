"""The time that the data cover, and whether a query is tied to an earlier part of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from docgen.analysis.catalog import DataTable, data_tables
from docgen.analysis.hints import PERIOD
from docgen.analysis.periods import Period, day_of, periods_of
from docgen.analysis.schema import Column
from docgen.sources.library import Library

# Quoted names come first, so that a year in a heading is passed over.
_LITERAL = re.compile(r""""[^"]*"|'([^']*)'|(?<![\w.])((?:19|20)\d\d)(?![\w.])""")
_PART_OF_THE_YEAR = re.compile(r"\b(month|quarter)\s*\([^()]*\)\s*(<=?|=|between\s+\d+\s+and)\s*(\d\d?)\b", re.I)
_TIME_OF_DAY = re.compile(r"[ T]\d\d:\d\d.*|%$")


@dataclass(frozen=True)
class Span:
    table: str
    column: str
    first: Period
    last: Period

    def text(self, language: str) -> str:
        return f"{self.first.text(language)} – {self.last.text(language)}"


def spans_of(library: Library, sql: str) -> list[Span]:
    """Of the columns of dates or periods that the SQL names."""
    tables = (table for table in data_tables(library).values() if _names(sql, table.sql.name))
    return [
        Span(table.sql.name, column.name, min(periods), max(periods))
        for table in tables
        for column in table.columns
        if _names(sql, column.name) and (periods := _periods(table, column, library.language))
    ]


def _names(sql: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.I) is not None


def _periods(table: DataTable, column: Column, language: str) -> list[Period]:
    if column.type in ("date", "timestamp"):
        profile = table.profile(column)
        return [Period(day_of(end), days=1) for end in (profile.least, profile.greatest) if isinstance(end, date)]
    if not PERIOD.search(column.name):
        return []
    return periods_of([value for value in table.values(column) if value is not None], language) or []


def outrun_period(sql: str, now: Sequence[Span], before: Sequence[Span], language: str) -> tuple[str, Span] | None:
    """The latest period that the SQL spells out, and the span that has moved on past it."""
    earlier = {(span.table, span.column): span for span in before}
    for span in now:
        old = earlier.get((span.table, span.column))
        if old and span.last <= old.last:
            continue
        # A number from long before the data is an amount, and no year.
        since = min(span.first, (old or span).first).start.year - 1
        named = [(period.end, text) for text, period in _literals(sql, language) if period.end.year >= since]
        parts = list(_parts_of_the_year(sql, (old or span).last.start.year))
        for end, text in (max(periods) for periods in (named, parts) if periods):
            if end < span.last.start:
                return text, span
    return None


def _parts_of_the_year(sql: str, year: int) -> Iterator[tuple[date, str]]:
    """The ends of those named by number, as in a comparison of the year to date."""
    for found in _PART_OF_THE_YEAR.finditer(sql):
        month = (int(found[3]) - (found[2] == "<")) * (3 if found[1].lower() == "quarter" else 1)
        if 1 <= month <= 12:
            yield Period(date(year, month, 1), 1).end, found[0]


def _literals(sql: str, language: str) -> Iterator[tuple[str, Period]]:
    for found in _LITERAL.finditer(sql):
        if text := _TIME_OF_DAY.sub("", found[1] or found[2] or ""):
            yield from ((text, period) for period in periods_of([text], language) or ())
