"""Sheets whose shape is in doubt: what a model is shown of one, and the check of what it then states."""

import re
from collections.abc import Iterable, Sequence

from docgen.sources.grid.blocks import Block
from docgen.sources.grid.cells import Line, column_letter, named_rows
from docgen.sources.model import BadShape, TableShape
from docgen.sources.numbers import is_figure

_RANGE = re.compile(r"(?:.*!)?\$?([A-Z]{1,3})\$?(\d+):\$?([A-Z]{1,3})\$?(\d+)")
_AROUND = 4  # rows on each side of a place that matters
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 60, 12, 32


def edges(lines: Sequence[Line], places: Iterable[int]) -> list[str]:
    """The rows near the given ones, the most important first, and both ends of the sheet."""
    index_of = {line.number: index for index, line in enumerate(lines)}
    centres = [_AROUND, len(lines) - _AROUND, *(index_of[number] for number in places if number in index_of)]
    near = (index for centre in centres for index in range(centre - _AROUND, centre + _AROUND + 1))
    chosen = list(dict.fromkeys(index for index in near if 0 <= index < len(lines)))[:_MOST_ROWS]
    shown, last = [], -1
    for index in range(len(lines)) if len(lines) <= _MOST_ROWS else sorted(chosen):
        shown += ["…"] * (index > last + 1) + [_as_text(lines[index])]
        last = index
    return shown


def _as_text(line: Line) -> str:
    columns = (
        line.filled if len(line.filled) <= _MOST_COLUMNS else [*line.filled[: _MOST_COLUMNS - 2], *line.filled[-2:]]
    )
    cells = (f"{column_letter(column)}: {line.texts[column][:_LONGEST_CELL]}" for column in columns)
    return f"row {line.number}{' (indented)' * bool(line.indent)} | {' | '.join(cells)}"


def stated_blocks(lines: Sequence[Line], shapes: Sequence[TableShape]) -> tuple[list[Block], list[Line]]:
    """A block for each shape, and the rows that lie outside all of them. Raises `BadShape`."""
    taken: set[tuple[int, int]] = set()
    blocks = []
    for shape in shapes:
        blocks.append(block := Block(shape.title, _lines_in(shape, lines)))
        cells = {(line.number, column) for line in block.lines for column in line.filled}
        if cells & taken:
            raise BadShape(f"{shape.range} overlaps another table")
        taken |= cells
    rest = [part for line in lines if (part := _without(line, taken)).filled]
    lost = [line.number for line in rest if line.has_figures]
    if len(lost) > max(3, len(lines) // 10):
        raise BadShape(f"the figures in {named_rows(lost)} would belong to no table")
    return blocks, rest


def _lines_in(shape: TableShape, lines: Sequence[Line]) -> list[Line]:
    if not (bounds := _RANGE.fullmatch(shape.range.strip().upper())):
        raise BadShape(f'"{shape.range}" is not a range such as A3:F40')
    columns = range(_column_index(bounds[1]), _column_index(bounds[3]) + 1)
    rows = range(int(bounds[2]), int(bounds[4]) + 1)
    inside = [part for line in lines if line.number in rows and (part := line.within(columns)).filled]
    header, body = inside[: shape.header_rows], inside[shape.header_rows :]
    if shape.header_rows < 0 or not body:
        raise BadShape(f"{shape.range} has no rows below its header")
    if amounts := [line.number for line in header if any(map(_is_amount, line.texts))]:
        raise BadShape(f"the header of {shape.range} would hold the amounts in {named_rows(amounts)}")
    if stray := set(shape.total_rows) - {line.number for line in body}:
        raise BadShape(f"the body of {shape.range} does not hold {named_rows(stray)}")
    return inside


def _is_amount(text: str) -> bool:
    """A small whole number may name a column, as a month or an age does."""
    return is_figure(text) and not re.fullmatch(r"[(\[]?\d\d?[)\]]?", text)


def _without(line: Line, taken: set[tuple[int, int]]) -> Line:
    texts = ["" if (line.number, column) in taken else text for column, text in enumerate(line.texts)]
    return Line(line.number, line.cells, texts, line.position)


def _column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
