"""XLSX: an overview sheet that holds the text and pictures, and one sheet per table or chart."""

from openpyxl.writer.excel import ExcelWriter

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.workbook.archive import WorkbookArchive
from docgen.renderers.workbook.overview import Overview
from docgen.renderers.workbook.sheets import Sheets

MIME_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def write(book: Book, job: RenderJob) -> list[File]:
    sheets = Sheets(book, job.theme)
    overview = Overview(sheets)
    overview.fill()
    sheets.link_references()
    properties = sheets.workbook.properties
    properties.title, properties.creator, properties.language = book.title, book.author, book.language
    properties.created = properties.modified = job.time.replace(tzinfo=None)
    ExcelWriter(sheets.workbook, archive := WorkbookArchive(job.time, overview.column.alt_texts)).write_data()
    return [job.file("xlsx", MIME_TYPE, archive.finish())]
