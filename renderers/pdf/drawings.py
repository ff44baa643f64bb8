"""The parts of a drawing as marks."""

import math
from collections.abc import Iterator, Sequence
from typing import assert_never

from docgen.renderers.layout.drawing import LEADING, Box, Connector, Drawing, Frame, Outline, Point, Segment
from docgen.renderers.layout.typesetting import Line, Piece, Type
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import Mark, PathMark, TextMark
from docgen.text.direction import has_rtl
from docgen.text.inline import plain

_HANDLE = 0.5523  # of a radius: how far the handles reach when a cubic curve stands in for a quarter circle
_SLANT = 0.2  # of the width, as in Office's shapes for flow charts
_LID = 0.125  # half the height of a cylinder's lid, in its shorter side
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
        yield PathMark(_contour(box), box.fill, box.stroke, box.stroke_width, box.dashed)
    if box.form == "cylinder" and box.stroke:
        x, y, width, height = box.frame
        lid = min(width, height) * _LID
        rim = _rounded(Frame(x, y, width, 2 * lid), width / 2, lid)
        yield PathMark(rim, None, box.stroke, box.stroke_width, box.dashed)


def _contour(box: Box) -> list[Segment]:
    x, y, width, height = box.frame
    right, bottom, middle, slant = x + width, y + height, y + height / 2, width * _SLANT
    most = min(width, height) / 2
    match box.form:
        case "rectangle":
            return _polygon((x, y), (right, y), (right, bottom), (x, bottom))
        case "rounded":
            return _rounded(box.frame, min(box.radius, most), min(box.radius, most))
        case "stadium":
            return _rounded(box.frame, most, most)
        case "ellipse":
            return _rounded(box.frame, width / 2, height / 2)
        case "cylinder":
            return _rounded(box.frame, width / 2, 2 * most * _LID)
        case "diamond":
            return _polygon((x + width / 2, y), (right, middle), (x + width / 2, bottom), (x, middle))
        case "hexagon":
            near, far = x + slant, right - slant
            return _polygon((near, y), (far, y), (right, middle), (far, bottom), (near, bottom), (x, middle))
        case "parallelogram":
            return _polygon((x + slant, y), (right, y), (right - slant, bottom), (x, bottom))
        case _:
            assert_never(box.form)


def _polyline(points: Sequence[Point]) -> list[Segment]:
    return [("L" if index else "M", [point]) for index, point in enumerate(points)]


def _polygon(*points: Point) -> list[Segment]:
    return [*_polyline(points), ("Z", ())]


def _rounded(frame: Frame, across: float, down: float) -> list[Segment]:
    """A rectangle whose corners are quarters of an ellipse with these radii."""
    left, top, right, bottom = frame.x, frame.y, frame.x + frame.width, frame.y + frame.height
    corners = [
        ((right - across, top), (right, top), (right, top + down)),
        ((right, bottom - down), (right, bottom), (right - across, bottom)),
        ((left + across, bottom), (left, bottom), (left, bottom - down)),
        ((left, top + down), (left, top), (left + across, top)),
    ]
    segments: list[Segment] = []
    for start, corner, end in corners:
        segments.append(("L" if segments else "M", [start]))
        segments.append(("C", [_toward(start, corner, _HANDLE), _toward(end, corner, _HANDLE), end]))
    return [*segments, ("Z", ())]


def _toward(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _connector(connector: Connector) -> list[PathMark]:
    points = [
        point for index, point in enumerate(connector.points) if not index or point != connector.points[index - 1]
    ]
    if len(points) < 2:
        return []
    length, heads = 2.5 + 3.5 * connector.width, []
    for has_arrow, end, before in ((connector.arrow_at_start, 0, 1), (connector.arrow_at_end, -1, -2)):
        if has_arrow:
            tip, share = points[end], length / math.dist(points[end], points[before])
            x, y = _toward(tip, points[before], share)
            across, down = (y - tip[1]) * 0.45, (tip[0] - x) * 0.45
            heads.append(PathMark(_polygon(tip, (x + across, y + down), (x - across, y - down)), connector.color))
            points[end] = _toward(tip, points[before], min(share * 0.8, 0.9))  # or the line would blunt the tip
    return [PathMark(_polyline(points), None, connector.color, connector.width, connector.dashed), *heads]
