"""When a table is rewritten, references to it follow its rows and columns, as they do in a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import zip_longest

from docgen.document import CellValue, Chart, DetailedCell, Element, Table
from docgen.formulas.filling import with_quoted_cells
from docgen.formulas.references import Reference
from docgen.formulas.syntax import Formula
from docgen.text.cells import value_of


@dataclass(frozen=True)
class _Lines:
    """The rows of a table, or its columns, known by their labels."""

    before: Sequence[str]
    after: Sequence[str]

    @cached_property
    def _new_numbers(self) -> dict[int, int]:
        numbers: dict[int, int] = {}
        for _, start, end, new_start, new_end in SequenceMatcher(None, self.before, self.after).get_opcodes():
            if end - start == new_end - new_start:  # the same, or renamed
                numbers |= dict(zip(range(start + 1, end + 1), range(new_start + 1, new_end + 1), strict=True))
        unique = {label: number for number, label in enumerate(self.after, 1) if self.after.count(label) == 1}
        return numbers | {n: unique[label] for n, label in enumerate(self.before, 1) if label in unique}

    def follow(self, lines: range) -> tuple[int, int]:
        """The new first and last. A run takes in what was added at its end. Raises `LookupError` if all are gone."""
        if not (kept := [new for old, new in self._new_numbers.items() if old in lines]):
            raise LookupError
        last, taken = max(kept), set(self._new_numbers.values())
        while len(lines) > 1 and last < len(self.after) and last + 1 not in taken:
            last += 1
        return min(kept), last


def _row_labels(table: Table) -> list[str]:
    return ["\n"] * bool(table.headers) + [str(value_of(row[0])) if row else "" for row in table.rows]


def _column_labels(table: Table) -> list[str]:
    return [str(column[0]) for column in zip_longest(table.headers, *table.rows, fillvalue="")]


class Move:
    def __init__(self, id: str, before: Table, after: Table, ids: Sequence[str]) -> None:
        """Both versions hold their values. `ids` are those of all tables."""
        self._id, self._ids = id, ids
        self._rows = _Lines(_row_labels(before), _row_labels(after))
        self._columns = _Lines(_column_labels(before), _column_labels(after))

    def applied_to(self, element: Element) -> Element:
        """For the other sections. Raises `ValueError` if one needs a cell that is gone."""
        if isinstance(element, Table):
            element = element.model_copy(update={"rows": [list(map(self._cell, row)) for row in element.rows]})
        elif isinstance(element, Chart):
            series = [one.model_copy(update={"range": one.range and self._range(one.range)}) for one in element.series]
            categories = element.category_range and self._range(element.category_range)
            element = element.model_copy(update={"series": series, "category_range": categories})
        return with_quoted_cells(element, lambda quoted: f"[{quoted['shown']}](#{self._range(quoted['cell'])})")

    def _cell(self, cell: CellValue | DetailedCell) -> CellValue | DetailedCell:
        if not (isinstance(cell, DetailedCell) and cell.formula):
            return cell
        try:
            formula = Formula.read(cell.formula, self._ids)
        except ValueError:
            return cell
        moved = formula.with_references(self._followed)
        return cell if moved == formula else cell.model_copy(update={"formula": str(moved)})

    def _range(self, text: str) -> str:
        try:
            reference = Reference.read(text)
        except ValueError:
            return text
        return f"{reference.table}!{self._followed(reference).cells}"

    def _followed(self, reference: Reference) -> Reference:
        if reference.table.casefold() != self._id.casefold():
            return reference
        try:
            (top, bottom), (left, right) = self._rows.follow(reference.rows), self._columns.follow(reference.columns)
        except LookupError:
            raise ValueError(f"{reference} is no longer there") from None
        first, last = reference.first._replace(row=top, column=left), reference.last._replace(row=bottom, column=right)
        return reference._replace(first=first, last=last)
