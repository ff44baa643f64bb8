"""Eyes, brows and mouths, laid on whatever surface a head has there."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from docgen.scenes.notation import MIRROR, color_named, data_file, solids
from docgen.scenes.rig.anatomy import Anatomy
from docgen.scenes.rig.skeleton import Frame
from docgen.scenes.shapes import Array, Rgb, Shape, entry

_EYE_X = 0.16  # what glasses are drawn for
_BROW = 0.135  # above the eye
_DARK, _BLACK = 0.42, 0.2  # below these luminances, first a dark eye is lost, and then a line of ink
_LUMINANCE = np.array([0.3, 0.59, 0.11])


class Head(NamedTuple):
    shapes: tuple[Shape, ...]
    mouth: Array
    eyes: Frame
    """For glasses."""


@lru_cache(maxsize=256)
def build_head(anatomy: Anatomy, color: Rgb, face: str) -> Head:
    skull, features = solids(anatomy.head, color), anatomy.features
    expression = data_file("rig/faces.yaml")[face]
    places = {
        "eye": (features.eye_x, features.eye_z, features.eye_size),
        "brow": (features.eye_x, features.eye_z + _BROW * features.eye_size, features.eye_size),
        "cheek": (features.eye_x + 0.06, features.eye_z - 0.13 * features.eye_size, features.eye_size),
        "mouth": (0, features.mouth_z, features.mouth_size),
    }
    shapes = list(skull)
    for feature, (x, z, size) in places.items():
        for side in (1, -1) if x else (1,):
            if size and feature in expression and (found := _surface(skull, x * side, z)):
                frame, ground = found
                frame = Frame(frame.origin, frame.matrix @ (MIRROR if side < 0 else np.eye(3)) * size)
                shapes += frame.place(_feature(expression, feature, ground, human=anatomy.plan.human))
    mouth, eye = _surface(skull, 0, features.mouth_z), _surface(skull, features.eye_x, features.eye_z)
    eyes = Frame(np.array([0, eye[0].origin[1] if eye else 0, features.eye_z]), np.eye(3) * features.eye_x / _EYE_X)
    return Head(tuple(shapes), mouth[0].origin if mouth else np.zeros(3), eyes)


def _feature(expression: dict[str, str], feature: str, ground: Rgb, *, human: bool) -> tuple[Shape, ...]:
    luminance = _LUMINANCE @ ground
    on_black_fur = luminance < _BLACK and not human
    line = color_named("cream" if on_black_fur else "0E0A0C")
    if luminance >= _DARK:
        return solids(expression[feature], line)
    drawn = solids(expression.get(f"{feature}_on_dark", expression[feature]), line)
    return drawn if on_black_fur else drawn + solids(expression.get(f"{feature}_light", ""), ground)


def _surface(skull: Sequence[Shape], x: float, z: float) -> tuple[Frame, Rgb] | None:
    """Seen from the front: a frame whose Y leaves the surface, and the colour there."""
    start, direction = np.array([x, 2, z]), np.array([1e-4, -1, 1e-4])
    distances = [float(entry(s.kind, list(s.inverse @ (start - s.centre)), list(s.inverse @ direction))) for s in skull]
    if np.isinf(distance := min(distances)):
        return None
    shape, point = skull[distances.index(distance)], start + direction * distance
    normal = np.array([0.0, 1, 0])
    if shape.kind == "sphere":
        normal = shape.inverse.T @ shape.inverse @ (point - shape.centre)
        normal /= np.linalg.norm(normal)
    across = np.cross(normal, (0, 0, 1))
    across /= np.linalg.norm(across)
    return Frame(point, np.column_stack([across, normal, np.cross(across, normal)])), shape.color
