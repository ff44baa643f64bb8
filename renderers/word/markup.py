"""The XML dialects of a Word file."""

from docx.oxml.parser import oxml_parser

from docgen.renderers.office.ooxml import Dialect

W, WP, A, PIC, C = (Dialect(prefix, oxml_parser.makeelement) for prefix in ("w", "wp", "a", "pic", "c"))


def twips(points: float) -> int:
    return round(points * 20)
