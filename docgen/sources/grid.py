"""Finding the tables in a grid of cells, as people lay them out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import NamedTuple

from docgen.sources.dates import AmbiguousDates, iso_dates
from docgen.sources.model import Row, SourceTable, Value
from docgen.sources.numbers import Number, decimal_mark, is_figure, number_from_text, shown
from docgen.sources.totals import mark_totals
from docgen.text.inline import clean

MOST_CELLS = 5_000_000
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£¥#]|(in )?(k?g|t|k?m|h|pcs|units|stk\.?|[kmt]?(eur|usd|chf|gbp)|[km]wh)", re.I)
_LONGEST_UNIT = 12  # characters
_NOTHING = {"", "-", "–", "—", "n/a", "na", "n.a.", "null", "nan", "\\n"}
_SHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NV|NAME\?|NULL!|NUM!|REF!|VALUE!|WERT!|BEZUG!|SPILL!|CALC!)")


@dataclass(frozen=True)
class RawCell:
    value: object = None
    percent: bool = False
    problem: str = ""
    is_sum: bool = False
    """Its formula adds up cells above it."""


def _text(cell: RawCell) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown(float(value)) if abs(value) < 10**15 else str(value)
    return "" if value is None else " ".join(clean(str(value)).replace("\u200b", "").split())


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


class _Line(NamedTuple):
    number: int
    cells: Sequence[RawCell]
    texts: list[str]

    @property
    def filled(self) -> list[int]:
        return [index for index, text in enumerate(self.texts) if text or self.cells[index].problem]

    @property
    def is_caption(self) -> bool:
        """One value alone, or one merged across the row."""
        return len({self.texts[index] for index in self.filled}) == 1 and not self.has_figures

    @property
    def has_figures(self) -> bool:
        return any(map(is_figure, self.texts))


class GridReader:
    """Afterwards `notes` holds the lines that belong to no table, and `warnings` what was ambiguous."""

    def __init__(self, name: str, sheet: str = "", likely_point: str = ".") -> None:
        self.name, self.sheet, self.likely_point = name, sheet, likely_point
        self.notes: list[tuple[int, str]] = []
        self.warnings: list[str] = []

    def tables(self, grid: Sequence[Sequence[RawCell]]) -> list[SourceTable]:
        width = max(map(len, grid), default=0)
        padded = ([*cells, *[RawCell()] * (width - len(cells))] for cells in grid)
        lines = [
            line for n, cells in enumerate(padded, 1) if (line := _Line(n, cells, [_text(c) for c in cells])).filled
        ]
        return [table for title, block in self._blocks(lines) if (table := self._table(title, block))]

    def _blocks(self, lines: list[_Line]) -> Iterator[tuple[str, list[_Line]]]:
        """An empty row ends a table only if a title or a new header follows it."""
        widths = Counter(len(line.filled) for line in lines if not line.is_caption)
        usual = max(widths, key=lambda width: (widths[width], width), default=1)
        title, block = "", list[_Line]()
        for index, line in enumerate(lines):
            following = lines[index + 1] if index + 1 < len(lines) else None
            after_gap = bool(block) and line.number > lines[index - 1].number + 1
            if block and line.texts == block[0].texts:  # the header again, as on each printed page
                continue
            stands_alone = not block or after_gap or following is None or following.is_caption
            is_note = (line.is_caption and stands_alone) or (not block and _precedes_header(line, following, usual))
            if usual > 1 and is_note:
                text = " ".join(dict.fromkeys(filter(None, line.texts)))
                self.notes.append((line.number, text))
                if block and following is not None and not following.has_figures:
                    yield title, block
                    title, block = "", []
                title = title or (text if not block else "")
            elif after_gap and len(block) > 1 and block[-1].has_figures and _is_header_of(line, following):
                yield title, block
                title, block = "", [line]
            else:
                block.append(line)
        if block:
            yield title, block

    def _header_and_body(self, block: list[_Line], columns: list[int]) -> tuple[list[str], list[_Line]]:
        header, body = block[0].texts, block[1:]
        if body and block[0].has_figures and not _is_header_of_periods(block[0], body[0]):
            self.warnings.append(f"{self.name} has no header row, so its columns are named by letter.")
            return [""] * len(header), block
        if len(body) < 2 or body[0].has_figures or not body[1].has_figures:
            return header, body
        pairs, named = list(zip(header, body[0].texts, strict=True)), [header[c] for c in columns if header[c]]
        if len(set(named)) < len(named):  # two rows, the upper one merged across its group
            return [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs], body[1:]
        if units := _units(body[0], body[1]):
            return [f"{name} ({unit})" if unit else name for name, unit in zip(header, units, strict=True)], body[1:]
        return header, body

    def _table(self, title: str, block: list[_Line]) -> SourceTable | None:
        columns = sorted({index for line in block for index in line.filled})
        header, body = self._header_and_body(block, columns)
        if len(columns) == 1 and not any(line.has_figures for line in block):  # notes, not data
            self.notes += [(line.number, line.texts[columns[0]]) for line in block]
            return None
        if not body:
            self.notes.append((block[0].number, " | ".join(filter(None, header))))
            return None
        headers: list[str] = []
        for c in columns:
            name = header[c] or column_letter(c)
            headers.append(
                name if name.casefold() not in map(str.casefold, headers) else f"{name} ({column_letter(c)})"
            )
        problems: dict[str, str] = {}
        table_point = decimal_mark(
            [
                text
                for line in body
                for text, cell in zip(line.texts, line.cells, strict=True)
                if isinstance(cell.value, str)
            ]
        )
        read = [
            self._column(body, c, index=index, header=headers[index], table_point=table_point, problems=problems)
            for index, c in enumerate(columns)
        ]
        rows = [Row(number=line.number, values=[values[r] for values, _ in read]) for r, line in enumerate(body)]
        mark_totals(rows, [any(cell.is_sum for cell in line.cells) for line in body])
        cells = f"{column_letter(columns[0])}{block[0].number}:{column_letter(columns[-1])}{block[-1].number}"
        return SourceTable(
            name=title or self.sheet or self.name,
            range=f"{self.sheet}!{cells}" if self.sheet else cells,
            headers=headers,
            rows=rows,
            percent=[percent for _, percent in read],
            problems=problems,
        )

    def _column(
        self,
        body: list[_Line],
        column: int,
        *,
        index: int,
        header: str,
        table_point: str | None,
        problems: dict[str, str],
    ) -> tuple[list[Value], bool]:
        try:
            if dates := iso_dates(header, [line.texts[column] for line in body]):
                return [dates.get(line.texts[column]) for line in body], False
        except AmbiguousDates as error:
            self.warnings.append(
                f'{self.name}: dates such as {error} in "{header}" may have the '
                "day or the month first, so they stay text."
            )
        typed = [line.texts[column] for line in body if isinstance(line.cells[column].value, str)]
        known = decimal_mark(typed) or table_point
        point = known or self.likely_point
        if not known and (
            doubtful := next((t for t in typed if re.search("[.,]", t) and number_from_text(t, point)), None)
        ):
            meant = number_from_text(doubtful, point)
            assert meant
            self.warnings.append(
                f'{self.name}: "{doubtful}" in "{header}" can be read two ways and was read as {shown(*meant)}. '
                "If that is wrong, save the numbers without thousands marks."
            )
        codes = any(re.fullmatch(r"0\d+", text) for text in typed)
        values: list[Value] = []
        percents = []
        for line in body:
            cell, text = line.cells[column], line.texts[column]
            number = None
            if isinstance(cell.value, int | float) and not isinstance(cell.value, bool) and abs(cell.value) < 10**15:
                number = Number(float(cell.value), cell.percent)
            elif isinstance(cell.value, str) and not codes:
                number = number_from_text(text, point) or number_from_text(text, "," if point == "." else ".")
            if problem := cell.problem or (f"holds the error {text}" if _SHEET_ERROR.fullmatch(text) else ""):
                place = f"{self.sheet}!" * bool(self.sheet) + f"{column_letter(column)}{line.number}"
                problems[f"{line.number}:{index}"] = f"cell {place} {problem}"
                values.append(None)
            else:
                values.append(number.value if number else text or None)
            percents += [number.percent] if number else []
        if percents:
            values = [None if isinstance(value, str) and value.lower() in _NOTHING else value for value in values]
        return values, sum(percents) * 2 > len(percents)


def _units(line: _Line, following: _Line) -> list[str]:
    """Per column, if the line is a row of units: known ones, or any short words that stand over figures alone."""
    units = ["" if text.lower() in _NOTHING else text for text in line.texts]
    filled = [(unit, below) for unit, below in zip(units, following.texts, strict=True) if unit]
    are_known = all(_UNIT.fullmatch(unit) for unit, _ in filled)
    stand_over_figures = all(len(unit) <= _LONGEST_UNIT and is_figure(below) for unit, below in filled)
    return [unit.strip("()[]") for unit in units] if filled and (are_known or stand_over_figures) else []


def _precedes_header(line: _Line, following: _Line | None, usual_width: int) -> bool:
    """Such as "Printed:, today" above a wider table."""
    if following is None or len(line.filled) > 2:
        return False
    set_apart = line.texts[line.filled[0]].endswith(":") or following.number > line.number + 1
    return len(line.filled) * 2 <= len(following.filled) or (usual_width > 2 and set_apart)


def _is_header_of(line: _Line, following: _Line | None) -> bool:
    if following is None or line.has_figures or any(cell.problem for cell in line.cells):
        return False
    return following.has_figures and len(line.filled) >= len(following.filled) - 1


def _is_header_of_periods(first: _Line, second: _Line) -> bool:
    """Such as "Region, 1, 2, 3" above the months' figures."""
    numbers = [int(text) for text in first.texts if text.isdecimal()]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers))) and second.has_figures
