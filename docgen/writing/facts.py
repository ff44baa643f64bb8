"""Whether the numbers and quotations of a text stand in the material that its writer was given."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docgen import text as prose
from docgen.document import CITATION
from docgen.renderers.cells import read_digits, separators
from docgen.sources.numbers import decimal_mark

_SCALES = {
    1e3: "thousand thousands k tsd tausend teur keur mille mil тыс 千",
    1e4: "万 萬 만",
    1e5: "lakh",
    1e6: "million millions m mn mio millionen meur millones milioni млн",
    1e7: "crore",
    1e8: "亿 億 억",
    1e9: "billion billions bn b mrd milliarde milliarden milliard milliards млрд",
    1e12: "trillion tn 兆",
}
_SCALE_OF = {word: scale for scale, words in _SCALES.items() for word in words.split()}
_UNITS: dict[str, dict[str, float]] = {
    "length": {
        "mm": 0.001,
        "cm": 0.01,
        "m": 1,
        "metres": 1,
        "meters": 1,
        "meter": 1,
        "km": 1000,
        "kilometres": 1000,
        "kilometers": 1000,
        "kilometer": 1000,
    },
    "mass": {
        "g": 0.001,
        "grams": 0.001,
        "kg": 1,
        "kilograms": 1,
        "kilogramm": 1,
        "t": 1000,
        "tonnes": 1000,
        "tons": 1000,
        "tonnen": 1000,
    },
    "energy": {"wh": 0.001, "kwh": 1, "mwh": 1e3, "gwh": 1e6},
    "power": {"w": 0.001, "kw": 1, "mw": 1e3, "gw": 1e6},
    "time": {"seconds": 1, "minutes": 60, "min": 60, "minuten": 60, "h": 3600, "hours": 3600, "stunden": 3600},
}
_UNIT_OF = {word: (kind, factor) for kind, units in _UNITS.items() for word, factor in units.items()}
_SPELT = {
    word: float(number)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split())
}
_FIGURE = re.compile(
    r"(?:(?<![A-Za-z\d_.,])|(?<=EUR|CHF|USD|GBP)|"
    r"(?<=\D[.,]))(?P<digits>\d{1,3}(?:[ \xa0\u202f]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*)"
    r"(?:(?=[ \xa0\u202f-]?(?P<after>[%％٪]|per ?cent|prozent|pour cent|por ciento|[千万萬만亿億억兆]|[^\W\d_]+)))?",
    re.I,
)
_PERCENT = re.compile(r"[%％٪]|per ?cent|prozent|pour cent|por ciento", re.I)
_STATED_SCALE = re.compile(
    r"(?:\bin |\(|[€$£] ?)(thousands?|tsd|tausend|millions?|mio|millionen|billions?|mrd|[km]\b)|\b([tkm]eur)\b",
    re.I,
)
_QUOTATION = re.compile(r'"([^"\n]+)"|„([^“”\n]+)[“”]|“([^”\n]+)”|«([^»\n]+)»|「([^」\n]+)」')
_NOT_CLAIMS = re.compile(r"`[^`]*`|\]\([^)]*\)|https?://\S+|(?m:^\s*\d{1,2}[.)] )")
_SHORTEST_QUOTATION = 4  # words; fewer are a name or irony
_ROUGHEST = 0.05  # how far "about 1,200" may be from the figure


@dataclass(frozen=True)
class _Reading:
    kind: str
    value: float
    tolerance: float


def _readings(
    figure: re.Match[str], point: str, either_mark: bool = False, either_scale: bool = False
) -> Iterator[_Reading]:
    """Every quantity that the figure may stand for."""
    digits = "".join(str(int(c)) if c.isdecimal() else c for c in figure["digits"])
    after = (figure["after"] or "").lower()
    found = [own for mark in (point, "," if point == "." else ".") if (own := read_digits(digits, mark))]
    for exact, decimals, grouped in found[: None if either_mark else 1]:
        value, tolerance = float(exact), 0.5 * 10**-decimals
        is_year = not grouped and not decimals and 1900 <= value <= 2100
        if not decimals and value and not is_year:
            zeros = len(str(exact)) - len(str(exact).rstrip("0"))
            tolerance = max(min(0.5 * 10**zeros, value * _ROUGHEST), 0.5)
        if _PERCENT.match(after):
            yield _Reading("percent", value, tolerance)
            continue
        if after in _UNIT_OF:
            kind, factor = _UNIT_OF[after]
            yield _Reading(kind, value * factor, tolerance * factor)
        is_metres = after == "m" and figure.start("after") > figure.end("digits")
        if after in _SCALE_OF and not is_metres:
            yield _Reading("", value * _SCALE_OF[after], tolerance * _SCALE_OF[after])
        if after not in _SCALE_OF or is_metres or either_scale:
            yield _Reading("", value, tolerance)


class Evidence:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._point = separators(language)[0]
        self._words = f" {' '.join(word for text in texts for word in prose.words(text.replace('’', chr(39))))} "
        self._values: dict[str, list[float]] = {}
        for text in texts:
            scales = {_SCALE_OF.get((own[1] or own[2]).lower(), 1) for own in _STATED_SCALE.finditer(text)}
            percent_column = re.search(r"\(%\)|\bin %|percent|prozent|quote\b|rate\b", text, re.I) and " | " in text
            # A source need not be in the document's language, so its own figures say which mark it uses.
            point = decimal_mark([figure["digits"] for figure in _FIGURE.finditer(text)])
            for figure in _FIGURE.finditer(text):
                readings = list(_readings(figure, point or self._point, either_mark=point is None, either_scale=True))
                # The parts of a date, and figures that only stand side by side.
                parts = re.findall(r"\d+", figure["digits"]) if not readings or " " in figure["digits"] else []
                for reading in [*readings, *(_Reading("", float(part), 0) for part in parts)]:
                    self._add(reading.kind, reading.value)
                    if not reading.kind:
                        self._add("", *(reading.value * scale for scale in scales))
                        self._add(
                            "percent",
                            *([reading.value * 100] if reading.value < 1 else ()),
                            *([reading.value] if percent_column else ()),
                        )
        self._add("", *(number for word, number in _SPELT.items() if f" {word} " in self._words))
        self._add("", *self._values.get("percent", ()))
        for values in self._values.values():
            values.sort()

    def _add(self, kind: str, *values: float) -> None:
        self._values.setdefault(kind, []).extend(values)

    def _supports(self, reading: _Reading) -> bool:
        values, slack = self._values.get(reading.kind, []), reading.tolerance * (1 + 1e-9)
        index = bisect_left(values, reading.value - slack)
        return index < len(values) and values[index] <= reading.value + slack

    def unsupported(self, text: str) -> list[str]:
        text = _NOT_CLAIMS.sub(" ", CITATION.sub("", text))
        missing = []
        for figure in _FIGURE.finditer(text):
            readings = list(_readings(figure, self._point))
            parts = [_Reading("", float(part), 0) for part in re.findall(r"\d+", figure["digits"])]
            by_parts = (not readings or " " in figure["digits"]) and all(map(self._supports, parts))
            if not by_parts and not any(map(self._supports, readings)):
                after = (figure["after"] or "").lower()
                with_unit = after in _SCALE_OF or after in _UNIT_OF or _PERCENT.match(after)
                missing.append(text[figure.start() : figure.end("after")] if with_unit else figure[0])
        quoted = (next(filter(None, own.groups())) for own in _QUOTATION.finditer(text))
        missing += [
            f'"{own}"' for own in quoted if prose.length(own) >= _SHORTEST_QUOTATION and not self.has_wording(own)
        ]
        return list(dict.fromkeys(missing))

    def has_wording(self, quotation: str) -> bool:
        """Case and punctuation aside. An ellipsis or a bracket may stand for words left out."""
        pieces = (prose.words(piece.replace("’", "'")) for piece in re.split(r"…|\.\.\.|\[[^\]]*\]", quotation))
        return all(f" {' '.join(words)} " in self._words for words in pieces if words)
