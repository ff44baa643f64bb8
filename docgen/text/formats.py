"""Figures as a `NumberFormat` shows them in a language, as text and as an Office number format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import TYPE_CHECKING

from docgen.document import NumberFormat

if TYPE_CHECKING:
    from babel import Locale

MINUS = "\u2212"
_MOST_DECIMALS = 6
_WIDE = Context(prec=400)  # room for any float
_THOUSANDS = {1000**power: "," * power for power in range(5)}  # each comma at the end of an Office format divides
_OFFICE_DATE_PARTS = {"y": "yyyy", "M": "m", "L": "m", "d": "d"}


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Locale("en")


@cache
def separators(language: str) -> tuple[str, str]:
    """The decimal mark and the thousands mark."""
    if language == "en":
        return ".", ","
    from babel import numbers

    locale = locale_of(language)
    return numbers.get_decimal_symbol(locale), _spaced(numbers.get_group_symbol(locale))


def _spaced(text: str) -> str:
    """With the one unbreakable space that every font has, and no marks of direction."""
    return re.sub("[\u200e\u200f\u061c]", "", text).replace("\u202f", "\xa0").replace("\u2009", " ")


def format_number(value: float, decimals: int, language: str, grouped: bool = True) -> str:
    """Halves go up, as in a spreadsheet."""
    point, thousands = separators(language)
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, _WIDE)
    return f"{rounded:z{',' if grouped else ''}f}".translate({ord("."): point, ord(","): thousands})


def with_minus(figure: str) -> str:
    """For the eye: a hyphen is too short to be seen beside a bar, or down a column."""
    return MINUS + figure[1:] if figure.startswith("-") else figure


def decimals_of(value: float) -> int:
    """Without the noise of binary fractions: 0.1 + 0.2 has one decimal."""
    return max(0, -int(Decimal(f"{value:.14g}").as_tuple().exponent))


def office_digits(decimals: int, grouped: bool = True) -> str:
    return ("#,##0" if grouped else "0") + ("." + "0" * decimals if decimals else "")


def office_literal(text: str) -> str:
    return '"' + text.replace('"', "") + '"' if text else ""


@dataclass(frozen=True)
class Figures:
    """Shows the figures of one column or axis alike."""

    format: NumberFormat
    language: str
    decimals: int

    @classmethod
    def of(cls, format: NumberFormat, values: Iterable[float], language: str) -> "Figures":
        """The values decide the decimals, unless the format does."""
        decimals = _fitting_decimals(format, values) if format.decimals is None else format.decimals
        return cls(format, language, decimals)

    def text(self, value: float, grouped: bool = True) -> str:
        divisor, unit, decimals = self._scale(value)
        before, after = self._affixes
        scaled = value * 100 if self.format.style == "percent" else value / divisor
        digits = format_number(scaled, decimals, self.language, grouped)
        return "-" * digits.startswith("-") + before + digits.lstrip("-") + unit + after

    def office(self, value: float) -> str:
        """A compact format depends on the size of the value."""
        divisor, unit, decimals = self._scale(value)
        if divisor not in _THOUSANDS:  # Office cannot count in ten thousands
            divisor, unit, decimals = 1, "", 0
        before, after = self._affixes
        if self.format.style == "percent":
            before, after = ("%".join(map(office_literal, affix.split("%"))) for affix in (before, after))
            return before + office_digits(decimals) + after
        return office_literal(before) + office_digits(decimals) + _THOUSANDS[divisor] + office_literal(unit + after)

    def divisor(self, value: float) -> int:
        """1,000 for a value that is shown in thousands."""
        return self._scale(value)[0]

    @property
    def _affixes(self) -> tuple[str, str]:
        return _affixes(self.format.style, self.format.currency, self.language)

    def _scale(self, value: float) -> tuple[int, str, int]:
        """The divisor, its name, and the decimals."""
        if not self.format.compact or self.format.style == "percent":
            return 1, "", self.decimals
        # What would round to 1,000K is 1.0M.
        size = float(f"{abs(value):.3g}")
        divisor, unit = next(((d, unit) for least, d, unit in _compact_units(self.language) if size >= least), (1, ""))
        if divisor == 1:
            return 1, "", 0 if size >= 100 or not size else self.decimals
        return divisor, unit, int(size < 100 * divisor) if self.format.decimals is None else self.format.decimals


def _fitting_decimals(format: NumberFormat, values: Iterable[float]) -> int:
    scale = 100 if format.style == "percent" else 1
    sizes = [abs(value) * scale for value in values if value]
    needed = max(map(decimals_of, sizes), default=0)
    if not needed:
        return 0
    usual = 1 if format.style == "percent" else 2
    # The largest keeps two digits, however small it is.
    least = min(1 - Decimal(max(sizes)).adjusted(), _MOST_DECIMALS)
    return max(usual, least) if format.style == "currency" else min(needed, max(usual, least))


@cache
def _affixes(style: str, currency: str | None, language: str) -> tuple[str, str]:
    if style == "percent":
        pattern = locale_of(language).percent_formats[None]
        return _spaced(pattern.prefix[0]), _spaced(pattern.suffix[0])
    if style != "currency" or not currency:
        return "", ""
    locale = locale_of(language)
    pattern, sign = locale.currency_formats["standard"], _spaced(locale.currency_symbols.get(currency, currency))
    before, after = (_spaced(affix[0]).replace("¤", sign) for affix in (pattern.prefix, pattern.suffix))
    return before + "\xa0" * before[-1:].isalpha(), after


@cache
def _compact_units(language: str) -> list[tuple[int, int, str]]:
    """Largest first: from which size on, which divisor, and its name."""
    units = []
    for least, entry in locale_of(language).compact_decimal_formats["short"]["other"].items():
        if found := re.fullmatch(r"(0+)([^0;]+)", entry.pattern):
            units.append((int(least), int(least) // 10 ** (len(found[1]) - 1), _spaced(found[2]).replace("'", "")))
    return sorted(units, reverse=True)


def _date_pattern(format: NumberFormat, language: str) -> str:
    locale = locale_of(language)
    return _spaced(
        str((locale.datetime_skeletons["yMMM"] if format.compact else locale.date_formats["medium"]).pattern)
    )


def date_text(day: date, format: NumberFormat, language: str) -> str:
    from babel.dates import format_date

    return format_date(day, _date_pattern(format, language), locale_of(language))


def office_date(format: NumberFormat, language: str) -> str:
    from babel.dates import tokenize_pattern

    def part(token: str | tuple[str, int]) -> str:
        if isinstance(token, str):
            return office_literal(token)
        letter, count = token
        return _OFFICE_DATE_PARTS.get(letter, "") * (1 if letter == "y" else count)

    return "".join(part(token) for _, token in tokenize_pattern(_date_pattern(format, language)))


def format_named(words: str) -> NumberFormat | None:
    """As a model gives it. One that cannot be read is inferred instead, which is not worth a call."""
    try:
        return NumberFormat.model_validate(words) if words.strip() else None
    except ValueError:
        return None
