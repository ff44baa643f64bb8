"""What DOCX, PPTX and XLSX share: the ZIP container, and building XML without pasting text into it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from docgen.files.archives import unpacking_excess
from docgen.renderers.book import Book
from docgen.renderers.job import RenderError

EMU_PER_POINT = 12_700
NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "c15": "http://schemas.microsoft.com/office/drawing/2012/chart",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "pic": "http://schemas.openxmlformats.org/drawingml/2006/picture",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "wpc": "http://schemas.microsoft.com/office/word/2010/wordprocessingCanvas",
    "wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
}
_ALREADY_COMPRESSED = (".png", ".jpg", ".jpeg", ".gif", ".xlsx")
_SMALLEST_COMPRESSED, _COMPRESSION = 600, 3  # bytes and level: more effort saves only a few kilobytes
_MOST_BLANKS = 512

Element = Any
"""An lxml element."""


def emu(points: float) -> int:
    # A fraction in a coordinate makes Office call the file damaged.
    return round(points * EMU_PER_POINT)


class Dialect:
    """`Dialect("w", …)("p", child, val=1)` makes `<w:p w:val="1">`. Children and values of None are left out."""

    def __init__(self, prefix: str, make: Callable[..., Element]) -> None:
        self._prefix, self._make = prefix, make
        # Copying an element takes a fifth of the time of making one, and most of a file's are alike.
        self._blank = lru_cache(_MOST_BLANKS, typed=True)(self._new)

    def __call__(self, tag: str, /, *children: Element | str | None, **attributes: object) -> Element:
        element = self._blank(tag, **attributes).__copy__()
        for child in children:
            if isinstance(child, str):
                element.text = child
            elif child is not None:
                element.append(child)
        return element

    def _new(self, tag: str, /, **attributes: object) -> Element:
        uri = NAMESPACES[self._prefix]
        element = self._make(f"{{{uri}}}{tag}", nsmap={self._prefix: uri})
        attribute_uri = uri if self._prefix in ("w", "m") else ""  # only these qualify their attributes
        for name, value in attributes.items():
            if value is not None:
                namespace = NAMESPACES["r"] if name[:2] == "r_" else attribute_uri
                text = str(int(value) if isinstance(value, bool) else value)
                element.set(f"{{{namespace}}}{name.removeprefix('r_')}", text)
        return element


class Archive(zipfile.ZipFile):
    """A ZIP whose bytes depend on its content alone, and that does not compress pictures twice."""

    def __init__(self, time: datetime) -> None:
        self._out, self._time = io.BytesIO(), time
        super().__init__(self._out, "w")

    def writestr(self, name: Any, data: Any, *_: Any, **__: Any) -> None:  # type: ignore[override]
        entry = zipfile.ZipInfo(name, self._time.timetuple()[:6])
        entry.create_system = 0
        is_worth_it = len(data) > _SMALLEST_COMPRESSED and not name.endswith(_ALREADY_COMPRESSED)
        super().writestr(entry, data, zipfile.ZIP_DEFLATED if is_worth_it else zipfile.ZIP_STORED, _COMPRESSION)

    def write(self, filename: Any, arcname: Any = None, *_: Any, **__: Any) -> None:
        self.writestr(arcname, Path(filename).read_bytes())

    def finish(self) -> bytes:
        self.close()
        return self._out.getvalue()


def pack(content_types: bytes, relationships: bytes, parts: Iterable[Any], time: datetime) -> bytes:
    """The parts of a python-docx or python-pptx package as a file."""
    archive = Archive(time)
    archive.writestr("[Content_Types].xml", content_types)
    archive.writestr("_rels/.rels", relationships)
    for part in parts:
        archive.writestr(part.partname.membername, part.blob)
        if len(part.rels):
            archive.writestr(part.partname.rels_uri.membername, part.rels.xml)
    return archive.finish()


def set_properties(properties: Any, book: Book, time: datetime) -> None:
    longest = 255  # the libraries refuse more
    properties.title, properties.subject = book.title[:longest], book.subtitle[:longest]
    properties.author = properties.last_modified_by = book.author[:longest]
    properties.comments = properties.keywords = ""
    properties.language, properties.revision = book.language, 1
    properties.created = properties.modified = time.replace(tzinfo=None)


def as_document(template: bytes) -> io.BytesIO:
    """A .dotx or .potx differs from a .docx or .pptx in one content type, which the libraries refuse."""
    try:
        with (
            zipfile.ZipFile(io.BytesIO(template)) as source,
            zipfile.ZipFile(out := io.BytesIO(), "w") as target,
        ):
            if excess := unpacking_excess(source):
                raise RenderError(f"it {excess}")
            for name in source.namelist():
                data = source.read(name)
                if name == "[Content_Types].xml":
                    data = re.sub(rb"(wordprocessingml)\.template\.main", rb"\1.document.main", data)
                    data = re.sub(rb"(presentationml)\.template\.main", rb"\1.presentation.main", data)
                target.writestr(name, data)
    except (zipfile.BadZipFile, OSError, EOFError, RuntimeError) as error:
        raise RenderError("it is damaged, protected by a password, or in the format of Office 2003") from error
    return out


def remove(element: Element) -> None:
    element.getparent().remove(element)
