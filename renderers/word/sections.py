"""Which page each paragraph and table stands on: the cover, the text's, or a landscape one."""

import copy
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Pt

from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.themes import Theme
from docgen.renderers.word.markup import W, field
from docgen.renderers.word.place import Place
from docgen.renderers.word.spacing import closed, with_tables_apart
from docgen.renderers.word.template_sections import PAGE_NUMBER, read_sections
from docgen.renderers.word.text import ParagraphWriter
from docgen.text.inline import literal


class Sections:
    def __init__(self, writer: ParagraphWriter) -> None:
        self.writer, package = writer, writer.package
        self.template = template = read_sections(package.document)
        for given in template.all:
            _set_page(Section(given.properties, package.part), writer.styles.theme, keep_present=package.from_template)
        self._main = copy.deepcopy(template.main.properties)
        self.page: Any = Section(self._main, package.part)
        self._add_running_lines(self.page)
        if writer.book.rtl and not package.from_template:
            self._main.find(qn("w:titlePg")).addnext(W("bidi"))
        self._landscape = copy.deepcopy(template.annex.properties) if template.annex else _turned(self._main)
        self.place, self.landscape_place = self._place_in(self._main), self._place_in(self._landscape)
        self._elsewhere: dict[Element, Element] = {}
        """The properties of its section, for each element that is not in the main one."""

    def put_on_landscape(self, elements: Iterable[Element]) -> None:
        self._elsewhere |= dict.fromkeys(elements, self._landscape)

    def put_on_cover(self, elements: Iterable[Element]) -> None:
        if self.template.cover:
            self._elsewhere |= dict.fromkeys(elements, self.template.cover.properties)

    def divided(self, content: Sequence[Element]) -> list[Element]:
        """The whole body: each run of elements is followed by the properties of its section."""
        body: list[Element] = []
        properties = None
        has_begun = False
        for page, elements in groupby(content, key=lambda element: self._elsewhere.get(element, self._main)):
            if properties is not None:
                body.append(section_end := self.writer.paragraph("Spacer", rtl=False))
                section_end.pPr.append(properties)
            body += with_tables_apart(elements, self.writer)
            properties = _on_next_page(page, goes_on=has_begun or page is self._landscape)
            has_begun = has_begun or page is self._main
        return [*closed(body, self.writer), self._main if properties is None else properties]

    def warn_of_unused(self, job: RenderJob) -> None:
        template, has_cover = self.template, self.writer.book.has_cover
        used = [template.main, *([template.cover] if template.cover and has_cover else ())]
        if template.annex and self._landscape in self._elsewhere.values():
            used.append(template.annex)
        for section in template.all:
            if section is not template.cover and all(section.look != other.look for other in used):
                reason = ": no table needs a landscape page" if section is template.annex else ""
                job.warn(
                    "template", f"The template's {section} is not used{reason}. The text is set in its {template.main}."
                )
        if template.has_cover and not has_cover:
            name = f"cover, {template.cover}," if template.cover else "cover page"
            job.warn(
                "template", f"The template's {name} is not used: a short document, or one of this genre, has none."
            )
        elif template.has_text_boxes:
            job.warn("template", "The text boxes of the template's cover are left out, with their sample text.")

    def _add_running_lines(self, section: Any) -> None:
        writer, book = self.writer, self.writer.book

        def set_line(holder: Any, paragraph: Element) -> None:
            holder.is_linked_to_previous = False
            holder._element[:] = [paragraph]

        number = writer.paragraph("footer", content=field("PAGE", W("r", W("t", "2"))))
        # A letter's first page has no number, so a template with one footer for all pages is given none.
        shares_footer = writer.package.from_template and not section.different_first_page_header_footer
        if book.has_letterhead and shares_footer:
            return
        if section.footer.is_linked_to_previous:
            set_line(section.footer, number)
        elif not section.footer._element.xpath(PAGE_NUMBER):
            section.footer._element.append(number)
        if not writer.package.from_template:
            section.different_first_page_header_footer = True
            if book.genre.has_running_heads and book.shows_title:
                set_line(section.header, writer.paragraph("header", literal(book.title)))
        elif self.template.annex and section.header.is_linked_to_previous:  # or it would inherit that of the annex
            set_line(section.header, writer.paragraph("header"))

    def _place_in(self, properties: Element) -> Place:
        page: Any = Section(properties, self.writer.package.part)
        width = page.page_width.pt - page.left_margin.pt - page.right_margin.pt - page.gutter.pt
        for columns in properties.xpath("w:cols[@w:num > 1]"):
            count, gap = int(columns.get(qn("w:num"))), int(columns.get(qn("w:space"), 720)) / 20
            width = (width + gap) / count - gap
        height = page.page_height.pt - abs(page.top_margin.pt) - abs(page.bottom_margin.pt)
        return Place(width=width, height=height, rtl=self.writer.book.rtl)


def _set_page(section: Any, theme: Theme, *, keep_present: bool) -> None:
    page = theme.page
    margins = dict.fromkeys(("left_margin", "right_margin", "top_margin", "bottom_margin"), page.inset)
    distances = dict.fromkeys(("header_distance", "footer_distance"), page.inset / 2)
    lengths = {"page_width": page.width, "page_height": page.height, **margins, **distances, "gutter": 0}
    for name, points in lengths.items():
        if not keep_present or getattr(section, name) is None:
            setattr(section, name, Pt(points))


def _turned(upright: Element) -> Element:
    properties = copy.deepcopy(upright)
    size = properties.find(qn("w:pgSz"))
    properties.replace(size, W("pgSz", w=size.get(qn("w:h")), h=size.get(qn("w:w")), orient="landscape"))
    return properties


def _on_next_page(page: Element, *, goes_on: bool) -> Element:
    """A section that goes on has no first page of its own, and does not count its pages anew."""
    properties = copy.deepcopy(page)
    for unwanted in properties.xpath("w:type | w:titlePg" if goes_on else "w:type[@w:val = 'continuous']"):
        remove(unwanted)
    for numbering in properties.xpath("w:pgNumType") if goes_on else ():
        numbering.attrib.pop(qn("w:start"), None)
    return properties
