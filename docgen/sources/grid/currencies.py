"""The currencies of a table's columns, and the cells that differ from theirs."""

import re
from collections.abc import Callable

from docgen.sources.grid.cells import Line
from docgen.sources.grid.columns import Column, Printed
from docgen.sources.grid.signs import CURRENCIES
from docgen.sources.numbers import shown

_NAMES_CURRENCY = re.compile(r"currency( code)?|ccy|währung|devise|moneda|valuta", re.I)
_SIGN_OF_CODE = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}


def _currencies_in(column: Column) -> dict[Printed, str]:
    """Those that its cells name, or else those that its numbers are printed with."""
    if _NAMES_CURRENCY.fullmatch(column.header) or all(value in CURRENCIES for value in column.values.values()):
        return {printed: value for printed, value in column.values.items() if isinstance(value, str)}
    return column.currencies


def only_currency(column: Column) -> str:
    signs = {_SIGN_OF_CODE.get(currency, currency) for currency in column.currencies.values()}
    return next(iter(column.currencies.values())) if len(signs) == 1 else ""


def printed_otherwise(columns: list[Column], cells: list[list[Printed]], body: list[Line]) -> dict[int, dict[int, str]]:
    """Such as a number of shares, or a margin, in a column of dollars."""
    found: dict[int, dict[int, str]] = {}
    for index, column in enumerate(columns):
        if not (column.currencies or column.percentages):
            continue
        usual = column.percent, bool(only_currency(column))
        odd = {
            printed: shown(value, printed in column.percentages, column.currencies.get(printed, ""))
            for printed, value in column.values.items()
            if isinstance(value, float) and (printed in column.percentages, printed in column.currencies) != usual
        }
        for line, printed in zip(body, cells[index], strict=True):
            if printed in odd:
                found.setdefault(line.number, {})[index] = odd[printed]
    return found


def currency_columns(
    columns: list[Column], cells: list[list[Printed]], body: list[Line], warn: Callable[[str], None]
) -> dict[int, Column]:
    """A column that mixes currencies gets another that names each row's, to group or filter by."""
    added = {}
    for index, column in enumerate(columns):
        currencies, named_in = _currencies_in(column), f"{column.header} currency"
        if currencies is not column.currencies:
            named_in = column.header
            if not any(line.has_figures for line in body):
                continue
        if len({_SIGN_OF_CODE.get(currency, currency) for currency in set(currencies.values())}) < 2:
            continue
        first_rows: dict[str, int] = {}
        for line, printed in zip(body, cells[index], strict=True):
            if currency := currencies.get(printed):
                first_rows.setdefault(_SIGN_OF_CODE.get(currency, currency), line.number)
        found = "; ".join(f"{currency} in row {number}" for currency, number in list(first_rows.items())[:3])
        warn(
            f'"{column.header}" mixes currencies ({found}), so a sum across them means nothing. '
            f'Group or filter by "{named_in}".'
        )
        if named_in != column.header:
            added[index] = Column(named_in, {**currencies})
    return added
