"""The cells that a page's rules enclose. pdfplumber finds them in lines from PDFium, whose parser is far faster."""

import ctypes
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pypdfium2 import raw

from docgen.sources.readers.pdf.characters import Box, turned

_THIN = 3  # points; also how far apart two rules may be and still meet
_MOST_STROKES, _MOST_RULES = 20_000, 400  # more are a map or a chart


def grids_on(page: Any, turns: int) -> list[list[Box]]:
    """The cells of each grid."""
    strokes = list(islice(_strokes(page), _MOST_STROKES))
    edges = [edge for stroke in strokes if (edge := _edge(turned(stroke, turns)))]
    directions = [edge["orientation"] for edge in edges]
    if len(strokes) == _MOST_STROKES or min(directions.count("h"), directions.count("v")) < 3:
        return []
    from pdfplumber import table

    rules = table.merge_edges(edges, _THIN, _THIN, _THIN, _THIN)
    if len(rules) > _MOST_RULES:
        return []
    cells = table.intersections_to_cells(table.edges_to_intersections(rules, _THIN, _THIN))
    return [
        [(left, -bottom, right, -top) for left, top, right, bottom in grid] for grid in table.cells_to_tables(cells)
    ]


def _edge(stroke: Box) -> dict[str, Any] | None:
    """As pdfplumber wants it, with y running downwards. A slanting stroke or a dot is none."""
    left, right, top, bottom = stroke[0], stroke[2], -stroke[3], -stroke[1]
    if bottom - top <= _THIN < right - left:
        orientation, top, bottom = "h", (top + bottom) / 2, (top + bottom) / 2
    elif right - left <= _THIN < bottom - top:
        orientation, left, right = "v", (left + right) / 2, (left + right) / 2
    else:
        return None
    place = {"x0": left, "x1": right, "top": top, "bottom": bottom, "doctop": top}
    return place | {"width": right - left, "height": bottom - top, "orientation": orientation, "object_type": "line"}


def _strokes(page: Any) -> Iterator[Box]:
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = bounds = shape.get_bounds()
        for stroke in [bounds] if min(right - left, top - bottom) <= _THIN else _straight_parts(shape):
            form = shape.container
            while form:
                stroke, form = form.get_matrix().on_rect(*stroke), form.container
            yield stroke


def _straight_parts(shape: Any) -> Iterator[Box]:
    matrix, x, y, last = shape.get_matrix(), ctypes.c_float(), ctypes.c_float(), (0.0, 0.0)
    for index in range(raw.FPDFPath_CountSegments(shape)):
        segment = raw.FPDFPath_GetPathSegment(shape, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            yield min(last[0], point[0]), min(last[1], point[1]), max(last[0], point[0]), max(last[1], point[1])
        last = point
