"""What closes a room: its wall, and the window through which time and weather show."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from docgen.scenes import kit
from docgen.scenes.camera import Camera
from docgen.scenes.schema import Time, Weather
from docgen.scenes.shapes import Array, Kind, Shape, rgb, rotation
from docgen.scenes.things import Thing

_WALL, _DADO, _TRIM = rgb("E9DFC9"), rgb("B9D3CB"), rgb("FBF8F2")
_DADO_HEIGHT, _SILL_HEIGHT = 0.8, 1.15
_SKIES: dict[Time, tuple[str, str]] = {
    "day": ("8CC8F2", "7DBB68"),
    "sunset": ("F7A672", "6B6288"),
    "night": ("18245C", "101838"),
}
_PAINTING: tuple[tuple[Kind, Sequence[float], Sequence[float], str], ...] = (
    ("cube", (0, 0, 0), (0.44, 0.03, 0.34), "B98250"),
    ("cube", (0, 0.01, 0), (0.38, 0.03, 0.28), "FBF8F2"),
    ("sphere", (-0.1, 0.04, 0.03), (0.16, 0.01, 0.16), "E8A33D"),
    ("cone", (0.1, 0.05, -0.02), (0.18, 0.01, 0.17), "5B9AA0"),
)
_OVERCAST, _SNOWY_LAND = "8696AC", "E4ECF8"


def is_window(thing: Thing) -> bool:
    return thing.prop is not None and thing.prop.name == "window"


def back_of(things: Sequence[Thing]) -> float:
    return float(min((thing.bounds[0, 1] for thing in things), default=-2)) - 0.12


def wall(back: float, camera: Camera) -> list[Shape]:
    reach = camera.distance * 4
    bands = ((0, 0.01, _DADO_HEIGHT, _DADO), (_DADO_HEIGHT, 0.03, 0.03, _TRIM), (0, 0.04, 0.16, _TRIM))
    return [
        Shape("cube", np.array([0, back - 0.5, 0]), np.diag([reach, 0.5, reach]), _WALL),
        *(Shape("cube", np.array([0, back, z]), np.diag([reach, y, half]), color) for z, y, half, color in bands),
    ]


def spare_window(back: float, camera: Camera) -> list[Shape]:
    """For a room whose layout has none: on the right, where the camera sees it."""
    edge = camera.point_at(0.55, 0, 1) - camera.eye
    x = camera.eye[0] + edge[0] * (back - camera.eye[1]) / edge[1]
    return [shape.moved((x, back + 0.05, _SILL_HEIGHT)) for shape in kit.props()["window"].build()]


def painting(back: float, panes: Sequence[Shape]) -> list[Shape]:
    """It hangs beside the windows, on the side of the room's middle."""
    places = [float(pane.centre[0]) for pane in panes]
    x = min(places) - 2.5 if sum(places) > 0 else max(places) + 2.5
    return [
        Shape(kind, np.array([x + right, back + out, 2.05 + up]), np.diag(half), rgb(color))
        for kind, (right, out, up), half, color in _PAINTING
    ]


def pane_of(window: Sequence[Shape]) -> Shape:
    """The smaller of its two large parts; the other is the frame."""
    return sorted(window, key=lambda shape: -shape.half[0] * shape.half[2])[1]


def outlook(pane: Shape, time: Time, weather: Weather) -> Iterator[Shape]:
    """Painted onto the pane, whose own coordinates run from -1 to 1."""
    sky, land = _SKIES[time]
    if weather != "clear" and time != "night":
        sky = _OVERCAST

    def painted(
        kind: Kind, layer: int, at: Sequence[float], half: Sequence[float], color: str, turn: float = 0
    ) -> Shape:
        axes: Array = rotation((0, turn, 0)) @ np.diag([half[0], 0.03, half[1]])
        flat = Shape(kind, np.array([at[0], 1 + 0.06 * layer, at[1]]), axes, rgb(color), glow=1)
        return flat.moved(pane.centre, pane.axes)

    yield painted("cube", 1, (0, 0), (1, 1), sky)
    for x, height in ((-0.35, 0.42), (0.35, 0.3)):
        yield painted("dome", 2, (x, -1), (0.65, height), _SNOWY_LAND if weather == "snow" else land)
    rng = random.Random(1)
    spots = [
        (x + rng.uniform(-0.1, 0.1), z + rng.uniform(-0.13, 0.13))
        for x in np.linspace(-0.8, 0.8, 6)
        for z in np.linspace(-0.7, 0.72, 5)
    ]
    if weather == "rain":
        yield from (painted("sphere", 3, spot, (0.016, 0.12), "E6F2FF", turn=14) for spot in spots)
    elif weather == "snow":
        yield from (painted("sphere", 3, spot, (0.04, 0.04), "FFFFFF") for spot in spots)
    elif time == "night":
        yield from (painted("sphere", 2, spot, (0.018, 0.018), "FFF6D0") for spot in spots[::2] if spot[1] > -0.4)
    elif time == "sunset":
        yield painted("sphere", 1, (0.4, -0.55), (0.25, 0.25), "FFE08A").moved(pane.axes[:, 1] * 0.04)
