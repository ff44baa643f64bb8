"""From a grid of cells to its tables, its notes and what was in doubt."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from operator import attrgetter
from typing import Protocol

from docgen.sources.grid.blocks import Block, find_blocks
from docgen.sources.grid.cells import Line, RawCell, column_letter, figure_columns, is_word, named_rows, text_of
from docgen.sources.grid.columns import Column, Printed, read_column, typed_texts
from docgen.sources.grid.currencies import currency_columns, only_currency, printed_otherwise
from docgen.sources.grid.groups import groups_of
from docgen.sources.grid.headers import is_section_label, split_head, stated_head
from docgen.sources.grid.shapes import edges, stated_blocks
from docgen.sources.grid.signs import with_signs_joined
from docgen.sources.model import DoubtfulSheet, Row, SourceTable, TableShape
from docgen.sources.numbers import mark_votes
from docgen.sources.totals import Entry, find_totals

_IS_SUM = attrgetter("is_sum")
_MOST_DOUBTS = 3  # for one table


class Unshown(Protocol):
    """The ordinary rows of a long file, which are kept out of its grid."""

    @property
    def shown(self) -> Iterable[int]:
        """The numbers of the grid's rows."""

    def stretches(self, rows: Sequence[Row], columns: Sequence[int]) -> list[tuple[Row, int]]:
        """For each gap among a table's rows: a row of the sums of those in it, and how many they are."""

    def complete(self, tables: Sequence[SourceTable]) -> None: ...


class GridReader:
    """Afterwards `notes` holds the lines that belong to no table, and `warnings` what was ambiguous."""

    def __init__(
        self,
        name: str,
        sheet: str = "",
        likely_point: str = ".",
        *,
        hidden_rows: Set[int] = frozenset(),
        hidden_columns: Set[int] = frozenset(),
        unshown: Unshown | None = None,
        row_numbers: Sequence[int] = (),
        decimal_marks: Counter[str] | None = None,
        is_in_text: bool = False,
    ) -> None:
        """Rows count from 1, and columns from 0. With `row_numbers`, the grid holds only those rows.

        `decimal_marks` has the votes of a document's earlier tables, and gets those of this one.
        """
        self.row_numbers, self.is_in_text = row_numbers, is_in_text
        self.decimal_marks = Counter() if decimal_marks is None else decimal_marks
        self.hidden_rows, self.hidden_columns, self.unshown = hidden_rows, hidden_columns, unshown
        self.name, self.sheet, self.likely_point = name, sheet, likely_point
        self.notes: list[tuple[int, str]] = []
        self.warnings: list[str] = []
        self.doubtful: DoubtfulSheet | None = None
        self._doubts: dict[str, list[int]] = {}

    def tables(self, grid: Sequence[Sequence[RawCell]], shapes: Sequence[TableShape] = ()) -> list[SourceTable]:
        """Where `shapes` are given, they say where the tables stand."""
        width = max(map(len, grid), default=0)
        lines = []
        for cells, (number, position) in zip(grid, self._places(len(grid)), strict=True):
            if cells:
                padded = cells if len(cells) == width else [*cells, *[RawCell()] * (width - len(cells))]
                lines.append(Line(number, padded, [text_of(cell.value) for cell in padded], position))
        lines = with_signs_joined([line for line in lines if line.filled])
        tables = self._stated_tables(lines, shapes) if shapes else self._found_tables(lines)
        if self.unshown:
            self.unshown.complete(tables)
        names = Counter(table.name for table in tables)
        for table in tables:
            if self.sheet and names[table.name] > 1:  # a query must be able to tell them apart
                table.name = f"{table.name} ({table.range.rpartition('!')[2]})"
        self.notes.sort(key=lambda note: note[0])
        return tables

    def _places(self, count: int) -> Iterable[tuple[int, int]]:
        """The number of each row of the grid, and its position among the rows that are not hidden."""
        if self.unshown:
            return zip(self.unshown.shown, range(count), strict=True)
        hidden = sorted(self.hidden_rows)
        return ((number, number - 1 - bisect(hidden, number)) for number in self.row_numbers or range(1, count + 1))

    def _found_tables(self, lines: list[Line]) -> list[SourceTable]:
        blocks = find_blocks(lines, self.notes, self.hidden_columns)
        tables = [table for block in blocks for table in self._tables_of(block)]
        if self._doubts:
            ends = [line.number for block in blocks for line in (block.lines[0], block.lines[-1])]
            places = [*(row for rows in self._doubts.values() for row in rows), *ends]
            self.doubtful = DoubtfulSheet(name=self.sheet, doubts=list(self._doubts), edges=edges(lines, places))
        return tables

    def _stated_tables(self, lines: list[Line], shapes: Sequence[TableShape]) -> list[SourceTable]:
        blocks, rest = stated_blocks(lines, shapes)
        self.notes += [(line.number, line.joined) for line in rest]
        if rows := [line.number for line in rest if line.has_figures]:
            self._warn(f"the model took the figures in {named_rows(rows)} for notes, so they are in no table.")
        return [table for block, shape in zip(blocks, shapes, strict=True) for table in self._tables_of(block, shape)]

    def _doubt(self, message: str, rows: Iterable[int]) -> None:
        """A warning that a model may settle."""
        self._doubts[message] = list(rows)
        self._warn(message)

    def _warn(self, message: str) -> None:
        self.warnings.append(
            f'{self.name}, sheet "{self.sheet}": {message}' if self.sheet else f"{self.name}: {message}"
        )

    def _tables_of(self, block: Block, shape: TableShape | None = None) -> list[SourceTable]:
        """Several, if the block breaks one total down in several ways."""
        used = sorted({index for line in block.lines for index in line.filled})
        if len(used) == 1 and not any(line.has_figures for line in block.lines):  # notes, not data
            self.notes += [(line.number, line.label) for line in block.lines]
            return []
        head = stated_head(block.lines, shape.header_rows) if shape else split_head(block.lines)
        described = head.metadata if head.body else block.lines
        self.notes += [(line.number, " | ".join(filter(None, line.texts))) for line in described]
        if not head.body:
            return []
        doubts: dict[str, Iterable[int]] = {}
        if not head.names:
            place = f"rows {block.lines[0].number}-{block.lines[-1].number}"
            doubts[f"the table in {place} has no header row, so its columns are named by letter."] = ()
        if not shape and (starts := _other_starts(head.body, block.doubtful_rows)):
            span = f"rows {head.body[0].number}-{head.body[-1].number}"
            advice = "If that is wrong, put an empty row and a title above it."
            doubts[f"another table may start in {named_rows(starts)}, but {span} were read as one. {advice}"] = starts
        # Most tables in a text are only read, like a table of contents, and their shape then does not matter.
        for message in () if self.is_in_text else doubts:
            self._doubt(message, doubts[message])
        cells = [[(line.texts[index], line.cells[index]) for line in head.body] for index in used]
        columns = self._columns(dict(zip(used, map(Counter, cells), strict=True)), head.names, head.body)
        added = currency_columns(columns, cells, head.body, self._warn)
        sources = [*zip(columns, cells, strict=True), *((column, cells[index]) for index, column in added.items())]
        values = zip(*(map(column.values.get, printed) for column, printed in sources), strict=True)
        problems = [
            (line.number, index, column.problems[printed])
            for index, column in enumerate(columns)
            if column.problems
            for line, printed in zip(head.body, cells[index], strict=True)
            if printed in column.problems
        ]
        rows = [Row(number=line.number, values=list(row)) for line, row in zip(head.body, values, strict=True)]
        stretches = self.unshown.stretches(rows, used) if self.unshown else []
        parts, groups = self._mark_totals(rows, head.body, columns, shape=shape, stretches=stretches)
        as_printed = printed_otherwise(columns, cells, head.body)
        tables = []
        for part in parts:
            first = block.lines[0].number if part is parts[0] else part[0].number
            area = f"{column_letter(used[0])}{first}:{column_letter(used[-1])}{part[-1].number}"
            name = block.title or self.sheet or self.name
            tables.append(
                SourceTable(
                    name=name if len(parts) == 1 else f"{name} (rows {part[0].number}-{part[-1].number})",
                    range=self._address(area),
                    headers=[column.header for column, _ in sources],
                    rows=part,
                    percent=[column.percent for column, _ in sources],
                    currencies={index: sign for index, column in enumerate(columns) if (sign := only_currency(column))},
                    problems={
                        f"{number}:{index}": f"cell {self._address(f'{column_letter(used[index])}{number}')} {problem}"
                        for number, index, problem in problems
                        if part[0].number <= number <= part[-1].number
                    },
                    printed={row.number: as_printed[row.number] for row in part if row.number in as_printed},
                    groups={row.number: groups[row.number] for row in part if row.number in groups},
                    doubts=list(doubts) if self.is_in_text else [],
                )
            )
        return tables

    def _address(self, cells: str) -> str:
        return f"{self.sheet}!{cells}" if self.sheet else cells

    def _columns(self, cells: dict[int, Counter[Printed]], names: list[str], body: list[Line]) -> list[Column]:
        votes = {index: mark_votes(typed_texts(counts)) for index, counts in cells.items()}
        of_table = sum(votes.values(), Counter())
        of_document = self.decimal_marks.copy() if len(self.decimal_marks) == 1 else Counter()
        self.decimal_marks.update(of_table)
        columns: list[Column] = []
        taken: set[str] = set()
        for index, counts in cells.items():
            header = (names[index] if names else "") or column_letter(index)
            if header.casefold() in taken:
                header = f"{header} ({column_letter(index)})"
            point = next((mark for mark, _ in (votes[index] or of_table or of_document).most_common(1)), None)
            columns.append(read_column(counts, header, point=point, likely_point=self.likely_point))
            taken.add(columns[-1].header.casefold())
            if columns[-1].doubt_about_dates:
                self._warn(columns[-1].doubt_about_dates)
        if doubtful := [column for column in columns if column.doubt_about_point]:
            others = ", ".join(f'"{column.header}"' for column in doubtful[1:])
            self._warn(doubtful[0].doubt_about_point + (f" The same holds for {others}." if others else ""))
        return columns

    def _mark_totals(
        self,
        rows: list[Row],
        body: list[Line],
        columns: list[Column],
        *,
        shape: TableShape | None,
        stretches: list[tuple[Row, int]],
    ) -> tuple[list[list[Row]], dict[int, str]]:
        """Returns the rows of each breakdown, and their groups."""
        measures, section_labels = figure_columns(body), set()
        entries = [Entry(sums, stands_for=count) for sums, count in stretches]
        for index, (row, line) in enumerate(zip(rows, body, strict=True)):
            if is_section_label(body, index, measures):
                row.is_total = True  # it is shown, but is no data
                section_labels.add(row.number)
            else:
                entries.append(Entry(row, line.indent, any(map(_IS_SUM, line.cells))))
        entries.sort(key=lambda entry: entry.row.number)
        found = find_totals(entries, [column.header for column in columns], shape.total_rows if shape else None)
        for doubt in found.doubts[:_MOST_DOUBTS]:
            self._doubt(doubt.message, [doubt.row])
        if more := found.doubts[_MOST_DOUBTS:]:
            self._warn(f"the totals are also in doubt in {named_rows({doubt.row for doubt in more})}.")
        parts: list[list[Row]] = [[]]
        for row in rows:
            parts[-1].append(row)
            if row.number in found.breakdown_ends:
                parts.append([])
        return [part for part in parts if part], groups_of(body, section_labels, entries)


def _other_starts(body: list[Line], doubtful_rows: list[int]) -> set[int]:
    """The rows in which another table may start."""
    measures = figure_columns(body)
    like_headers = [
        line.number
        for line in body[:-1]
        if not line.has_figures
        and len({line.texts[column] for column in measures if is_word(line.texts[column])}) == len(measures) > 1
        and not any(line.texts[column].isdecimal() for column in measures)
    ]
    return {*like_headers, *doubtful_rows}
