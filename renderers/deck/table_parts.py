"""The parts of a table that one slide cannot hold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from docgen.renderers.deck.content import Grid
from docgen.renderers.deck.model import CELL_PADDING, SMALLEST_TYPE
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.tables import Cells, cell_line_ends, row_height, text_widths, width_of
from docgen.renderers.layout.columns import Demand
from docgen.renderers.layout.drawing import Frame
from docgen.text.cells import Cell
from docgen.text.inline import cut


def table_parts(grid: Grid, frame: Frame, stage: Stage) -> Iterator[Grid]:
    """By columns, each band repeating the first, and then by rows, of which all parts get about as many."""
    size, table = SMALLEST_TYPE * stage.scale, grid.table
    for band in grid.demand.bands(frame.width, size):
        header, *rows = (tuple(row[c] for c in band.columns) if row else () for row in (table.header, *table.rows))
        demand = Demand(*(tuple(ems[c] for c in band.columns) for ems in (grid.demand.least, grid.demand.ideal)))
        narrow = Grid(
            replace(table, header=header, rows=tuple(rows)), demand, tuple(grid.numeric[c] for c in band.columns), True
        )
        width = width_of(demand, size, frame, stage)
        cutter = _Cutter(narrow, text_widths(narrow, width, size), size, frame.height, stage)
        parts = list(cutter.parts(len(rows)))
        if 1 < len(parts) < len(rows) <= 100:
            evened = list(cutter.parts(math.ceil(len(rows) / len(parts))))
            parts = evened if len(evened) == len(parts) else parts
        yield from parts


class _Cutter:
    def __init__(self, grid: Grid, widths: Sequence[float], size: float, room: float, stage: Stage) -> None:
        self.grid, self.widths, self.size, self.room, self.stage = grid, widths, size, room, stage
        self._height = cache(self._measured)

    def parts(self, most_rows: int) -> Iterator[Grid]:
        table, room = self.grid.table, self.room
        header, overflow = self._taken(table.header, room / 3, True) if table.header else ((), None)
        room -= self._height(header, True) if header else 0
        waiting = [(row, at in table.marked_rows) for at, row in enumerate(table.rows)][::-1]
        waiting += [(overflow, False)] if overflow else []
        while True:
            rows, free = list[tuple[Cells, bool]](), room
            while waiting and len(rows) < max(most_rows, 1):
                row, is_marked = waiting[-1]
                taken, rest = self._taken(row, free, is_marked)
                height = self._height(taken, is_marked)
                if rows and (height > free or (rest and free < room / 2)):
                    break
                waiting[-1:] = [(rest, is_marked)] if rest else []
                rows.append((taken, is_marked))
                free -= height
            marked = frozenset(at for at, (_, is_marked) in enumerate(rows) if is_marked)
            part = replace(table, header=header, rows=tuple(row for row, _ in rows), marked_rows=marked)
            yield replace(self.grid, table=replace(part, has_total=table.has_total and not waiting))
            if not waiting:
                return

    def _measured(self, row: Cells, is_bold: bool) -> float:
        return row_height(row, self.widths, self.size, is_bold, self.stage)

    def _taken(self, row: Cells, room: float, is_bold: bool) -> tuple[Cells, Cells | None]:
        """As much of a row as fits the room, and the rest if there is any."""
        if self._height(row, is_bold) <= room:
            return row, None
        shown, rest = list(row), [Cell(())] * len(row)
        for column, (cell, width) in enumerate(zip(row, self.widths, strict=True)):
            ends, leading = cell_line_ends(cell, width, self.size, is_bold, self.stage)
            if len(ends) > (most := max(int((room - 2 * CELL_PADDING[1] * self.size) / leading), 1)):
                end = ends[most - 1]
                shown[column] = Cell(cut(cell.spans, 0, len(cell.text[:end].rstrip())))
                rest[column] = Cell(cut(cell.spans, end))
        return tuple(shown), tuple(rest) if any(cell.spans for cell in rest) else None
