"""The parts of a drawing as marks."""

from collections.abc import Iterator
from typing import assert_never

from docgen.renderers.layout import contours
from docgen.renderers.layout.drawing import LEADING, Box, Connector, Drawing, Outline
from docgen.renderers.layout.typesetting import Line, Piece, Type
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import Mark, PathMark, TextMark
from docgen.text.direction import has_rtl
from docgen.text.inline import plain

_FORMULA_ABOVE, _FORMULA_BELOW = 1.0, 0.36  # ems that a formula may take in a box, whose lines cannot move apart


def marks_of(drawing: Drawing, column: Column) -> list[Mark]:
    marks: list[Mark] = []
    for part in drawing.parts:
        match part:
            case Box():
                marks += [*shape_marks(part), *_text(part, column)]
            case Outline():
                marks.append(outline_mark(part))
            case Connector():
                marks += _connector(part)
            case _:
                assert_never(part)
    return marks


def outline_mark(outline: Outline) -> PathMark:
    return PathMark(outline.segments, outline.fill, outline.stroke, outline.stroke_width, round=True)


def _text(box: Box, column: Column) -> Iterator[TextMark]:
    fonts, (across, down) = column.theme.fonts, box.insets
    width, shift = box.frame.width - 2 * across, {"left": 0, "center": 0.5, "right": 1}[box.align]
    marks, y = [], 0.0
    for passage in box.text:
        type = Type((fonts.heading if passage.display else fonts.body).pdf, passage.size, bold=passage.bold)
        tag, y = column.tag("P"), y + passage.space_before
        rtl = has_rtl(plain(passage.spans)) and column.book.reads_rtl(passage.spans)
        for line in map(_evened, column.typesetter.lines(passage.spans, type, width, rtl)):
            x = box.frame.x + across + (width - line.width) * shift
            marks.append(TextMark(x, y + type.size * (LEADING / 2 + 0.35), line, passage.color, type.bold, tag))
            y += type.size * LEADING
    top = box.frame.y + (down if box.anchor == "top" else (box.frame.height - y) / 2)
    return (mark._replace(baseline=top + mark.baseline) for mark in marks if mark.line.pieces)


def _evened(line: Line) -> Line:
    def fitted(piece: Piece) -> Piece:
        if not (formula := piece.run.formula):
            return piece
        excess = max(1, formula.ascent / _FORMULA_ABOVE, formula.descent / _FORMULA_BELOW)
        return piece._replace(size=piece.size / excess, width=piece.width / excess)

    pieces = list(map(fitted, line.pieces))
    return line._replace(pieces=pieces, width=sum(piece.width for piece in pieces))


def shape_marks(box: Box) -> Iterator[PathMark]:
    if box.fill or box.stroke:
        yield PathMark(contours.edge_of(box), box.fill, box.stroke, box.stroke_width, box.dashed)
    if box.form == "cylinder" and box.stroke:
        yield PathMark(contours.rim_of(box), None, box.stroke, box.stroke_width, box.dashed)


def _connector(connector: Connector) -> list[PathMark]:
    line, heads = contours.line_and_arrowheads(connector)
    stroke = PathMark(line, None, connector.color, connector.width, connector.dashed)
    return [stroke, *(PathMark(head, connector.color) for head in heads)] if line else []
