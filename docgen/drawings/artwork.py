"""A cleaned SVG as plain shapes in the theme's colours, with its labels kept apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from fontTools.misc.transform import Identity, Transform
from lxml import etree

from docgen.drawings import people
from docgen.drawings.canvas import color_of
from docgen.drawings.cleaning import GRADIENTS, MOST_ELEMENTS, MOST_LEVELS, SHAPES, Element, as_text, numbers_in
from docgen.drawings.geometry import Box, as_attribute, box_around, fitted, length, outline_of, transform_of
from docgen.drawings.labels import Label, labels_of
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.layout.icons import icon
from docgen.renderers.layout.typesetting import Typesetter
from docgen.roles.pictures import Canvas
from docgen.text.icons import find_icon

_MOST = {"elements": MOST_ELEMENTS, "bytes of shapes": 500_000, "dashes": 200_000, "characters of text": 2000}
_LARGEST_SCALE = 2000
_PAINTS = ("fill", "stroke", "stop-color", "color")
_INHERITED = ("fill", "font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline", "stroke-dasharray")
_GEOMETRY = ("d", "points", "x1", "y1", "x2", "y2", "width", "height", "r", "rx", "ry")
_ARROWHEAD = (
    '<marker id="docgen.arrow" orient="auto-start-reverse" overflow="visible">'
    '<path d="M-1.8-2.1L2.2 0L-1.8 2.1Z" fill="context-stroke" stroke="none"/></marker>'
)


@dataclass
class Artwork:
    shapes: str = ""
    labels: list[Label] = field(default_factory=list)
    placed: list[tuple[str, Box]] = field(default_factory=list)
    """The icons and the people."""
    unknown: list[str] = field(default_factory=list)
    """The icons, colours and ids that were named and do not exist."""
    missing_characters: str = ""


def artwork_of(root: Element, canvas: Canvas) -> Artwork:
    """Raises `ValueError` past a limit. Each `use` is spelt out here, so that it counts as what it costs."""
    builder = _Builder(root, canvas)
    sheet = etree.Element("g", fill=f"#{canvas.colors['ink']}")
    definitions = etree.SubElement(sheet, "defs")
    definitions.append(etree.fromstring(_ARROWHEAD))
    for element in root.iter(*GRADIENTS, "clipPath"):
        builder.define(element, definitions)
    builder.add(root, sheet, _Context(Identity, {}, 0), size=(canvas.width, canvas.height))
    builder.artwork.shapes = as_text(sheet)
    builder.artwork.missing_characters = "".join(builder.typesetter.faces.missing_characters)
    return builder.artwork


@dataclass(frozen=True)
class _Context:
    matrix: Transform
    style: Mapping[str, str]
    level: int
    clips: tuple[Box, ...] = ()


class _Builder:
    def __init__(self, root: Element, canvas: Canvas) -> None:
        self.canvas, self.artwork = canvas, Artwork()
        self.typesetter = Typesetter(canvas.language, canvas.font)
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._spent = dict.fromkeys(_MOST, 0.0)

    def define(self, source: Element, definitions: Element) -> None:
        definition = etree.SubElement(definitions, str(source.tag), self._painted(dict(source.items())))
        definition.set("id", source.get("id", ""))
        definition.attrib.pop("clip-path", "")
        for child in source.iterchildren("stop", *SHAPES):
            etree.SubElement(definition, str(child.tag), self._painted(dict(child.items()))).attrib.pop("clip-path", "")

    def add(self, source: Element, parent: Element, outer: _Context, size: tuple[float, float] = (0, 0)) -> None:
        """`size` is that of the place which an `svg` or a `symbol` is to fill."""
        tag, values = str(source.tag), dict(source.items())
        local = transform_of(values.get("transform", "")).transform(self._placement(tag, values, size))
        style = {**outer.style, **{name: values[name] for name in _INHERITED if name in values}}
        context = _Context(outer.matrix.transform(local), style, outer.level + 1, outer.clips)
        self._count(source, context)
        if clip := self._clip_box(source):
            context = replace(context, clips=(*context.clips, clip.through(context.matrix)))
        if tag == "text":
            self._spend("characters of text", sum(map(len, source.itertext())))
            self.artwork.labels += labels_of(source, style, context.matrix, self.canvas, self.typesetter)
            return
        attributes = self._painted(values) | {"transform": as_attribute(local)}
        element = etree.SubElement(parent, tag if tag in SHAPES else "g", attributes)
        if tag == "icon":
            self._add_icon(values, element, context)
        elif tag == "person":
            self._place("A person", people.BOUNDS, context)
            self.add(people.person(values), element, context)
        elif tag == "use":
            self._add_used(values, element, context)
        elif tag not in SHAPES:
            for child in source.iterchildren("g", "svg", "use", "text", "icon", "person", *SHAPES):
                self.add(child, element, context)

    def _placement(self, tag: str, values: Mapping[str, str], size: tuple[float, float]) -> Transform:
        at = Identity.translate(
            length(values, "x", whole=self.canvas.width), length(values, "y", whole=self.canvas.height)
        )
        if tag in ("svg", "symbol"):
            width, height = size if all(size) else (length(values, "width"), length(values, "height"))
            view = values.get("viewBox") or f"0 0 {length(values, 'width')} {length(values, 'height')}"
            return at.transform(fitted(view, width, height))
        if tag == "person":
            scale = length(values, "height", self.canvas.height / 2) / people.HEIGHT
            return at.scale(-scale if values.get("facing") == "left" else scale, scale)
        return at if tag in ("use", "icon") else Identity

    def _add_used(self, values: Mapping[str, str], parent: Element, context: _Context) -> None:
        id = values.get("href", "").removeprefix("#")
        if (target := self._by_id.get(id)) is None:
            self.artwork.unknown.append(f'the id "{id}"')
        else:
            self.add(target, parent, context, (length(values, "width"), length(values, "height")))

    def _add_icon(self, values: Mapping[str, str], parent: Element, context: _Context) -> None:
        from docgen.renderers.web.svg import path_of  # it brings the whole HTML renderer

        if (name := find_icon(values.get("name", ""))) is None:
            self.artwork.unknown.append(f'the icon "{values.get("name", "")}"')
            return
        side = length(values, "size", self.canvas.usual_label * 3)
        outline = icon(name, Frame(-side / 2, -side / 2, side, side), "")
        stroke = values.get("color") or values.get("stroke") or "accent"
        ink = {"fill": values.get("fill", "none"), "stroke": stroke, "stroke-width": f"{outline.stroke_width * 0.85:g}"}
        round_ends = {"stroke-linecap": "round", "stroke-linejoin": "round"}
        self.add(etree.Element("path", {"d": path_of(outline.segments), **ink, **round_ends}), parent, context)
        box = Box(-side * 0.45, -side * 0.45, side * 0.45, side * 0.45)
        self._place(f'The icon "{name}"', box, context)

    def _place(self, name: str, box: Box, context: _Context) -> None:
        """Only what its clips leave of it can leave the frame."""
        shown = reduce(Box.cut_to, context.clips, box.through(context.matrix))
        if shown.left < shown.right and shown.top < shown.bottom:
            self.artwork.placed.append((name, shown))

    def _clip_of(self, source: Element) -> Element | None:
        return self._by_id.get(source.get("clip-path", "")[len("url(#") : -1] or "#")

    def _clip_box(self, source: Element) -> Box | None:
        clip = self._clip_of(source)
        if clip is None or clip.get("clipPathUnits") == "objectBoundingBox":
            return None
        corners: list[tuple[float, float]] = []
        for shape in clip.iterchildren(*SHAPES):
            if box := outline_of(str(shape.tag), dict(shape.items()), (self.canvas.width, self.canvas.height)):
                box = box.through(transform_of(f"{clip.get('transform', '')} {shape.get('transform', '')}"))
                corners += [(box.left, box.top), (box.right, box.bottom)]
        return box_around(corners)

    def _painted(self, values: Mapping[str, str]) -> dict[str, str]:
        painted = {name: value for name, value in values.items() if name not in ("id", "href", "font-size")}
        for name in painted.keys() & _PAINTS:
            painted[name] = self._paint(painted[name])
        for name in painted.keys() & {"marker-start", "marker-end"}:
            painted[name] = "none" if painted[name] == "none" else "url(#docgen.arrow)"
        return painted

    def _paint(self, value: str) -> str:
        if value in ("none", "transparent", "currentColor") or value.startswith("url(#"):
            return value
        if (color := color_of(value, self.canvas)) is None:
            self.artwork.unknown.append(f'the colour "{value[:40]}"')
        return f"#{color or self.canvas.colors['grey']}"

    def _count(self, source: Element, context: _Context) -> None:
        if context.level > MOST_LEVELS:
            raise ValueError(f'with each "use" spelt out, the SVG has more than the limit of {MOST_LEVELS} levels')
        if max(map(abs, context.matrix[:4])) > _LARGEST_SCALE:
            raise ValueError(f"a part of the SVG is enlarged beyond the limit of {_LARGEST_SCALE:,} times")
        clip = self._clip_of(source)
        for element in (source, *(() if clip is None else clip)):
            self._spend("elements", 1)
            self._spend("bytes of shapes", sum(map(len, element.values())))
        pattern = numbers_in(context.style.get("stroke-dasharray", ""))
        if source.tag in SHAPES and any(pattern):
            extent = sum(abs(number) for name in _GEOMETRY for number in numbers_in(source.get(name, "")))
            self._spend("dashes", extent * len(pattern) / sum(map(abs, pattern)))

    def _spend(self, what: str, amount: float) -> None:
        self._spent[what] += amount
        if self._spent[what] > _MOST[what]:
            raise ValueError(f'with each "use" spelt out, the SVG has more than the limit of {_MOST[what]:,} {what}')
