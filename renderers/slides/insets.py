"""Callouts and displayed equations as shapes."""

from collections.abc import Iterator

from docgen.renderers.layout import drawing
from docgen.renderers.layout.drawing import Box, Outline
from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.office.shapes import box_properties, outline_properties
from docgen.renderers.slides.groups import group, shape
from docgen.renderers.slides.markup import A, P, alternatives, position, rectangle, text_shape
from docgen.renderers.slides.maths import maths_zone, with_fallback
from docgen.renderers.slides.model import CALLOUT_MARGINS, LINE_HEIGHT, Boxed, Frame, SlideParagraph, Typeset
from docgen.renderers.slides.paragraphs import ParagraphWriter
from docgen.renderers.slides.text import TextWriter
from docgen.text import latex
from docgen.text.inline import literal, plain

_BAR = 4.0
_ICON = 1.15  # type sizes


def callout_group(callout: Boxed, frame: Frame, size: float, writer: TextWriter, ids: Iterator[int]) -> Element:
    from docgen.renderers.layout.callouts import callout_look
    from docgen.renderers.layout.icons import icon

    look, rtl = callout_look(callout.kind, writer.theme.colors), writer.book.reads_rtl(callout.lines[0].spans)
    start, end, down = (margin * size for margin in CALLOUT_MARGINS)

    def mirrored(x: float, y: float, width: float, height: float) -> drawing.Frame:
        return drawing.Frame(frame.width - x - width if rtl else x, y, width, height)

    left, right = (end, start) if rtl else (start, end)
    format = A("bodyPr", wrap="square", anchor="t", lIns=emu(left), tIns=emu(down), rIns=emu(right), bIns=0)
    lines = [_titled(line, look.accent) for line in callout.lines]
    paragraphs = ParagraphWriter(writer=writer, size=size, inherited_size=None, is_flush=True).write(lines)
    panel = Box(frame=mirrored(0, 0, frame.width, frame.height), fill=look.fill)
    bar = Box(frame=mirrored(0, 0, _BAR, frame.height), fill=look.accent)
    side = size * _ICON
    symbol = icon(
        look.icon, mirrored((_BAR + start - side) / 2, down + (size * LINE_HEIGHT - side) / 2, side, side), look.accent
    )
    members = [
        with_fallback(shape(next(ids), "Text", box_properties(panel), P("txBody", format, *paragraphs))),
        shape(next(ids), "Bar", box_properties(bar)),
        shape(next(ids), "Icon", outline_properties(symbol)),
    ]
    name = getattr(writer.book.labels, callout.kind)
    return group(next(ids), name, " ".join(plain(line.spans) for line in callout.lines), frame, members)


def _titled(line: SlideParagraph, color: str) -> SlideParagraph:
    if line.kind != "heading":
        return line
    return line._replace(spans=tuple(span._replace(color=color) for span in line.spans))


def equation_shapes(
    typeset: Typeset, frame: Frame, size: float, writer: TextWriter, ids: Iterator[int]
) -> Iterator[Element]:
    """`size` is that of the text around it. A program without Office's equations shows its outline."""
    equation, formula, margin = typeset.equation, typeset.formula, typeset.margin(size)
    scale = frame.height / typeset.height
    id, name, alt = next(ids), writer.book.labels.equation, latex.as_text(equation.latex)
    room = frame._replace(x=frame.x + margin, width=frame.width - 2 * margin)
    text = _centred_text(A("p", A("pPr", algn="ctr"), maths_zone(equation.latex, display=True)), max(scale, 1))
    native = shape(id, name, [position(room), rectangle()], text, alt)
    width, height = formula.width * scale, (formula.ascent + formula.descent) * scale
    x, y = frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2
    segments: list[drawing.Segment] = [
        (command, [(x + across * scale, y + (formula.ascent + down) * scale) for across, down in points])
        for command, points in formula.segments
    ]
    outline = Outline(frame=drawing.Frame(x, y, width, height), segments=segments, fill=writer.theme.colors.text)
    yield alternatives(native, shape(id, name, outline_properties(outline), alt=alt))
    if equation.number:
        x, side = (frame.x, "l") if writer.book.rtl else (room.x + room.width, "r")
        number = writer.paragraph(literal(f"({equation.number})"), size, algn=side)
        geometry = [position(frame._replace(x=x, width=margin)), rectangle()]
        yield text_shape(next(ids), f"{name} {equation.number}", None, geometry, _centred_text(number, size))


def _centred_text(paragraph: Element, size: float) -> Element:
    format = A("bodyPr", wrap="square", anchor="ctr", lIns=0, tIns=0, rIns=0, bIns=0)
    return P("txBody", format, A("lstStyle", A("lvl1pPr", A("defRPr", sz=round(size * 10) * 10))), paragraph)
