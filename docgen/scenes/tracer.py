"""Casting a grid of rays. Each shape is tested only inside the rectangle that it covers on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docgen.runs.tasks import Checkpoint
from docgen.scenes.camera import Camera
from docgen.scenes.shapes import Array, Shape, entry

Window = tuple[slice, slice]

SKY, GROUND = -2, -1
_BAND = 32_768  # rays at a time, so that the intermediate arrays stay in the processor's cache


@dataclass(frozen=True)
class Grid:
    camera: Camera
    width: int
    height: int

    def offsets(self) -> tuple[Array, Array]:
        """Of each column and each row from the axis, in the camera's own units."""
        across = ((np.arange(self.width) + 0.5) / self.width * 2 - 1) * self.camera.half[0]
        return across, (1 - (np.arange(self.height) + 0.5) / self.height * 2) * self.camera.half[1]

    def window(self, corners: Array) -> Window | None:
        screen = self.camera.project(corners)
        if screen[:, 2].max() <= 0:
            return None
        (left, bottom, nearest), (right, top, _) = screen.min(axis=0), screen.max(axis=0)
        if nearest <= 0:
            return slice(0, self.height), slice(0, self.width)
        x0 = max(int((left + 1) / 2 * self.width), 0)
        x1 = min(int((right + 1) / 2 * self.width) + 1, self.width)
        y0 = max(int((1 - top) / 2 * self.height), 0)
        y1 = min(int((1 - bottom) / 2 * self.height) + 1, self.height)
        return (slice(y0, y1), slice(x0, x1)) if x0 < x1 and y0 < y1 else None


def cast(grid: Grid, shapes: Sequence[Shape], edge: float | None, checkpoint: Checkpoint) -> tuple[Array, Array]:
    """Per ray, the depth of the first hit and the index of the shape hit. The ground ends at `edge`."""
    camera = grid.camera
    across, down = grid.offsets()
    depth = np.full((grid.height, grid.width), np.inf, np.float32)
    hit = np.full(depth.shape, SKY, np.int16)
    if edge:
        # The camera never rolls, so each row meets the ground at one depth.
        fall = -(camera.frame[2][2] + down * camera.frame[1][2])
        rows = fall > camera.eye[2] / edge
        depth[rows], hit[rows] = (camera.eye[2] / fall[rows])[:, None], GROUND
    for index, shape in enumerate(shapes):
        if window := grid.window(shape.corners):
            checkpoint()
            all_rows, columns = window
            step = max(_BAND // (columns.stop - columns.start), 1)
            for start in range(all_rows.start, all_rows.stop, step):
                band = slice(start, min(start + step, all_rows.stop)), columns
                distance = _distances(camera, shape, across[columns], down[band[0]])
                nearer = (distance < depth[band]) & (distance > 0)
                np.copyto(depth[band], distance, where=nearer)
                np.copyto(hit[band], index, where=nearer)
    return depth, hit


def _distances(camera: Camera, shape: Shape, across: Array, down: Array) -> Array:
    right, up, forward = camera.frame @ shape.inverse.T
    # Rays start level with the shape's centre: from the eye, single precision would lose small shapes.
    start = float((shape.centre - camera.eye) @ camera.frame[2])
    base = shape.inverse @ (camera.eye - shape.centre) + forward * start

    def plane(constant: Array, scale: float) -> list[Array]:
        return [
            (across * right[axis] * scale).astype(np.float32)
            + (down * up[axis] * scale + constant[axis]).astype(np.float32)[:, None]
            for axis in range(3)
        ]

    if camera.parallel:
        return entry(shape.kind, plane(base, 1), list(forward.astype(np.float32))) + np.float32(start)
    return entry(shape.kind, plane(base, start), plane(forward, 1)) + np.float32(start)
