"""Dates as people type them, made into the one form that sorts and compares."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

_FORMS = ("%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
_SLASHED = ("%d/%m/%Y", "%m/%d/%Y")
_NAMES_A_DATE = re.compile(r"\b(date|datum)\b", re.I)
_SERIAL_ZERO = date(1899, 12, 30)
_PLAUSIBLE_SERIALS = range(20_000, 70_000)  # 1954 to 2091


class AmbiguousDates(ValueError):
    """Every value reads both day first and month first."""


def _all_read(texts: Sequence[str], form: str) -> dict[str, str] | None:
    try:
        return {text: datetime.strptime(text, form).date().isoformat() for text in texts}
    except ValueError:
        return None


def iso_dates(header: str, texts: Sequence[str]) -> dict[str, str]:
    """The ISO form of each text, if the whole column is dates of one form."""
    texts = list(dict.fromkeys(filter(None, texts)))
    if not texts or not any(map(str.isdigit, texts[0])):
        return {}
    if _NAMES_A_DATE.search(header) and all(text.isdecimal() and int(text) in _PLAUSIBLE_SERIALS for text in texts):
        return {text: (_SERIAL_ZERO + timedelta(int(text))).isoformat() for text in texts}
    readings = [reading for form in (*_FORMS, *_SLASHED) if (reading := _all_read(texts, form))]
    if any(reading != readings[0] for reading in readings):
        raise AmbiguousDates(texts[0])
    return readings[0] if readings else {}
