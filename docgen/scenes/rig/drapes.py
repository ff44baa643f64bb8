"""The skirt or coat of one who sits. It lies over the thighs as a lap, and falls from the knees."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from docgen.scenes.rig.skeleton import Skeleton
from docgen.scenes.shapes import Array, Rgb, Shape

_LOOSE, _LAYER = 0.72, 0.04  # the radius of cloth around a leg, and what each further garment adds, in leg widths
_STRADDLE = 1  # knees this many thighs further apart than the hips have a mount between them
_FLARE = 1.7  # of a hem that hangs free, beside one that lies on a lap


class Drape(NamedTuple):
    color: Rgb
    reach: float
    """From the hips (0) over the knees (1) to the ankles (2)."""
    front_only: bool


def draped(drapes: Sequence[Drape], skeleton: Skeleton) -> Iterator[Shape]:
    """`drapes` run from the innermost to the outermost."""
    hips, knees, ankles = (
        np.array([frame.origin for name, frame in skeleton.bones if name == joint]) for joint in ("hip", "knee", "foot")
    )
    width = _length(dict(skeleton.bones)["hip"].matrix[0])
    straddles = _length(knees[1] - knees[0]) - _length(hips[1] - hips[0]) > _STRADDLE * _length(knees[0] - hips[0])
    for layer, (color, reach, front_only) in enumerate(drapes):
        radius = width * (_LOOSE + _LAYER * layer)
        ends = hips + (knees - hips) * min(reach, 1)
        if front_only:
            on_top = np.array([0, 0, radius * 0.6])
            yield from () if straddles else _sheet(hips + on_top, ends + on_top, radius / 2, color)
            continue
        yield from _fold(hips, radius, color)
        if straddles:  # each side hangs down a flank
            yield from (_bell(hip, end, radius * _FLARE, color) for hip, end in zip(hips, ends, strict=True))
            continue
        yield from _sheet(hips, ends, radius, color)
        if reach > 1:
            yield from _fold(knees, radius, color)
            yield from _sheet(knees, knees + (ankles - knees) * (reach - 1), radius, color)


def _length(vector: Array) -> float:
    return float(np.linalg.norm(vector))


def _around(along: Array, radius: float) -> Array:
    """The axes of a round solid."""
    across = np.linalg.svd(along[None])[2][1:] * radius
    return np.column_stack([*across, along])


def _roll(start: Array, end: Array, radius: float, color: Rgb) -> Shape:
    return Shape("cylinder", (start + end) / 2, _around((end - start) / 2, radius), color, flush=True)


def _bell(hip: Array, hem: Array, radius: float, color: Rgb) -> Shape:
    return Shape("dome", hem, _around((hip - hem) * 1.45, radius), color)


def _fold(joints: Array, radius: float, color: Rgb) -> list[Shape]:
    """Where the cloth turns around both hips or both knees."""
    corners = [Shape("sphere", joint, np.eye(3) * radius, color) for joint in joints]
    return [*corners, _roll(joints[0], joints[1], radius, color)]


def _sheet(starts: Array, ends: Array, radius: float, color: Rgb) -> list[Shape]:
    """Around both legs, and taut between them."""
    along, across = (ends - starts).mean(axis=0) / 2, (starts[1] - starts[0] + ends[1] - ends[0]) / 4
    through = np.cross(along, across)
    axes = np.column_stack([across, through * radius / _length(through), along])
    between = Shape("cube", (starts + ends).mean(axis=0) / 2, axes, color, flush=True)
    return [between, *(_roll(start, end, radius, color) for start, end in zip(starts, ends, strict=True))]
