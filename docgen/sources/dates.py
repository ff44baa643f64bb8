"""Dates as people type them, made into the one form that sorts and compares."""

import re
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta

_FORMS = ("%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
_SLASHED = ("%d/%m/%Y", "%m/%d/%Y")
_CLOCK = re.compile(r",? ([01]?\d|2[0-3])(:[0-5]\d(?::[0-5]\d)?) ?([AaPp][Mm])?$", re.ASCII)
_NAMES_A_DATE = re.compile(r"\b(date|datum)\b", re.I)
_SERIAL_ZERO = date(1899, 12, 30)
_PLAUSIBLE_SERIALS = range(20_000, 70_000)  # 1954 to 2091


class AmbiguousDates(ValueError):
    """Every value reads both day first and month first."""


def _all_read(days: Iterable[str], form: str) -> dict[str, str] | None:
    try:
        return {day: datetime.strptime(day, form).date().isoformat() for day in days}
    except ValueError:
        return None


def _day_and_time(text: str) -> tuple[str, str]:
    if not (clock := _CLOCK.search(text)):
        return text, ""
    hour = int(clock[1]) % 12 + 12 * (clock[3][0] in "Pp") if clock[3] else int(clock[1])
    return text[: clock.start()], f" {hour:02}{clock[2]}"


def is_date(text: str) -> bool:
    return any(_all_read(_day_and_time(text)[:1], form) for form in (*_FORMS, *_SLASHED))


def iso_dates(header: str, texts: Collection[str]) -> dict[str, str]:
    """The ISO form of each text, if all are dates of one form, with or without a time."""
    first = next(iter(texts), "")
    if _NAMES_A_DATE.search(header) and all(text.isdecimal() and int(text) in _PLAUSIBLE_SERIALS for text in texts):
        return {text: (_SERIAL_ZERO + timedelta(int(text))).isoformat() for text in texts}
    if not any(map(str.isdigit, first)) or not is_date(first):
        return {}
    parts = {text: _day_and_time(text) for text in texts}
    days = dict.fromkeys(day for day, _ in parts.values())
    readings = [reading for form in (*_FORMS, *_SLASHED) if (reading := _all_read(days, form))]
    if any(reading != readings[0] for reading in readings):
        raise AmbiguousDates(first)
    return {text: readings[0][day] + time for text, (day, time) in parts.items()} if readings else {}
