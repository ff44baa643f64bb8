"""Figures that a model gives as a calculation, {{540 - 480 | EUR 0}}, and that code works out.

Each is recorded as "60 = 540 - 480". A record vouches for its result only where its operands were shown.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel

from docgen.document import NumberFormat
from docgen.kinds.kind import VERBATIM_KEYS
from docgen.text.formats import Figures, separators
from docgen.text.markdown.patterns import VERBATIM
from docgen.writing.arithmetic import Arithmetic
from docgen.writing.facts import Evidence
from docgen.writing.quantities import FIGURE, SCALE_OF, Quantities, unit_of
from docgen.writing.rounding import rounded

M = TypeVar("M", bound=BaseModel)

_NOTATION = re.compile(
    rf"(?P<before>[$€£¥]?)(?P<braces>\{{\{{(?P<inside>[^{{}}]*)(?P<end>\}}\}})?)(?P<after> ?[%€])?|{VERBATIM.pattern}",
    re.S,
)
_CALCULATES = re.compile(r"\b\d|\s[-+*/−×÷]\s")  # unlike a placeholder, such as {{first_name}}
_TIMES_100 = re.compile(r"\* ?100(?![\d.])|(?<![\d.])100 ?\*")
_OWN_SYNTAX = ("code_block", "equation", "diagram")
_LONGEST_UNIT = 30
_ROUNDED = re.compile(r"\brounded\b")
_SCALES = (1e3, 1e6, 1e9)


@dataclass
class Deriver:
    """Fills the calculations of a model's replies, and keeps their records."""

    language: str
    given: Callable[[], Iterable[str]]
    """What users and sources wrote. Braces that the model copies from there stay text."""
    calculations: list[str] = field(default_factory=list)

    def filled(self, reply: M) -> M:
        """Raises `ValueError` to have the reply asked for again."""
        if getattr(reply, "content_type", None) in _OWN_SYNTAX:
            return reply
        prose = ((key, value) for key, value in reply if key not in (*VERBATIM_KEYS, "sql"))
        return reply.model_copy(update={key: new for key, value in prose if (new := self._within(value)) != value})

    def _within(self, value: Any) -> Any:
        match value:
            case BaseModel():
                return self.filled(value)
            case list():
                return list(map(self._within, value))
            case str() if "{{" in value:
                return _NOTATION.sub(self._figure, value)
        return value

    @cached_property
    def _given(self) -> str:
        return _unspaced("".join(text for text in self.given() if "{{" in text))

    def _figure(self, found: re.Match[str]) -> str:
        if not (found["braces"] and _CALCULATES.search(found["inside"])) or _unspaced(found["braces"]) in self._given:
            return found[0]
        try:
            if not found["end"]:
                raise ValueError("it does not end with }}")
            arithmetic, format = _read(_ROUNDED.sub("", found["inside"]))
        except ValueError as error:
            raise ValueError(f"the calculation {found['braces'][:80]} cannot be read: {error}") from None
        is_share = format.style == "percent"
        result = f"{Decimal(f'{arithmetic.value * (100 if is_share else 1):z.12g}'):f}{'%' * is_share}"
        shown = self._shown(arithmetic.value, format)
        if is_rounded := bool(_ROUNDED.search(found["inside"])) and not is_share:
            shown = rounded(arithmetic.value, format, self.language)
        if (format.compact or is_rounded) and not _states(shown, result, self.language):  # no check could read its unit
            shown = self._shown(arithmetic.value, format.model_copy(update={"compact": None, "decimals": 0}))
        # A model may type the sign that the format brings as well.
        before, after = ("" if not sign or sign.strip() in shown else sign for sign in found.group("before", "after"))
        if not is_share and (figure := FIGURE.match(f"1{after}{found.string[found.end() :][:_LONGEST_UNIT]}")):
            result += unit_of(figure)
        self.calculations.append(f"{result} = {arithmetic.text}")
        return before + shown + after

    def _shown(self, value: float, format: NumberFormat) -> str:
        return Figures.of(format, [value], self.language).text(value)


def _unspaced(text: str) -> str:
    return re.sub(r"[\s\\]", "", text)


def _read(notation: str) -> tuple[Arithmetic, NumberFormat]:
    expression, *words = re.split(r"\\?\|", notation, maxsplit=1)
    arithmetic = Arithmetic(expression)
    try:
        format = NumberFormat.model_validate("".join(words))
    except ValueError:
        format = None
    if format is None or format.style == "date":
        raise ValueError('its format should be like "number 1", "percent 1", "EUR 0" or "USD rounded"')
    if format.style == "percent" and _TIMES_100.search(arithmetic.text):
        raise ValueError('"percent" takes a fraction, so do not multiply by 100')
    return arithmetic, format


def _states(text: str, result: str, language: str) -> bool:
    quantities, point = Quantities([result], "."), separators(language)[0]
    return any(quantities.support(figure, point) for figure in FIGURE.finditer(text))


def used_in(text: str, calculations: Iterable[str], language: str) -> list[str]:
    return [record for record in dict.fromkeys(calculations) if _states(text, _result_of(record), language)]


def _result_of(record: str) -> str:
    return record.partition(" = ")[0]


def _scales_of(record: str) -> Iterable[float]:
    """In which its operands may be given: that of its result, or any if they cancel out."""
    result, _, expression = record.partition(" = ")
    figure = FIGURE.search(result)
    if figure and (scale := SCALE_OF.get(unit_of(figure).strip().lower())):
        return [scale]
    return _SCALES if "/" in expression else ()


class Derived:
    """Calculations held against the evidence. One may build on the result of an earlier one."""

    def __init__(self, calculations: Iterable[str], evidence: Evidence, language: str) -> None:
        self._evidence, self._language = evidence, language
        self.sound: list[str] = []
        self._unshown: dict[str, list[str]] = {}
        for record in dict.fromkeys(calculations):
            try:
                operands = Arithmetic(record.partition(" = ")[2]).operands
            except ValueError:  # a stored record was edited, and vouches for nothing
                continue
            unshown = [operand for operand in operands if not self._was_shown(operand)]
            if unshown and not any(self._were_shown_in(scale, unshown) for scale in _scales_of(record)):
                self._unshown[record] = unshown
            else:
                self.sound.append(record)

    def _were_shown_in(self, scale: float, operands: Iterable[str]) -> bool:
        """As 8.73383 is, in millions, where the source has 8,733,830."""
        return all(self._was_shown(f"{(Decimal(operand) * int(scale)).normalize():f}") for operand in operands)

    def _was_shown(self, operand: str) -> bool:
        # In prose 800000 may stand for 801140, but a difference from it would be false to the digit.
        exact = f"{operand}.0" if re.fullmatch(r"\d*0", operand) else operand
        forms = (exact, f"{Decimal(operand).scaleb(2):f}%")
        return any(not self._missing(form.replace(".", separators(self._language)[0])) for form in forms)

    def _missing(self, text: str) -> list[str]:
        missing = self._evidence.unsupported(text)
        if not (missing and self.sound):
            return missing
        not_derived = Evidence(list(map(_result_of, self.sound)), self._language).unsupported(text)
        return [figure for figure in missing if figure in not_derived]

    def unsupported(self, text: str) -> list[str]:
        """As the evidence has it, without sound results, and with the operands that spoil the others."""
        missing = self._missing(text)
        spoilt = used_in("; ".join(missing), self._unshown, self._language)
        return list(dict.fromkeys([*missing, *(operand for record in spoilt for operand in self._unshown[record])]))
