"""The parts of a Word file around its text: the template, pictures, charts, numbering and footnotes."""

import copy
from collections.abc import Sequence
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.parts.numbering import NumberingPart

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Chart
from docgen.renderers.job import RenderError, RenderJob
from docgen.renderers.office import ooxml
from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.word.markup import C, W, twips

_SAMPLE_CONTENT = ("image", "hyperlink", "chart", "comments", "commentsExtended", "commentsIds", "commentsExtensible",
    "people", "oleObject", "package", "diagramData", "diagramLayout", "diagramColors", "diagramQuickStyle",
    "diagramDrawing", "aFChunk", "stylesWithEffects", "thumbnail")  # fmt: skip
_LIST_INDENT = 1.7  # ems per level


class Package:
    def __init__(self, template: bytes | None) -> None:
        try:
            self.document: Any = docx.Document(ooxml.as_document(template) if template else None)
        except RenderError:
            raise
        except Exception as error:  # python-docx lets many kinds through
            raise RenderError("it is not a Word document or template") from error
        self.part, self.body = self.document.part, self.document.element.body
        self.section = self._clear_body()
        self._drop_sample_parts(from_template=template is not None)
        self._numbering = self._numbering_element(from_template=template is not None)
        self._next_list = 1 + max(map(int, self._numbering.xpath("*/@w:numId | */@w:abstractNumId")), default=0)
        self._list_kinds: dict[bool, int] = {}
        self._footnotes = self._take_footnotes()
        self._related: dict[object, str] = {}

    def _clear_body(self) -> Element:
        """Keeps the last section's page, with the headers and footers that it inherits."""
        last = self.body.get_or_add_sectPr()
        references = "w:headerReference | w:footerReference"
        for earlier in reversed(self.body.xpath("w:p/w:pPr/w:sectPr")):
            present = {(reference.tag, reference.get(qn("w:type"))) for reference in last.xpath(references)}
            for reference in earlier.xpath(references):
                if (reference.tag, reference.get(qn("w:type"))) not in present:
                    last.insert(0, copy.deepcopy(reference))
        self.body[:] = [last]
        return last

    def _drop_sample_parts(self, from_template: bool) -> None:
        unwanted = _SAMPLE_CONTENT if from_template else (*_SAMPLE_CONTENT, "customXml")
        in_use = set(self.section.xpath("*/@r:id"))
        for owner in (self.part, self.part.package):
            for id, relationship in list(owner.rels.items()):
                kind = relationship.reltype.rpartition("/")[2]
                if kind in unwanted or (kind in ("header", "footer") and id not in in_use):
                    del owner.rels[id]
        settings = self.document.settings.element
        for element in settings.xpath("w:updateFields | w:zoom[not(@w:percent)]"):
            remove(element)
        if not from_template:  # the stock file would open in compatibility mode
            for mode in settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
                mode.set(qn("w:val"), "15")

    def _numbering_element(self, from_template: bool) -> Element:
        if self._relationship(RELATIONSHIP_TYPE.NUMBERING) is None:
            name, content = PackURI("/word/numbering.xml"), parse_xml(serialize_part_xml(W("numbering")))
            part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, content, self.part.package)
            self.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
        element = self.part.numbering_part.element
        for child in list(element) if not from_template else element.findall(qn("w:numIdMacAtCleanup")):
            remove(child)
        return element

    def _relationship(self, kind: str) -> Any:
        return next((relationship for relationship in self.part.rels.values() if relationship.reltype == kind), None)

    def _take_footnotes(self) -> Element:
        existing = self._relationship(RELATIONSHIP_TYPE.FOOTNOTES)
        if existing is None:
            rules = enumerate(("separator", "continuationSeparator"), -1)
            return W("footnotes", *(W("footnote", W("p", W("r", W(kind))), type=kind, id=id) for id, kind in rules))
        del self.part.rels[existing.rId]
        notes = parse_xml(existing.target_part.blob)
        notes[:] = [note for note in notes if note.get(qn("w:type"), "normal") != "normal"]
        return notes

    def add_footnote(self, paragraph: Element) -> int:
        id = len(self._footnotes) + 1
        self._footnotes.append(W("footnote", paragraph, id=id))
        return id

    def new_list(self, ordered: bool, depth: int, start: int, size: float, color: str) -> int:
        """A numbering of its own, so that the list does not count on from the one before."""
        if ordered not in self._list_kinds:
            self._list_kinds[ordered] = self._next_list
            levels = (_list_level(level, ordered, size, color) for level in range(9))
            definition = W("abstractNum", W("multiLevelType", val="multilevel"), *levels, abstractNumId=self._next_list)
            self._numbering.insert(len(self._numbering.xpath("w:numPicBullet | w:abstractNum")), definition)
        self._next_list += 1
        restart = W("lvlOverride", W("startOverride", val=start), ilvl=depth) if ordered else None
        self._numbering.append(
            W("num", W("abstractNumId", val=self._list_kinds[ordered]), restart, numId=self._next_list)
        )
        return self._next_list

    def _relate(self, key: object, kind: str, target: Any) -> str:
        # python-docx searches all relationships, and hashes all pictures, for each new one.
        if key not in self._related:
            self._related[key] = id = f"rIdG{len(self._related) + 1}"
            self.part.rels.add_relationship(kind, target, id, is_external=isinstance(target, str))
        return self._related[key]

    def _part(self, pattern: str, content_type: str, data: bytes) -> Part:
        return Part(PackURI(pattern.format(f"G{len(self._related) + 1}")), content_type, data, self.part.package)

    def link(self, url: str) -> str:
        return self._relate(url, RELATIONSHIP_TYPE.HYPERLINK, url)

    def picture(self, picture: Picture) -> str:
        part = self._part(f"/word/media/image{{}}.{picture.extension}", picture.mime_type, picture.data)
        return self._relate(picture, RELATIONSHIP_TYPE.IMAGE, part)

    def chart(self, chart: Chart, job: RenderJob) -> str:
        from docgen.renderers.office.chart import chart_workbook, chart_xml

        space = parse_xml(serialize_part_xml(chart_xml(chart, job.theme, 9, themed="docx" in job.templates)))
        space.append(C("externalData", C("autoUpdate", val=0), r_id="rId1"))
        part = self._part("/word/charts/chart{}.xml", CONTENT_TYPE.DML_CHART, serialize_part_xml(space))
        data = self._part("/word/embeddings/chart{}.xlsx", CONTENT_TYPE.SML_SHEET, chart_workbook(chart, job.time))
        part.rels.add_relationship(RELATIONSHIP_TYPE.PACKAGE, data, "rId1")
        return self._relate(part, RELATIONSHIP_TYPE.CHART, part)

    def save(self, content: Sequence[Element], book: Book, job: RenderJob) -> bytes:
        for element in content:
            self.section.addprevious(element)
        notes = (
            PackURI("/word/footnotes.xml"),
            CONTENT_TYPE.WML_FOOTNOTES,
            serialize_part_xml(self._footnotes),
        )
        self.part.relate_to(Part(*notes, self.part.package), RELATIONSHIP_TYPE.FOOTNOTES)
        ooxml.set_properties(self.document.core_properties, book, job.time)
        parts = self.part.package.parts
        return ooxml.pack(_ContentTypesItem.from_parts(parts).blob, self.part.package.rels.xml, parts, job.time)


def _list_level(level: int, ordered: bool, size: float, color: str) -> Element:
    if ordered:
        format = "lowerLetter" if level % 2 else "decimal"
        marker = f"%{level + 1}."
    else:
        format = "bullet"
        marker = "–" if level % 2 else "•"
    return W(
        "lvl",
        W("start", val=1),
        W("numFmt", val=format),
        W("lvlText", val=marker),
        W("lvlJc", val="left"),
        W(
            "pPr",
            W(
                "ind",
                left=twips(size * (_LIST_INDENT * (level + 1) + 0.4)),
                hanging=twips(size * _LIST_INDENT),
            ),
        ),
        W("rPr", W("color", val=color)),
        ilvl=level,
    )
