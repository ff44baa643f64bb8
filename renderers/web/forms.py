"""The edge of a box, as the data of an SVG path. The proportions are those of Office's shapes."""

from typing import assert_never

from docgen.renderers.layout.drawing import Box, Frame, Point

_SLANT = 0.2  # of the width
_LID = 0.25  # of a cylinder's shorter side


def edge_of(box: Box) -> str:
    frame = box.frame
    shorter = min(frame.width, frame.height)
    match box.form:
        case "rectangle":
            return _polygon(frame, (0, 0), (1, 0), (1, 1), (0, 1))
        case "diamond":
            return _polygon(frame, (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
        case "hexagon":
            return _polygon(frame, (_SLANT, 0), (1 - _SLANT, 0), (1, 0.5), (1 - _SLANT, 1), (_SLANT, 1), (0, 0.5))
        case "parallelogram":
            return _polygon(frame, (_SLANT, 0), (1, 0), (1 - _SLANT, 1), (0, 1))
        case "rounded" | "stadium":
            radius = shorter / 2 if box.form == "stadium" else min(box.radius, shorter / 2)
            return _rounded(frame, radius, radius)
        case "ellipse":
            return _rounded(frame, frame.width / 2, frame.height / 2)
        case "cylinder":
            across, down = frame.width / 2, shorter * _LID / 2
            rim = (
                f"M{frame.x + frame.width:.1f},{frame.y + down:.1f}a{across:.1f},{down:.1f} 0 0 1 {-frame.width:.1f},0"
            )
            return _rounded(frame, across, down) + rim
        case _:
            assert_never(box.form)


def _polygon(frame: Frame, *corners: Point) -> str:
    """Its corners are shares of the frame."""
    return f"M{' '.join(f'{frame.x + x * frame.width:.1f},{frame.y + y * frame.height:.1f}' for x, y in corners)}Z"


def _rounded(frame: Frame, across: float, down: float) -> str:
    left, top, right, bottom = frame.x, frame.y, frame.x + frame.width, frame.y + frame.height
    arc = f"A{across:.1f},{down:.1f} 0 0 1"
    return (
        f"M{left + across:.1f},{top:.1f}H{right - across:.1f}{arc} {right:.1f},{top + down:.1f}"
        f"V{bottom - down:.1f}{arc} {right - across:.1f},{bottom:.1f}"
        f"H{left + across:.1f}{arc} {left:.1f},{bottom - down:.1f}"
        f"V{top + down:.1f}{arc} {left + across:.1f},{top:.1f}Z"
    )
