"""Numbers as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from docgen.sources.model import Value
from docgen.text.cells import read_digits
from docgen.text.formats import decimals_of

CURRENCY = r"(?:(?:US|[ACR])?\$|[€£¥₹]|CHF|USD|EUR|GBP)"
_NUMBER = re.compile(
    rf"(?:{CURRENCY} ?(?=[(−–-]))?(?P<open>\( ?)?(?P<sign>[-−–+])?{CURRENCY}? ?(?P<late_sign>[-−])?"
    r"(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)"
    rf"(?P<exponent>[eE][-+]\d\d?)? ?(?:(?P<percent>%)|{CURRENCY})?(?P<trailing>-)?"
    rf"(?(open) ?\)(?: ?(?:(?P<late_percent>%)|{CURRENCY}))?)",
    re.ASCII,
)
_PLAIN_DECIMAL = re.compile(r"(?:0|[1-9]\d{0,14})([.,])(?:\d\d?|\d{4,})", re.ASCII)
_ANY_CURRENCY = re.compile(CURRENCY)
_PLAIN = re.compile(r"(?:0|[1-9]\d{0,14})(?:\.\d\d?)?", re.ASCII)
# A raised digit after 10 is a power, not a note.
_NOTE_MARK = re.compile(
    r"(?: ?(?:[*†‡§]|\([a-z]\)|\[\w\w?\]|[ᵃᵇᶜᵈᵉᵖʳ]|(?<!\b10)(?<![⁰¹²³⁴-⁹])[¹²³⁴-⁹]\)?)| [pre]){1,9}$"
)
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")


class Number(NamedTuple):
    value: float
    percent: bool
    currency: str = ""


def number_from_text(text: str, point: str) -> Number | None:
    if _PLAIN.fullmatch(text) and (point == "." or "." not in text):  # most cells of a large file
        return Number(float(text), False)
    match = _NUMBER.fullmatch(
        text.strip() if text.isascii() else _FULL_WIDTH.sub(lambda c: chr(ord(c[0]) - 0xFEE0), text).strip()
    )
    if (
        not match
        or re.match(r"0\d", match["digits"])
        or len(re.sub(r"\D", "", match["digits"].partition(point)[0])) > 15
    ):
        return None
    read = read_digits(re.sub(r"^(?=[.,])", "0", match["digits"]), point)
    if read is None or (match["sign"] == "+" and " " in match["digits"] and len(match["digits"]) > 9):
        return None
    negative = match["open"] or match["late_sign"] or match["trailing"] or match["sign"] not in (None, "+")
    percent = bool(match["percent"] or match["late_percent"])
    value = read[0].scaleb(int(match["exponent"][1:]) if match["exponent"] else 0) / (100 if percent else 1)
    return Number(float(-value if negative else value), percent, currency_in(match[0]))


def currency_in(text: str) -> str:
    currency = _ANY_CURRENCY.search(text)
    return currency[0] if currency else ""


def without_note_mark(text: str) -> str:
    """Such as the star of "1,204*" or the letter of "56 (a)"."""
    return _NOTE_MARK.sub("", text) if len(text) < 40 else text


@lru_cache(2**14)
def is_figure(text: str) -> bool:
    """Years do not count: they head columns as often as they fill them."""
    if _PLAIN.fullmatch(text) and len(text) != 4:  # most cells of a large file
        return True
    if not any(map(str.isdigit, text)):
        return False
    text = text if text[-1] in "0123456789" else without_note_mark(text)
    if re.fullmatch(r"(19|20)\d\d", text):
        return False
    return (number_from_text(text, ".") or number_from_text(text, ",")) is not None


def decimal_mark(texts: Iterable[str]) -> str | None:
    return next((mark for mark, _ in mark_votes(Counter(texts)).most_common(1)), None)


def mark_votes(texts: Counter[str]) -> Counter[str]:
    """For the decimal mark. Only a value that reads one way, such as 1.5 or 1.234,50, is evidence."""
    votes: Counter[str] = Counter()
    for text, count in texts.items():
        if ("." in text or "," in text) and (mark := _only_mark(text)):
            votes[mark] += count
    return votes


def _only_mark(text: str) -> str | None:
    if plain := _PLAIN_DECIMAL.fullmatch(text):  # most cells of a large file, which need not be read both ways
        return plain[1]
    marks = [mark for mark in ".," if number_from_text(text, mark)]
    return marks[0] if len(marks) == 1 else None


def shown(value: Value, percent: bool = False, currency: str = "") -> str:
    if not isinstance(value, float):
        return value or ""
    value = value * 100 if percent else value
    if currency:
        amount = f"{abs(value):.2f}" if decimals_of(value) == 1 and abs(value) < 1 else shown(abs(value))
        return f"{'-' * (value < 0)}{currency}{' ' * currency.isalpha()}{amount}"
    return f"{value:.{min(decimals_of(value), 12)}f}" + ("%" if percent else "")
