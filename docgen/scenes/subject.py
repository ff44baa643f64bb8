"""What of a stage the camera must take in."""

import numpy as np

from docgen.scenes.reading import is_a
from docgen.scenes.schema import Shot
from docgen.scenes.shapes import Array, Shape, bounds_of
from docgen.scenes.things import Thing

_LARGEST_IN_CLOSE_UP = 3.2
_CHILD = 1.7
# In heights of the characters.
_SURROUNDINGS: dict[Shot, float] = {"close": 0.3, "medium": 0.55, "low": 0.8, "wide": 0.9}


def subject_points(things: list[Thing], shot: Shot) -> Array:
    subject = [thing for thing in things if thing.layer == "foreground"]
    # Props of the midground were asked for and must show; its bare shapes may be a floor or a wall.
    subject += [
        thing
        for thing in things
        if thing.layer == "midground" and (thing.prop or np.ptp(thing.bounds, axis=0).max() < 7)
    ]
    if shot == "close" and any(thing.prop and thing.prop.role == "character" for thing in subject):
        subject = [thing for thing in subject if _belongs_in_close_up(thing)]
    low, high = _room_around_characters(subject, shot)
    used = {name for thing in things for name in (thing.act.on, *thing.act.holds)}
    boxes = [
        np.clip(shape.bounds, low, high) if _may_be_cut(thing) and thing.name not in used else shape.bounds
        for thing in subject or things
        for shape in thing.shapes
        if not _runs_out_of_view(thing, shape)
    ]
    if not boxes:
        return np.array([[-3.0, 0, 0], [3, 0, 3]])
    return np.array([[x, y, z] for box in boxes for x in box[:, 0] for y in box[:, 1] for z in box[:, 2]])


def _may_be_cut(thing: Thing) -> bool:
    return thing.prop is not None and is_a(thing.prop, "known_by_part")


def _room_around_characters(subject: list[Thing], shot: Shot) -> Array:
    """As much of a house or a tree is framed as leaves the characters large."""
    shapes = [shape for thing in subject if thing.character for shape in thing.shapes]
    if not shapes:
        return np.array([[-np.inf] * 3, [np.inf] * 3])
    box = bounds_of(shapes)
    margin = max(box[1, 2], _CHILD) * _SURROUNDINGS[shot]
    return np.asarray(box + np.outer((-1, 1), (margin * 1.4, np.inf, margin)))


def _belongs_in_close_up(thing: Thing) -> bool:
    """The frame may cut what only stands around the characters."""
    if thing.prop and thing.prop.role == "character":
        return True
    return thing.layer == "foreground" and bool(np.ptp(thing.bounds, axis=0).max() < _LARGEST_IN_CLOSE_UP)


def _runs_out_of_view(thing: Thing, shape: Shape) -> bool:
    """Of a river, only the middle need be framed."""
    return bool(thing.prop and thing.prop.size[0] > 8 and abs(shape.centre[0] - thing.bounds[:, 0].mean()) > 1.8)
