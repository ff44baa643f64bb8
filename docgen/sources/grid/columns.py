"""Reading one column's cells as the numbers, dates or text that they print."""

import re
from dataclasses import dataclass, field

from docgen.sources.dates import AmbiguousDates, iso_dates
from docgen.sources.grid.cells import NOTHING, Line
from docgen.sources.model import Value
from docgen.sources.numbers import Number, decimal_mark, number_from_text, shown, without_note_mark

_SHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NV|NAME\?|NULL!|NUM!|REF!|VALUE!|WERT!|BEZUG!|SPILL!|CALC!)")
_BRACKETS_ITS_FIGURES = re.compile(r"\((%|percent|per cent|s\.?[ed]\.?|n)\)", re.I)
_MAY_FALL = re.compile(r"change|growth|varian|margin|return|decrease|loss|diff", re.I)


@dataclass
class Column:
    header: str
    values: list[Value] = field(default_factory=list)
    percent: bool = False
    currencies: dict[int, str] = field(default_factory=dict)
    """By the number of each row that prints one."""
    problems: dict[int, str] = field(default_factory=dict)
    doubt_about_dates: str = ""
    doubt_about_point: str = ""


def read_column(body: list[Line], index: int, header: str, *, table_point: str | None, likely_point: str) -> Column:
    column = Column(header)
    texts = [line.texts[index] for line in body]
    try:
        if dates := iso_dates(header, texts):
            return Column(header, [dates.get(text) for text in texts])
    except AmbiguousDates as error:
        column.doubt_about_dates = (
            f'dates such as {error} in "{header}" may have the day or the month first, so they stay text.'
        )
    typed = [line.texts[index] for line in body if isinstance(line.cells[index].value, str)]
    point = decimal_mark(typed) or table_point
    if not point:
        point = likely_point
        column.doubt_about_point = _doubt_about_point(typed, header, point)
    numbers = _numbers(body, index, point, are_codes=any(re.fullmatch(r"0\d+", text) for text in typed))
    found = [number for number in numbers if number]
    sign = -1 if _brackets_are_no_minus(header, texts, numbers) else 1
    for line, text, number in zip(body, texts, numbers, strict=True):
        if problem := line.cells[index].problem or (f"holds the error {text}" if _SHEET_ERROR.fullmatch(text) else ""):
            column.problems[line.number] = problem
            column.values.append(None)
        elif number:
            column.values.append(number.value * sign)
            if number.currency:
                column.currencies[line.number] = number.currency
        else:
            column.values.append(None if not text or (found and text.lower() in NOTHING) else text)
    column.percent = sum(number.percent for number in found) * 2 > len(found)
    return column


def _numbers(body: list[Line], index: int, point: str, are_codes: bool) -> list[Number | None]:
    other_point = "," if point == "." else "."
    numbers: list[Number | None] = []
    for line in body:
        cell, text = line.cells[index], line.texts[index]
        if isinstance(cell.value, int | float) and not isinstance(cell.value, bool) and abs(cell.value) < 10**15:
            numbers.append(Number(float(cell.value), cell.percent, cell.currency))
        elif isinstance(cell.value, str) and not are_codes:
            numbers.append(number_from_text(text, point) or number_from_text(text, other_point))
        else:
            numbers.append(None)
    if are_codes or not any(numbers):
        return numbers
    return [
        number or number_from_text(without_note_mark(line.texts[index]), point)
        for number, line in zip(numbers, body, strict=True)
    ]


def _brackets_are_no_minus(header: str, texts: list[str], numbers: list[Number | None]) -> bool:
    """As under "No. (%)", where every share is printed the way its header is."""
    if not _BRACKETS_ITS_FIGURES.search(header) or _MAY_FALL.search(header):
        return False
    return all(text.startswith("(") for text, number in zip(texts, numbers, strict=True) if number and number.value)


def _doubt_about_point(typed: list[str], header: str, point: str) -> str:
    for text in typed:
        if ("." in text or "," in text) and (meant := number_from_text(text, point)):
            if meant.currency and meant.value.is_integer():  # money is not printed with three decimals
                continue
            return (
                f'"{text}" in "{header}" can be read two ways and was read as {shown(meant.value, meant.percent)}. '
                "If that is wrong, save the numbers without thousands marks."
            )
    return ""
