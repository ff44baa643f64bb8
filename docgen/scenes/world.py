"""The stage in its surroundings: camera, ground, horizon and sky."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from docgen.scenes import kit, rooms
from docgen.scenes.camera import Camera, frame_subject
from docgen.scenes.notation import data_file
from docgen.scenes.schema import Look, Setting, Weather
from docgen.scenes.shapes import Array, Rgb, Shape, rgb
from docgen.scenes.stage import Stage
from docgen.scenes.subject import subject_points
from docgen.scenes.things import Thing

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
_WATERS = ("sea", "underwater")
_RAIN_CLOUD = rgb("A9B2C0")


@dataclass
class World:
    setting: Setting
    weather: Weather
    look: Look
    camera: Camera
    ground: Rgb
    edge: float
    """The depth from the camera at which the ground ends."""
    shore: float
    """On a beach, the depth at which the sea begins."""
    shapes: list[Shape]
    owners: list[int]
    """Per shape, the index of its thing."""
    near: int
    """The first so many shapes cast shadows; the rest are horizon and sky."""
    heavens: int
    """Where the shapes of the sky start."""


def surround(stage: Stage, setting: Setting, look: Look, aspect: float, weather: Weather = "clear") -> World:
    earthly = [thing for thing in stage.things if not thing.in_sky]
    camera = frame_subject(
        subject_points(earthly, look.shot),
        look,
        aspect,
        setting != "room" and any(t.in_sky and t.layer != "background" for t in stage.things),
    )
    weather = "clear" if setting in ("underwater", "space") else weather
    styles = data_file("settings.yaml")
    style = styles["snow" if weather == "snow" and setting in ("meadow", "town") else setting]
    owned = [(shape, index) for index, thing in enumerate(stage.things) if not thing.in_sky for shape in thing.shapes]
    depths = [float(camera.project(shape.centre)[2]) for shape, _ in owned]
    edge = max(camera.distance * 1.9, max(depths, default=0) + 1.5)
    shore = _shore(earthly, camera)
    edge = max(edge, shore * 1.3) if setting == "beach" else edge
    rng = random.Random(len(owned))
    near = owned + [(shape, NOBODY) for shape in _litter(style["litter"].split(), earthly, camera, rng)]
    sky = [(index, thing) for index, thing in enumerate(stage.things) if thing.in_sky]
    if look.shot == "close":  # a cloud that only fills the sky would sit on a head like a hat
        sky = [(index, thing) for index, thing in sky if thing.layer != "background" or thing.shapes[0].glow]
    if setting == "room":
        horizon, hung = _close_room(earthly, sky, camera, look, weather)
    else:
        horizon, hung = _hills(style["hills"], camera, edge, rng), _hang_sky(sky, earthly, camera, edge, weather)
    shapes = near + [(shape, NOBODY) for shape in horizon]
    return World(
        setting, weather, look, camera, look.ground or rgb(style["ground"]), edge * (9 if setting == "room" else 1),
        shapes=[shape for shape, _ in shapes + hung], owners=[owner for _, owner in shapes + hung],
        near=len(near), heavens=len(shapes), shore=shore,
    )  # fmt: skip


def _shore(things: list[Thing], camera: Camera) -> float:
    """Behind the last thing that belongs on land."""
    ashore = (thing for thing in things if thing.prop and not thing.afloat and thing.prop.home not in _WATERS)
    return max([camera.distance * 1.38, *(float(camera.project(thing.place.origin)[2]) + 1.2 for thing in ashore)])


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


def _close_room(
    things: list[Thing], sky: list[tuple[int, Thing]], camera: Camera, look: Look, weather: Weather
) -> tuple[list[Shape], list[tuple[Shape, int]]]:
    """The wall, and what is seen through its windows: sun, moon and clouds stand in the first one's upper panes."""
    back = rooms.back_of(things)
    windows = [thing.shapes for thing in things if rooms.is_window(thing)]
    spare = [] if windows else rooms.spare_window(back, camera)
    panes = [rooms.pane_of(window) for window in windows or [spare]]
    seen = [(shape, NOBODY) for pane in panes for shape in rooms.outlook(pane, look.time, weather)]
    for (index, thing), side in zip(sky, (1, -1), strict=False):
        size = 0.66 / float(np.ptp(thing.bounds, axis=0).max())
        in_pane = [
            _centred(shape, thing).moved((side * 0.5, 1.3, 0.46), np.diag([size, 0.3, size])) for shape in thing.shapes
        ]
        seen += [(shape.moved(panes[0].centre, panes[0].axes), index) for shape in in_pane]
    return rooms.wall(back, camera) + spare + rooms.painting(back, panes), seen


def _centred(shape: Shape, thing: Thing) -> Shape:
    return shape.moved(-thing.bounds.mean(axis=0))


def _is_covered(place: tuple[float, float], things: list[Thing], camera: Camera) -> bool:
    outlines = (camera.project(np.array([shape.corners for shape in thing.shapes]))[..., :2] for thing in things)
    return any(((o.min(axis=1) < place) & (place < o.max(axis=1))).all(axis=1).any() for o in outlines)


def _hang_sky(
    sky: list[tuple[int, Thing]], near: list[Thing], camera: Camera, edge: float, weather: Weather
) -> list[tuple[Shape, int]]:
    """Sun, moon and clouds go where the camera sees them: the order of their x decides the side."""
    hung = []
    side = math.copysign(1, sky[0][1].bounds[:, 0].mean()) if sky else 1
    depth = edge * 1.6
    turn = np.column_stack([camera.frame[0], -camera.frame[2], camera.frame[1]]) * depth * camera.half[1] * 0.36
    places = sorted(_SKY_PLACES, key=lambda place: _is_covered((place[0] * side, place[1]), near, camera))
    for (index, thing), (x, y) in zip(sky, places * len(sky), strict=False):
        shapes = [_centred(shape, thing).moved(camera.point_at(x * side, y, depth), turn) for shape in thing.shapes]
        is_grey = weather == "rain" and thing.prop is not None and thing.prop.name == "cloud"
        hung += [(replace(shape, color=_RAIN_CLOUD) if is_grey else shape, index) for shape in shapes]
    return hung
