"""Workbooks of Excel 97 to 2003. xlrd gives a formula's stored value, but not the formula."""

import io
from typing import Any

import xlrd

from docgen.sources.collector import Collector
from docgen.sources.grid import RawCell
from docgen.sources.model import Unreadable
from docgen.sources.readers.sheets.workbook import HAS_PASSWORD, Sheet, add_sheets, formatted_cell

_END_OF_DATES = 2_957_004  # days; a later date may lie beyond the year 9999


def read_xls(data: bytes, collector: Collector) -> None:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # some programs write a container that only Excel's leniency opens
            logfile=io.StringIO(),  # or it prints its remarks among our results
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(HAS_PASSWORD) from None
        raise
    sheets = list(map(_sheet, book.sheets()))
    collector.allowance.credit(sum(len(sheet.cells) for sheet in sheets))
    add_sheets(sheets, collector)


def _sheet(sheet: Any) -> Sheet:
    return Sheet(
        sheet.name,
        is_hidden=bool(sheet.visibility),
        cells={
            (row, column): _raw(cell, sheet.book)
            for row, cells in enumerate(sheet.get_rows(), 1)
            for column, cell in enumerate(cells, 1)
            if cell.value != ""
        },
        merged=[(top + 1, left + 1, bottom, right) for top, bottom, left, right in sheet.merged_cells],
        hidden_rows={index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden},
        hidden_columns={index + 1 for index, column in sheet.colinfo_map.items() if column.hidden},
    )


def _raw(cell: Any, book: Any) -> RawCell:
    style, value = book.xf_list[cell.xf_index], cell.value
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            is_bold = book.font_list[style.font_index].weight >= 700
            return RawCell(value, indent=style.alignment.indent_level, is_bold=is_bold)
        case xlrd.XL_CELL_BOOLEAN:
            return RawCell(bool(value))
        case xlrd.XL_CELL_ERROR:
            return RawCell(xlrd.error_text_from_code.get(value, "#N/A"))
        case xlrd.XL_CELL_DATE if 0 <= value < _END_OF_DATES:
            moment = xlrd.xldate_as_datetime(value, book.datemode)
            return RawCell(moment.time() if value < 1 else moment)
    number_format = book.format_map.get(style.format_key)
    pattern = number_format.format_str if number_format else ""
    return formatted_cell(int(value) if value.is_integer() else value, pattern or "")
