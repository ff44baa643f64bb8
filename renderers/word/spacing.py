"""The space that Word does not give a table, and the start of a page."""

from collections.abc import Iterable
from itertools import islice

from docx.shared import Pt

from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import PARAGRAPH, TABLE
from docgen.renderers.word.text import ParagraphWriter

_BEFORE_TABLE, _AFTER_TABLE, _BETWEEN_TABLES = 10, 12, 16  # points


def with_tables_apart(elements: Iterable[Element], writer: ParagraphWriter) -> list[Element]:
    """Word joins tables that touch, and sets text hard against one."""
    content: list[Element] = []
    for element in elements:
        if content and content[-1].tag == TABLE:
            if element.tag == TABLE:
                content.append(writer.paragraph("Spacer", rtl=False, before=_BETWEEN_TABLES))
            elif element.tag == PARAGRAPH and not writer.styles.is_heading(element.style):
                element.pPr.spacing_before = Pt(_AFTER_TABLE)
        elif content and element.tag == TABLE and _is_running_text(content[-1], writer):
            content[-1].pPr.spacing_after = Pt(_BEFORE_TABLE)
        content.append(element)
    return content


def _is_running_text(element: Element, writer: ParagraphWriter) -> bool:
    return element.tag == PARAGRAPH and element.pPr.spacing is None and not writer.styles.is_heading(element.style)


def closed(elements: list[Element], writer: ParagraphWriter) -> list[Element]:
    """A cell or a section must end with a paragraph."""
    is_closed = elements and elements[-1].tag == PARAGRAPH
    return elements if is_closed else [*elements, writer.paragraph("Spacer", rtl=False)]


def on_new_page(elements: list[Element]) -> list[Element]:
    """A table turns the page through its first paragraph."""
    for first in islice((paragraph for element in elements for paragraph in element.iter(PARAGRAPH)), 1):
        first.pPr.pageBreakBefore_val = True
        first.pPr.spacing_before = 0  # as at the top of any other page
    return elements
