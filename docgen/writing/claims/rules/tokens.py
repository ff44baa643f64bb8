"""A text as words, dates and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from docgen.sources.search import Index
from docgen.text.formats import locale_of
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.quantities import FIGURE, SCALE_OF, readings_of, unit_of

PERIODS = ("year", "quarter", "month", "day")
_TOKEN = re.compile(
    r"(?P<iso>\b(?:19|20)\d\d-(?:0\d|1[0-2])(?:-\d\d)?\b)|(?P<dotted>\b\d\d?\.\d\d?\.(?:19|20)\d\d\b)"
    r"|(?P<years>\b(?:19|20)\d\d[/–-]\d\d\b)|\b(?:FY|GJ) ?(?P<fiscal>(?:20)?\d\d)\b|\bQ(?P<quarter>[1-4])\b"
    r"|(?P<code>\d+(?:[:/]\d+)+|\d+(?:st|nd|rd|th)\b|\b[A-Z]+-\d+\b|\b\d+-[A-Z]\b)|(?P<digits>\d+)"
    r"|EUR|USD|CHF|GBP|[^\W\d_]+\d*|[,;:()|—–<>≤≥~×-]"
)
_MINUS = re.compile(r"(?<![\w%)])[-−–](?:[$€£¥]|[A-Z]{3} ?)?$")
_MONEY = re.compile(r"[$€£¥]")
_TOTAL_PREFIX = re.compile(r"\b(gesamt)(?=[^\W\d_]{4})", re.I)


@dataclass(frozen=True)
class Number:
    value: float
    """Without its sign, and with its scale."""
    tolerance: float
    scale: float = 1
    is_percent: bool = False
    is_negative: bool = False
    has_unit: bool = False

    @property
    def signed(self) -> float:
        return -self.value if self.is_negative else self.value

    @property
    def is_exact(self) -> bool:
        """Enough so that it is seldom in a cell by chance."""
        return self.tolerance < self.value / 300

    def is_about(self, value: float) -> bool:
        return abs(abs(value) - self.value) <= self.tolerance * (1 + 1e-9)


@dataclass(frozen=True)
class Token:
    text: str
    word: str = ""
    """In lower case, to be looked up in the vocabulary."""
    term: str = ""
    """What it is compared by. A filler has none."""
    period: str = ""
    """One of `PERIODS`, in a date."""
    number: Number | None = None


def _date(period: str, value: int | str, text: str = "") -> Token:
    return Token(text, term=f"{int(value):02}", period=period)


class Tokenizer:
    def __init__(self, language: str) -> None:
        self.language = language
        self._index = Index((), language)
        self._words: dict[str, Token] = {}
        self._months = {
            name.lower().rstrip("."): number
            for locale in map(locale_of, ("en", language))
            for width in ("wide", "abbreviated")
            for number, name in locale.months["format"][width].items()
        }

    def word(self, text: str) -> Token:
        if text not in self._words:
            word = text.lower()
            if word in self._months and (text != word or self.language[:2] not in words.LANGUAGES):
                self._words[text] = _date("month", self._months[word], text)
            else:
                is_filler = word in words.FILLER and not (text.isupper() and word not in words.CURRENCIES)
                self._words[text] = Token(text, word, "" if is_filler and text != "IT" else self._stem(word))
        return self._words[text]

    def _stem(self, word: str) -> str:
        return " ".join(self._index.terms(word))

    def tokens(self, text: str, point: str) -> list[Token]:
        found = list(self._scan(_TOTAL_PREFIX.sub(r"\1 ", text), point))
        for at, token in enumerate(found):
            before, after = found[at - 1] if at else Token(""), found[at + 1] if at + 1 < len(found) else Token("")
            if after.word in words.QUARTER and token.text.lower() in words.ORDINALS:
                found[at : at + 2] = _date("quarter", words.ORDINALS[token.text.lower()], token.text), Token(after.text)
            elif token.word == "up" and before.word in words.MAKE:
                found[at] = Token(token.text)
            elif token.number and token.text.isdecimal():
                if token.number.value <= 31 and "month" in (before.period, after.period):
                    found[at] = _date("day", token.text, token.text)
                elif before.word in words.REFERENCE and token.number.value < 1000:
                    found[at] = replace(token, number=None)
        return found

    def _scan(self, text: str, point: str) -> Iterator[Token]:
        done = 0
        for found in _TOKEN.finditer(text):
            if found.start() < done:
                continue
            match found.lastgroup:
                case "iso":
                    yield from map(_date, ("year", "month", "day"), found[0].split("-"))
                case "dotted":
                    yield from map(_date, ("day", "month", "year"), found[0].split("."))
                case "years":
                    yield from (_date("year", found[0][:4]), _date("year", found[0][:2] + found[0][-2:]))
                case "fiscal":
                    yield _date("year", "20" + found["fiscal"][-2:], found[0])
                case "quarter":
                    yield _date("quarter", found["quarter"], found[0])
                case "digits" if figure := FIGURE.match(text, found.start()):
                    done = figure.end() + len(unit_of(figure))
                    yield _figure(figure, point)
                case _:
                    yield self.word(found[0])


def _figure(figure: re.Match[str], point: str) -> Token:
    digits, unit = figure["digits"], unit_of(figure)
    before = figure.string[max(figure.start() - 7, 0) : figure.start()]
    if re.fullmatch(r"(19|20)\d\d", digits) and not unit and not _MONEY.search(before[-1:]):
        return _date("year", digits, digits)
    readings = list(readings_of(figure, point))
    if not readings:
        return Token(digits, term=digits)
    reading, after = readings[-1], (figure["after"] or "").lower()
    number = Number(
        value=reading.value,
        tolerance=reading.tolerance,
        scale=SCALE_OF.get(after, 1),
        is_percent=reading.kind == "percent" or after == "pp",
        is_negative=bool(_MINUS.search(before)),
        has_unit=readings[0].kind not in ("", "percent") and unit != "m",
    )
    return Token(digits + unit, term=f"{number.value:.12g}", number=number)


tokenizer_for = cache(Tokenizer)
