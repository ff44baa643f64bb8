"""Tables drawn with rules, whose cells pdfplumber finds. It is slow, so it sees only pages that show a grid."""

import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any

from pypdfium2 import raw

from docgen.sources.numbers import is_figure
from docgen.sources.pdf.characters import Box, turned
from docgen.sources.pdf.lines import Word
from docgen.sources.pdf.tables import Columns, FoundTable, lines_of, place_on_page

_THIN, _LONG = 3, 8  # points
_MOST_SHAPES = 5000  # more are a map or a chart


def has_grid(page: Any) -> bool:
    across, down = set(), set()
    for number, shape in enumerate(page.get_objects([raw.FPDF_PAGEOBJ_PATH])):
        if number > _MOST_SHAPES:
            return False
        left, bottom, right, top = map(round, shape.get_bounds())
        if min(right - left, top - bottom) > _LONG * 4 and _is_many_strokes(shape):
            return True
        if right - left > _LONG:
            across |= {bottom} if top - bottom <= _THIN else {bottom, top}
        if top - bottom > _LONG:
            down |= {left} if right - left <= _THIN else {left, right}
    return len(across) > 2 and len(down) > 2


def _is_many_strokes(shape: Any) -> bool:
    """Some programs draw a whole grid as one shape."""
    segments = (raw.FPDFPath_GetPathSegment(shape, index) for index in range(raw.FPDFPath_CountSegments(shape)))
    kinds = [raw.FPDFPathSegment_GetType(segment) for segment in segments]
    return kinds.count(raw.FPDF_SEGMENT_MOVETO) > 5 and raw.FPDF_SEGMENT_BEZIERTO not in kinds


class RuledTables(ExitStack):
    def __init__(self, data: bytes) -> None:
        super().__init__()
        self._data = data

    @cached_property
    def _pages(self) -> Any:
        import pdfplumber

        logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it remarks on fonts and colours, which we do not use
        return self.enter_context(pdfplumber.open(io.BytesIO(self._data))).pages

    def on(self, number: int, page: Any, words: Sequence[Word]) -> list[FoundTable]:
        """The cells are filled with our words, which keep their superscripts and their order."""
        drawn = self._pages[number - 1]
        left, _, _, top = turned(page.get_mediabox(), page.get_rotation() // 90)
        dx, dy = left - drawn.bbox[0], top + drawn.bbox[1]
        grids = [
            [(x0 + dx, dy - y1, x1 + dx, dy - y0) for x0, y0, x1, y1 in table.cells] for table in drawn.find_tables()
        ]
        drawn.close()
        return [table for cells in grids if (table := _table(number, cells, words))]


def _table(page: int, cells: Sequence[Box], words: Sequence[Word]) -> FoundTable | None:
    contents = {cell: held for cell in cells if (held := [word for word in words if _holds(cell, word)])}
    texts = {cell: " ".join(run.text for line in lines_of(held) for run in line) for cell, held in contents.items()}
    columns, levels = _innermost(texts, 0), _innermost(texts, 1)[::-1]
    if len(columns) < 2 or len(levels) < 2:
        return None
    grid = [[next((cell for cell in texts if _covers(cell, x, y)), None) for x in columns] for y in levels]
    if len(set(grid[0])) == 1:  # a title
        del grid[0]
    while grid and len(set(grid[-1])) == 1:  # notes
        del grid[-1]
    if len(grid) < 2:
        return None
    depth = _depth_of_header(grid, texts)
    header = [
        " ".join(texts[cell] for cell in dict.fromkeys(column) if cell) for column in zip(*grid[:depth], strict=True)
    ]
    rows = list(_rows(grid[depth:], texts))
    used = [word for cell in {cell for row in grid for cell in row if cell} for word in contents[cell]]
    is_sound = (
        all(header[1:])
        and sum(bool(text) for row in rows for text in row) * 2 > len(rows) * len(columns)
        and not any(_stacks_figures(contents[cell]) for row in grid[depth:] for cell in row if cell)
    )
    if not is_sound:
        return None
    opens_page, closes_page = place_on_page(used, [run for line in lines_of(words) for run in line])
    last_column = [word for *_, before, cell in grid if cell and cell != before for word in contents[cell]]
    ids = {id for word in used for id in word.line_ids}
    return FoundTable(header, rows, ids, page, Columns(last_column or used), is_sound, opens_page, closes_page)


def _holds(cell: Box, word: Word) -> bool:
    return _covers(cell, (word.left + word.right) / 2, word.baseline + word.size * 0.3)


def _covers(cell: Box, x: float, y: float) -> bool:
    return cell[0] <= x < cell[2] and cell[1] <= y < cell[3]


def _innermost(texts: dict[Box, str], axis: int) -> list[float]:
    """The middles of the columns (axis 0) or the rows: the cells that span no others."""
    middles: list[float] = []
    for start, end in sorted({(cell[axis], cell[axis + 2]) for cell in texts}, key=lambda span: span[1] - span[0]):
        if not any(start <= middle < end for middle in middles):
            middles.append((start + end) / 2)
    return sorted(middles)


def _depth_of_header(grid: Sequence[Sequence[Box | None]], texts: dict[Box, str]) -> int:
    """It goes on below a cell that spans columns or reaches down, and never holds figures."""
    for depth, row in enumerate(grid[:-1]):
        if any(is_figure(texts[cell]) for cell in row[1:] if cell):
            return depth
        filled = [cell for cell in row if cell]
        if len(set(filled)) == len(filled) and not set(filled) & set(grid[depth + 1]):
            return depth + 1
    return len(grid) - 1


def _rows(grid: Sequence[Sequence[Box | None]], texts: dict[Box, str]) -> Iterator[list[str]]:
    """A label holds for each row that it spans, but a figure counts once."""
    seen: set[Box] = set()
    for row in grid:
        values = []
        for column, cell in enumerate(row):
            is_repeated = cell in row[:column] or (cell in seen and is_figure(texts[cell]))
            values.append(texts[cell] if cell and not is_repeated else "")
        seen.update(cell for cell in row if cell)
        yield values


def _stacks_figures(words: Sequence[Word]) -> bool:
    """As where rules divide the columns but not each row."""
    return sum(run.is_figure for line in lines_of(words) for run in line) > 1
