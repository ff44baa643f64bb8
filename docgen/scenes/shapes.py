"""Convex solids, and where rays meet them. X is right, Y is towards the viewer, Z is up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, Literal, assert_never

import numpy as np
from numpy.typing import NDArray

Kind = Literal["sphere", "cube", "cylinder", "cone", "dome", "roof"]
Array = NDArray[Any]
Rgb = tuple[float, float, float]

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_TINY = np.float32(1e-12)


@dataclass(frozen=True, eq=False)
class Shape:
    """The unit solid of its kind, spanning -1 to 1, stretched and turned by the columns of `axes`."""

    kind: Kind
    centre: Array
    axes: Array
    color: Rgb
    glow: float = 0
    shine: bool = False
    flush: bool = False
    """Its ends run on into the next solid, so they are not shaded as edges."""

    @cached_property
    def inverse(self) -> Array:
        return np.linalg.inv(self.axes)

    @cached_property
    def half(self) -> Array:
        return np.asarray(np.linalg.norm(self.axes, axis=0))

    @cached_property
    def corners(self) -> Array:
        return np.asarray(self.centre + _CORNERS @ self.axes.T)

    @cached_property
    def bounds(self) -> Array:
        """The lowest and the highest corner of the tightest upright box."""
        disc, length = np.linalg.norm(self.axes[:, :2], axis=1), self.axes[:, 2]
        if self.kind == "cone":
            down, up = np.maximum(disc + length, -length), np.maximum(disc - length, length)
        elif self.kind in ("sphere", "dome"):
            down = up = np.hypot(disc, length)
            if self.kind == "dome":
                down, up = np.where(length > 0, disc, down), np.where(length < 0, disc, up)
        else:
            down = up = disc + np.abs(length) if self.kind == "cylinder" else np.abs(self.axes).sum(axis=1)
        return np.array([self.centre - down, self.centre + up])

    def moved(self, offset: Array | Sequence[float], matrix: Array | None = None) -> "Shape":
        if matrix is None:
            return replace(self, centre=self.centre + offset)
        return replace(self, centre=matrix @ self.centre + offset, axes=matrix @ self.axes)


def bounds_of(shapes: Iterable[Shape]) -> Array:
    every = np.array([shape.bounds for shape in shapes])
    return np.array([every[:, 0].min(axis=0), every[:, 1].max(axis=0)])


def rotation(degrees: Sequence[float]) -> Array:
    """About X, then Y, then Z."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    return np.asarray(np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]]) @ about_y @ about_x)


def rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def entry(kind: Kind, origin: Sequence[Any], direction: Sequence[Any]) -> Array:
    """How far along each ray it enters the unit solid: infinity where it misses."""
    (ox, oy, oz), (dx, dy, dz) = origin, direction
    with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
        match kind:
            case "sphere" | "dome":
                a, b = dx * dx + dy * dy + dz * dz, ox * dx + oy * dy + oz * dz
                spans = [_roots(a, b, ox * ox + oy * oy + oz * oz - 1)]
                spans += [_slab(oz * 2 - 1, dz * 2)] if kind == "dome" else []
            case "cube":
                spans = [_slab(ox, dx), _slab(oy, dy), _slab(oz, dz)]
            case "cylinder":
                spans = [
                    _roots(dx * dx + dy * dy + _TINY, ox * dx + oy * dy, ox * ox + oy * oy - 1),
                    _slab(oz, dz),
                ]
            case "cone":
                spans = [_cone(origin, direction), _slab(oz, dz)]
            case "roof":
                slopes = [_slab((side * 2 * ox + oz + 1) / 2, (side * 2 * dx + dz) / 2) for side in (1, -1)]
                spans = [*slopes, _slab(oy, dy), _slab(oz, dz)]
            case _:
                assert_never(kind)
        near, far = spans[0]
        for other_near, other_far in spans[1:]:
            near, far = np.maximum(near, other_near), np.minimum(far, other_far)
        return np.where(near <= far, near, np.float32(np.inf))


def _roots(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    root = np.sqrt(b * b - a * c)  # not a number where the ray misses, which fails every later comparison
    return (-b - root) / a, (root - b) / a


def _slab(origin: Any, direction: Any) -> tuple[Any, Any]:
    step = 1 / (direction + _TINY)
    middle, reach = -origin * step, np.abs(step)
    return middle - reach, middle + reach


def _cone(origin: Sequence[Any], direction: Sequence[Any]) -> tuple[Any, Any]:
    (ox, oy, oz), (dx, dy, dz) = origin, direction
    radius, narrowing = (1 - oz) / 2, -dz / 2
    a = dx * dx + dy * dy - narrowing * narrowing + _TINY
    first, second = _roots(a, ox * dx + oy * dy - radius * narrowing, ox * ox + oy * oy - radius * radius)
    # A ray steeper than the side meets both halves of the double cone; the lower half is ours.
    steep, down, far = a < 0, dz < 0, np.float32(np.inf)
    return np.where(steep & ~down, -far, first), np.where(steep & down, far, second)


def top_below(shapes: Iterable[Shape], x: float, y: float, ceiling: float) -> float:
    """The highest surface at this spot that is no higher than `ceiling`; the ground is at 0."""
    height = 0.0
    for shape in shapes:
        low, high = shape.bounds
        if low[0] <= x <= high[0] and low[1] <= y <= high[1]:
            start = shape.inverse @ (np.array([x, y, high[2]]) - shape.centre)
            surface = high[2] - float(entry(shape.kind, list(start), list(shape.inverse @ [1e-4, 1e-4, -1])))
            height = surface if height < surface <= ceiling else height
    return height
