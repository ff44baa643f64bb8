"""The stage in its surroundings: camera, ground, horizon and sky."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from docgen.scenes import kit
from docgen.scenes.camera import Camera, frame_subject
from docgen.scenes.schema import Look, Setting
from docgen.scenes.shapes import Array, Rgb, Shape, rgb
from docgen.scenes.stage import Stage, Thing

NOBODY = -1
_SKY_PLACES = (
    (0.58, 0.7),
    (-0.62, 0.74),
    (0.0, 0.82),
    (-0.3, 0.62),
    (0.86, 0.84),
    (0.28, 0.86),
    (-0.86, 0.58),
)
_WALL, _SKIRTING = rgb("CFE0DA"), rgb("FBF8F2")


@dataclass
class World:
    setting: Setting
    look: Look
    camera: Camera
    ground: Rgb
    edge: float
    """The depth from the camera at which the ground ends."""
    shapes: list[Shape]
    owners: list[int]
    """Per shape, the index of its thing."""
    near: int
    """The first so many shapes cast shadows; the rest are horizon and sky."""
    heavens: int
    """Where the shapes of the sky start."""


def surround(stage: Stage, setting: Setting, look: Look, aspect: float) -> World:
    earthly = [thing for thing in stage.things if not thing.in_sky]
    camera = frame_subject(
        _subject_points(earthly),
        look,
        aspect,
        setting != "room" and any(t.in_sky and t.layer != "background" for t in stage.things),
    )
    style = kit.data_file("settings.yaml")[setting]
    owned = [(shape, index) for index, thing in enumerate(stage.things) if not thing.in_sky for shape in thing.shapes]
    depths = [float(camera.project(shape.centre)[2]) for shape, _ in owned]
    edge = max(camera.distance * 1.9, max(depths, default=0) + 1.5)
    rng = random.Random(len(owned))
    near = owned + [(shape, NOBODY) for shape in _litter(style["litter"].split(), earthly, camera, rng)]
    horizon = _walls(earthly, camera) if setting == "room" else _hills(style["hills"], camera, edge, rng)
    shapes = near + [(shape, NOBODY) for shape in horizon]
    sky = _hang_sky(stage, camera, edge, setting == "room")
    return World(
        setting, look, camera, look.ground or rgb(style["ground"]), edge * (9 if setting == "room" else 1),
        shapes=[shape for shape, _ in shapes + sky], owners=[owner for _, owner in shapes + sky],
        near=len(near), heavens=len(shapes),
    )  # fmt: skip


def _subject_points(things: list[Thing]) -> Array:
    subject = [thing for thing in things if thing.layer == "foreground"]
    # Props of the midground were asked for and must show; its bare shapes may be a floor or a wall.
    subject += [
        thing
        for thing in things
        if thing.layer == "midground" and (thing.prop or np.ptp(thing.bounds, axis=0).max() < 7)
    ]
    boxes = [
        shape.bounds for thing in subject or things for shape in thing.shapes if not _runs_out_of_view(thing, shape)
    ]
    if not boxes:
        return np.array([[-3.0, 0, 0], [3, 0, 3]])
    return np.array([[x, y, z] for box in boxes for x in box[:, 0] for y in box[:, 1] for z in box[:, 2]])


def _runs_out_of_view(thing: Thing, shape: Shape) -> bool:
    """Of a river, only the middle need be framed."""
    return bool(thing.prop and thing.prop.size[0] > 8 and abs(shape.centre[0] - thing.bounds[:, 0].mean()) > 1.8)


def _on_ground(camera: Camera, x: float, depth: float) -> Array:
    """The point of the ground at this screen x and depth."""
    start = camera.point_at(x, 0, depth)
    return np.asarray(start - camera.frame[1] * start[2] / camera.frame[1][2])


def _litter(names: list[str], things: list[Thing], camera: Camera, rng: random.Random) -> list[Shape]:
    """Tufts and pebbles, which give the bare ground a scale."""
    taken = [shape.bounds for thing in things for shape in thing.shapes if shape.bounds[0, 2] < 0.3]
    shapes = []
    for _ in range(26 if names else 0):
        spot = _on_ground(camera, rng.uniform(-1, 1), camera.distance * rng.uniform(0.72, 1.45))
        prop = kit.props()[rng.choice(names)]
        size = (
            camera.distance
            * rng.uniform(0.014, 0.022)
            / max(prop.size[2], prop.size[0])
            * (1.4 if prop.name == "flower" else 1)
        )
        color = rgb(rng.choice(("FFFFFF", "F9D648", "F4A6BC"))) if prop.name == "flower" else None
        if not any((low[:2] - 0.2 < spot[:2]).all() and (spot[:2] < high[:2] + 0.2).all() for low, high in taken):
            shapes += [shape.moved(spot, np.eye(3) * size) for shape in prop.build(color)]
    return shapes


def _hills(color: str, camera: Camera, edge: float, rng: random.Random) -> list[Shape]:
    width, turn = edge * camera.half[0], _facing(camera)
    return [
        Shape(
            "sphere",
            _on_ground(camera, x + rng.uniform(-0.1, 0.1), edge * (1.04 + 0.07 * (index % 2))),
            turn * (width * rng.uniform(0.42, 0.6), edge * 0.09, edge * rng.uniform(0.022, 0.05)),
            rgb(color),
        )
        for index, x in enumerate((-1.0, -0.5, 0.0, 0.5, 1.0) if color else ())
    ]


def _facing(camera: Camera) -> Array:
    right = camera.frame[0]
    return np.column_stack([right, np.cross((0, 0, 1), right), (0, 0, 1)])


def _walls(things: list[Thing], camera: Camera) -> list[Shape]:
    back = min((thing.bounds[0, 1] for thing in things), default=-2) - 0.12
    reach = camera.distance * 4
    return [
        Shape("cube", np.array([0, back - 0.5, 0]), np.diag([reach, 0.5, reach]), _WALL),
        Shape("cube", np.array([0, back, 0]), np.diag([reach, 0.04, 0.18]), _SKIRTING),
    ]


def _hang_sky(stage: Stage, camera: Camera, edge: float, indoors: bool) -> list[tuple[Shape, int]]:
    """Sun, moon and clouds go where the camera sees them: the order of their x decides the side."""
    hung = []
    window = next((thing for thing in stage.things if thing.prop and thing.prop.name == "window"), None)
    sky = [(index, thing) for index, thing in enumerate(stage.things) if thing.in_sky]
    side = math.copysign(1, sky[0][1].bounds[:, 0].mean()) if sky else 1
    for (index, thing), (x, y) in zip(sky, _SKY_PLACES * len(sky), strict=False):
        depth = camera.distance * 1.02 if indoors else edge * 1.6
        size = depth * camera.half[1] * 0.36
        middle = thing.bounds.mean(axis=0)
        turn = np.column_stack([camera.frame[0], -camera.frame[2], camera.frame[1]]) * size
        place = camera.point_at(x * side, y, depth)
        if indoors and window:  # seen through the upper panes
            low, high = window.bounds
            place = np.array([(low[0] + high[0]) / 2 + 0.33 * math.copysign(1, x), low[1] + 0.13, high[2] - 0.55])
            turn = np.diag([0.44, 0.05, 0.44])
        hung += [(replace(s, centre=s.centre - middle).moved(place, turn), index) for s in thing.shapes]
    return hung
