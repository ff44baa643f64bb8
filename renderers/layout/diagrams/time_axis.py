"""The marks on an axis of time: round moments, named in the document's language."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from babel.dates import format_skeleton

from docgen.text.formats import locale_of
from docgen.text.labels import primary

_SECONDS = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
_DAYS = (1, 2, 7, 14)
_MONTHS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24_000)
_MOST_TICKS = 16
_A_MONDAY = datetime(2001, 1, 1)


class Tick(NamedTuple):
    moment: datetime
    name: str


def scales(start: datetime, end: datetime, language: str, *, has_dates: bool) -> Iterator[list[Tick]]:
    """Ever coarser ways to mark a period. The last has one mark."""
    locale = locale_of(primary(language))

    def named(moments: list[datetime], skeleton: str) -> list[Tick]:
        return [Tick(moment, format_skeleton(skeleton, moment, locale=locale)) for moment in moments]

    in_days = has_dates and end - start >= timedelta(days=2)
    for seconds in () if in_days else _SECONDS:
        if moments := _every(timedelta(seconds=seconds), start, end):
            yield named(moments, "Hms" if seconds < 60 else "Hm")
    for days in _DAYS:
        if moments := _every(timedelta(days=days), start, end):
            yield named(moments, "MMMd")
    first, last = (moment.year * 12 + moment.month - 1 for moment in (start, end))
    for months in _MONTHS:
        indexes = range(first + -first % months, last + 1, months)
        if len(indexes) <= _MOST_TICKS:
            firsts = (datetime(index // 12, index % 12 + 1, 1) for index in indexes)
            if moments := [moment for moment in firsts if moment >= start]:
                yield named(moments, "yMMM" if months < 12 else "y")
    yield named([start], "yMMMd" if has_dates else "Hm")


def _every(step: timedelta, start: datetime, end: datetime) -> list[datetime]:
    """None where there would be too many."""
    steps = range(-((_A_MONDAY - start) // step), (end - _A_MONDAY) // step + 1)
    return [_A_MONDAY + count * step for count in steps] if len(steps) <= _MOST_TICKS else []
