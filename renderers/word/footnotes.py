"""The part that holds the footnotes."""

from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W


class Footnotes:
    """A template's separators are kept, and its notes are not."""

    def __init__(self, document_part: Any) -> None:
        self._root = parse_xml(serialize_part_xml(W("footnotes")))
        for id, related in list(document_part.rels.items()):
            if related.reltype == RELATIONSHIP_TYPE.FOOTNOTES:
                self._root = parse_xml(related.target_part.blob)
                del document_part.rels[id]
        self._root[:] = [note for note in self._root if note.get(qn("w:type"), "normal") != "normal"]
        if not len(self._root):
            self._root.extend([_separator("separator", -1), _separator("continuationSeparator", 0)])
        self.separator_ids = [int(note.get(qn("w:id"))) for note in self._root]
        self._last_id = max(0, *self.separator_ids)
        name = PackURI("/word/footnotes.xml")
        self.part = XmlPart(name, CONTENT_TYPE.WML_FOOTNOTES, self._root, document_part.package)
        document_part.relate_to(self.part, RELATIONSHIP_TYPE.FOOTNOTES)

    def add(self, paragraphs: list[Element]) -> int:
        self._last_id += 1
        self._root.append(W("footnote", *paragraphs, id=self._last_id))
        return self._last_id


def _separator(kind: str, id: int) -> Element:
    tight = W("pPr", W("spacing", after=0, line=240, lineRule="auto"))
    return W("footnote", W("p", tight, W("r", W(kind))), type=kind, id=id)
