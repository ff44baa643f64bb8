"""Labels that name stretches of time: their order, their text, and whether the data cover them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from docgen.analysis.profile import ColumnProfile, Datum
from docgen.document import NumberFormat
from docgen.text.formats import date_text, locale_of

_NO_YEAR = 4  # stands in where a label such as "March" names none
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MONTHS_BY_LETTER = {"m": 1, "": 1, "q": 3, "t": 3, "h": 6}
_YEAR = re.compile(r"(?<!\d)(?:fy ?)?([12]\d{3})(?!\d)|(?:fy ?|(?<=[^\W\d]{3})[-' ]+)(\d\d)$")
_PART_OF_A_YEAR = re.compile(r"([mqthw]?|kw) ?(\d\d?)")
_SHORTEST_GAP = 3  # days without data that say nothing, as over a long weekend


@dataclass(frozen=True, order=True)
class Period:
    start: date
    months: int = 0
    days: int = 0

    @property
    def end(self) -> date:
        year, month = divmod(self.start.year * 12 + self.start.month - 1 + self.months, 12)
        return self.start.replace(year=year, month=month + 1) + timedelta(self.days - 1)

    def text(self, language: str) -> str:
        if self.months == 12:
            return str(self.start.year)
        if self.months == 3:
            return f"Q{self.start.month // 3 + 1} {self.start.year}"
        return date_text(self.start, NumberFormat(style="date", compact=bool(self.months)), language)


def periods_of(values: Sequence[Datum], language: str, grain: str = "") -> list[Period] | None:
    """None unless every value names one. `grain` is what dates were truncated to, such as "quarter"."""
    days = [day_of(value) for value in values if isinstance(value, date)]
    if values and len(days) == len(values):
        if any(isinstance(value, datetime) and value.time() != time() for value in values):
            return None
        are_months = all(day.day == 1 for day in days) and (grain in _MONTHS_IN or len(set(days)) > 2)
        months = _MONTHS_IN.get(grain, 1) if are_months else 0
        return [Period(day, months, 0 if months else 7 if grain == "week" else 1) for day in days]
    periods = [period for value in values if (period := _named_by(str(value).casefold().strip(), language))]
    return periods if periods and len(periods) == len(values) else None


def in_time_order(values: Sequence[Datum], language: str) -> list[Datum] | None:
    """The distinct values, earliest first, or None if they are no times.

    Months with no year stay as they are if they run round the calendar, as those of a fiscal year do.
    """
    distinct: list[Any] = [value for value in dict.fromkeys(values) if value is not None]
    if not any(isinstance(value, str) for value in distinct):
        return sorted(distinct)
    if not (periods := periods_of(distinct, language)):
        return None
    steps_back = sum(period < periods[position - 1] for position, period in enumerate(periods))
    if steps_back == 1 and periods[0].start.year == _NO_YEAR:
        return distinct
    return sorted(distinct, key=dict(zip(distinct, periods, strict=True)).__getitem__)


def is_partial(period: Period, dates: ColumnProfile) -> bool:
    """Whether the dates begin or end within it, by more than their usual spacing."""
    if not (isinstance(dates.least, date) and isinstance(dates.greatest, date)) or dates.distinct < 2:
        return False
    first, last = day_of(dates.least), day_of(dates.greatest)
    slack = max(1.5 * (last - first).days / (dates.distinct - 1), _SHORTEST_GAP)
    begins_late = period.start <= first <= period.end and (first - period.start).days > slack
    return begins_late or (period.start <= last <= period.end and (period.end - last).days > slack)


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _named_by(text: str, language: str) -> Period | None:
    """Such as "2024", "2024-03", "Q1 2024", "2024-W07" or "März"."""
    found = _YEAR.search(text)
    year = int(found[1] or f"20{found[2]}") if found else _NO_YEAR
    rest = _YEAR.sub("", text, count=1).strip(" -/.,")
    try:
        if not rest:
            return Period(date(year, 1, 1), 12) if found else None
        if month := _month_numbers(language).get(rest):
            return Period(date(year, month, 1), 1)
        if not (part := _PART_OF_A_YEAR.fullmatch(rest)):
            return Period(date.fromisoformat(text), days=1)
        if part[1] in ("w", "kw"):
            return Period(date.fromisocalendar(year, int(part[2]), 1), days=7)
        months = _MONTHS_BY_LETTER[part[1]]
        return Period(date(year, (int(part[2]) - 1) * months + 1, 1), months) if found or part[1] else None
    except ValueError:
        return None


@cache
def _month_numbers(language: str) -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for locale in (locale_of("en"), locale_of(language))
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in locale.months[context][width].items()
    }
