"""Drawings and icons as SVG."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from typing import assert_never

from docgen.renderers.layout import contours
from docgen.renderers.layout.drawing import (
    LEADING,
    Box,
    Connector,
    Drawing,
    Frame,
    Outline,
    Part,
    Passage,
    Point,
    Segment,
    Surface,
)
from docgen.renderers.layout.icons import icon
from docgen.renderers.web.style import Style
from docgen.text import latex
from docgen.text.direction import has_rtl, is_rtl
from docgen.text.inline import Span, cut, plain

_BASELINE = 0.35  # below the middle of a line, in sizes of its type


def icon_svg(name: str) -> str:
    """In the colour of the text around it."""
    outline = icon(name, Frame(0, 0, 24, 24), "000000")
    return f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{path_of(outline.segments)}"/></svg>'


@dataclass(frozen=True)
class SvgPainter:
    surface: Surface
    style: Style

    def paint(self, drawing: Drawing, *, is_ornament: bool = False) -> str:
        parts = "\n".join(element for part in drawing.parts for element in self._part(part))
        box = f"0 0 {drawing.width:.1f} {drawing.height:.1f}"
        role = 'aria-hidden="true"' if is_ornament else f'role="img" aria-label="{escape(drawing.alt)}"'
        return f'<svg viewBox="{box}" {role}>\n{parts}\n</svg>'

    def _part(self, part: Part) -> Iterator[str]:
        match part:
            case Box():
                if part.fill or part.stroke:
                    ink = self._ink(part.fill, part.stroke, part.stroke_width, dashed=part.dashed)
                    yield f'<path d="{path_of(contours.edge_of(part))}" {ink}/>'
                if part.form == "cylinder" and part.stroke:
                    ink = self._ink(None, part.stroke, part.stroke_width, dashed=part.dashed)
                    yield f'<path d="{path_of(contours.rim_of(part))}" {ink}/>'
                yield from self._text(part)
            case Outline():
                yield f'<path d="{path_of(part.segments)}" {self._ink(part.fill, part.stroke, part.stroke_width)}/>'
            case Connector():
                yield from self._connector(part)
            case _:
                assert_never(part)

    def _ink(self, fill: str | None, stroke: str | None = None, width: float = 0, *, dashed: bool = False) -> str:
        rules = [f"fill:{self.style.color(fill) if fill else 'none'}"]
        if stroke:
            rules += [f"stroke:{self.style.color(stroke)}", f"stroke-width:{width:.2f}"]
            rules += [f"stroke-dasharray:{width * 4:.1f}"] if dashed else []
        return f'style="{";".join(rules)}"'

    def _connector(self, connector: Connector) -> Iterator[str]:
        line, heads = contours.line_and_arrowheads(connector)
        ink = self._ink(None, connector.color, connector.width, dashed=connector.dashed)
        yield f'<path d="{path_of(line)}" {ink}/>'
        yield from (f'<path d="{path_of(head)}" {self._ink(connector.color)}/>' for head in heads)

    def _text(self, box: Box) -> Iterator[str]:
        width = box.frame.width - 2 * box.insets[0]
        x = box.frame.x + box.insets[0] + width * {"left": 0, "center": 0.5, "right": 1}[box.align]
        top = box.frame.y + box.insets[1]
        if box.anchor == "middle":
            top = box.frame.y + (box.frame.height - self.surface.height_of(box.text, width)) / 2
        for passage in box.text:
            top += passage.space_before
            attributes, start = self._text_attributes(passage, box), 0
            for end in self.surface.typesetter.line_ends(passage.spans, self.surface.type_of(passage), width):
                line = "".join(map(_span, cut(passage.spans, start, end))).strip()
                baseline = top + passage.size * (LEADING / 2 + _BASELINE)
                yield f'<text x="{x:.1f}" y="{baseline:.1f}" {attributes}>{line}</text>'
                top, start = top + passage.size * LEADING, end

    def _text_attributes(self, passage: Passage, box: Box) -> str:
        words = plain(passage.spans)
        rtl = has_rtl(words) and is_rtl(words, self.surface.rtl)  # a number keeps its sign in front
        left, right = ("end", "start") if rtl else ("start", "end")
        anchor = {"left": left, "center": "middle", "right": right}[box.align]
        attributes = [f'font-size="{passage.size:.1f}"', f'text-anchor="{anchor}"', self._ink(passage.color)]
        attributes += ['direction="rtl"'] if rtl else []
        attributes += ['font-weight="bold"'] if passage.bold else []
        return " ".join(attributes)


def _span(span: Span) -> str:
    text = escape(latex.as_text(span.text) if span.math else span.text, quote=False)
    looks = {'font-weight="bold"': span.bold, 'font-style="italic"': span.italic, 'class="code"': span.code}
    attributes = " ".join(look for look, applies in looks.items() if applies)
    return f"<tspan {attributes}>{text}</tspan>" if attributes else text


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in points)


def path_of(segments: Iterable[Segment]) -> str:
    return "".join(verb + _points(points) for verb, points in segments)
