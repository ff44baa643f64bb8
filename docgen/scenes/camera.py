"""A camera that frames its subject."""

import math
from dataclasses import dataclass

import numpy as np

from docgen.scenes.schema import Look
from docgen.scenes.shapes import Array

_HALF_HEIGHT = math.tan(math.radians(15))
_SUBJECT_HEIGHT = -0.13  # a little under the middle, which leaves room for sky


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
    frame, half = frame_of(look.azimuth, look.elevation), np.array([_HALF_HEIGHT * aspect, _HALF_HEIGHT])
    target = (points.min(axis=0) + points.max(axis=0)) / 2
    distance = float(np.linalg.norm(np.ptp(points, axis=0))) * 3
    fill = np.array([min(look.fill + 0.08, 0.96), look.fill * (0.82 if needs_sky else 0.92)])
    height = max(_SUBJECT_HEIGHT * (1.6 if needs_sky else 1), fill[1] - 0.9)
    for _ in range(10):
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
