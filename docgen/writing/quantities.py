"""What a figure in prose may stand for, and whether a text holds that quantity."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from docgen.sources.numbers import decimal_mark
from docgen.text.cells import read_digits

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
SCALE_OF = {word: scale for scale, words in _SCALES.items() for word in words.split()}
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
_PERCENT = re.compile(r"[%％٪]|p[eo]r ?cent|pro[cz]ent|pour cent|por ciento", re.I)
FIGURE = re.compile(
    r"(?:(?<![A-Za-z\d_.,])|(?<=EUR|CHF|USD|GBP)|"
    r"(?<=\D[.,]))(?P<digits>\d{1,3}(?:[ \xa0\u202f]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*)"
    r"(?:(?=-(?-i:[A-Z])\b)|"  # the K of "10-K" is no thousand
    rf"(?=[ \xa0\u202f-]?(?P<after>{_PERCENT.pattern}|[千万萬만亿億억兆]|[^\W\d_]+)))?",
    re.I,
)
_STATED_SCALE = re.compile(
    r"(?:\bin |\(|[€$£] ?|(?-i:\b[A-Z]{3}) )"
    r"(thousands?|tsd|tausend|millions?|mio|millionen|billions?|mrd|(?:[km]|[mb]n)\b)"
    r"|\b([tkm]eur)\b|, (thousands|millions|billions)\b(?! of)|(?<![\d.,])(000['’]?s)\b",
    re.I,
)
_ROUGHEST = 0.05  # how far "about 1,200" may be from the figure


@dataclass(frozen=True)
class Reading:
    kind: str
    value: float
    tolerance: float


def readings_of(
    figure: re.Match[str], point: str, either_mark: bool = False, either_scale: bool = False
) -> Iterator[Reading]:
    """Every quantity that the figure may stand for."""
    digits = "".join(str(int(c)) if c.isdecimal() else c for c in figure["digits"])
    after = (figure["after"] or "").lower()
    found = [found for mark in (point, "," if point == "." else ".") if (found := read_digits(digits, mark))]
    for exact, decimals, grouped in found[: None if either_mark else 1]:
        value, tolerance = float(exact), 0.5 * 10**-decimals
        is_year = not grouped and not decimals and 1900 <= value <= 2100
        if not decimals and value and not is_year:
            zeros = len(str(exact)) - len(str(exact).rstrip("0"))
            tolerance = max(min(0.5 * 10**zeros, value * _ROUGHEST), 0.5)
        if _PERCENT.match(after):
            yield Reading("percent", value, tolerance)
            continue
        if after in _UNIT_OF:
            kind, factor = _UNIT_OF[after]
            yield Reading(kind, value * factor, tolerance * factor)
        is_metres = after == "m" and figure.start("after") > figure.end("digits")
        if after in SCALE_OF and not is_metres:
            yield Reading("", value * SCALE_OF[after], tolerance * SCALE_OF[after])
        if after not in SCALE_OF or is_metres or either_scale:
            yield Reading("", value, tolerance)


def _parts(figure: re.Match[str], readings: list[Reading]) -> list[Reading]:
    """Those of a date, and of figures that only stand side by side."""
    is_several = not readings or " " in figure["digits"]
    return [Reading("", float(part), 0) for part in re.findall(r"\d+", figure["digits"])] if is_several else []


def unit_of(figure: re.Match[str]) -> str:
    """The unit, scale word or percent sign after the digits, as it is spaced, or nothing."""
    after = (figure["after"] or "").lower()
    is_unit = after in SCALE_OF or after in _UNIT_OF or _PERCENT.match(after)
    return figure.string[figure.end() : figure.end("after")] if is_unit else ""


def stated_scales(text: str) -> set[float]:
    """Such as 1,000 for "in thousands", "(CHF k)" or "TEUR"."""
    words = (found[found.lastindex or 0].lower() for found in _STATED_SCALE.finditer(text))
    return {1000 if word.startswith("000") else SCALE_OF.get(word, 1) for word in words}


class Quantities:
    """All that the figures of some texts may stand for."""

    def __init__(self, texts: Iterable[str], point: str) -> None:
        self._values: dict[str, list[float]] = {}
        for text in texts:
            self._read(text, point)
        self._add("", *self._values.get("percent", ()))
        for values in self._values.values():
            values.sort()

    def _read(self, text: str, usual_point: str) -> None:
        scales = stated_scales(text)
        percent_column = re.search(r"\(%\)|\bin %|percent|prozent|quote\b|rate\b", text, re.I) and " | " in text
        # A source need not be in the document's language, so its own figures say which mark it uses.
        point = decimal_mark([figure["digits"] for figure in FIGURE.finditer(text)])
        for figure in FIGURE.finditer(text):
            readings = list(readings_of(figure, point or usual_point, either_mark=point is None, either_scale=True))
            for reading in [*readings, *_parts(figure, readings)]:
                self._add(reading.kind, reading.value)
                if not reading.kind:
                    self._add("", *(reading.value * scale for scale in scales))
                    self._add(
                        "percent",
                        *([reading.value * 100] if reading.value < 1 else ()),
                        *([reading.value] if percent_column else ()),
                    )

    def _add(self, kind: str, *values: float) -> None:
        self._values.setdefault(kind, []).extend(values)

    def _has(self, reading: Reading) -> bool:
        values, slack = self._values.get(reading.kind, []), reading.tolerance * (1 + 1e-9)
        index = bisect_left(values, reading.value - slack)
        return index < len(values) and values[index] <= reading.value + slack

    def support(self, figure: re.Match[str], point: str) -> bool:
        readings = list(readings_of(figure, point))
        parts = _parts(figure, readings)
        return any(map(self._has, readings)) or (bool(parts) and all(map(self._has, parts)))
