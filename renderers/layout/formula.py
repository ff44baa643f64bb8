"""A formula as outlines."""

from collections.abc import Sequence
from dataclasses import dataclass

from docgen.renderers.layout.drawing import Segment


@dataclass(frozen=True)
class Formula:
    """In ems, from the left end of the baseline, with y downwards. The segments are filled by the non-zero rule."""

    width: float
    ascent: float
    descent: float
    segments: Sequence[Segment]


def formula(latex: str, display: bool) -> Formula:
    """Raises `ValueError` if it cannot be drawn."""
    import ziamath
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    ziamath.config.svg2 = False
    try:
        math = ziamath.Latex(latex, size=100, inline=not display)
        svg = math.svgxml()
    except Exception as error:
        raise ValueError("it cannot be drawn") from error
    pen = RecordingPen()
    for path in svg.iter("path"):
        parse_path(path.get("d"), pen)
    for rect in svg.iter("rect"):
        x, y, w, h = (float(rect.get(name, 0)) for name in ("x", "y", "width", "height"))
        parse_path(f"M{x} {y}h{w}v{h}h{-w}z", pen)
    segments: list[Segment] = []
    for verb, given in pen.value:
        points = [(x / 100, y / 100) for x, y in given]
        if verb == "qCurveTo":
            (x0, y0), (x1, y1), (x2, y2) = segments[-1][1][-1], *points
            points = [((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3), ((x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3), (x2, y2)]
        segments.append(({"moveTo": "M", "lineTo": "L", "qCurveTo": "C", "curveTo": "C"}.get(verb, "Z"), points))
    box = math.node.bbox
    return Formula(box.xmax / 100, box.ymax / 100, max(0, -box.ymin / 100), segments)
