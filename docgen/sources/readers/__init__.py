"""One reader per kind of file, chosen by its name or, where that misleads, by its first bytes."""

from collections.abc import Sequence
from importlib import import_module

from docgen.errors import InputError
from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.model import BadShape, Extract, TableShape, Unreadable
from docgen.sources.readers.detection import real_suffix, suffix_of
from docgen.sources.readers.figures import find_figures

__all__ = ["PICTURE_SUFFIXES", "SHEET_SUFFIXES", "SUFFIXES", "VERSION", "extract", "read_file", "suffix_of"]

VERSION = 10  # of what readers extract; cached extracts of another version are read again
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
_READERS = {
    ".pdf": "pdf.read_pdf",
    ".docx": "office.word.read_docx",
    ".pptx": "office.slides.read_pptx",
    **dict.fromkeys((".xlsx", ".xlsm"), "sheets.xlsx.read_xlsx"),
    ".xls": "sheets.xls.read_xls",
    ".ods": "sheets.ods.read_ods",
    ".doc": "converted.blocks.read_doc",
    ".odt": "converted.blocks.read_odt",
    ".ppt": "converted.blocks.read_ppt",
    ".rtf": "converted.blocks.read_rtf",
    ".epub": "epub.read_epub",
    ".eml": "mail.read_eml",
    **dict.fromkeys((".csv", ".tsv"), "sheets.delimited.read_csv"),
    **dict.fromkeys((".html", ".htm"), "html.page.read_html"),
    **dict.fromkeys((".md", ".markdown"), "markdown.read_markdown"),
    **dict.fromkeys((".txt", ".text"), "plain_text.read_text"),
    ".json": "json_data.read_json",
}
SUFFIXES = (*_READERS, *PICTURE_SUFFIXES)


def extract(
    name: str, data: bytes, encoding: str | None = None, language: str = "en", shapes: Sequence[TableShape] = ()
) -> Extract:
    """Raises `InputError` with the file's name and the cause."""
    collector = Collector(name, encoding, language, shapes, Allowance(len(data)))
    try:
        if (suffix := real_suffix(name, data)) not in _READERS:
            kinds = ", ".join(known[1:] for known in _READERS)
            raise Unreadable(f"is of a kind that cannot be read; use {kinds} or a picture")
        module, function = _READERS[suffix].rsplit(".", 1)
        getattr(import_module(f"{__name__}.{module}"), function)(data, collector)
    except Unreadable as error:
        raise InputError(f"{name} {error}.") from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be read.") from None
    except (InputError, BadShape, MemoryError):
        raise
    except Exception as error:  # each library has its own ways to fail on a broken file
        raise InputError(
            f"{name} is damaged and cannot be read ({type(error).__name__}: {str(error)[:120]})."
        ) from error
    return collector.finish()


def read_file(
    name: str, data: bytes, encoding: str | None = None, language: str = "en", shapes: Sequence[TableShape] = ()
) -> Extract:
    """Its text and tables, and the captioned pictures that those name."""
    read = extract(name, data, encoding, language, shapes)
    read.figures = find_figures(data, read.passages)
    return read
