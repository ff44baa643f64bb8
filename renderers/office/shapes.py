"""The parts of a drawing as DrawingML: the children of a `spPr`, which Word and PowerPoint share.

Preset shapes, with their connection sites and text rectangles, are defined in ECMA-376, part 1, annex D.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import assert_never

from lxml import etree

from docgen.renderers.layout.drawing import Box, Connector, Form, Frame, Outline, Point, Segment, Side
from docgen.renderers.office.ooxml import Dialect, Element, emu

_A = Dialect("a", etree.Element)
_WHOLE = 100_000  # an adjust value of 100%
_QUARTER_TURN = 5_400_000
_TOLERANCE = 0.01  # points
_MOST_BENDS = 4
_COMMANDS = {"M": "moveTo", "L": "lnTo", "C": "cubicBezTo", "Z": "close"}
_SIDES: tuple[Side, ...] = ("top", "left", "bottom", "right")
# The plain hexagon and parallelogram have no site in the middle of their top; those for flow charts do.
_PRESETS: dict[Form, tuple[str, tuple[int, int, int, int]]] = {
    "rectangle": ("rect", (0, 1, 2, 3)),
    "rounded": ("roundRect", (0, 1, 2, 3)),
    "stadium": ("roundRect", (0, 1, 2, 3)),
    "ellipse": ("ellipse", (0, 2, 4, 6)),
    "diamond": ("flowChartDecision", (0, 1, 2, 3)),
    "hexagon": ("flowChartPreparation", (0, 1, 2, 3)),
    "parallelogram": ("flowChartInputOutput", (1, 2, 4, 5)),
    "cylinder": ("can", (1, 2, 3, 4)),
}
_LID = 0.25  # of a cylinder's shorter side
_CORNER_INSET = 1 - 0.5**0.5  # of a radius: where the diagonal meets the arc


def connection_site(form: Form, side: Side) -> int:
    """The `idx` of a `stCxn` or `endCxn`."""
    return _PRESETS[form][1][_SIDES.index(side)]


def box_properties(box: Box) -> list[Element]:
    adjustments = {}
    if box.form in ("rounded", "stadium"):
        adjustments["adj"] = _radius(box) / max(min(box.frame.width, box.frame.height), _TOLERANCE)
    elif box.form == "cylinder":
        adjustments["adj"] = _LID
    return [
        transform(box.frame),
        _preset(_PRESETS[box.form][0], adjustments),
        _fill(box.fill),
        _line(box.stroke, box.stroke_width, dashed=box.dashed),
    ]


def text_insets(box: Box) -> dict[str, int]:
    """Attributes of a `bodyPr`. Office counts them from the preset's own text rectangle, and not from the frame."""
    across, down = (wanted - given for wanted, given in zip(box.insets, _preset_insets(box), strict=True))
    return {"lIns": emu(across), "tIns": emu(down), "rIns": emu(across), "bIns": emu(down)}


def outline_properties(outline: Outline) -> list[Element]:
    return [
        transform(outline.frame),
        _custom(outline.segments, outline.frame, filled=outline.fill is not None),
        _fill(outline.fill),
        _line(outline.stroke, outline.stroke_width, _A("round"), cap="rnd"),
    ]


def connector_properties(connector: Connector) -> list[Element]:
    """A preset where one fits the route, since only those are routed again when a box is moved."""
    points = _corners(connector.points)
    if len(points) == 2 or _is_elbow(points):
        return [*_preset_route(points), _fill(None), _line_with_arrows(connector)]
    return route_properties(connector)


def route_properties(connector: Connector) -> list[Element]:
    """A free line along its points, which no program routes anew."""
    xs, ys = zip(*connector.points, strict=True)
    frame = Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    segments: list[Segment] = [("L" if index else "M", [point]) for index, point in enumerate(connector.points)]
    return [transform(frame), _custom(segments, frame, filled=False), _fill(None), _line_with_arrows(connector)]


def transform(frame: Frame, **attributes: object) -> Element:
    offset, extent = _A("off", x=emu(frame.x), y=emu(frame.y)), _A("ext", cx=emu(frame.width), cy=emu(frame.height))
    return _A("xfrm", offset, extent, **attributes)


def _radius(box: Box) -> float:
    most = min(box.frame.width, box.frame.height) / 2
    return most if box.form == "stadium" else min(box.radius, most)


def _preset_insets(box: Box) -> Point:
    _, _, width, height = box.frame
    match box.form:
        case "rectangle":
            return 0, 0
        case "rounded" | "stadium":
            return _radius(box) * _CORNER_INSET, _radius(box) * _CORNER_INSET
        case "ellipse":
            return width / 2 * _CORNER_INSET, height / 2 * _CORNER_INSET
        case "diamond":
            return width / 4, height / 4
        case "hexagon" | "parallelogram":
            return width / 5, 0
        case "cylinder":
            return 0, min(width, height) * _LID * 0.75  # the mean of the lid above and the half lid below
        case _:
            assert_never(box.form)


def _fill(color: str | None) -> Element:
    return _A("solidFill", _A("srgbClr", val=color)) if color else _A("noFill")


def _line(color: str | None, width: float, *details: Element, dashed: bool = False, cap: str | None = None) -> Element:
    if not color:
        return _A("ln", _A("noFill"))
    return _A("ln", _fill(color), _A("prstDash", val="dash") if dashed else None, *details, w=emu(width), cap=cap)


def _line_with_arrows(connector: Connector) -> Element:
    ends = (("headEnd", connector.arrow_at_start), ("tailEnd", connector.arrow_at_end))
    arrows = (_A(end, type="triangle") for end, has_arrow in ends if has_arrow)
    return _line(connector.color, connector.width, *arrows, dashed=connector.dashed)


def _preset(name: str, adjustments: dict[str, float]) -> Element:
    guides = (_A("gd", name=guide, fmla=f"val {round(share * _WHOLE)}") for guide, share in adjustments.items())
    return _A("prstGeom", _A("avLst", *guides), prst=name)


def _custom(segments: Sequence[Segment], frame: Frame, *, filled: bool) -> Element:
    path = _A("path", w=max(emu(frame.width), 1), h=max(emu(frame.height), 1), fill=None if filled else "none")
    point_tag = path.tag.replace("}path", "}pt")
    for command, points in segments:
        path.append(step := _A(_COMMANDS[command]))
        for x, y in points:  # no two are alike, so copying a blank would not pay
            etree.SubElement(step, point_tag, x=str(emu(x - frame.x)), y=str(emu(y - frame.y)))
    return _A("custGeom", _A("avLst"), _A("rect", l="0", t="0", r="r", b="b"), _A("pathLst", path))


def _axis(start: Point, end: Point) -> str | None:
    if abs(start[1] - end[1]) < _TOLERANCE:
        return "x"
    return "y" if abs(start[0] - end[0]) < _TOLERANCE else None


def _corners(points: Sequence[Point]) -> list[Point]:
    """Without the points that lie on a level or upright stretch."""
    corners = [points[0]]
    for point, following in pairwise(points[1:]):
        axis = _axis(corners[-1], point)
        if axis is None or axis != _axis(corners[-1], following):
            corners.append(point)
    return [*corners, points[-1]]


def _is_elbow(points: Sequence[Point]) -> bool:
    axes = [_axis(start, end) for start, end in pairwise(points)]
    return len(points) - 2 <= _MOST_BENDS and all(axes) and all(first != second for first, second in pairwise(axes))


def _preset_route(points: Sequence[Point]) -> list[Element]:
    """Every preset runs from its top left to its bottom right and sets out level; flips and a turn do the rest."""
    (start_x, start_y), (end_x, end_y), bends = points[0], points[-1], len(points) - 2
    is_turned = bends > 0 and _axis(points[0], points[1]) == "y"
    route = [(y - start_y, start_x - x) if is_turned else (x - start_x, y - start_y) for x, y in points]
    # Bends are placed by shares of the extent, so an elbow's must not be nothing.
    reach = [length if abs(length) >= 1 or bends < 2 else 1 for length in route[-1]]
    width, height = abs(reach[0]), abs(reach[1])
    frame = Frame((start_x + end_x - width) / 2, (start_y + end_y - height) / 2, width, height)
    adjustments = {f"adj{bend + 1}": point[bend % 2] / reach[bend % 2] for bend, point in enumerate(route[1:-2])}
    return [
        transform(
            frame, rot=_QUARTER_TURN if is_turned else None, flipH=reach[0] < 0 or None, flipV=reach[1] < 0 or None
        ),
        _preset(f"bentConnector{bends + 1}" if bends else "straightConnector1", adjustments),
    ]
