"""All the formulas of a document, evaluated together."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from docgen.document import CellValue, DetailedCell, NumberFormat, Table
from docgen.formulas.engine import Error, Value, day_of, evaluate
from docgen.formulas.functions import COUNT_DAY_BY_DAY
from docgen.formulas.grids import Grid, Grids, is_blank
from docgen.formulas.references import Place, Reference
from docgen.formulas.syntax import Formula
from docgen.formulas.units import inferred_format, typed_format
from docgen.text.formats import Figures
from docgen.text.inline import escape

MOST_FORMULAS, MOST_CELLS_READ = 50_000, 2_000_000
AWAITED = "[…]"
"""What a formula shows while a cell that it needs is a blank to fill in."""
_CELLS_PER_WALK_OF_DAYS = 5000
_CAUSES = {
    "#DIV/0!": "it divides by zero or by an empty cell",
    "#VALUE!": "it calculates with text, or with ranges of unequal size",
    "#N/A": "what it looks up is not there",
    "#NUM!": "it has no numerical result",
    "#REF!": "it reaches outside its range",
    "#N/IMPL!": "it applies a function to a whole range; give that a column of its own",
}
ERROR_CODES = frozenset({*_CAUSES, "#NAME?"} - {"#N/IMPL!"})


@dataclass(frozen=True)
class Fault:
    section: str | None
    message: str
    """It names the cell."""

    def __str__(self) -> str:
        return f'In "{self.section}", {self.message}' if self.section else self.message[0].upper() + self.message[1:]


class Calculation:
    def __init__(self, tables: Sequence[tuple[str | None, Table]], language: str) -> None:
        """Each table comes with the id of its section."""
        self.grids = Grids(tables, language)
        self.formulas: dict[Place, Formula] = {}
        """Those that a spreadsheet may be given, each after all that it needs."""
        self.awaited: set[Place] = set()
        """The blanks that formulas need, and those formulas."""
        self._sections = {name: id for name, (id, _) in zip(self.grids, tables, strict=True)}
        self._values: dict[Place, Value] = {}
        self._formats: dict[Place, NumberFormat | None] = {}
        self._problems: dict[Place, str] = {}
        self._texts = {place: text for grid in self.grids.values() for place, text in grid.formulas()}
        if self._texts:
            self._order(self._read())
            self._evaluate()

    def _read(self) -> dict[Place, Formula]:
        formulas: dict[Place, Formula] = {}
        work = 0
        for count, (place, text) in enumerate(self._texts.items()):
            try:
                if count >= MOST_FORMULAS:
                    raise ValueError(f"the document has more than the limit of {MOST_FORMULAS:,} formulas")
                formula = self._resolved(Formula.read(text, self.grids), place.table)
                if (work := work + _work_of(formula)) > MOST_CELLS_READ:
                    raise ValueError(f"the document's formulas read more than the limit of {MOST_CELLS_READ:,} cells")
                formulas[place] = formula
            except ValueError as error:
                self._refuse(place, str(error))
        return formulas

    def _resolved(self, formula: Formula, home: str) -> Formula:
        return formula.with_references(lambda reference: self.grids.resolved(reference, home))

    def _refuse(self, place: Place, problem: str) -> None:
        """A value that was stored with it stands, since it may be a spreadsheet's own result."""
        stored = self.grids[place.table].value(place)
        self._values[place] = Error("#NAME?") if stored is None or stored in ERROR_CODES else stored
        self._problems[place] = problem

    def _order(self, formulas: dict[Place, Formula]) -> None:
        # With ranges as nodes, one that many formulas read is walked once.
        needs: dict[Place | Reference, Sequence[Place | Reference]] = {p: f.references for p, f in formulas.items()}
        for reference in {reference: None for formula in formulas.values() for reference in formula.references}:
            needs[reference] = [place for place in reference.places if place in formulas]
        sorter = TopologicalSorter(needs)
        try:
            sorter.prepare()
        except CycleError as error:  # what does not hang on the circle can still be ordered
            circle = [node for node in reversed(error.args[1]) if isinstance(node, Place)]
            names = [_name_of(place, circle[0].table) for place in dict.fromkeys(circle)]
            self._problems[circle[0]] = (
                f"it depends on itself: {' → '.join([*names[:8], *['…'][: len(names) > 8], names[0]])}"
            )
        while ready := sorter.get_ready():
            self.formulas |= {node: formulas[node] for node in ready if isinstance(node, Place)}
            sorter.done(*ready)
        self._values |= dict.fromkeys(formulas.keys() - self.formulas.keys(), Error("#REF!"))

    @cached_property
    def _references(self) -> list[Reference]:
        return list(dict.fromkeys(reference for formula in self.formulas.values() for reference in formula.references))

    def _evaluate(self) -> None:
        for place in (place for reference in self._references for place in reference.places):
            if place not in self._values and place not in self._texts:
                grid = self.grids[place.table]
                self._values[place] = grid.value(place)
                if place.row >= grid.first_row and is_blank(grid.cell(place)):
                    self.awaited.add(place)
        try:
            self._values |= evaluate(self._values, self.formulas)
        except ValueError as error:
            for place in self.formulas:
                self._refuse(place, f"nothing could be evaluated, as {error}")
            self.formulas.clear()
        for place, formula in self.formulas.items():
            format = self._formats[place] = self._format_of_result(place, formula)
            if format and format.style == "currency" and _is_residue(self._values[place]):
                self._values[place] = 0.0
            if self.awaited and self.awaited_by(place):
                self.awaited.add(place)
            elif isinstance(value := self._values[place], Error) and not self._passes_on_an_error(formula):
                self._problems[place] = self._cause_of(value, formula)

    def _cause_of(self, error: Error, formula: Formula) -> str:
        cells = (next(reference.places) for reference in formula.references if not reference.is_range)
        text = next((place for place in cells if isinstance(self._values[place], str)), None)
        if error.code == "#VALUE!" and text:
            return f'it calculates with text: {text.address} holds "{str(self._values[text])[:40]}"'
        return _CAUSES.get(error.code, "a function is given too many or too few arguments")

    def awaited_by(self, place: Place) -> list[Place]:
        read = (needed for reference in self.formulas[place].references for needed in reference.places)
        return list(dict.fromkeys(needed for needed in read if needed in self.awaited))

    def _passes_on_an_error(self, formula: Formula) -> bool:
        return any(isinstance(self._values[p], Error) for reference in formula.references for p in reference.places)

    def _format_of_result(self, place: Place, formula: Formula) -> NumberFormat | None:
        grid = self.grids[place.table]
        if stated := grid.stated_format(place):
            return stated
        declared = dict(enumerate(grid.table.column_types or (), 1)).get(place.column, "").lower()
        if declared == "percent":
            return NumberFormat(style="percent", decimals=1)
        return inferred_format(formula, self._format_in)

    def _format_in(self, reference: Reference) -> NumberFormat | None:
        numbers = (place for place in reference.places if isinstance(self._values[place], int | float))
        return self.format_of(place) if (place := next(numbers, None)) else None

    def range_for(self, text: str, count: int | None = None) -> Reference:
        """One row or one column, of so many cells. Raises `ValueError`."""
        reference = self.grids.resolved(Reference.read(text))
        rows, columns = len(reference.rows), len(reference.columns)
        if rows > 1 and columns > 1:
            raise ValueError(f"{text} is more than one row or one column")
        if count is not None and rows * columns != count:
            raise ValueError(f"{text} has {rows * columns} cells for {count} categories")
        return reference

    def value_of(self, place: Place) -> Value:
        return self._values[place] if place in self._values else self.grids[place.table].value(place)

    def format_of(self, place: Place) -> NumberFormat | None:
        grid = self.grids[place.table]
        return self._formats.get(place) or grid.stated_format(place) or typed_format(grid.cell(place))

    @property
    def faults(self) -> list[Fault]:
        """One for each cause in a table, and none for a cell that only passes an error on."""
        causes = {
            place: (place.table, re.sub(r'\d|holds ".*', "", problem)) for place, problem in self._problems.items()
        }
        counts = Counter(causes.values())
        faults = []
        for place, problem in self._problems.items():
            if count := counts.pop(causes[place], 0):
                section, more = self._sections[place.table], f" and {count - 1:,} more" * (count > 1)
                caption = self.grids[place.table].table.caption[:60]
                table = "" if section else f' of the table "{caption}"' if caption else " of a table"
                formula = " ".join(self._texts[place].split())[:80]
                faults.append(
                    Fault(section, f"{place.address} ({formula}){more}{table} cannot be calculated: {problem}")
                )
        return faults

    def inputs(self) -> set[Place]:
        """The cells that formulas read, and that hold no formula, label or data of a source."""
        inputs = set()
        for reference in self._references:
            grid = self.grids[reference.table]
            for place in () if grid.table.origin else reference.places:
                is_label = place.row < grid.first_row or (place.column == 1 and grid.width > 1)
                is_no_figure = isinstance(self._values[place], str | None) and place not in self.awaited
                if not (place in self._texts or is_label or (is_no_figure and reference.is_range)):
                    inputs.add(place)
        filled_rows = {place[:2] for place in (*inputs, *self._texts) if self._values[place] is not None}
        # Among nothing but formulas, an empty cell only says that its row does not apply.
        typed_in = {place.table for place in inputs if self._values[place] is not None}
        return {place for place in inputs if place[:2] in filled_rows and place.table in typed_in}

    @cached_property
    def results(self) -> dict[str, Grid]:
        """The tables with every formula's value."""
        calculating = {place.table for place in self._texts}
        return {name: self._filled(grid) if name in calculating else grid for name, grid in self.grids.items()}

    def _filled(self, grid: Grid) -> Grid:
        rows, places = [list(row) for row in grid.table.rows], [place for place, _ in grid.formulas()]
        formats = dict(self._settled_formats(grid, places))
        for place in places:
            row = rows[place.row - grid.first_row]
            cell = row[place.column - 1]
            assert isinstance(cell, DetailedCell)
            changes = {"value": self._stored(place), "format": formats.get(place, cell.format)}
            row[place.column - 1] = cell.model_copy(update=changes)
        return Grid(grid.name, grid.table.model_copy(update={"rows": rows}), grid.language)

    def _settled_formats(self, grid: Grid, places: Iterable[Place]) -> Iterator[tuple[Place, NumberFormat]]:
        """Results that were given no format get decimals to suit, alike down their column."""
        groups: dict[tuple[int, str, str | None], dict[Place, float]] = {}
        for place in places:
            if isinstance(value := self._values[place], float) and not grid.stated_format(place):
                unit = self._formats.get(place) or NumberFormat()
                groups.setdefault((place.column, unit.style, unit.currency), {})[place] = value
        for group in groups.values():
            unit = self._formats.get(next(iter(group))) or NumberFormat()
            needed = Figures.of(unit.model_copy(update={"decimals": None}), group.values(), grid.language).decimals
            if unit.style != "number" or needed:  # a whole number may be a year, which takes no thousands mark
                unit = (
                    unit
                    if unit.style == "date"
                    else unit.model_copy(update={"decimals": max(needed, unit.decimals or 0)})
                )
                yield from ((place, unit) for place in group)

    def _stored(self, place: Place) -> CellValue:
        value, format = self._values[place], self._formats.get(place) or self.grids[place.table].stated_format(place)
        if place in self.awaited:
            return f"**{escape(AWAITED)}**"
        if isinstance(value, Error):
            return value.code if value.code in ERROR_CODES else "#VALUE!"
        if isinstance(value, str):
            return escape(value)
        if not isinstance(value, float):
            return value
        if format and format.style == "date" and (day := day_of(value)):
            return day.isoformat()
        return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _is_residue(amount: Value) -> bool:
    """What binary fractions leave of a balance that is paid off. Below zero, it would stretch a chart's axis."""
    return isinstance(amount, float) and abs(amount) < 1e-7


def _name_of(place: Place, home: str) -> str:
    return place.address if place.table == home else f"{place.table}!{place.address}"


def _work_of(formula: Formula) -> int:
    references = formula.references
    work = sum(len(reference.rows) * len(reference.columns) for reference in references)
    if references and "SUMPRODUCT" in formula.calls:  # a row times a column is a whole table
        work = max(work, max(len(each.rows) for each in references) * max(len(each.columns) for each in references))
    return work + _CELLS_PER_WALK_OF_DAYS * sum(name in COUNT_DAY_BY_DAY for name in formula.calls)
