"""A table that calculates, as a model writes and reads it.

    1:     | Month | Balance {EUR 2}
    2:     | 1     | =inputs!B2
    3-360: | =A2+1 | =B2*1.01

Numbered rows spare it the counting, and a run of rows is filled down from its first.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from docgen.document import CellValue, DetailedCell, Element, NumberFormat, Table
from docgen.formulas.functions import FUNCTIONS
from docgen.formulas.grids import has_formulas
from docgen.text.formats import decimals_of
from docgen.text.markdown.patterns import QUOTED_CELL

MOST_ROWS, MOST_CELLS, MOST_CHARACTERS = 5000, 100_000, 2_000_000
MOST_LINES_SHOWN = 40
"""Of a table that a model only reads."""

_ROWS = re.compile(r"(\d{1,9})(?:\s?[-–]\s?(\d{1,9}))?:")
_FORMAT = re.compile(
    r"(.*?)(?<!\s)\s*\{((?:[A-Z]{3}|[A-Z]{0,2}[$¢-¥₠-₿]|number|percent|date|currency)\b[\w ,]*|[$¢-¥₠-₿] ?\d?)\}", re.S
)
_NUMBER = re.compile(r"(-?(?:0|[1-9]\d{0,14})(?:\.(\d{1,10}))?)( ?%)?")
_LIMIT = r"-?\d{1,15}(?:\.\d{1,10})?%?"
_LIMITS = re.compile(rf"(?:(\{{)|,) ?({_LIMIT}) to ({_LIMIT}) ?\}}\s*$")
_ARITHMETIC = r"(?=[-+*/^%().,\d\s]*$).*?[\d)%]\s*[-+*/^]"  # "=3" alone is a shared rank
_CALCULATES = re.compile(rf"=(?:{_ARITHMETIC}|.*(?:\b[A-Z]{{1,2}}\$?[1-9]\d*\b|\b(?:{'|'.join(FUNCTIONS)})\())", re.S)
# What is no reference comes first: a text, a table's id, a function.
_RELATIVE_ROW = re.compile(
    r""""[^"]*"|'[^']*'|\b[a-z][\w-]{0,80}!|\b\w+[!(]|(?<![\w.])(?P<column>[A-Za-z]{1,3})(?P<row>\d{1,7})\b"""
)

AnyCell = CellValue | DetailedCell


def filled_down(cell: AnyCell, rows: int) -> AnyCell:
    if not (isinstance(cell, DetailedCell) and cell.formula):
        return cell

    def moved(found: re.Match[str]) -> str:
        return f"{found['column']}{int(found['row']) + rows}" if found["row"] else found[0]

    return cell.model_copy(update={"formula": _RELATIVE_ROW.sub(moved, cell.formula)})


def read_table(headers: Sequence[str], rows: Sequence[Sequence[str]], caption: str) -> Table:
    """Without numbered rows, what is neither a formula nor given a format stays as typed. Raises `ValueError`."""
    is_numbered = all(_ROWS.fullmatch(row[0].strip()) for row in rows) and any(row[1:] for row in rows)
    if is_numbered and (headers[0].strip() in ("1:", "#") or len(headers) == max(map(len, rows))):
        headers = headers[1:]
    names, formats = zip(*map(_split_format, headers), strict=True) if headers else ((), ())
    of_column = dict(enumerate(formats))

    def cells(row: Sequence[str]) -> list[AnyCell]:
        return [_cell(text, of_column.get(at), is_numbered, is_label=not at) for at, text in enumerate(row)]

    body: list[list[AnyCell]] = []
    characters = 0
    for row in rows:
        count = _count_of(row[0].strip(), len(body) + 2) if is_numbered else 1
        first = cells(row[is_numbered:])
        if is_numbered and not any(first[len(names) :]):
            first = first[: len(names)]
        elif is_numbered:
            raise ValueError(f"row {len(body) + 2} has {len(first)} cells under {len(names)} headers")
        characters += count * sum(map(len, row))
        if (len(body) + count) * len(names) > MOST_CELLS or characters > MOST_CHARACTERS:
            raise ValueError(f"a table has at most {MOST_CELLS:,} cells and {MOST_CHARACTERS:,} characters")
        body += [first, *([filled_down(cell, step) for cell in first] for step in range(1, count))]
    table = Table(headers=[*names], rows=body, caption=caption)
    return table.model_copy(update={"column_formats": [*formats]}) if any(formats) else table


def _count_of(label: str, expected: int) -> int:
    found = _ROWS.fullmatch(label)
    assert found
    first, last = int(found[1]), int(found[2] or found[1])
    if first != expected or last < first:
        raise ValueError(f'the headers are row 1 and no number is left out, so "{label}" should start at {expected}')
    if last > MOST_ROWS:
        raise ValueError(f"a table has at most {MOST_ROWS:,} rows")
    return last - first + 1


def _split_format(text: str) -> tuple[str, NumberFormat | None]:
    if not (found := text.rstrip().endswith("}") and _FORMAT.fullmatch(text.strip())):
        return text, None
    try:
        return found[1], NumberFormat.model_validate(found[2])
    except ValueError:
        raise ValueError(f"{{{found[2]}}} is no format; write one like {{EUR 2}}, {{percent 1}} or {{date}}") from None


def _cell(written: str, of_column: NumberFormat | None, is_numbered: bool, *, is_label: bool) -> AnyCell:
    if found := _LIMITS.search(written):
        rest = written[: found.start()].rstrip() + ("" if found[1] else "}")
        cell = _plain_cell(rest, of_column, True, is_label=False)
        if not isinstance(cell, str):  # in a text, the braces are part of what it says
            return _limited(cell, found[2], found[3])
    return _plain_cell(written, of_column, is_numbered, is_label=is_label)


def _limited(cell: AnyCell, *ends: str) -> AnyCell:
    """Only a number that is typed can have limits."""
    least, most = (float(Decimal(end.rstrip("%")) / (100 if "%" in end else 1)) for end in ends)
    value, format = (cell.value, cell.format) if isinstance(cell, DetailedCell) else (cell, None)
    if not isinstance(value, int | float):
        return cell
    if not least <= value <= most:
        raise ValueError(f"the input {value} lies outside its limits, {' to '.join(ends)}")
    return DetailedCell(value=value, format=format, limits=(least, most))


def _plain_cell(written: str, of_column: NumberFormat | None, is_numbered: bool, *, is_label: bool) -> AnyCell:
    text, format = _split_format(re.sub(r"^\*\*(=.*)\*\*", r"\1", written) if is_numbered else written)
    if quoted := QUOTED_CELL.fullmatch(text):
        text = f"={quoted['cell']}"
    if (is_numbered and text.startswith("=") and text[1:]) or _CALCULATES.match(text):
        return DetailedCell(formula=text, format=format)
    value: CellValue = text
    if (number := _NUMBER.fullmatch(text)) and (is_numbered or format or of_column):
        digits, fraction, percent = number.groups("")
        if percent:
            value = float(Decimal(digits) / 100)
            if not format and not (of_column and of_column.style == "percent"):
                format = NumberFormat(style="percent", decimals=len(fraction))
        elif not fraction:
            value = int(digits)
        elif format or of_column:
            value = float(digits)
        elif not is_label:  # where 1.10 numbers an item
            # Its decimals are its own, or 2.5 hours would make the 3 days below them 3.0.
            value, format = float(digits), NumberFormat(decimals=len(fraction))
    return DetailedCell(value=value, format=format) if format else value


def written_table(table: Table, most_lines: int | None = None) -> str:
    """What `read_table` reads. A longer one loses lines from its middle."""
    formats = dict(enumerate(table.column_formats or ()))
    headers = [_written(name) + _written_format(formats.get(index)) for index, name in enumerate(table.headers)]
    lines = [" | ".join(["1:", *headers])] if headers else []
    lines += _runs(table.rows, len(lines) + 1)
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 3 : -2] = ["…"]
    return "\n".join([f"# {table.caption}", *lines] if table.caption else lines)


def in_notation(element: Element) -> str:
    """For a model that rewrites it, a table whose text alone would lose formulas or formats. Else nothing."""
    if isinstance(element, Table) and (has_formulas(element) or element.column_formats) and not element.origin:
        return written_table(element)
    return ""


def _runs(rows: Sequence[Sequence[AnyCell]], first_number: int) -> Iterator[str]:
    start = 0
    while start < len(rows):
        end = start + 1
        while end < len(rows) and [_written(filled_down(cell, end - start)) for cell in rows[start]] == [
            *map(_written, rows[end])
        ]:
            end += 1
        label = f"{start + first_number}-{end + first_number - 1}" if end > start + 1 else str(start + first_number)
        yield " | ".join([f"{label}:", *map(_written, rows[start])])
        start = end


def _written(cell: AnyCell) -> str:
    if isinstance(cell, DetailedCell):
        formula = cell.formula and f"={cell.formula.removeprefix('=')}"
        return _written(formula or cell.value) + _written_format(cell.format, cell.limits)
    if isinstance(cell, float):
        return f"{cell:.{min(decimals_of(cell), 10)}f}"
    return "" if cell is None else " ".join(str(cell).split()).replace("|", r"\|")


def _written_format(format: NumberFormat | None, limits: tuple[float, float] | None = None) -> str:
    parts = []
    if format:
        words = (format.currency or format.style, format.decimals, "compact" if format.compact else None)
        parts.append(" ".join(str(word) for word in words if word is not None))
    if limits:
        parts.append(" to ".join(map(_written, limits)))
    return f" {{{', '.join(parts)}}}" if parts else ""
