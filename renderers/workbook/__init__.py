"""XLSX. A document that calculates is sheets to work in. Any other is an overview, and a sheet per table or chart."""

from collections.abc import Sequence

from openpyxl.writer.excel import ExcelWriter

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.workbook.archive import WorkbookArchive
from docgen.renderers.workbook.column import Column
from docgen.renderers.workbook.overview import Overview
from docgen.renderers.workbook.sheets import Sheets
from docgen.renderers.workbook.worksheet import Worksheet, plan_sheets

MIME_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def write(book: Book, job: RenderJob) -> list[File]:
    sheets = Sheets(book, job.theme)
    pages = _worksheets(sheets) if book.genre.is_calculated else [_overview(sheets)]
    sheets.live.write()
    sheets.link_references()
    properties = sheets.workbook.properties
    properties.title, properties.creator, properties.language = book.title, book.author, book.language
    properties.created = properties.modified = job.time.replace(tzinfo=None)
    results = [sheets.live.stored.get(sheet.title, {}) for sheet in sheets.workbook]
    archive = WorkbookArchive(job.time, [text for page in pages for text in page.column.alt_texts], results)
    ExcelWriter(sheets.workbook, archive).write_data()
    return [job.file("xlsx", MIME_TYPE, archive.finish())]


def _overview(sheets: Sheets) -> Overview:
    overview = Overview(sheets, Column(sheets, sheets.add(sheets.book.labels.overview, sheets.book.rtl)))
    overview.fill()
    return overview


def _worksheets(sheets: Sheets) -> Sequence[Overview]:
    pages = [Worksheet(sheets, plan) for plan in plan_sheets(sheets.book)]
    for page in pages:
        page.fill_in(is_first=page is pages[0], is_last=page is pages[-1])
    for draw in (draw for page in pages for draw in page.charts):
        draw()
    return pages
