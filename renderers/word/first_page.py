"""What a template's header puts on the first page."""

from typing import Any

from docx.oxml.ns import qn
from lxml import etree

from docgen.renderers.office.ooxml import EMU_PER_POINT, NAMESPACES, Element
from docgen.renderers.word.markup import PARAGRAPH, TABLE

_LEADING = 1.22


def has_stationery(section: Any) -> bool:
    """Whether the header holds more than a page number."""
    if (header := _header(section)) is None:
        return False
    has_words = any(character.isalpha() for character in "".join(header.xpath(".//w:t/text()")))
    return has_words or bool(header.xpath(".//w:drawing | .//w:pict"))


def top_of_first_page(section: Any, size: float) -> float:
    """About where the text starts, in points. A tall header pushes it down, unless the margin is negative."""
    margin, header = float(section.top_margin.pt), _header(section)
    if header is None or margin < 0:
        return abs(margin)
    return max(margin, float(section.header_distance.pt) + _height_of(header, size))


def _header(section: Any) -> Element | None:
    header = section.first_page_header if section.different_first_page_header_footer else section.header
    return None if header.is_linked_to_previous else header._element


def _height_of(element: Element, size: float) -> float:
    def numbers(path: str) -> list[float]:
        return [
            float(found) for found in etree.ElementBase.xpath(element, path, namespaces=NAMESPACES) if found.isdecimal()
        ]

    if element.tag == TABLE:
        rows = (row.findall(qn("w:tc")) for row in element.findall(qn("w:tr")))
        return sum(max((_height_of(cell, size) for cell in cells), default=0) for cells in rows)
    if element.tag != PARAGRAPH:
        return sum(_height_of(child, size) for child in element)
    line = max(numbers("w:r/w:rPr/w:sz/@w:val"), default=size * 2) / 2 * _LEADING
    picture = max(numbers("w:r//wp:inline/wp:extent/@cy"), default=0) / EMU_PER_POINT
    spacing = sum(numbers("w:pPr/w:spacing/@w:before | w:pPr/w:spacing/@w:after")) / 20
    return float(max(line, picture) + line * element.xpath("count(w:r/w:br)") + spacing)
