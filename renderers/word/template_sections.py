"""Which section of a template is its cover, which is for the text, and which is a landscape annex."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docx.oxml.ns import qn
from docx.section import Section
from lxml import etree

from docgen.renderers.office.ooxml import NAMESPACES, Element
from docgen.renderers.word.markup import W
from docgen.text.inline import one_line

RUNNING_LINES = "w:headerReference | w:footerReference"
PAGE_NUMBER = ".//w:instrText[contains(., 'PAGE')] | .//w:fldSimple[contains(@w:instr, 'PAGE')]"
_COVER_PAGE = "self::w:sdt[w:sdtPr//w:docPartGallery/@w:val = 'Cover Pages']"
_FRONT_MATTER = "w:pgNumType[contains(@w:fmt, 'Roman')]"
_GRAPHICS = "descendant::w:r[not(ancestor::w:txbxContent)][.//w:drawing or .//w:pict]"
_LONGEST_COVER = 800  # characters


def _find(element: Element, path: str) -> list[Any]:
    """python-docx knows its prefixes only on the elements that it has classes for."""
    return list(etree.ElementBase.xpath(element, path, namespaces=NAMESPACES))


@dataclass(frozen=True, eq=False)
class TemplateSection:
    number: int
    properties: Element
    """With the headers and footers that it inherits."""
    content: list[Element]
    part: Any

    def find(self, path: str) -> list[Any]:
        return [found for element in self.content for found in _find(element, path)]

    @property
    def is_landscape(self) -> bool:
        page = Section(self.properties, self.part)
        return (page.page_width or 0) > (page.page_height or 0)

    @property
    def is_short(self) -> bool:
        return len("".join(self.find(".//w:t/text()"))) <= _LONGEST_COVER

    @property
    def starts_page(self) -> bool:
        return not self.properties.xpath("w:type[@w:val = 'continuous' or @w:val = 'nextColumn']")

    @property
    def has_heading(self) -> bool:
        outlined = "w:style[w:pPr/w:outlineLvl/@w:val < 9]/@w:styleId"
        return not set(self.part.styles.element.xpath(outlined)).isdisjoint(self.find(".//w:pStyle/@w:val"))

    @property
    def look(self) -> list[object]:
        """Equal for sections whose pages are alike."""
        page = self.properties.xpath("w:pgSz/@* | w:pgMar/@* | w:cols/@w:num")
        return [*page, *sorted(self.properties.xpath(f"({RUNNING_LINES})/@r:id"))]

    def running_lines(self) -> list[Element]:
        ids = self.properties.xpath(f"({RUNNING_LINES})[@w:type = 'default']/@r:id")
        return [self.part.related_parts[id].element for id in ids if id in self.part.rels]

    def __str__(self) -> str:
        lines = (one_line("".join(line.xpath(".//w:t/text()")))[:40] for line in self.running_lines())
        traits = ["landscape" if self.is_landscape else "portrait", *(f'"{line}"' for line in lines if line)]
        return f"section {self.number} ({', '.join(traits)})"


@dataclass(frozen=True)
class TemplateSections:
    all: list[TemplateSection]
    main: TemplateSection
    cover: TemplateSection | None
    annex: TemplateSection | None

    def artwork(self) -> list[Element]:
        """The cover's pictures and shapes, in their paragraphs, without those that hold its sample text."""
        runs: dict[Element, list[Element]] = {}
        for run in self._graphics():
            if not _holds_sample(run):
                original = next(run.iterancestors(qn("w:p")))
                runs.setdefault(original, []).append(copy.deepcopy(run))
        return [W("p", _artwork_properties(original), *kept) for original, kept in runs.items()]

    @property
    def has_text_boxes(self) -> bool:
        return any(map(_holds_sample, self._graphics()))

    @property
    def has_cover(self) -> bool:
        return bool(self.cover or self.main.find(_COVER_PAGE))

    def _graphics(self) -> list[Element]:
        # Word's own cover pages have no section: they are a content control at the start of the text's.
        return self.cover.find(_GRAPHICS) if self.cover else self.main.find(f"{_COVER_PAGE}/{_GRAPHICS}")


def read_sections(document: Any) -> TemplateSections:
    sections = list(_sections_of(document))
    opening = sections[0] if len(sections) > 1 and _is_opening(*sections[:2]) else None
    main = max(
        (section for section in sections if section is not opening),
        key=lambda section: (
            not section.properties.xpath(_FRONT_MATTER),
            not section.is_landscape,
            section.has_heading,
            any(line.xpath(PAGE_NUMBER) for line in section.running_lines()),
        ),
    )
    annexes = (section for section in sections if section.is_landscape and section is not opening)
    cover = opening if opening and sections[1].starts_page else None
    return TemplateSections(sections, main, cover, None if main.is_landscape else next(annexes, None))


def _is_opening(first: TemplateSection, second: TemplateSection) -> bool:
    """Whether it is a cover, or a masthead over the columns of the next."""
    if first.is_landscape != second.is_landscape:
        return bool(first.find(_COVER_PAGE)) and first.is_short
    has_page_number = any(line.xpath(PAGE_NUMBER) for line in first.running_lines())
    if second.has_heading and not first.has_heading:
        return first.is_short
    return first.is_short and not first.has_heading and not has_page_number


def _sections_of(document: Any) -> Iterator[TemplateSection]:
    body = document.element.body
    body.get_or_add_sectPr()
    content: list[Element] = []
    inherited: dict[tuple[str, str], Element] = {}
    number = 0
    for element in body:
        content.append(element)
        for given in _find(element, "self::w:sectPr | descendant::w:pPr/w:sectPr"):
            properties, number = copy.deepcopy(given), number + 1
            for reference in properties.xpath(RUNNING_LINES):
                inherited[reference.tag, reference.get(qn("w:type"))] = reference
                properties.remove(reference)
            properties[:0] = [*map(copy.deepcopy, inherited.values())]
            yield TemplateSection(number, properties, content, document.part)
            content = []


def _holds_sample(run: Element) -> bool:
    """Text, or a chart or other object that has its own."""
    return bool(_find(run, ".//w:t[normalize-space()] | .//c:chart | .//@r:dm"))


def _artwork_properties(paragraph: Element) -> Element:
    if not _find(paragraph, ".//wp:anchor") or _find(paragraph, ".//wp:inline"):
        return W("pPr", *map(copy.deepcopy, _find(paragraph, "w:pPr/w:spacing | w:pPr/w:ind | w:pPr/w:jc")))
    return W("pPr", W("spacing", before=0, after=0, line=20, lineRule="exact"))  # it floats, and needs no line
