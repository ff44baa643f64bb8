"""A presentation emptied of its slides, with its layouts found by what they hold."""

import copy
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import pptx
from lxml import etree
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.oxml import serialize_part_xml
from pptx.opc.package import Part, XmlPart
from pptx.opc.packuri import PackURI
from pptx.opc.serialized import _ContentTypesItem
from pptx.oxml.ns import qn
from pptx.oxml.slide import CT_NotesSlide, CT_Slide

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.job import RenderError, RenderJob
from docgen.renderers.office import ooxml
from docgen.renderers.office.ooxml import EMU_PER_POINT, Element
from docgen.renderers.slides.markup import A, P, text_shape
from docgen.renderers.slides.model import Frame, Layout, LayoutKind, Zone
from docgen.renderers.slides.old_slides import remove_old_slides

_TITLES = ("title", "ctrTitle")
_BODIES = ("obj", "body", "subTitle")
_HEADERS_AND_FOOTERS = ("dt", "ftr", "sldNum", "hdr")
_FIRST_SLIDE_ID = 256


def open_template(template: bytes) -> Any:
    try:
        return pptx.Presentation(ooxml.as_document(template))
    except RenderError:
        raise
    except Exception as error:  # python-pptx lets many kinds through
        raise RenderError("it is not a PowerPoint presentation or template") from error


class Placeholder:
    """A placeholder of a layout, read once: python-pptx searches the XML again for each property."""

    def __init__(self, shape: Any) -> None:
        self.shape, self._mark = shape, shape.element.ph
        self.type: str = self._mark.get("type", "obj")
        self.index: int = self._mark.idx

    @cached_property
    def frame(self) -> Frame:
        """Empty if neither the layout nor its master places it."""
        edges = (self.shape.left, self.shape.top, self.shape.width, self.shape.height)
        return Frame(0, 0, 0, 0) if None in edges else Frame(*(length / EMU_PER_POINT for length in edges))

    @cached_property
    def name(self) -> str:
        return str(self.shape.name)

    @cached_property
    def text(self) -> str:
        return " ".join(self.shape.text_frame.text.split())

    def reference(self) -> Element:
        """What makes a shape of a slide fill this placeholder."""
        return P("ph", type=self._mark.get("type"), idx=self._mark.get("idx"))

    @cached_property
    def _blank(self) -> Element:
        return text_shape(0, "", self.reference(), [], P("txBody", A("bodyPr")))

    def filled(self, id: int, name: str, paragraphs: Iterable[Element]) -> Element:
        """A shape for a slide that takes this placeholder's place and look."""
        shape = copy.copy(self._blank)
        shape[0][0].attrib.update({"id": str(id), "name": name})
        shape[-1].extend(paragraphs)
        return shape


class TemplateLayout:
    """A slide layout, and the placeholders of it that docgen fills."""

    def __init__(self, layout: Any) -> None:
        self.source, self.declared = layout, layout.element.get("type")
        placeholders = [Placeholder(shape) for shape in layout.placeholders]
        placed = [
            placeholder
            for placeholder in placeholders
            if placeholder.type not in _HEADERS_AND_FOOTERS and placeholder.frame.area
        ]
        self.title = next((placeholder for placeholder in placed if placeholder.type in _TITLES), None)
        self.bodies = sorted(
            (placeholder for placeholder in placed if placeholder.type in _BODIES),
            key=lambda placeholder: -placeholder.frame.area,
        )
        self.others = [placeholder for placeholder in placed if placeholder.type not in _TITLES + _BODIES]
        self.footers = [placeholder for placeholder in placeholders if placeholder.type in ("sldNum", "ftr")]
        self.is_cover = self.declared == "title" or any(
            placeholder.type in ("ctrTitle", "subTitle") for placeholder in placed
        )
        self.is_vertical = bool(layout.element.xpath(".//p:ph[@orient='vert']"))

    def area(self, index: int) -> float:
        return self.bodies[index].frame.area if index < len(self.bodies) else 0

    def zones(self) -> Layout:
        assert self.title
        return Layout(self._zone(self.title, "titleStyle"), tuple(self._zone(b, "bodyStyle") for b in self.bodies))

    def _zone(self, placeholder: Placeholder, style: str) -> Zone:
        master, level = self.source.slide_master.element, "a:lvl1pPr/a:defRPr/@sz"
        inherited = f".//p:sp[.//p:ph/@type='{style.removesuffix('Style')}']/p:txBody/a:lstStyle/{level}"
        sizes = placeholder.shape.element.xpath(f"p:txBody/a:lstStyle/{level}") + master.xpath(inherited)
        sizes += master.xpath(f"p:txStyles/p:{style}/{level}")
        return Zone(placeholder.frame, int(sizes[0]) / 100 if sizes else 18)


class Deck:
    def __init__(self, presentation: Any) -> None:
        self.presentation, self.package = presentation, presentation.part.package
        remove_old_slides(self.package)
        self.template_layouts = self._find_layouts()
        self.master = self.template_layouts["content"].source.slide_master
        self._taken_names = {part.partname.lower() for part in self.package.iter_parts()}
        self._slide_list = presentation.element.get_or_add_sldIdLst()
        self._pictures: dict[Picture, Part] = {}
        self._count = 0
        self._blank_slide = CT_Slide.new()

    def _find_layouts(self) -> dict[LayoutKind, TemplateLayout]:
        every = [
            TemplateLayout(layout) for master in self.presentation.slide_masters for layout in master.slide_layouts
        ]
        titled = [layout for layout in every if layout.title is not None and not layout.is_vertical]
        usable = [layout for layout in titled if layout.bodies and not layout.is_cover and layout.declared != "secHead"]
        if not usable:
            raise RenderError("none of its layouts has both a title and a placeholder for text")
        content = max(usable, key=lambda m: (m.declared == "obj", len(m.bodies) + len(m.others) == 1, m.area(0)))
        cover = next((layout for layout in titled if layout.is_cover), content)
        template_layouts: dict[LayoutKind, TemplateLayout] = {"content": content, "title": cover}
        template_layouts["section"] = next((layout for layout in titled if layout.declared == "secHead"), cover)
        halved = [m for m in usable if len(m.bodies) == 2 and not m.others and m.area(1) > m.area(0) * 0.6]
        if halved:
            template_layouts["two"] = two = max(halved, key=lambda m: (m.declared == "twoObj", m.area(1)))
            two.bodies.sort(key=lambda placeholder: placeholder.index)
        return template_layouts

    def fonts(self) -> tuple[str, str]:
        """The typefaces of the text and of the titles."""
        master = self.master
        theme = etree.fromstring(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)

        def face(style: str, default: str) -> str:
            name = next(iter(master.element.xpath(f"p:txStyles/p:{style}/a:lvl1pPr//a:latin/@typeface")), default)
            scheme = {"+mn-lt": "minorFont", "+mj-lt": "majorFont"}.get(name)
            return str(theme.find(f".//{{*}}{scheme}/{{*}}latin").get("typeface") if scheme else name)

        return face("bodyStyle", "+mn-lt"), face("titleStyle", "+mj-lt")

    # python-pptx walks the whole package to name each new part, which is quadratic; these count instead.
    def _name(self, pattern: str) -> PackURI:
        self._count += 1
        name = pattern.format(f"G{self._count}")
        return self._name(pattern) if name.lower() in self._taken_names else PackURI(name)

    def add_slide(self, kind: LayoutKind) -> Any:
        number = len(self._slide_list) + 1
        name = PackURI(f"/ppt/slides/slide{number}.xml")
        part = XmlPart(name, CONTENT_TYPE.PML_SLIDE, self.package, copy.copy(self._blank_slide))
        part.relate_to(self.template_layouts[kind].source.part, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        relationship = self.presentation.part.rels._add_relationship(RELATIONSHIP_TYPE.SLIDE, part)
        self._slide_list.append(P("sldId", id=_FIRST_SLIDE_ID + number, r_id=relationship))
        return part

    @cached_property
    def _notes_master(self) -> Any:
        master, root = self.presentation.part.notes_master_part, self.presentation.element
        if root.find(qn("p:notesMasterIdLst")) is None:  # python-pptx forgets to list it
            id = self.presentation.part.relate_to(master, RELATIONSHIP_TYPE.NOTES_MASTER)
            root.sldMasterIdLst.addnext(P("notesMasterIdLst", P("notesMasterId", r_id=id)))
        return master

    @cached_property
    def _blank_notes(self) -> Element:
        notes = CT_NotesSlide.new()
        references = {
            placeholder.type: placeholder.reference()
            for placeholder in map(Placeholder, self._notes_master.notes_master.placeholders)
        }
        for id, name, type, body in ((2, "Slide", "sldImg", None), (3, "Notes", "body", P("txBody", A("bodyPr")))):
            notes.cSld.spTree.append(text_shape(id, name, references.get(type, P("ph", type=type)), [], body))
        return notes

    def add_notes(self, slide: Any, paragraphs: Iterator[Element]) -> None:
        notes = copy.copy(self._blank_notes)
        notes.cSld.spTree[-1].txBody.extend(paragraphs)
        name = PackURI(slide.partname.replace("slides/slide", "notesSlides/notesSlide"))
        part = XmlPart(name, CONTENT_TYPE.PML_NOTES_SLIDE, self.package, notes)
        part.relate_to(self._notes_master, RELATIONSHIP_TYPE.NOTES_MASTER)
        part.relate_to(slide, RELATIONSHIP_TYPE.SLIDE)
        slide.relate_to(part, RELATIONSHIP_TYPE.NOTES_SLIDE)

    def picture(self, slide: Any, picture: Picture) -> str:
        if picture not in self._pictures:
            name = self._name(f"/ppt/media/image{{}}.{picture.extension}")
            self._pictures[picture] = Part(name, picture.mime_type, self.package, picture.data)
        return str(slide.relate_to(self._pictures[picture], RELATIONSHIP_TYPE.IMAGE))

    def chart(self, slide: Any, xml: bytes, workbook: bytes) -> str:
        part = Part(self._name("/ppt/charts/chart{}.xml"), CONTENT_TYPE.DML_CHART, self.package, xml)
        data = Part(self._name("/ppt/embeddings/chart{}.xlsx"), CONTENT_TYPE.SML_SHEET, self.package, workbook)
        part.relate_to(data, RELATIONSHIP_TYPE.PACKAGE)
        return str(slide.relate_to(part, RELATIONSHIP_TYPE.CHART))

    def save(self, book: Book, job: RenderJob) -> bytes:
        ooxml.set_properties(self.presentation.core_properties, book, job.time)
        parts = tuple(self.package.iter_parts())
        content_types = serialize_part_xml(_ContentTypesItem.xml_for(parts))
        return ooxml.pack(content_types, self.package._rels.xml, parts, job.time)
