"""Reading back the tables in a text that a writer was shown."""

import re
from collections.abc import Iterator
from itertools import groupby

from docgen.roles.claims import Cells
from docgen.sources.model import Value
from docgen.sources.numbers import decimal_mark
from docgen.text.cells import read_digits
from docgen.text.totals import names_total

_NUMBER = re.compile(r"(?P<minus>[-−])?(?:[$€£¥]|[A-Z]{3} ?)?(?P<digits>\d[\d.,]*)\s?(?:[%$€£¥]|[A-Z]{3})?")


def tables_in(text: str) -> Iterator[Cells]:
    """Each is a run of lines with " | " between their cells, under a line that is its title."""
    title = ""
    for is_table, group in groupby(text.splitlines(), key=lambda line: " | " in line):
        lines = list(group)
        if is_table and len(lines) > 1:
            yield _table(title, [[cell.strip() for cell in line.split(" | ")] for line in lines])
        title = lines[-1]


def _table(title: str, lines: list[list[str]]) -> Cells:
    headers, *rows = lines
    numbers = [found["digits"] for row in rows for cell in row if (found := _NUMBER.fullmatch(cell))]
    point = decimal_mark(numbers) or "."
    percent = [any(cell.endswith("%") for row in rows for cell in row[at : at + 1]) for at in range(len(headers))]
    return Cells(
        title=title,
        headers=headers,
        rows=[[_value(cell, point) for cell in row] for row in rows],
        percent=percent,
        totals=frozenset(at for at, row in enumerate(rows) if names_total(row[0])),
    )


def _value(cell: str, point: str) -> Value:
    found = _NUMBER.fullmatch(cell)
    digits = read_digits(found["digits"], point) if found else None
    if not (found and digits):
        return cell
    return float(digits[0]) * (-1 if found["minus"] else 1) / (100 if cell.endswith("%") else 1)
