"""IronCalc does the arithmetic."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

from docgen.formulas.functions import JOIN_TEXT
from docgen.formulas.references import Place, Reference
from docgen.formulas.syntax import LONGEST_TEXT, Formula

_DAY_ZERO = datetime(1899, 12, 30)
_LAST_DAY = 2_958_465


class Error(NamedTuple):
    code: str
    """Such as "#DIV/0!"."""


Value = str | bool | float | Error | None


def serial_of(moment: date) -> float:
    exact = moment if isinstance(moment, datetime) else datetime(moment.year, moment.month, moment.day)
    return (exact - _DAY_ZERO) / timedelta(days=1)


def day_of(serial: float) -> date | None:
    """None before 1901, where spreadsheets disagree."""
    return (_DAY_ZERO + timedelta(days=int(serial))).date() if 367 <= serial <= _LAST_DAY else None


def evaluate(values: Mapping[Place, Value], formulas: Mapping[Place, Formula]) -> dict[Place, Value]:
    """`values` holds every other cell that the formulas read. Raises `ValueError`."""
    import ironcalc

    model = ironcalc.create("document", "en", "UTC")
    sheets = {table: index for index, table in enumerate(dict.fromkeys(p.table for p in (*values, *formulas)), 1)}
    for index in sheets.values():
        model.add_sheet(f"Table_{index}")

    def locate(reference: Reference) -> str:
        return f"Table_{sheets[reference.table]}!{reference.cells}"

    for (table, row, column), value in values.items():
        if isinstance(value, Error):
            model.update_cell_with_formula(sheets[table], row, column, f"={value.code}")
        elif isinstance(value, str):
            model.update_cell_with_text(sheets[table], row, column, value)
        elif value is not None:
            model.update_cell_with_number(sheets[table], row, column, value)
    for (table, row, column), formula in formulas.items():
        text = formula.for_sheet(locate)
        if not JOIN_TEXT.isdisjoint((*formula.calls, *formula.tokens)):  # it could double a text from row to row
            text = f"IF(LEN({text})>{LONGEST_TEXT},#VALUE!,{text})"
        model.update_cell_with_formula(sheets[table], row, column, f"={text}")
    try:
        model.evaluate()
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's, which cannot be imported
            raise
        raise ValueError("a function is given a number far outside its range, such as millions of months") from None

    def result(place: Place) -> Value:
        cell = sheets[place.table], place.row, place.column
        value = model.get_cell_value(*cell)
        if model.get_cell_type(*cell) == ironcalc.CellType.ErrorValue:
            return Error(str(value))
        return float(f"{value:z.15g}") if isinstance(value, float) else value

    return {place: result(place) for place in formulas}
