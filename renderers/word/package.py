"""The parts of a Word file around its text: the template, pictures, charts and links."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.opc.pkgwriter import _ContentTypesItem

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.job import RenderError, RenderJob
from docgen.renderers.office import ooxml
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.footnotes import Footnotes
from docgen.renderers.word.numbering import Numbering
from docgen.renderers.word.settings import Settings

_SAMPLE_CONTENT = ("image", "hyperlink", "chart", "comments", "commentsExtended", "commentsIds", "commentsExtensible",
    "people", "oleObject", "package", "diagramData", "diagramLayout", "diagramColors", "diagramQuickStyle",
    "diagramDrawing", "aFChunk", "stylesWithEffects", "thumbnail", "header", "footer", "hdphoto")  # fmt: skip
_LONGEST_PAGE_NUMBER = 3
_IDS = ".//wp:docPr/@id | .//w:bookmarkStart/@w:id | .//w:sdtPr/w:id/@w:val"


class Package:
    def __init__(self, template: bytes | None) -> None:
        try:
            self.document: Any = docx.Document(ooxml.as_document(template) if template else None)
        except RenderError:
            raise
        except Exception as error:  # python-docx lets many kinds through
            raise RenderError("it is not a Word document or template") from error
        self.part, self.body = self.document.part, self.document.element.body
        self.from_template = template is not None
        self.settings = Settings(self.document, from_template=self.from_template)
        self.numbering = Numbering(self.part, from_template=self.from_template)
        self.footnotes = Footnotes(self.part)
        self.settings.list_footnote_separators(self.footnotes.separator_ids)
        self._given = set(self.part.rels)
        # A template may be a file of ours, and hold names like those that are given here.
        self._prefix = "G" * (1 + max((id.count("G") for id in self._given), default=0))
        running_lines = self.related_parts(RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER)
        taken = {id for root in (self.body, *(part.element for part in running_lines)) for id in root.xpath(_IDS)}
        self._ids = (id for id in count(1) if str(id) not in taken)
        self.stationery = self._words_of_running_lines()
        """What the template's headers and footers say."""
        self._related: dict[tuple[Part, object], str] = {}

    def related_parts(self, *kinds: str) -> list[Any]:
        return [related.target_part for related in self.part.rels.values() if related.reltype in kinds]

    def _words_of_running_lines(self) -> str:
        parts = self.related_parts(RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER) if self.from_template else []
        paragraphs = (paragraph.text for part in parts for paragraph in part.element.xpath(".//w:p"))
        lines = (" ".join(line.split()) for text in paragraphs for line in text.splitlines())
        return "\n".join(dict.fromkeys(line for line in lines if len(line) > _LONGEST_PAGE_NUMBER))

    def new_id(self) -> int:
        """For a drawing, a bookmark or a content control. Word calls a file damaged in which two are alike."""
        return next(self._ids)

    def _new_name(self) -> str:
        return f"{self._prefix}{len(self._related) + 1}"

    def _relate(self, owner: Part, key: object, kind: str, target: Any) -> str:
        # python-docx searches all relationships, and hashes all pictures, for each new one.
        if (owner, key) not in self._related:
            self._related[owner, key] = id = f"rId{self._new_name()}"
            owner.rels.add_relationship(kind, target, id, is_external=isinstance(target, str))
        return self._related[owner, key]

    def _part(self, pattern: str, content_type: str, data: bytes) -> Part:
        return Part(PackURI(pattern.format(self._new_name())), content_type, data, self.part.package)

    def link(self, url: str, *, in_footnote: bool) -> str:
        return self._relate(self.footnotes.part if in_footnote else self.part, url, RELATIONSHIP_TYPE.HYPERLINK, url)

    def picture(self, picture: Picture) -> str:
        part = self._part(f"/word/media/image{{}}.{picture.extension}", picture.mime_type, picture.data)
        return self._relate(self.part, picture, RELATIONSHIP_TYPE.IMAGE, part)

    def chart(self, xml: bytes, workbook: bytes) -> str:
        part = self._part("/word/charts/chart{}.xml", CONTENT_TYPE.DML_CHART, xml)
        data = self._part("/word/embeddings/chart{}.xlsx", CONTENT_TYPE.SML_SHEET, workbook)
        part.rels.add_relationship(RELATIONSHIP_TYPE.PACKAGE, data, "rId1")
        return self._relate(self.part, part, RELATIONSHIP_TYPE.CHART, part)

    def save(self, content: Sequence[Element], book: Book, job: RenderJob) -> bytes:
        """`content` takes the place of all that the body held, down to its last section's properties."""
        self.body[:] = content
        self._drop_sample_parts()
        ooxml.set_properties(self.document.core_properties, book, job.time)
        parts = self.part.package.parts
        return ooxml.pack(_ContentTypesItem.from_parts(parts).blob, self.part.package.rels.xml, parts, job.time)

    def _drop_sample_parts(self) -> None:
        unwanted = _SAMPLE_CONTENT if self.from_template else (*_SAMPLE_CONTENT, "customXml")
        unused = self._given - set(self.body.xpath(".//@r:*")) if self.from_template else self._given
        for owner, ids in ((self.part, unused), (self.part.package, list(self.part.package.rels))):
            for id in ids:
                if id in owner.rels and owner.rels[id].reltype.rpartition("/")[2] in unwanted:
                    del owner.rels[id]
