"""One reader per kind of file, chosen by its name or, where that misleads, by its first bytes."""

import io
import re
import zipfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import PurePosixPath

from docgen.errors import InputError
from docgen.files.archives import unpacking_excess
from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.figures import find_figures
from docgen.sources.model import BadShape, Extract, TableShape, Unreadable

VERSION = 9  # of what readers extract; cached extracts of another version are read again
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
_READERS = {
    ".pdf": "pdf.read_pdf",
    ".docx": "word.read_docx",
    ".pptx": "slides.read_pptx",
    **dict.fromkeys((".xlsx", ".xlsm"), "sheets.read_xlsx"),
    ".xls": "xls.read_xls",
    ".ods": "ods.read_ods",
    ".doc": "converted.read_doc",
    ".odt": "converted.read_odt",
    ".ppt": "converted.read_ppt",
    ".rtf": "converted.read_rtf",
    ".epub": "epub.read_epub",
    ".eml": "mail.read_eml",
    **dict.fromkeys((".csv", ".tsv"), "delimited.read_csv"),
    **dict.fromkeys((".html", ".htm"), "web.read_html"),
    **dict.fromkeys((".md", ".markdown"), "markdown.read_markdown"),
    **dict.fromkeys((".txt", ".text"), "markup.read_text"),
    ".json": "markup.read_json",
}
SUFFIXES = (*_READERS, *PICTURE_SUFFIXES)
_OFFICE_PARTS = {"word/": ".docx", "ppt/": ".pptx", "xl/": ".xlsx"}
_OLD_OFFICE_STREAMS = {"WordDocument": ".doc", "PowerPoint Document": ".ppt", "Workbook": ".xls", "Book": ".xls"}
_MEDIA_TYPES = {
    b"application/vnd.oasis.opendocument.text": ".odt",
    b"application/vnd.oasis.opendocument.spreadsheet": ".ods",
    b"application/epub+zip": ".epub",
}
_NEVER_TEXT = (".docx", ".pptx", ".xlsx", ".xlsm", ".ppt", ".odt", ".ods", ".epub")


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def extract(
    name: str, data: bytes, encoding: str | None = None, language: str = "en", shapes: Sequence[TableShape] = ()
) -> Extract:
    """Raises `InputError` with the file's name and the cause."""
    collector = Collector(name, encoding, language, shapes, Allowance(len(data)))
    try:
        module, function = _READERS[_real_suffix(name, data)].split(".")
        getattr(import_module(f"docgen.sources.{module}"), function)(data, collector)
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


def _real_suffix(name: str, data: bytes) -> str:
    suffix = suffix_of(name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        suffix = _old_office_suffix(data)
        if not suffix and suffix_of(name) in _OLD_OFFICE_STREAMS.values():
            raise Unreadable("is damaged or cut short")
    elif data.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif data.startswith(b"{\\rtf"):
        suffix = ".rtf"
    elif data.startswith(b"PK\x03\x04"):
        suffix = _archive_suffix(data)
    elif suffix in (".doc", ".xls") and data:  # programs export web pages and text under these names
        suffix = _exported_suffix(suffix, data)
    elif suffix in (*_NEVER_TEXT, ".doc", ".xls"):
        raise Unreadable("is damaged: it is not an Office file or e-book" if data else "is empty: it has no bytes")
    if suffix not in _READERS:
        kinds = ", ".join(known[1:] for known in _READERS)
        raise Unreadable(f"is of a kind that cannot be read; use {kinds} or a picture")
    return suffix


def _exported_suffix(suffix: str, data: bytes) -> str:
    start = data[:4000].replace(b"\0", b"").lower()
    if start.startswith((b"mime-version:", b"message-id:", b"date:")):
        return ".eml"
    if re.search(rb"<(html|body|table)[\s>]", start) and b"<workbook" not in start:
        return ".html"
    if b"<?xml" in start:
        raise Unreadable("is in the XML format of Office 2003; save it as DOCX or XLSX")
    return ".csv" if suffix == ".xls" else ".txt"


def _old_office_suffix(data: bytes) -> str:
    import olefile

    try:
        storage = olefile.OleFileIO(io.BytesIO(data))
    except (OSError, ValueError):
        raise Unreadable("is damaged or cut short") from None
    if storage.exists("EncryptedPackage"):
        raise Unreadable("is protected by a password; save a copy without one")
    return next((suffix for stream, suffix in _OLD_OFFICE_STREAMS.items() if storage.exists(stream)), "")


def _archive_suffix(data: bytes) -> str:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile:
        raise Unreadable("is damaged or cut short") from None
    if excess := unpacking_excess(archive):
        raise Unreadable(excess)
    names = archive.namelist()
    if "mimetype" in names and (suffix := _MEDIA_TYPES.get(archive.read("mimetype").strip())):
        return suffix
    return next((kind for part, kind in _OFFICE_PARTS.items() if any(name.startswith(part) for name in names)), "")
