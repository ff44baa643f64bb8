"""The built-in presentation: python-pptx's stock file, with its theme, master and layouts rebuilt from a design."""

import io
from collections.abc import Iterator
from itertools import count
from typing import Any

import pptx
from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from docgen.renderers.book import Book
from docgen.renderers.deck.model import Design, Layout, LayoutName, Slot, Zone
from docgen.renderers.office.ooxml import Element, emu, remove
from docgen.renderers.slides.groups import part_shape
from docgen.renderers.slides.markup import A, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.paragraphs import ANCHORS, TITLE_SPACING, alignment, insets_of
from docgen.renderers.slides.scheme import Scheme
from docgen.renderers.slides.slide import number_field
from docgen.renderers.slides.text import DEEPEST_LEVEL
from docgen.renderers.themes import Theme

# What PowerPoint shows each as, and the kind that it takes it for.
_LAYOUTS: dict[LayoutName, tuple[str, str | None]] = {
    "cover": ("Title Slide", "title"),
    "content": ("Title and Content", "obj"),
    "section": ("Section Header", "secHead"),
    "two": ("Two Content", "twoObj"),
    "takeaway": ("Content with Takeaway", None),
    "title_only": ("Title Only", "titleOnly"),
    "statement": ("Statement", None),
    "side": ("Title beside List", None),
    "beside": ("Picture beside Text", None),
    "picture": ("Full Picture", None),
    "cover_picture": ("Title Slide with Picture", None),
}
_INDICES: dict[Slot, int | None] = {"title": None, "body": 1, "second": 2, "picture": 3}
_NUMBER_INDEX = 12


def themed_presentation(book: Book, design: Design) -> tuple[Any, dict[LayoutName, Any]]:
    presentation: Any = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = emu(design.width), emu(design.height)
    del presentation.element.sldSz.attrib["type"]
    master, usual = presentation.slide_master, design.layouts["content"]
    _set_theme(master, design.theme)
    scheme, layouts = Scheme(master), dict(zip(_LAYOUTS, presentation.slide_layouts, strict=True))
    styles = master.element.find(qn("p:txStyles"))
    styles[0][:] = [_level(usual.zones["title"], book.rtl)]
    styles[1][:] = [_bullet_level(depth, usual.zones["body"], book.rtl) for depth in range(DEEPEST_LEVEL + 1)]
    _LayoutWriter(master, usual, book, None).write(with_art=True)
    scheme.bind(master.element)
    for name, layout in layouts.items():
        wanted, (title, kind) = design.layouts[name], _LAYOUTS[name]
        is_usual = (wanted.ground, wanted.art, wanted.logo) == (usual.ground, usual.art, usual.logo)
        layout.element.attrib.clear()
        layout.element.attrib.update(
            {"preserve": "1", "showMasterSp": str(int(is_usual))} | ({"type": kind} if kind else {})
        )
        layout.name = title
        _LayoutWriter(layout, wanted, book, name).write(with_art=not is_usual)
        if wanted.ground != usual.ground:
            layout.element.cSld.insert(0, P("bg", P("bgPr", fill(wanted.ground), A("effectLst"))))
        scheme.bind(layout.element)
    return presentation, layouts


class _LayoutWriter:
    """Of one layout, or with no name of the master."""

    def __init__(self, owner: Any, layout: Layout, book: Book, name: LayoutName | None) -> None:
        self.owner, self.layout, self.book, self.name, self.ids = owner, layout, book, name, count(2)

    def write(self, *, with_art: bool) -> None:
        shapes = [*(self._art() if with_art else ()), *self._placeholders()]
        self.owner.shapes._spTree[2:] = shapes

    def _art(self) -> Iterator[Element]:
        yield from (part_shape(next(self.ids), part) for part in self.layout.art)
        if self.book.logo and self.layout.logo:
            _, relationship = self.owner.part.get_or_add_image_part(io.BytesIO(self.book.logo.data))
            yield picture_shape(next(self.ids), relationship, self.layout.logo, self.book.author or "Logo", name="Logo")

    def _placeholders(self) -> Iterator[Element]:
        for slot, zone in self.layout.zones.items():
            is_inherited = self.name and zone.has_bullets
            mark = P("ph", type=self._type(slot, zone), idx=_INDICES[slot])
            prompt = A("r", A("t", "Title" if slot == "title" else "Picture" if slot == "picture" else "Text"))
            yield self._placeholder(slot.title(), mark, zone, prompt, is_styled=bool(self.name) and not is_inherited)
        if self.layout.number:
            mark = P("ph", type="sldNum", idx=_NUMBER_INDEX)
            yield self._placeholder("Slide Number", mark, self.layout.number, number_field("‹#›"), is_styled=True)

    def _type(self, slot: Slot, zone: Zone) -> str | None:
        is_cover = self.name in ("cover", "cover_picture")
        if slot == "title":
            return "ctrTitle" if is_cover else "title"
        if slot == "picture":
            return "pic"
        if is_cover:
            return "subTitle"
        return None if zone.has_bullets and self.name else "body"

    def _placeholder(self, name: str, mark: Element, zone: Zone, prompt: Element, *, is_styled: bool) -> Element:
        format = A("bodyPr", A("normAutofit"), anchor=ANCHORS[zone.anchor], **insets_of(zone.insets))
        style = A("lstStyle", _level(zone, self.book.rtl) if is_styled else None)
        geometry = [position(zone.frame), rectangle(), *([fill(zone.fill)] if zone.fill else [])]
        return text_shape(next(self.ids), name, mark, geometry, P("txBody", format, style, A("p", prompt)))


def _level(zone: Zone, rtl: bool) -> Element:
    spacing = A("lnSpc", A("spcPct", val=TITLE_SPACING)) if zone.display else None
    return A("lvl1pPr", spacing, A("buNone"), _type(zone), marL=0, indent=0, algn=alignment(zone.align, rtl), rtl=rtl)


def _type(zone: Zone) -> Element:
    family = "+mj" if zone.display else "+mn"
    faces = (A(tag, typeface=f"{family}-{script}") for tag, script in (("latin", "lt"), ("ea", "ea"), ("cs", "cs")))
    return A("defRPr", fill(zone.color), *faces, sz=round(zone.size * 100), b=zone.bold)


def _bullet_level(depth: int, zone: Zone, rtl: bool) -> Element:
    return A(
        f"lvl{depth + 1}pPr",
        A("spcBef", A("spcPts", val=round(zone.size * 50))),
        A("buClr", A("schemeClr", val="accent1")),
        A("buFont", typeface="Arial"),
        A("buChar", char="–" if depth % 2 else "•"),
        _type(zone),
        marL=emu(zone.size * 1.2 * (depth + 1)), indent=-emu(zone.size * 1.2), algn=alignment("start", rtl), rtl=rtl,
    )  # fmt: skip


def _set_theme(master: Any, theme: Theme) -> None:
    """The scheme's dark colours are dark in every theme, and the master says which of them is the paper."""
    colors, part = theme.colors, master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    root, (ink, ground) = etree.fromstring(part.blob), ("lt", "dk") if theme.is_dark else ("dk", "lt")
    slots = {"tx1": f"{ink}1", "bg1": f"{ground}1", "tx2": f"{ink}2", "bg2": f"{ground}2"}
    master.element.find(qn("p:clrMap")).attrib.update(slots)
    palette = dict(zip(slots.values(), (colors.text, colors.paper, colors.heading, colors.tint), strict=True))
    palette |= {f"accent{index + 1}": colors.of_series(index) for index in range(6)}
    for name, color in (palette | {"hlink": colors.accent, "folHlink": colors.muted}).items():
        root.find(f".//{{*}}clrScheme/{{*}}{name}")[:] = [A("srgbClr", val=color)]
    for name, font in (("majorFont", theme.fonts.heading), ("minorFont", theme.fonts.body)):
        root.find(f".//{{*}}{name}/{{*}}latin").set("typeface", font.name)
    for shadow in root.findall(".//{*}effectLst/*") + root.findall(".//{*}objectDefaults/*"):
        remove(shadow)
    part.blob = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
