"""An amount as a sentence gives it: "$44.4 million", "44,4 Millionen €", "484,000"."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext

from docgen.document import NumberFormat
from docgen.text.formats import Figures, locale_of

_MILLION, _SIGNIFICANT = 10**6, 3
_DIGITS = re.compile(r"\d(?:.*\d)?")


def rounded(value: float, format: NumberFormat, language: str) -> str:
    """To three digits, unless the format gives the decimals. Halves go up."""
    from babel.numbers import format_compact_decimal

    plain = format.model_copy(update={"compact": None, "decimals": None})
    exact = Decimal(f"{value:.15g}")
    near = Context(_SIGNIFICANT, ROUND_HALF_UP).plus(exact)
    in_digits = Figures.of(plain, [float(near)], language).text(float(near))
    if abs(near) < _MILLION:
        return in_digits
    # What would round to 1,000 million is 1 billion.
    size = abs(near if format.decimals is None or near.adjusted() > exact.adjusted() else exact)
    decimals = _SIGNIFICANT - 1 if format.decimals is None else format.decimals
    with localcontext(rounding=ROUND_HALF_UP):
        words = format_compact_decimal(size, format_type="long", locale=locale_of(language), fraction_digits=decimals)
    return _DIGITS.sub(words, in_digits)
