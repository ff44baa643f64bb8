"""Numbers that are written as words, read as figures."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from text_to_num import find_numbers

from docgen.writing.quantities import FIGURE, SCALE_OF, unit_of

LANGUAGES = ("da", "de", "en", "es", "fr", "it", "nl", "pt")
MOST_COUNTED = 12  # "three reasons" and "one of them" are the writer's own counting
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\d+|[^ \xa0]")
_MAGNITUDES = {10**power for power in range(2, 19)}


class NumberInWords(NamedTuple):
    wording: str
    figure: re.Match[str]
    """The same in digits, with a point as the decimal mark."""
    value: float


class _Token(NamedTuple):
    """As text2num wants it."""

    match: re.Match[str]

    def text(self) -> str:
        return self.match[0]

    def nt_separated(self, previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def numbers_in_words(text: str, language: str) -> Iterator[NumberInWords]:
    """Not ordinals, a lone magnitude ("millions of", "5 million"), or numbers side by side ("nineteen sixty")."""
    if (language := language.partition("-")[0].lower()) not in LANGUAGES:
        return
    tokens = list(_TOKEN.finditer(text))
    found = [
        number
        for number in find_numbers([_Token(token) for token in tokens], language, 0)
        if not number.is_ordinal and not (number.end - number.start == 1 and number.value in _MAGNITUDES)
    ]
    starts, ends = {number.start for number in found}, {number.end for number in found}
    for number in (number for number in found if number.start not in ends and number.end not in starts):
        first, last = tokens[number.start], tokens[number.end - 1]
        # "Five million" is as rough as "5 million", and not as exact as 5,000,000.
        scale = SCALE_OF.get(last[0].lower(), 1)
        digits = f"{Decimal(str(number.value / scale)).normalize():f}"
        if figure := FIGURE.match(f"{digits} {last[0]}" if scale > 1 else digits + text[last.end() : last.end() + 30]):
            unit = "" if scale > 1 else unit_of(figure)
            yield NumberInWords(text[first.start() : last.end()] + unit, figure, number.value)
