"""The one type that a column's values have in SQL."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import NamedTuple

from docgen.sources.grid.cells import NOTHING
from docgen.sources.model import ColumnType, Value
from docgen.sources.numbers import shown
from docgen.text import prose

MOST_DECIMALS = 8  # more come from a calculation, and products of them would overflow
MISSING = NOTHING - {"na"} | {"#n/a"}  # among words, NA is Namibia or North America
_WORDS_OF_PROSE = 10  # in a cell, on average
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?)(?: ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?))?")
_CODE = re.compile(r"(?=.*\d)[A-Z\d][A-Z\d/_-]*")


class Typed(NamedTuple):
    type: ColumnType
    decimals: int
    texts: dict[Value, str]
    """Each value as SQL reads it. One that is missing or of another type is absent."""
    misfits: set[str]


def typed(counts: Mapping[Value, int], is_percent: bool = False) -> Typed:
    """What most values are decides."""
    words = {value for value in counts if isinstance(value, str) and value.lower() not in MISSING}
    numbers = {value for value in counts if isinstance(value, float)}
    moments = {word: moment for word in words if (moment := moment_of(word))}
    others = {word for word in words if word.lower() not in NOTHING}

    def count(some: Collection[Value]) -> int:
        return sum(counts[value] for value in some)

    if numbers and (not others or count(numbers) > count(others)) and not _are_codes(numbers, others):
        return _as_numbers(numbers, others, is_percent)
    misfits = (others - moments.keys()) | numbers
    if moments and (not misfits or count(moments) > count(misfits)):
        has_times = any(moment.time() != time() for moment in moments.values())
        texts: dict[Value, str] = {word: str(at if has_times else at.date()) for word, at in moments.items()}
        return Typed("timestamp" if has_times else "date", 0, texts, set(map(shown, misfits)))
    return Typed("text", 0, {value: shown(value, is_percent) for value in words | numbers}, set())


def sql_type(type: ColumnType, decimals: int) -> str:
    """A narrower decimal would overflow in a product."""
    names = {"integer": "BIGINT", "decimal": f"DECIMAL(38, {decimals})", "float": "DOUBLE", "text": "VARCHAR"}
    return names.get(type, type.upper())


def hold_prose(rows: Sequence[Sequence[Value]]) -> bool:
    """Such rows, as the comments of a survey, are worth reading however many there are."""
    words = (sum(prose.length(v) for v in column if isinstance(v, str)) for column in zip(*rows, strict=True))
    return any(count >= _WORDS_OF_PROSE * len(rows) for count in words)


def moment_of(text: str) -> datetime | None:
    """By the clock as it is written, whatever its time zone."""
    try:
        return datetime.fromisoformat(match[1]) if (match := _MOMENT.fullmatch(text)) else None
    except ValueError:
        return None


def _are_codes(numbers: set[float], words: set[str]) -> bool:
    """Such as 536365 beside C536379, which is no less an invoice's number."""
    return sum(bool(_CODE.fullmatch(word)) for word in words) * 2 > len(words) and all(map(float.is_integer, numbers))


def _as_numbers(numbers: set[float], misfits: set[str], is_percent: bool) -> Typed:
    texts: dict[Value, str] = {number: _digits(number) for number in numbers}
    decimals = max(len(text.partition(".")[2]) for text in texts.values())
    if decimals > MOST_DECIMALS or max(map(abs, numbers)) >= 10**15:
        return Typed("float", 0, {number: repr(number) for number in numbers}, misfits)
    return Typed("decimal" if decimals or is_percent else "integer", decimals, texts, misfits)


def _digits(number: float) -> str:
    """Fifteen, as a spreadsheet shows: 0.1 + 0.2 is stored with a stray last digit."""
    text = f"{number:.15g}"
    return f"{Decimal(text):f}" if "e" in text else text
