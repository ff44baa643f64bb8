"""Boxes and connectors as paths, for PDF and SVG. The proportions are those of Office's shapes."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from docgen.renderers.layout.drawing import Box, Connector, Frame, Point, Segment

_HANDLE = 0.5523  # of a radius: how far the handles reach when a cubic curve stands in for a quarter circle
_SLANT = 0.2  # of the width
_LID = 0.125  # half the height of a cylinder's lid, in its shorter side


def edge_of(box: Box) -> list[Segment]:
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


def rim_of(cylinder: Box) -> list[Segment]:
    x, y, width, height = cylinder.frame
    lid = min(width, height) * _LID
    return _rounded(Frame(x, y, width, 2 * lid), width / 2, lid)


def line_and_arrowheads(connector: Connector) -> tuple[list[Segment], list[list[Segment]]]:
    points = [point for point, _ in groupby(connector.points)]
    if len(points) < 2:
        return [], []
    length, heads = 2.5 + 3.5 * connector.width, []
    for has_arrow, end, before in ((connector.arrow_at_start, 0, 1), (connector.arrow_at_end, -1, -2)):
        if has_arrow:
            tip, share = points[end], length / math.dist(points[end], points[before])
            x, y = _toward(tip, points[before], share)
            across, down = (y - tip[1]) * 0.45, (tip[0] - x) * 0.45
            heads.append(_polygon(tip, (x + across, y + down), (x - across, y - down)))
            points[end] = _toward(tip, points[before], min(share * 0.8, 0.9))  # or the line would blunt the tip
    return _polyline(points), heads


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
