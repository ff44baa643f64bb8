"""A presentation's layouts, found by what they hold, and the design that they amount to."""

import copy
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE

from docgen.renderers.deck.design import FOOT_SIZE, legible
from docgen.renderers.deck.model import Design, Layout, LayoutName, Slot, Zone
from docgen.renderers.job import RenderError
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.office.ooxml import EMU_PER_POINT, Element
from docgen.renderers.slides.markup import A, P, text_shape
from docgen.renderers.slides.scheme import Scheme
from docgen.renderers.themes import Font, Theme, mix

_TITLES = ("title", "ctrTitle")
_BODIES = ("obj", "body", "subTitle")
_HEADERS_AND_FOOTERS = ("dt", "ftr", "sldNum", "hdr")
_USUAL_INSETS = {"lIns": 7.2, "tIns": 3.6}
_CLEARANCE = 8  # points around a logo
_LEAST_KEPT = 0.6  # of a placeholder; what would take more of it is its background


def _frame_of(shape: Any) -> Frame:
    """Empty if neither the layout nor its master places it."""
    edges = (shape.left, shape.top, shape.width, shape.height)
    return Frame(0, 0, 0, 0) if None in edges else Frame(*(length / EMU_PER_POINT for length in edges))


class Placeholder:
    """A placeholder of a layout, read once: python-pptx searches the XML again for each property."""

    def __init__(self, shape: Any) -> None:
        self.shape, self._mark = shape, shape.element.ph
        self.type: str = self._mark.get("type", "obj")
        self.index: int = self._mark.idx

    @cached_property
    def frame(self) -> Frame:
        return _frame_of(self.shape)

    @cached_property
    def area(self) -> float:
        return self.frame.width * self.frame.height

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
        placed = [one for one in placeholders if one.type not in _HEADERS_AND_FOOTERS and one.area]
        self.title = next((one for one in placed if one.type in _TITLES), None)
        self.bodies = sorted((one for one in placed if one.type in _BODIES), key=lambda one: -one.area)
        if len(self.bodies) == 2 and all(one.type == "obj" for one in self.bodies):
            self.bodies.sort(key=lambda one: one.index)
        self.others = [one for one in placed if one.type not in _TITLES + _BODIES]
        self.footers = [one for one in placeholders if one.type in ("sldNum", "ftr")]
        self.is_cover = self.declared == "title" or any(one.type in ("ctrTitle", "subTitle") for one in placed)
        self.is_vertical = bool(layout.element.xpath(".//p:ph[@orient='vert']"))

    @cached_property
    def slots(self) -> dict[Slot, Placeholder]:
        picture = next((one for one in self.others if one.type == "pic"), None)
        found: dict[Slot, Placeholder | None] = {"title": self.title, "picture": picture}
        found |= zip(("body", "second"), self.bodies, strict=False)
        return {slot: placeholder for slot, placeholder in found.items() if placeholder}

    def area(self, index: int) -> float:
        return self.bodies[index].area if index < len(self.bodies) else 0

    def inherited(self, placeholder: Placeholder, path: str) -> Iterator[str]:
        """The values at a path below a text's body, from the layout and then from its master."""
        kind = "title" if placeholder.type in _TITLES else "body"
        master = self.source.slide_master.element
        yield from placeholder.shape.element.xpath(f"p:txBody/{path}")
        yield from master.xpath(f".//p:sp[.//p:ph/@type='{kind}']/p:txBody/{path}")
        if path.startswith("a:lstStyle/"):
            yield from master.xpath(f"p:txStyles/p:{kind}Style/{path.removeprefix('a:lstStyle/')}")

    @cached_property
    def artwork(self) -> list[Frame]:
        shows_master = self.source.element.get("showMasterSp") not in ("0", "false")
        shapes = [*self.source.shapes, *(self.source.slide_master.shapes if shows_master else ())]
        return [_frame_of(shape) for shape in shapes if not shape.is_placeholder]

    def zone(self, placeholder: Placeholder, color: str) -> Zone:
        size = next(self.inherited(placeholder, "a:lstStyle/a:lvl1pPr/a:defRPr/@sz"), "1800")
        across, down = (
            next((int(value) / EMU_PER_POINT for value in self.inherited(placeholder, f"a:bodyPr/@{name}")), usual)
            for name, usual in _USUAL_INSETS.items()
        )
        frame, is_title = placeholder.frame, placeholder.type in _TITLES
        for obstacle in self.artwork:
            frame = _clear_of(frame, obstacle)
        return Zone(
            frame=frame,
            size=int(size) / 100,
            color=color,
            bold=is_title,  # which is the wider to measure
            display=is_title,
            insets=(across, down),
            has_bullets=placeholder.type != "subTitle" and not is_title,
        )


def _clear_of(frame: Frame, obstacle: Frame) -> Frame:
    """The largest part of the frame that lies to one side of the obstacle."""
    left, top, right, bottom = frame.x, frame.y, frame.x + frame.width, frame.y + frame.height
    near_x, near_y, far_x, far_y = obstacle.x, obstacle.y, obstacle.x + obstacle.width, obstacle.y + obstacle.height
    if min(right, far_x) - max(left, near_x) < 2 or min(bottom, far_y) - max(top, near_y) < 2:
        return frame
    sides = (
        frame._replace(width=near_x - _CLEARANCE - left),
        frame._replace(height=near_y - _CLEARANCE - top),
        frame._replace(x=far_x + _CLEARANCE, width=right - far_x - _CLEARANCE),
        frame._replace(y=far_y + _CLEARANCE, height=bottom - far_y - _CLEARANCE),
    )
    largest = max(sides, key=lambda side: side.width * side.height)
    return largest if largest.width * largest.height >= frame.width * frame.height * _LEAST_KEPT else frame


class Template:
    def __init__(self, presentation: Any) -> None:
        self.presentation = presentation
        self.layouts = self._find_layouts()
        self.master = self.layouts["content"].source.slide_master

    def _find_layouts(self) -> dict[LayoutName, TemplateLayout]:
        every = [TemplateLayout(one) for master in self.presentation.slide_masters for one in master.slide_layouts]
        titled = [layout for layout in every if layout.title is not None and not layout.is_vertical]
        usable = [layout for layout in titled if layout.bodies and not layout.is_cover and layout.declared != "secHead"]
        if not usable:
            raise RenderError("none of its layouts has both a title and a placeholder for text")
        content = max(usable, key=lambda m: (m.declared == "obj", len(m.bodies) + len(m.others) == 1, m.area(0)))
        covers = [layout for layout in titled if layout.is_cover]
        cover = next((layout for layout in covers if "picture" not in layout.slots), covers[0] if covers else content)
        section = next((layout for layout in titled if layout.declared == "secHead"), cover)
        found: dict[LayoutName, TemplateLayout] = {"content": content, "cover": cover, "section": section}
        if pictured := next((layout for layout in covers if "picture" in layout.slots), None):
            found["cover_picture"] = pictured
        # These stand in for the usual layout, so they have to look like it.
        alike = [layout for layout in titled if _look_of(layout) == _look_of(content) and not layout.others]
        if bare := next((layout for layout in alike if not layout.bodies and not layout.is_cover), None):
            found["title_only"] = bare
        if halved := [m for m in alike if len(m.bodies) == 2 and min(m.area(0), m.area(1)) > m.area(0) * 0.6]:
            found["two"] = found["takeaway"] = max(halved, key=lambda m: (m.declared == "twoObj", m.area(1)))
        return found

    def design(self, theme: Theme) -> Design:
        theme = legible(self._lent_to(theme))
        colors, content = theme.colors, self.layouts["content"]
        width, height = (
            length / EMU_PER_POINT for length in (self.presentation.slide_width, self.presentation.slide_height)
        )
        body, size = content.zone(content.bodies[0], colors.text).inside, FOOT_SIZE * min(max(height / 540, 0.9), 3)
        line = body._replace(y=body.y + body.height - size * 1.4, height=size * 1.4)
        foot = Zone(frame=line, size=round(size), color=colors.muted)
        layouts: dict[LayoutName, Layout] = {}
        for name, layout in self.layouts.items():
            zones = {
                slot: layout.zone(placeholder, colors.heading if slot == "title" else colors.text)
                for slot, placeholder in layout.slots.items()
            }
            is_signpost = name in ("cover", "cover_picture", "section")
            layouts[name] = Layout(ground=colors.paper, zones=zones, foot=None if is_signpost else foot)
        return Design(width=width, height=height, layouts=layouts, theme=theme)

    def _lent_to(self, theme: Theme) -> Theme:
        """The theme in this file's colours and fonts, so that what docgen draws belongs on its slides."""
        found, colors, content = Scheme(self.master).colors, theme.colors, self.layouts["content"]
        text, paper = found.get("tx1", colors.text), found.get("bg1", colors.paper)
        if next(content.inherited(content.bodies[0], "a:lstStyle/a:lvl1pPr/a:defRPr//a:schemeClr/@val"), "") == "bg1":
            text, paper = paper, text  # its background is a dark picture or fill
        accent = found.get("accent1", colors.accent)
        changes = {
            "text": text,
            "paper": paper,
            "accent": accent,
            "heading": found.get("tx2", colors.heading),
            "muted": mix(text, paper, 0.35),
            "rule": mix(text, paper, 0.8),
            "tint": mix(mix(paper, text, 0.02), accent, 0.05),
            "chart": [found.get(f"accent{index + 1}", colors.of_series(index)) for index in range(6)],
        }
        fonts = {"body": self._font("bodyStyle", "+mn-lt"), "heading": self._font("titleStyle", "+mj-lt")}
        return theme.model_copy(
            update={"colors": colors.model_copy(update=changes), "fonts": theme.fonts.model_copy(update=fonts)}
        )

    def _font(self, style: str, default: str) -> Font:
        theme = etree.fromstring(self.master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
        name = next(iter(self.master.element.xpath(f"p:txStyles/p:{style}/a:lvl1pPr//a:latin/@typeface")), default)
        if scheme := {"+mn-lt": "minorFont", "+mj-lt": "majorFont"}.get(name):
            name = theme.find(f".//{{*}}{scheme}/{{*}}latin").get("typeface")
        return Font.model_construct(name=str(name), pdf=str(name))


def _look_of(layout: TemplateLayout) -> tuple[object, ...]:
    background = layout.source.element.xpath("p:cSld/p:bg")
    title = layout.title.frame if layout.title else None
    return (
        layout.source.slide_master.part,
        title,
        layout.artwork,
        [etree.tostring(fill, method="c14n") for fill in background],
    )
