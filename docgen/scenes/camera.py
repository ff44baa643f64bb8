"""A camera that frames its subject."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docgen.scenes.schema import Look, Shot
from docgen.scenes.shapes import Array

_HALF_HEIGHT = math.tan(math.radians(15))
_SUBJECT_HEIGHT = -0.13  # a little under the middle, which leaves room for sky
_LOW_EYE = 0.075  # its height, as a share of the distance


class _Lens(NamedTuple):
    fill: float
    angle: float = 1
    rise: float = 0
    """Degrees."""


_LENSES: dict[Shot, _Lens] = {
    "medium": _Lens(1),
    "wide": _Lens(0.82, angle=1.3, rise=2),
    "close": _Lens(1.22, rise=-3),
    "low": _Lens(1.08, angle=1.4),
}


def frame_of(azimuth: float, elevation: float) -> Array:
    """Rows: right, up and forward, for a viewer who stands at these angles."""
    around, above = math.radians(azimuth), math.radians(elevation)
    back = np.array([math.sin(around) * math.cos(above), math.cos(around) * math.cos(above), math.sin(above)])
    right = np.array([math.cos(around), -math.sin(around), 0])
    return np.array([right, np.cross(right, back), -back])


@dataclass(frozen=True)
class Camera:
    """Screen coordinates run from -1 to 1, upwards and to the right."""

    eye: Array
    frame: Array
    half: Array
    """Half the view's width and height: at distance 1, or everywhere if `parallel`."""
    distance: float = 0
    """To the subject."""
    parallel: bool = False

    def project(self, points: Array) -> Array:
        """Screen x, screen y and depth."""
        view = (points - self.eye) @ self.frame.T
        view[..., :2] /= self.half * (1 if self.parallel else np.maximum(view[..., 2:], 1e-3))
        return np.asarray(view)

    def point_at(self, x: float, y: float, depth: float) -> Array:
        return np.asarray(self.eye + depth * (np.array([x * self.half[0], y * self.half[1], 1]) @ self.frame))


def frame_subject(points: Array, look: Look, aspect: float, needs_sky: bool) -> Camera:
    lens = _LENSES[look.shot]
    elevation, half = look.elevation + lens.rise, np.array([aspect, 1]) * _HALF_HEIGHT * lens.angle
    target = (points.min(axis=0) + points.max(axis=0)) / 2
    distance = float(np.linalg.norm(np.ptp(points, axis=0))) * 3
    share = min(look.fill * lens.fill, 0.97)
    fill = np.array([min(share + 0.08, 0.96), share * (0.82 if needs_sky else 0.92)])
    height = max(_SUBJECT_HEIGHT * (1.6 if needs_sky else 1), fill[1] - 0.9)
    for _ in range(12):
        if look.shot == "low":  # from just above the ground, whatever the subject's height
            elevation = math.degrees(math.asin(np.clip(_LOW_EYE - target[2] / distance, -0.5, 0.5)))
        frame = frame_of(look.azimuth, elevation)
        screen = Camera(target - frame[2] * distance, frame, half).project(points)[:, :2]
        low, high = screen.min(axis=0), screen.max(axis=0)
        target = target + ((low + high) / 2 - (0, height)) * half * distance @ frame[:2]
        distance *= float(max((high - low) / 2 / fill)) ** 0.8
    eye = target - frame[2] * distance
    eye[2] = max(eye[2], distance * 0.03)
    return Camera(eye, frame, half, distance)


def sun_camera(points: Array, look: Look) -> Camera:
    frame = frame_of(look.azimuth + look.light_azimuth, look.light_elevation)
    view = points @ frame.T
    low, high = view.min(axis=0), view.max(axis=0)
    centre = np.array([*(low[:2] + high[:2]) / 2, low[2] - 1])
    return Camera(centre @ frame, frame, (high - low)[:2] * 0.54 + 0.05, parallel=True)
