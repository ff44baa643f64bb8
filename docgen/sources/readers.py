"""One reader per kind of file, chosen by its name or, where that misleads, by its first bytes."""

import io
import zipfile
from importlib import import_module
from pathlib import PurePosixPath

from docgen.errors import InputError
from docgen.sources.collector import Collector
from docgen.sources.model import Extract, Unreadable

VERSION = 4  # of what readers extract; cached extracts of another version are read again
MAX_UNPACKED = 2**30
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_READERS = {
    ".pdf": "pdf.read_pdf",
    ".docx": "office.read_docx",
    ".pptx": "office.read_pptx",
    **dict.fromkeys((".xlsx", ".xlsm"), "sheets.read_xlsx"),
    **dict.fromkeys((".csv", ".tsv"), "sheets.read_csv"),
    **dict.fromkeys((".html", ".htm"), "markup.read_html"),
    **dict.fromkeys((".md", ".markdown"), "markdown.read_markdown"),
    **dict.fromkeys((".txt", ".text"), "markup.read_text"),
    ".json": "markup.read_json",
}
SUFFIXES = (*_READERS, *PICTURE_SUFFIXES)
_OFFICE_PARTS = {"word/": ".docx", "ppt/": ".pptx", "xl/": ".xlsx"}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def extract(name: str, data: bytes, encoding: str | None = None, language: str = "en") -> Extract:
    """Raises `InputError` with the file's name and the cause."""
    collector = Collector(name, encoding, language)
    try:
        module, function = _READERS[_real_suffix(name, data)].split(".")
        getattr(import_module(f"docgen.sources.{module}"), function)(data, collector)
    except Unreadable as error:
        raise InputError(f"{name} {error}.") from None
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library has its own ways to fail on a broken file
        raise InputError(
            f"{name} is damaged and cannot be read ({type(error).__name__}: {str(error)[:120]})."
        ) from error
    return collector.extract


def _real_suffix(name: str, data: bytes) -> str:
    suffix = suffix_of(name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("is protected by a password; save a copy without one")
        raise Unreadable("is in the format of Office 2003 or is encrypted; save it as DOCX, XLSX or PPTX")
    if data.startswith(b"%PDF-"):
        return ".pdf"
    if data.startswith(b"PK\x03\x04"):
        try:
            entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except zipfile.BadZipFile:
            raise Unreadable("is damaged or cut short") from None
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED:
            raise Unreadable(f"unpacks to more than the limit of {MAX_UNPACKED >> 20} MB")
        suffix = next(
            (kind for part, kind in _OFFICE_PARTS.items() if any(e.filename.startswith(part) for e in entries)),
            ".zip",
        )
    elif suffix in _OFFICE_PARTS.values():
        raise Unreadable("is damaged: it is not an Office file" if data else "is empty: it has no bytes")
    if suffix not in _READERS:
        raise Unreadable(
            "is of a kind that cannot be read; use PDF, DOCX, PPTX, XLSX, CSV, HTML, Markdown, text, JSON or a picture"
        )
    return suffix
