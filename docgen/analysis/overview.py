"""What anyone would ask of a table first: its headline figures, its trend and its leading categories."""

from dataclasses import dataclass
from datetime import date

from docgen.analysis.catalog import DataTable
from docgen.analysis.measures import names_an_amount, spaced
from docgen.analysis.schema import Column, quoted
from docgen.brief.query import TableQuery
from docgen.document import ContentType
from docgen.text.labels import labels_for

_MOST_HEADLINES, _MOST_BREAKDOWNS, _MOST_LEADERS = 3, 2, 10
_MOST_PERIODS, _MOST_GROUPS = 48, 100
_DAYS_IN = {"day": 1, "month": 30.4, "quarter": 91.3, "year": 365.25}
_MOST_SKEWED = 5  # beyond it, a few huge values decide a mean, as among prices in many currencies


@dataclass(frozen=True)
class UsualQuestion:
    content_type: ContentType
    title: str
    query: TableQuery


@dataclass(frozen=True)
class _Figure:
    header: str
    sql: str

    def __str__(self) -> str:
        return f"{self.sql} AS {quoted(self.header)}"


def overview_of(table: DataTable, language: str) -> list[UsualQuestion]:
    labels, source = labels_for(language), quoted(table.sql.name)
    count = _Figure(labels.number, "count(*)")
    figures = [_summary(column, table, labels.mean) for column in _leading_measures(table)[:_MOST_HEADLINES]]
    lead = figures[0] if figures else count

    def by(column: Column, key: str, rest: str) -> TableQuery:
        named = f"{key} AS {quoted(_title(column))}"
        return TableQuery(sql=f"SELECT {named}, {lead} FROM {source} WHERE {key} IS NOT NULL GROUP BY 1 {rest}")

    headlines = ", ".join(map(str, [*figures, count]))
    questions = [UsualQuestion("key_figures", table.source.name, TableQuery(sql=f"SELECT {headlines} FROM {source}"))]
    if timeline := _timeline(table):
        questions.append(UsualQuestion("chart", labels.over_time.format(lead.header), by(*timeline, "ORDER BY 1")))
    for column in _categories(table, has_measure=bool(figures))[:_MOST_BREAKDOWNS]:
        title, groups = labels.by.format(lead.header, _words(column)), table.profile(column).distinct
        title += f" ({labels.top.format(_MOST_LEADERS)})" if groups > _MOST_LEADERS else ""
        ranking = by(column, quoted(column.name), f"ORDER BY 2 DESC, 1 LIMIT {_MOST_LEADERS}")
        questions.append(UsualQuestion("chart", title, ranking))
    return questions


def _words(column: Column) -> str:
    """ "shipCountry" as "ship country"."""
    words = spaced(column.name) or column.name
    return " ".join(w.lower() if w.istitle() else w for w in words.split()) if words[0].islower() else words


def _title(column: Column) -> str:
    words = _words(column)
    return words[0].upper() + words[1:]


def _summary(column: Column, table: DataTable, mean: str) -> _Figure:
    """Only what is known to be an amount is added up."""
    if table.role(column) == "amount":
        return _Figure(_title(column), f"sum({quoted(column.name)})")
    return _Figure(f"{_title(column)} ({mean})", f"avg({quoted(column.name)})")


def _leading_measures(table: DataTable) -> list[Column]:
    def is_even(column: Column) -> bool:
        sql = f"SELECT abs(skewness({quoted(column.name)})) < {_MOST_SKEWED} FROM {quoted(table.sql.name)}"
        return bool(table.database.query(sql).rows[0][0])

    def is_a_code(column: Column) -> bool:
        return column.type == "integer" and table.role(column) == "figure" and table.profile(column).distinct < 10

    amounts = sorted(table.having("amount"), key=lambda c: (c.type == "integer", not names_an_amount(c.name)))
    others = [column for column in table.having("figure", "rate") if not is_a_code(column)]
    return amounts + list(filter(is_even, others[: _MOST_HEADLINES * 3]))


def _timeline(table: DataTable) -> tuple[Column, str] | None:
    """The first column of times, cut as finely as a chart can show."""
    for column in sorted(table.having("period"), key=lambda column: column.type not in ("date", "timestamp")):
        profile, name = table.profile(column), quoted(column.name)
        if 1 < profile.distinct <= _MOST_PERIODS and not isinstance(profile.least, date):
            return column, name
        if profile.distinct > 1 and isinstance(profile.least, date) and isinstance(profile.greatest, date):
            days = (profile.greatest - profile.least).days
            grain = next((grain for grain, length in _DAYS_IN.items() if days / length <= _MOST_PERIODS), "year")
            return column, f"date_trunc('{grain}', {name})"
    return None


def _categories(table: DataTable, *, has_measure: bool) -> list[Column]:
    """The coarsest first. Of a code and a name for the same thing, the name."""
    rows = table.sql.row_count
    labels = table.having("text") or table.having("id")
    texts = [p for p in map(table.profile, labels) if p.distinct > 1 and p.missing * 10 <= rows]
    repeating = [profile for profile in texts if profile.distinct <= min(_MOST_GROUPS, rows // 2)]
    names = texts[:1] if has_measure else []
    by_length = sorted(repeating or names, key=lambda p: sum(len(str(value)) for value, _ in p.frequent))
    fullest = {profile.distinct: profile for profile in by_length}
    worded = [p for p in fullest.values() if not all(str(value).isupper() for value, _ in p.frequent)]
    return [profile.column for profile in sorted(worded or fullest.values(), key=lambda profile: profile.distinct)]
