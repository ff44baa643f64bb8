"""Taking a picture of a scene, and recording what of it can really be seen."""

import io
from collections.abc import Mapping

import numpy as np
from PIL import Image
from pydantic import BaseModel

from docgen.roles.looks import Appearance
from docgen.runs.tasks import Checkpoint
from docgen.scenes.reading import Mention
from docgen.scenes.schema import Act, Layer, Scene, Setting, Shot, Time, Weather
from docgen.scenes.shading import shade
from docgen.scenes.shapes import Array
from docgen.scenes.stage import BatchReport, build
from docgen.scenes.surfaces import find_surfaces
from docgen.scenes.things import Thing
from docgen.scenes.tracer import SKY, Grid, cast
from docgen.scenes.weather import fall
from docgen.scenes.world import NOBODY, World, surround

PREVIEW_WIDTH = 384
_EDGE_SAMPLES = 2  # across and down
_PROFILE = 0.2  # the sine of how far a face may be turned away beyond its profile


class Sighting(BaseModel):
    """Shares of the frame, with y running downwards."""

    name: str
    batch: str
    prop: str | None
    layer: Layer
    area: float
    unhidden: float
    """The share of its outline that nothing covers and the frame does not cut off."""
    centre: tuple[float, float]
    contrast: float
    """Between its pixels and those around it."""
    color: tuple[float, float, float]
    bounds: list[list[float]]
    act: Act | None = None
    """Of a character: what it was really built doing, which may be less than the layout asked."""
    appearance: Appearance | None = None
    """Likewise, what was built of its look."""
    face_seen: float = 0
    """The share of the frame that its face takes, from the front or the side."""


class Survey(BaseModel):
    setting: Setting
    time: Time
    weather: Weather = "clear"
    shot: Shot = "medium"
    sightings: list[Sighting]
    batches: list[BatchReport]
    unshown: list[str] = []
    """A sentence for each look or act of the layout that the kit could not build."""


def draw(
    scene: Scene,
    cast_list: Mapping[str, Mention],
    size: tuple[int, int],
    checkpoint: Checkpoint = lambda: None,
) -> bytes:
    world = surround(
        build(scene.layout, cast_list), scene.layout.setting, scene.look, size[0] / size[1], scene.layout.weather
    )
    return _png(_render(world, Grid(world.camera, *size), checkpoint)[0])


def preview(
    scene: Scene, cast_list: Mapping[str, Mention], aspect: float, checkpoint: Checkpoint = lambda: None
) -> tuple[bytes, Survey]:
    stage = build(scene.layout, cast_list)
    world = surround(stage, scene.layout.setting, scene.look, aspect, scene.layout.weather)
    grid = Grid(world.camera, PREVIEW_WIDTH, round(PREVIEW_WIDTH / aspect))
    color, hit = _render(world, grid, checkpoint)
    sightings = [_sight(thing, index, world, hit, color, checkpoint) for index, thing in enumerate(stage.things)]
    return _png(color), Survey(
        setting=world.setting,
        time=scene.look.time,
        weather=world.weather,
        shot=scene.look.shot,
        sightings=sightings,
        batches=stage.reports,
        unshown=stage.unshown,
    )


def _render(world: World, grid: Grid, checkpoint: Checkpoint) -> tuple[Array, Array]:
    surfaces = find_surfaces(world, grid, checkpoint)
    color = shade(world, surfaces, checkpoint)
    fine = Grid(grid.camera, grid.width * _EDGE_SAMPLES, grid.height * _EDGE_SAMPLES)
    color = _clean_edges(color, surfaces.hit, cast(fine, world.shapes, world.edge, checkpoint)[1])
    return fall(world, surfaces, color), surfaces.hit


def _clean_edges(color: Array, hit: Array, fine: Array) -> Array:
    """More rays than pixels are cast, but not shaded: each takes the colour of a neighbour on the same shape."""
    height, width = hit.shape
    result = color.copy()
    for down, across in np.ndindex(_EDGE_SAMPLES, _EDGE_SAMPLES):
        sample = fine[down::_EDGE_SAMPLES, across::_EDGE_SAMPLES]
        rows, columns = np.nonzero(sample != hit)
        dy, dx = down * 2 - 1, across * 2 - 1
        for step_y, step_x in ((dy, 0), (0, dx), (dy, dx), (-dy, dx), (dy, -dx)):
            y, x = np.clip(rows + step_y, 0, height - 1), np.clip(columns + step_x, 0, width - 1)
            same = hit[y, x] == sample[rows, columns]
            here = rows[same], columns[same]
            result[:, *here] += (color[:, y[same], x[same]] - color[:, *here]) / (_EDGE_SAMPLES**2 + 1)
            rows, columns = rows[~same], columns[~same]
    return result


def _png(color: Array) -> bytes:
    pixels = (np.clip(color, 0, 1) * 255 + 0.5).astype(np.uint8).transpose(1, 2, 0)
    Image.fromarray(np.ascontiguousarray(pixels)).save(out := io.BytesIO(), "PNG", compress_level=3)
    return out.getvalue()


def _sight(thing: Thing, index: int, world: World, hit: Array, color: Array, checkpoint: Checkpoint) -> Sighting:
    seen = (np.array([NOBODY, NOBODY, *world.owners]) == index)[hit - SKY]
    shapes = [shape for shape, owner in zip(world.shapes, world.owners, strict=True) if owner == index]
    area, unhidden, contrast, centre, mean = float(seen.mean()), 0.0, 0.0, (0.5, 0.5), np.zeros(3)
    if area:
        # Drawn alone in a view twice as wide, it shows how large it would be if nothing hid it.
        camera = world.camera
        wider = Grid(type(camera)(camera.eye, camera.frame, camera.half * 2), seen.shape[1], seen.shape[0])
        alone = float((cast(wider, shapes, world.edge if not thing.in_sky else None, checkpoint)[1] >= 0).mean()) * 4
        unhidden = min(area / max(alone, 1e-9), 1)
        rows, columns = np.nonzero(seen)
        centre = float(columns.mean()) / seen.shape[1], float(rows.mean()) / seen.shape[0]
        around = np.zeros_like(seen)
        around[max(rows.min() - 6, 0) : rows.max() + 7, max(columns.min() - 6, 0) : columns.max() + 7] = True
        mean = color[:, seen].mean(axis=1)
        if (around := around & ~seen).any():
            contrast = float(np.linalg.norm(color[:, seen] - color[:, around].mean(axis=1)[:, None], axis=0).mean())
    return Sighting(
        name=thing.name,
        batch=thing.batch,
        prop=thing.prop.name if thing.prop else None,
        layer=thing.layer,
        area=area,
        unhidden=unhidden,
        centre=centre,
        contrast=contrast,
        color=(mean[0], mean[1], mean[2]),
        bounds=thing.bounds.tolist(),
        act=thing.act if thing.character else None,
        appearance=thing.character.outfit.appearance if thing.character else None,
        face_seen=_face_seen(thing, index, world, hit),
    )


def _face_seen(thing: Thing, index: int, world: World, hit: Array) -> float:
    if not thing.character:
        return 0
    figure = thing.character.figure
    forwards = thing.place.matrix @ figure.head.matrix[:, 1]
    if forwards @ world.camera.frame[2] > _PROFILE * np.linalg.norm(forwards):
        return 0
    return float(np.isin(hit, np.flatnonzero(np.array(world.owners) == index)[: figure.face_shapes]).mean())
