"""An icon as a stroked outline."""

from functools import cache

from docgen.renderers.layout.drawing import Frame, Outline, Segment
from docgen.text.icons import icon_svg

_GRID = 24
_STROKE = 1.75  # Lucide's 2 looks heavy beside body text


def icon(name: str, frame: Frame, color: str) -> Outline:
    """As large as the frame allows, and in its middle."""
    side = min(frame.width, frame.height)
    left, top, scale = frame.x + (frame.width - side) / 2, frame.y + (frame.height - side) / 2, side / _GRID
    segments = [(verb, [(left + x * scale, top + y * scale) for x, y in points]) for verb, points in _segments(name)]
    return Outline(frame=frame, segments=segments, stroke=color, stroke_width=_STROKE * scale, name=name)


@cache
def _segments(name: str) -> tuple[Segment, ...]:
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import SVGPath

    pen = RecordingPen()
    SVGPath.fromstring(icon_svg(name).encode()).draw(pen)
    segments: list[Segment] = []
    for operation, points in pen.value:
        match operation:
            case "moveTo":
                segments.append(("M", points))
            case "lineTo":
                segments.append(("L", points))
            case "curveTo":
                segments.append(("C", points))
            case "qCurveTo":
                control, end = points
                handles = [((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (segments[-1][1][-1], end)]
                segments.append(("C", (*handles, end)))
            case "closePath":
                segments.append(("Z", ()))
    return tuple(segments)
