"""Reading one column's cells as the numbers, dates or text that they print."""

import re
from collections import Counter
from dataclasses import dataclass, field

from docgen.sources.dates import AmbiguousDates, iso_dates
from docgen.sources.grid.cells import NOTHING, RawCell
from docgen.sources.model import Value
from docgen.sources.numbers import Number, number_from_text, shown, without_note_mark
from docgen.text.totals import hints_at_total

_SHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NV|NAME\?|NULL!|NUM!|REF!|VALUE!|WERT!|BEZUG!|SPILL!|CALC!)")
_BRACKETS_ITS_FIGURES = re.compile(r"\((%|percent|per cent|s\.?[ed]\.?|n)\)", re.I)
_CODE = re.compile(r"0\d+")
_MAY_FALL = re.compile(r"change|growth|varian|margin|return|decrease|loss|diff", re.I)


Printed = tuple[str, RawCell]
"""A cell with its text. All that are equal are read once."""


@dataclass
class Column:
    header: str
    values: dict[Printed, Value] = field(default_factory=dict)
    percent: bool = False
    currencies: dict[Printed, str] = field(default_factory=dict)
    problems: dict[Printed, str] = field(default_factory=dict)
    percentages: set[Printed] = field(default_factory=set)
    doubt_about_dates: str = ""
    doubt_about_point: str = ""


def typed_texts(cells: Counter[Printed]) -> Counter[str]:
    """Those that the file holds as text, with how often."""
    texts: Counter[str] = Counter()
    for (text, cell), count in cells.items():
        if isinstance(cell.value, str):
            texts[text] = texts.get(text, 0) + count
    return texts


def read_column(cells: Counter[Printed], header: str, *, point: str | None, likely_point: str) -> Column:
    """`point` is the decimal mark, where values show it."""
    column = Column(header)
    try:
        texts = dict.fromkeys(text for text, _ in cells if text.lower() not in NOTHING)
        totals = {text: text for text in texts if text[0].isalpha() and hints_at_total(text)}
        if dates := iso_dates(header, [text for text in texts if text not in totals]):
            dates |= totals
            return Column(header, {printed: dates.get(printed[0]) for printed in cells})
    except AmbiguousDates as error:
        column.doubt_about_dates = (
            f'dates such as {error} in "{header}" may have the day or the month first, so they stay text.'
        )
    typed = [text for text, cell in cells if isinstance(cell.value, str)]
    if not point:
        point = likely_point
        column.doubt_about_point = _doubt_about_point(typed, header, point)
    numbers = _numbers(list(cells), point, are_codes=any(map(_CODE.fullmatch, typed)))
    sign = -1 if _brackets_are_no_minus(header, numbers) else 1
    for printed in cells:
        text, cell = printed
        if problem := cell.problem or (
            f"holds the error {text}" if "#" in text and _SHEET_ERROR.fullmatch(text) else ""
        ):
            column.problems[printed] = problem
            column.values[printed] = None
        elif number := numbers.get(printed):
            column.values[printed] = number.value * sign
            if number.currency:
                column.currencies[printed] = number.currency
        else:
            column.values[printed] = None if not text or (numbers and text.lower() in NOTHING) else text
    column.percentages = {printed for printed, number in numbers.items() if number.percent}
    if percentages := sum(cells[printed] for printed in column.percentages):
        column.percent = percentages * 2 > sum(cells[printed] for printed in numbers)
    return column


def _numbers(cells: list[Printed], point: str, are_codes: bool) -> dict[Printed, Number]:
    other_point = "," if point == "." else "."
    numbers: dict[Printed, Number] = {}
    for printed in cells:
        text, cell = printed
        if isinstance(cell.value, int | float) and not isinstance(cell.value, bool) and abs(cell.value) < 10**15:
            numbers[printed] = Number(float(cell.value), cell.percent, cell.currency)
        elif are_codes or not isinstance(cell.value, str):
            continue
        elif number := number_from_text(text, point) or number_from_text(text, other_point):
            numbers[printed] = number
    if 0 < len(numbers) < len(cells) and not are_codes:
        for printed in cells:
            if printed not in numbers and (number := number_from_text(without_note_mark(printed[0]), point)):
                numbers[printed] = number
    return numbers


def _brackets_are_no_minus(header: str, numbers: dict[Printed, Number]) -> bool:
    """As under "No. (%)", where every share is printed the way its header is."""
    if not _BRACKETS_ITS_FIGURES.search(header) or _MAY_FALL.search(header):
        return False
    return all(text.startswith("(") for (text, _), number in numbers.items() if number.value)


def _doubt_about_point(typed: list[str], header: str, point: str) -> str:
    marked = {text: n for text in typed if ("." in text or "," in text) and (n := number_from_text(text, point))}
    # Money is not printed with three decimals.
    if not marked or any(number.currency and number.value.is_integer() for number in marked.values()):
        return ""
    text, meant = next(iter(marked.items()))
    return (
        f'"{text}" in "{header}" can be read two ways and was read as {shown(meant.value, meant.percent)}. '
        "If that is wrong, save the numbers without thousands marks."
    )
