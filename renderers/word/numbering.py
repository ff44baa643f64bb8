"""The definitions that make lists count."""

from typing import Any, Literal, NamedTuple

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.parts.numbering import NumberingPart

from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.word.markup import W, twips

HIGHEST_NUMBER = 32_767
Marker = Literal["bullet", "decimal", "lowerLetter"]
_LEVELS = 9


class ListLook(NamedTuple):
    marker: Marker
    color: str
    indent: float
    """Of the first level's marker."""
    step: float
    """From a marker to its text, and so from one level to the next."""
    nesting: int
    """Lists of one definition share their counters in Word, so a list inside another needs a second."""


class Numbering:
    def __init__(self, document_part: Any, *, from_template: bool) -> None:
        if all(related.reltype != RELATIONSHIP_TYPE.NUMBERING for related in document_part.rels.values()):
            name, content = PackURI("/word/numbering.xml"), parse_xml(serialize_part_xml(W("numbering")))
            part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, content, document_part.package)
            document_part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
        self._root = document_part.numbering_part.element
        for child in self._root.findall(qn("w:numIdMacAtCleanup")) if from_template else list(self._root):
            remove(child)
        self._last_id = max(map(int, self._root.xpath("*/@w:numId | */@w:abstractNumId")), default=0)
        self._definitions: dict[ListLook, int] = {}

    def new_list(self, look: ListLook, depth: int, start: int | None) -> int:
        """A numbering of its own, so that the list does not count on from the one before."""
        self._last_id += 1
        if look not in self._definitions:
            self._definitions[look] = self._last_id
            levels = (_level(level, look) for level in range(_LEVELS))
            definition = W("abstractNum", W("multiLevelType", val="multilevel"), *levels, abstractNumId=self._last_id)
            self._root.insert(len(self._root.xpath("w:numPicBullet | w:abstractNum")), definition)
        restart = None if start is None else W("lvlOverride", W("startOverride", val=start), ilvl=depth)
        self._root.append(W("num", W("abstractNumId", val=self._definitions[look]), restart, numId=self._last_id))
        return self._last_id


def _level(level: int, look: ListLook) -> Element:
    bullet = "–" if level % 2 else "•"
    return W(
        "lvl",
        W("start", val=1),
        W("numFmt", val=look.marker),
        W("lvlText", val=bullet if look.marker == "bullet" else f"%{level + 1}."),
        W("lvlJc", val="left"),
        W("pPr", W("ind", left=twips(look.indent + look.step * (level + 1)), hanging=twips(look.step))),
        W("rPr", W("color", val=look.color)),
        ilvl=level,
    )
