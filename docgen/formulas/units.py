"""The format of a result that was given none: a price times a quantity is money, and money over money a share."""

import re
from collections.abc import Callable, Iterator
from datetime import date

from docgen.document import NumberFormat
from docgen.formulas.functions import GIVE_COUNTS, GIVE_DATES, GIVE_RATES
from docgen.formulas.references import Reference
from docgen.formulas.syntax import Call, Formula, Token
from docgen.text.cells import Cell

_DATE, _SHARE = NumberFormat(style="date"), NumberFormat(style="percent", decimals=1)
_RESULT_AT = {"IF": 1, "IFS": 1, "CHOOSE": 1, "SWITCH": 2, "LOOKUP": -1, "SUMIF": -1, "AVERAGEIF": -1}
"""The first argument that can be the result. Those before it are conditions."""
_FIRST_DECIDES = ("SUMIFS", "AVERAGEIFS", "MINIFS", "MAXIFS", "INDEX", "ROUND", "LARGE", "SMALL")

Unit = NumberFormat | None


def typed_format(cell: Cell) -> Unit:
    """That of a cell typed as "£120.00", "5.5%" or "2026-03-01"."""
    if isinstance(cell.value, date):
        return _DATE
    decimals = len(found[1]) if (found := re.search(r"\.(0{1,10})", cell.format)) else 0
    if sign := re.search(r'"\s?([^"\s]+)\s?"', cell.format):
        return NumberFormat(style="currency", currency=sign[1], decimals=decimals)
    return NumberFormat(style="percent", decimals=decimals) if "%" in cell.format else None


def inferred_format(formula: Formula, format_of: Callable[[Reference], Unit]) -> Unit:
    return _arguments(iter(formula.tokens), format_of)[0]


def _arguments(tokens: Iterator[Token], format_of: Callable[[Reference], Unit]) -> list[Unit]:
    """The unit of each argument up to the closing bracket."""
    arguments: list[Unit] = []
    terms: list[Unit] = [None]
    operator = "+"
    for token in tokens:
        if token in (",", ")"):
            if token == ")":
                break
            arguments.append(_of_sum(terms))
            terms, operator = [None], "+"
        elif isinstance(token, str) and token != "(":
            operator = token
        elif operator in ("*", "/", "^"):
            terms[-1] = _of_product(terms[-1], operator, _of_operand(token, tokens, format_of))
        else:
            terms.append(_of_operand(token, tokens, format_of))
    return [*arguments, _of_sum(terms)]


def _of_operand(token: Token, tokens: Iterator[Token], format_of: Callable[[Reference], Unit]) -> Unit:
    if isinstance(token, Reference):
        return format_of(token)
    if isinstance(token, Call):
        return _of_call(token.name, _arguments(tokens, format_of))
    return _arguments(tokens, format_of)[0] if token == "(" else None


def _of_call(name: str, arguments: list[Unit]) -> Unit:
    if name in GIVE_DATES:
        return _DATE
    if name in GIVE_RATES:
        return _SHARE
    if name in GIVE_COUNTS or name in ("VLOOKUP", "HLOOKUP"):
        return None
    if name in ("XNPV", "FORECAST"):
        arguments = arguments[1:2]
    units = [
        unit for unit in (arguments[:1] if name in _FIRST_DECIDES else arguments[_RESULT_AT.get(name, 0) :]) if unit
    ]
    money = next((unit for unit in units if unit.style == "currency"), None)
    mixes_units = name in ("PMT", "IPMT", "PPMT", "PV", "FV", "NPV", "SUMPRODUCT", "PRODUCT")
    return money or (units[0] if units and not mixes_units else None)


def _of_sum(terms: list[Unit]) -> Unit:
    units = [unit for unit in terms if unit]
    is_span_of_days = sum(unit.style == "date" for unit in units) > 1
    return units[0] if units and not is_span_of_days else None


def _of_product(left: Unit, operator: str, right: Unit) -> Unit:
    money = [unit for unit in (left, right) if unit and unit.style == "currency"]
    if operator == "/" and right in money:
        return _SHARE if left in money else None
    if money:
        return money[0]
    return left if operator == "/" and left and left.style == "percent" and not right else None
