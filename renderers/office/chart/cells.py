"""The cells that a native chart plots: those that it was given, and formulas of them where a kind needs more."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from docgen.renderers.layout.charts.plot import Plot, Trace


class Range(NamedTuple):
    """Cells in one column, or in one row. A1 is at 1, 1."""

    sheet: str
    column: int
    row: int
    length: int = 1
    across: bool = False

    def cell(self, index: int) -> str:
        return "'{}'!{}".format(self.sheet.replace("'", "''"), self._address(index))

    def __str__(self) -> str:
        return self.cell(0) + (f":{self._address(self.length - 1)}" if self.length > 1 else "")

    def _address(self, index: int) -> str:
        row, column = (self.row, self.column + index) if self.across else (self.row + index, self.column)
        return str(xl_rowcol_to_cell(row - 1, column - 1, row_abs=True, col_abs=True))


class Source(NamedTuple):
    categories: Range
    values: Sequence[Range]
    names: Sequence[Range]
    """One for each series, or none."""


class Column(NamedTuple):
    name: str
    values: Sequence[float | str | None]
    cells: Range
    name_cell: Range | None = None


class Derived(NamedTuple):
    name: str
    formulas: Sequence[str]
    values: Sequence[float | str]


@dataclass
class Workings:
    """Columns of formulas, each under its name in the first row. Whoever holds the sheet writes them."""

    sheet: str
    first_column: int = 1
    columns: list[Derived] = field(default_factory=list)

    def add(self, name: str, cells: Sequence[tuple[str, float | str]]) -> Column:
        place = self.next_range(len(cells))
        self.columns.append(Derived(name, [f"={formula}" for formula, _ in cells], [value for _, value in cells]))
        return Column(name, self.columns[-1].values, place)

    def next_range(self, length: int) -> Range:
        return Range(self.sheet, self.first_column + len(self.columns), 2, length)


def has_edges(plot: Plot) -> bool:
    """Whether a line runs along each area, since an area has no dots and no labels of single points."""
    return plot.chart.kind == "area" and bool(not plot.is_stacked or plot.marked or plot.partial)


def needs_workings(plot: Plot) -> bool:
    chart = plot.chart
    is_summed = plot.categories != chart.categories or (plot.is_stacked and has_edges(plot))
    return chart.kind == "waterfall" or chart.to_hundred or is_summed or plot.sums is not None


def plotted(plot: Plot, source: Source, workings: Workings) -> tuple[Column, list[Column]]:
    """The categories, and a column for each series."""
    chart = plot.chart
    categories = Column("", chart.xs or chart.categories, source.categories)
    columns = [
        Column(series.name, series.values, source.values[index], source.names[index] if source.names else None)
        for index, series in enumerate(chart.series)
    ]
    if chart.to_hundred:
        shares = [workings.add(column.name, _shares(plot, source, index)) for index, column in enumerate(columns)]
        columns = [share._replace(name_cell=column.name_cell) for share, column in zip(shares, columns, strict=True)]
    elif plot.categories != chart.categories:
        names, sums = [], []
        for name, members, mark in zip(plot.categories, plot.slices, plot.traces[0].marks, strict=True):
            if len(members) == 1:
                names.append((f'{source.categories.cell(members[0])}&""', name))
                sums.append((source.values[0].cell(members[0]), mark.value))
            else:
                names.append((f'"{name}"', name))
                sums.append((f"SUM({source.values[0]})" + "".join(f"-{cell}" for cell, _ in sums), mark.value))
        categories, columns = workings.add("", names), [workings.add(columns[0].name, sums)]
    return categories, columns


def stacked_edge(trace: Trace, source: Source, workings: Workings) -> Column:
    """LibreOffice does not stack lines that share a chart with areas."""
    below = source.values[: trace.series + 1]
    sums = [(f"SUM({','.join(values.cell(mark.category) for values in below)})", mark.end) for mark in trace.marks]
    return workings.add(trace.name, sums)


def stack_totals(sums: Trace, source: Source, workings: Workings) -> Column:
    ends, places = {mark.category: mark.end for mark in sums.marks}, range(source.values[0].length)
    cells = [(f"SUM({','.join(values.cell(at) for values in source.values)})", ends.get(at, 0)) for at in places]
    return workings.add(sums.name, cells)


def _shares(plot: Plot, source: Source, series: int) -> list[tuple[str, float]]:
    cells = []
    for at, share in enumerate(plot.chart.shares[series]):
        whole = "+".join(f"ABS({values.cell(at)})" for values in source.values)
        cells.append((f"IF({whole}=0,0,{source.values[series].cell(at)}/({whole}))", share or 0))
    return cells
