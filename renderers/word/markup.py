"""The XML dialects of a Word file, and its smallest constructs."""

import copy

from docx.oxml.ns import qn
from docx.oxml.parser import oxml_parser

from docgen.renderers.office.ooxml import Dialect, Element

W, WP, A, PIC, C, M, WPS, WPG = (
    Dialect(prefix, oxml_parser.makeelement) for prefix in ("w", "wp", "a", "pic", "c", "m", "wps", "wpg")
)
PARAGRAPH, TABLE = qn("w:p"), qn("w:tbl")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def twips(points: float) -> int:
    return round(points * 20)


def spaced(tag: str, text: str) -> Element:
    """An element whose text keeps the spaces at its ends."""
    element = W(tag, text)
    element.set(_SPACE, "preserve")
    return element


def shade(color: str | None) -> Element:
    return W("shd", val="clear", color="auto", fill=color) if color else None


def field_start(instruction: str) -> list[Element]:
    parts = (
        W("fldChar", fldCharType="begin"),
        spaced("instrText", f" {instruction} "),
        W("fldChar", fldCharType="separate"),
    )
    return [W("r", part) for part in parts]


def field_end() -> Element:
    return W("r", W("fldChar", fldCharType="end"))


def field(instruction: str, *result: Element) -> list[Element]:
    """The result stands until the field is updated, when it takes the look of the runs around it."""
    start, end = field_start(instruction), field_end()
    for properties in result[0].findall(qn("w:rPr")) if result else ():
        for run in (*start, end):
            run.insert(0, copy.copy(properties))
    return [*start, *result, end]


def counter(label: str, *number: Element) -> list[Element]:
    return field(rf"SEQ {label.replace(' ', '_')} \* ARABIC", *number)


def bookmark_of(anchor: str) -> str:
    """Word hides a name that starts like this, and leaves it alone when it rebuilds the contents."""
    return f"_Ref_{anchor}"
