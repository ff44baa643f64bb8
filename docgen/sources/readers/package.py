"""The XML parts of an Office file. Only those asked for are opened, so an odd part elsewhere does no harm."""

import io
import posixpath
import re
import zipfile
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from docgen.sources.model import Unreadable
from docgen.text.inline import clean

_NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dgm": "http://schemas.openxmlformats.org/drawingml/2006/diagram",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
}
# For a reader, Strict Open XML differs from the usual kind only in the names of its namespaces.
_STRICT = re.compile(rb"""(xmlns(?::\w+)?=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
# What libraries and programs write there when nobody is named, with or without a version.
_NO_AUTHOR = re.compile(
    r"(openpyxl|python-\w+|xlsxwriter|pandas|pandoc|docgen|docx4j|apache poi|epplus|closedxml|npoi|sheetjs|exceljs"
    r"|excelize|openxlsx|axlsx|php(excel|spreadsheet|word)|aspose[\w. ]*|(libre|open|only|wps )office(\.org)?"
    r"|google (docs|sheets)|(microsoft |ms )?(office|excel|word)( user)?|(windows )?user|admin(istrator)?"
    r"|unknown( creator)?|un-named)([ /]v?\d[\w.]*)?",
    re.IGNORECASE,
)
_LONGEST_NAME = 80  # characters
_compiled: dict[str, Any] = {}


def find(element: Any, path: str) -> list[Any]:
    if element is None:
        return []
    if path not in _compiled:
        _compiled[path] = etree.XPath(path, namespaces=_NAMESPACES, smart_strings=False)
    return list(_compiled[path](element))


def first(element: Any, path: str, default: Any = None) -> Any:
    return next(iter(find(element, path)), default)


def tag_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_xml(data: bytes) -> Any:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


class Relationship(NamedTuple):
    kind: str
    target: str


class Part:
    """`root` is None if the part is missing or broken."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive = archive
        self.root = self._xml(name)
        folder, file = posixpath.split(name)
        self.relationships = {
            entry.get("Id"): Relationship(
                entry.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, entry.get("Target", "").replace("\\", "/"))).lstrip("/"),
            )
            for entry in find(self._xml(posixpath.join(folder, "_rels", f"{file}.rels")), "*")
        }

    def by_id(self, id: str) -> "Part":
        return Part(self._archive, self.relationships[id].target if id in self.relationships else "missing")

    def by_kind(self, kind: str) -> "Part":
        return self.by_id(next((id for id, related in self.relationships.items() if related.kind == kind), ""))

    def _xml(self, name: str) -> Any:
        try:
            data = self._archive.read(name if name in self._archive.NameToInfo else self._as_stored(name))
            return parse_xml(_STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", data))
        except (KeyError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError):
            return None

    def _as_stored(self, name: str) -> str:
        wanted = unquote(name).lower()
        return next((stored for stored in self._archive.NameToInfo if stored.lower() == wanted), name)


def author_of(data: bytes) -> str:
    properties = Part(zipfile.ZipFile(io.BytesIO(data)), "").by_kind("core-properties").root
    name = " ".join(clean(first(properties, "dc:creator/text()", "")).split())[:_LONGEST_NAME]
    return "" if _NO_AUTHOR.fullmatch(name) else name


def main_part(data: bytes) -> Part:
    part = Part(zipfile.ZipFile(io.BytesIO(data)), "").by_kind("officeDocument")
    if part.root is None:
        raise Unreadable("is damaged: its main part is missing or broken")
    return part
