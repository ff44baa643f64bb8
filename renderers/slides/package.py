"""A presentation emptied of its slides, and the parts that are added to it."""

import copy
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pptx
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
from docgen.renderers.office.ooxml import Element
from docgen.renderers.slides.markup import A, P, text_shape
from docgen.renderers.slides.old_slides import remove_old_slides
from docgen.renderers.slides.template import Placeholder

_FIRST_SLIDE_ID = 256


def open_template(template: bytes) -> Any:
    try:
        return pptx.Presentation(ooxml.as_document(template))
    except RenderError:
        raise
    except Exception as error:  # python-pptx lets many kinds through
        raise RenderError("it is not a PowerPoint presentation or template") from error


class Package:
    def __init__(self, presentation: Any) -> None:
        self.presentation, self.package = presentation, presentation.part.package
        remove_old_slides(self.package)
        self._taken_names = {part.partname.lower() for part in self.package.iter_parts()}
        self._slide_list = presentation.element.get_or_add_sldIdLst()
        self._pictures: dict[Picture, Part] = {}
        self._count = 0
        self._blank_slide = CT_Slide.new()

    # python-pptx walks the whole package to name each new part, which is quadratic; these count instead.
    def _name(self, pattern: str) -> PackURI:
        self._count += 1
        name = pattern.format(f"G{self._count}")
        return self._name(pattern) if name.lower() in self._taken_names else PackURI(name)

    def add_slide(self, layout: Any) -> Any:
        number = len(self._slide_list) + 1
        name = PackURI(f"/ppt/slides/slide{number}.xml")
        part = XmlPart(name, CONTENT_TYPE.PML_SLIDE, self.package, copy.copy(self._blank_slide))
        part.relate_to(layout.part, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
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
