"""An amount as a sentence gives it: "$44.4 million", "44,4 Millionen €", "484,000"."""

import re

from docgen.document import NumberFormat
from docgen.text.formats import Figures, locale_of

_MILLION = 10**6
_DIGITS = re.compile(r"\d(?:.*\d)?")


def rounded(value: float, format: NumberFormat, language: str) -> str:
    from babel.numbers import format_compact_decimal

    plain = format.model_copy(update={"compact": None, "decimals": None})
    if abs(near := float(f"{value:.3g}")) < _MILLION:
        return Figures.of(plain, [near], language).text(near)
    # What would round to 1,000 million is 1 billion.
    size = abs(near if f"{abs(near):.0f}".rstrip("0") == "1" else value)
    decimals = 1 if format.decimals is None else format.decimals
    words = format_compact_decimal(size, format_type="long", locale=locale_of(language), fraction_digits=decimals)
    return _DIGITS.sub(words, Figures.of(plain, [near], language).text(near))
