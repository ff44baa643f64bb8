"""What kind of file some bytes are, whatever their name says."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from docgen.files.archives import unpacking_excess
from docgen.sources.model import Unreadable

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


def real_suffix(name: str, data: bytes) -> str:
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
