"""What each pixel sees: where it is, which way it faces, and how much light can reach it."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from docgen.runs.tasks import Checkpoint
from docgen.scenes.camera import sun_camera
from docgen.scenes.shapes import Array, Shape
from docgen.scenes.tracer import GROUND, Grid, cast
from docgen.scenes.world import World

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SUN_SIZE = 0.11  # how fast a shadow's edge widens with distance
_BLOCKER_RAYS, _SHADOW_RAYS = 5, 10
_SIGNS = np.array(list(product((0, 1), repeat=3)))


@dataclass
class Surfaces:
    """Vectors are stacks of three planes, which NumPy handles faster than a plane of triples."""

    grid: Grid
    hit: Array
    depth: Array
    position: Array
    normal: Array


def dot(vectors: Array, other: Array) -> Array:
    other = other.astype(np.float32, copy=False)
    return np.asarray(vectors[0] * other[0] + vectors[1] * other[1] + vectors[2] * other[2])


def find_surfaces(world: World, grid: Grid, checkpoint: Checkpoint) -> Surfaces:
    depth, hit = cast(grid, world.shapes, world.edge, checkpoint)
    np.minimum(depth, world.edge * 3, out=depth)
    across, down = (offset.astype(np.float32) for offset in grid.offsets())
    right, up, forward = world.camera.frame.astype(np.float32)
    eye = world.camera.eye.astype(np.float32)
    position = np.stack([eye[a] + depth * (across * right[a] + (down * up[a] + forward[a])[:, None]) for a in range(3)])
    normal = np.zeros_like(position)
    normal[2] = 1
    for index in np.flatnonzero(np.bincount(hit[hit >= 0])):
        shape = world.shapes[index]
        if window := grid.window(shape.corners):
            checkpoint()
            on_shape = hit[window] == index
            normal[:, *window][:, on_shape] = _normals(shape, position[:, *window][:, on_shape])
    return Surfaces(grid, hit, depth, position, normal)


def _local(shape: Shape, points: Array) -> Array:
    offset = points - shape.centre.astype(np.float32).reshape(3, *[1] * (points.ndim - 1))
    return np.stack([dot(offset, row) for row in shape.inverse])


def _normals(shape: Shape, points: Array) -> Array:
    """Edges are shaded as if rounded, which is what makes a box look like clay."""
    local, half = _local(shape, points), shape.half.astype(np.float32)[:, None]
    bevel = 0.002 if shape.flush else min(float(half.min()) * 0.6, 0.07)
    rim = np.sign(local) * np.maximum((np.abs(local) - 1) * half / bevel + 1, 0)
    radius = np.hypot(local[0], local[1]) + 1e-6
    if shape.kind == "cube":
        facing = rim
    elif shape.kind == "cylinder":
        facing = local / half
        facing[:2] *= np.maximum((radius - 1) * half[:2].min() / bevel + 1, 0) / (np.hypot(*facing[:2]) + 1e-6)
        facing[2] = rim[2]
    elif shape.kind == "cone":
        facing = np.stack([local[0] / radius, local[1] / radius, np.full_like(radius, 0.5)]) / half
    elif shape.kind == "roof":
        facing = np.stack([np.sign(local[0]), np.zeros_like(radius), np.full_like(radius, 0.5)]) / half
        facing = np.where(np.abs(local[1]) > 0.998, rim * [[0], [1], [0]], facing)
    else:
        facing = local / half
    if shape.kind in ("cone", "roof", "dome") and not shape.flush:
        facing[:, local[2] < (0.002 if shape.kind == "dome" else -0.998)] = [[0], [0], [-1]]
    world = (shape.axes / shape.half) @ facing
    return np.asarray(world / (np.linalg.norm(world, axis=0) + 1e-9))


def openness(world: World, surfaces: Surfaces, checkpoint: Checkpoint) -> Array:
    """Ambient occlusion: a point is darkened by each solid that is near the spot just above it."""
    position, normal, grid = surfaces.position, surfaces.normal, surfaces.grid
    open = np.ones_like(surfaces.depth)
    smallest = world.camera.distance * 0.004
    for index, shape in enumerate(world.shapes[: world.near]):
        reach = min(float(np.sort(shape.half)[1]) * 0.75, 0.4)
        box = shape.bounds + np.array([[-2.0], [2.0]]) * reach
        if reach > smallest and not shape.glow and (window := grid.window(box[_SIGNS, [0, 1, 2]])):
            checkpoint()
            gap = _distance(shape, position[:, *window] + normal[:, *window] * np.float32(reach))
            closeness = np.clip(1 - gap / np.float32(reach), 0, 1.3)
            closeness[surfaces.hit[window] == index] = 0
            open[window] *= 1 - 0.3 * closeness * closeness
    reach = world.camera.distance * 0.03
    grounded = np.clip(1 - (position[2] + normal[2] * reach) / reach, 0, 1.2)
    return np.asarray(np.maximum(open, 0.3) * (1 - 0.22 * grounded * (surfaces.hit >= 0)))


def _distance(shape: Shape, points: Array) -> Array:
    """Roughly how far the points are from the solid."""
    local, half = _local(shape, points), shape.half.astype(np.float32)
    if shape.kind in ("sphere", "dome"):
        length = np.sqrt(dot(local, local))
        slope = local / half[:, None, None]
        outside = length * (length - 1) / (np.sqrt(dot(slope, slope)) + 1e-6)
        return np.asarray(np.maximum(outside, -local[2] * half[2]) if shape.kind == "dome" else outside)
    beyond = np.maximum(np.abs(local) - 1, 0) * half[:, None, None]
    width = np.clip((1 - local[2]) / 2, 0, 1) if shape.kind in ("cone", "roof") else 1
    if shape.kind == "roof":
        beyond[0] = np.maximum(np.abs(local[0]) - width, 0) * half[0]
    elif shape.kind != "cube":
        beyond[0], beyond[1] = np.maximum(np.hypot(local[0], local[1]) - width, 0) * half[:2].min(), 0
    return np.sqrt(dot(beyond, beyond))


def sunlit(world: World, surfaces: Surfaces, checkpoint: Checkpoint) -> Array:
    """Soft shadows: rays are cast once from the sun, and the further a blocker, the wider they are averaged."""
    casters = [shape for shape in world.shapes[: world.near] if not shape.glow]
    if not casters:
        return np.ones_like(surfaces.depth)
    reach = world.camera.distance * 1.5
    middle = world.camera.point_at(0, 0, world.camera.distance)
    points = np.clip(np.concatenate([shape.corners for shape in casters]), middle - reach, middle + reach)
    sun = sun_camera(points, world.look)
    size = max(min(surfaces.grid.width, 1400), 256)
    nearest, _ = cast(Grid(sun, size, size), casters, None, checkpoint)
    nearest[[0, -1]] = nearest[:, [0, -1]] = np.inf
    nearest, texel = nearest.ravel(), (2 * sun.half / size).astype(np.float32)

    lit = np.ones_like(surfaces.depth)
    rows, columns = np.arange(lit.shape[0], dtype=np.float32)[:, None], np.arange(lit.shape[1], dtype=np.float32)
    # Neighbouring pixels turn their sample pattern differently, so banding becomes fine grain.
    spin: Array = (((rows % 3) * 3 + columns % 3) * 4 % 9) * np.float32(math.tau / 9)
    step = max(32_768 // surfaces.grid.width, 1)
    for start in range(0, lit.shape[0], step):
        checkpoint()
        band = slice(start, start + step)
        if (surfaces.hit[band] >= GROUND).any():
            normal = np.stack([dot(surfaces.normal[:, band], axis) for axis in sun.frame])
            offset = surfaces.position[:, band] - sun.eye.astype(np.float32)[:, None, None]
            view = np.stack([dot(offset, axis) for axis in sun.frame]) + normal * texel.max() * 1.5
            lit[band] = _share_of_sun(view, normal, spin[band], nearest, texel, size)
    return _smoothed(lit, surfaces.hit)


def _share_of_sun(view: Array, normal: Array, spin: Array, nearest: Array, texel: Array, size: int) -> Array:
    cos, sin = np.cos(spin), np.sin(spin)
    facing = np.maximum(-normal[2], 0.25)
    slope_x, slope_y = normal[0] / facing, normal[1] / facing

    def gaps(count: int, radius: Array | np.float32) -> list[Array]:
        """How far in front of the surface's own plane the sun's rays stop, around each point."""
        found = []
        for ray in range(count):
            length = math.sqrt((ray + 0.3) / count)
            a, b = length * math.cos(ray * _GOLDEN_ANGLE), length * math.sin(ray * _GOLDEN_ANGLE)
            dx, dy = (a * cos - b * sin) * radius, (a * sin + b * cos) * radius
            column = np.clip((view[0] + dx) / texel[0] + size / 2, 0, size - 1).astype(np.int32)
            row = np.clip(size / 2 - (view[1] + dy) / texel[1], 0, size - 1).astype(np.int32)
            found.append(
                view[2] + dx * slope_x + dy * slope_y - nearest.take(row * size + column) - radius * 0.5 - texel.max()
            )
        return found

    blockers = np.maximum(gaps(_BLOCKER_RAYS, np.float32(0.1)), 0)
    distance = blockers.sum(axis=0) / np.maximum(np.count_nonzero(blockers, axis=0), 1).astype(np.float32)
    radius = np.clip(distance * _SUN_SIZE, texel.max() * 1.5, max(0.16, texel.max() * 1.5))
    return np.asarray(np.mean([gap <= 0 for gap in gaps(_SHADOW_RAYS, radius)], axis=0, dtype=np.float32))


def _smoothed(values: Array, hit: Array) -> Array:
    """Averages each 3 × 3 block, but never across the edge of a shape."""
    for turned in (False, True):
        plane, owner = (values.T, hit.T) if turned else (values, hit)
        same = owner[1:] == owner[:-1]
        total = plane.copy(order="K")
        total[1:] += np.where(same, plane[:-1], plane[1:])
        total[:-1] += np.where(same, plane[1:], plane[:-1])
        total[[0, -1]] += plane[[0, -1]]
        values = (total.T if turned else total) / 3
    return values
