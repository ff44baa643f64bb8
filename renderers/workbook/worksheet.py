"""A sheet to work in: its tables stand on the sheet itself, with headline figures, charts and notes around them."""

import math
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from openpyxl.styles import Alignment

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Chart, Fields, Heading, KeyFigures, Table, walk
from docgen.renderers.workbook.chart import ChartCells, add_chart, design_for_sheet
from docgen.renderers.workbook.column import Column
from docgen.renderers.workbook.overview import Overview
from docgen.renderers.workbook.rules import hide_idle_rows
from docgen.renderers.workbook.sheets import Sheets, count_lines
from docgen.renderers.workbook.table import add_table, cells_of_chart, filter_rows, write_rows
from docgen.renderers.workbook.widths import WIDEST_UPRIGHT, bands, sheet_widths, span_of
from docgen.text.inline import Span, Spans, bolded, literal, plain, uncited

_NARROWEST_FIGURE, _NARROWEST_GROUP = 20, 24  # digits
_POINTS_PER_DIGIT = 5.6
_PRINTED_SIZE = (500, 690)  # points, on A4 or Letter
_TALLEST_CHART = 390  # points
_LOWEST_FROZEN_ROW, _MOST_SUMMARY_ROWS = 6, 20
_MOST_SHRINKING = 1.3  # to save pages


class SheetPlan(NamedTuple):
    name: str
    blocks: list[Block]
    """Empty for a first sheet that has only the title."""


def plan_sheets(book: Book) -> list[SheetPlan]:
    """A sheet for each main heading. Where there are none, one for each table, after one for all else."""
    if book.genre.has_totals:
        return [SheetPlan(book.title, book.blocks)]
    top = min((block.level for block in book.blocks if isinstance(block, Heading)), default=0)
    sheets = [SheetPlan(book.labels.overview, [])]
    for block in book.blocks:
        if isinstance(block, Heading) and block.level == top:
            sheets.append(SheetPlan(block.text, [block]))
        elif top:
            sheets[-1].blocks.append(block)
        elif isinstance(block, Table) and not (len(sheets) == 1 and _sums_up(block, book)):
            name = plain(uncited(block.caption.spans)) or (block.name or "").strip("'0123456789").replace("_", " ")
            sheets.append(SheetPlan(name[:1].upper() + name[1:], [block]))
        else:
            sheets[0].blocks.append(block)
    return [sheet for sheet in sheets if sheet.blocks] or sheets


def _sums_up(table: Table, book: Book) -> bool:
    formulas = (formula for place, formula in book.calculation.formulas.items() if place.table == table.name)
    reads_others = any(reference.table != table.name for formula in formulas for reference in formula.references)
    return reads_others and len(table.rows) <= _MOST_SUMMARY_ROWS


class Worksheet(Overview):
    def __init__(self, sheets: Sheets, plan: SheetPlan) -> None:
        self.plan, self.tables = plan, [block for block in walk(plan.blocks) if isinstance(block, Table)]
        self.widths = sheet_widths(self.tables, plan.blocks)
        span = span_of(self.widths)
        rtl = any(map(sheets.book.table_reads_rtl, self.tables)) or sheets.book.rtl
        super().__init__(sheets, Column(sheets, sheets.add(plan.name, rtl), self.widths, span))
        self.charts: list[Callable[[], None]] = []
        """To be drawn once every sheet is filled."""
        self._named = plan.name

    def fill_in(self, *, is_first: bool, is_last: bool) -> None:
        blocks = self.plan.blocks
        heading = blocks[0] if blocks and isinstance(blocks[0], Heading) and not self.book.genre.has_totals else None
        if is_first:
            self.open()
        else:
            self.column.text(heading.spans if heading else literal(self.plan.name), "Heading 1", gap=10)
        if heading:
            self._anchor(heading.anchor, self.column.sheet["A1"])
        if self.sheets.tables_with_inputs.intersection(table.name for table in self.tables):
            self.column.text(literal(self.book.labels.inputs), "Caption", gap=4)
            self.column.sheet.sheet_properties.tabColor = "FFC000"
        self.column.row(8)
        self._blocks(blocks[1:] if heading else blocks)
        if is_last:
            self.close()
        self._set_up_pages()

    def _table(self, table: Table) -> None:
        column, sheet = self.column, self.column.sheet
        if table.caption and plain(table.caption.full) != self._named:
            column.text(table.caption.full, "Heading 3", gap=8)
            column.keep_with_next()
        rows = write_rows(table, column, self.sheets, self._reach(table))
        if table.name:
            hide_idle_rows(table, sheet, rows, self.book.calculation)
        self._anchor(table.caption.anchor, sheet.cell(rows[0], 1))
        column.row(14)
        if not table.header or table is not max(self.tables, key=lambda other: len(other.rows)):
            return
        is_alone = len(self.tables) == 1
        if is_alone or len(table.rows) > _MOST_SUMMARY_ROWS:
            sheet.print_title_rows = f"{rows[0]}:{rows[0]}"
            if rows[0] <= _LOWEST_FROZEN_ROW and not self.book.genre.has_totals:
                sheet.freeze_panes = f"{'B' if sum(self.widths) > WIDEST_UPRIGHT else 'A'}{rows[0] + 1}"
        if is_alone and len(table.rows) > _MOST_SUMMARY_ROWS:
            filter_rows(table, sheet, rows, self.sheets)

    def _reach(self, table: Table) -> int:
        """The column where it ends, in line with what else the sheet shows. A long one may be sorted, and stays."""
        if len(table.rows) > _MOST_SUMMARY_ROWS:
            return len(table.numeric)
        if any(isinstance(block, KeyFigures | Chart) for block in self.plan.blocks):
            return self.column.span
        return max(len(other.numeric) for other in self.tables)

    def _block(self, block: Block) -> None:
        if isinstance(block, Heading):
            self._named = block.text
        super()._block(block)

    def _chart(self, chart: Chart) -> None:
        width = sum(self.column.widths[: self.column.span]) * _POINTS_PER_DIGIT
        design = design_for_sheet(chart, self.sheets, width, _TALLEST_CHART)
        corner = self.column.row(design.height + 14, is_merged=False)
        self._anchor(chart.caption.anchor, corner)

        def draw() -> None:
            sheets, sheet = self.sheets, self.column.sheet
            cells = cells_of_chart(chart, sheets) or ChartCells.of_table(chart, add_table(chart.data, "", sheets))
            add_chart(design, cells, sheets, sheet=sheet, corner=corner.coordinate)
            self.column.stretch(sheet._charts[-1], corner.coordinate, design.height)

        self.charts.append(draw)

    def _key_figures(self, figures: KeyFigures) -> None:
        items = iter(figures.items)
        for band in bands(self.widths[: self.column.span], len(figures.items), _NARROWEST_FIGURE):
            shown = [next(items) for _ in band]
            self._side_by_side([figure.value for figure in shown], band, "Tile Figure")
            notes = [(*item.label, *((Span("\n"), *item.change) if item.change else ())) for item in shown]
            self._side_by_side(notes, band, "Tile Label")
            self.column.row(3)
        self.column.row(11)

    def _fields(self, fields: Fields) -> None:
        groups = iter(fields.groups)
        for band in bands(self.widths[: self.column.span], len(fields.groups), _NARROWEST_GROUP):
            stacks = [
                [
                    *([bolded(group.title)] if group.title else ()),
                    *((*item.label, Span(": "), *item.value) if item.label else item.value for item in group.items),
                ]
                for group in (next(groups) for _ in band)
            ]
            for texts in zip_longest(*stacks, fillvalue=()):
                self._side_by_side(texts, band, "Text")
            self.column.row(14)

    def _side_by_side(self, texts: Sequence[Spans], band: Sequence[range], style: str) -> None:
        size, sheet = self.sheets.styles[style].font.sz, self.column.sheet
        widths = (sum(self.widths[columns[0] - 1 : columns[-1]]) for columns in band)
        lines = max(count_lines(plain(text), width, size) for text, width in zip(texts, widths, strict=True))
        row = self.column.row(lines * size * 1.34 + (2 if style == "Text" else 10)).row
        self.column.keep_with_next()
        for text, columns in zip(texts, band, strict=True):
            self.sheets.put(cell := sheet.cell(row, columns[0]), text, style)
            if style == "Text" and text and all(span.cell for span in text):
                cell.alignment = Alignment("left", "top")
            if len(columns) > 1:
                sheet.merge_cells(start_row=row, end_row=row, start_column=columns[0], end_column=columns[-1])

    def _set_up_pages(self) -> None:
        # A long schedule takes half the pages upright, which is worth smaller type.
        sheet, is_long = self.column.sheet, self.column.height > _PRINTED_SIZE[1]
        is_wide = sum(self.widths) > WIDEST_UPRIGHT * (_MOST_SHRINKING if is_long else 1)
        width, height = (_PRINTED_SIZE[1] + 30, _PRINTED_SIZE[0] - 30) if is_wide else _PRINTED_SIZE
        room = height * max(sum(self.widths) * _POINTS_PER_DIGIT / width, 1)
        fits_a_page = self.column.height < room * _MOST_SHRINKING
        sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, int(fits_a_page)
        sheet.page_setup.orientation = "landscape" if is_wide else "portrait"
        sheet.page_margins.left = sheet.page_margins.right = 0.6
        sheet.page_margins.top, sheet.page_margins.bottom = 0.7, 0.85
        # A long table breaks where the page ends, and repeats its header.
        self.column.set_up_pages(math.inf if fits_a_page or not self.charts else room)
