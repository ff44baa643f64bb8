"""Looks and props that a model gave as data, as the kit's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from docgen.roles.casting import BuiltProp, Head, Part, PropKind, Solid
from docgen.roles.looks import Appearance
from docgen.scenes import kit
from docgen.scenes.notation import solids
from docgen.scenes.reading import Mention, prop_named
from docgen.scenes.rig.anatomy import Anatomy, read_anatomy
from docgen.scenes.shapes import Array, Rgb, bounds_of

_VERBS: dict[Solid, str] = {"ball": "blob", "box": "bar", "cylinder": "rod", "cone": "spike"}
_ROLES: dict[PropKind, kit.Role] = {"object": "object", "character": "character", "flier": "air"}
_CLAY = (0.78, 0.6, 0.45)
_THINNEST = 0.012
_LOWEST_HEAD = (-np.inf, -np.inf, 0.05)  # its height is the measure of what the creature holds
_FACE_WIDTH = 0.82  # of the shared part


def members_of(looks: Mapping[str, Appearance], built: Mapping[str, BuiltProp]) -> dict[str, Mention]:
    """A built prop is a member too, as it is known by its name and is the same in every picture."""
    props = {name: _prop(name, prop.model_dump_json()) for name, prop in built.items()}
    members = {name: Mention(name, prop) for name, prop in props.items()}
    for name, look in looks.items():
        if prop := props.get(look.prop) or prop_named(look.prop):
            members[name] = Mention(
                name,
                prop,
                color=look.color,
                size=look.size,
                wears=tuple(look.wears),
                skin=look.skin,
                hair=look.hair,
                hair_color=look.hair_color,
            )
    return members


class _Fit(NamedTuple):
    """From the model's own units to the kit's."""

    origin: Array
    scale: float

    def point(self, point: Sequence[float] | Array) -> Array:
        return np.asarray((np.array(point) - self.origin) * self.scale)

    def thickness(self, thickness: float) -> float:
        return max(thickness * self.scale, _THINNEST)


@lru_cache(maxsize=64)
def _prop(name: str, data: str) -> kit.Prop:
    built = BuiltProp.model_validate_json(data)
    color = built.color or _CLAY
    low, high = bounds_of(solids(_body(built, _Fit(np.zeros(3), 1)), color))
    fit = _Fit(np.array([*(low[:2] + high[:2]) / 2, low[2]]), built.size / float((high - low).max()))
    return kit.Prop(
        name=name,
        role=_ROLES[built.kind],
        nouns={"en": [name], "de": []},
        color=color,
        body=_body(built, fit),
        seat=tuple(fit.point(built.seat).tolist()) if built.seat else None,
        anatomy=_anatomy(built, built.head, fit, (high - low) * fit.scale) if built.head else None,
        is_built=True,
    )


def _anatomy(built: BuiltProp, head: Head, fit: _Fit, extent: Array) -> Anatomy:
    """A body of one piece, like the bee's or the snail's, whose head turns and has every face."""
    length, depth, height = extent
    build = {
        "plan": "swimmer" if built.kind == "flier" else "crawler",
        "trunk": _written(0, 0, height / 2, depth, length, height),
        "head_at": _written(*np.maximum(fit.point(head.centre), _LOWEST_HEAD), fit.thickness(head.width) / _FACE_WIDTH),
    }
    color = _hexadecimal(built.color or _CLAY)
    return read_anatomy({"build": build, "color": color, "head": "use face", "body": _body(built, fit)})


def _body(built: BuiltProp, fit: _Fit) -> str:
    return "\n".join(line for part in built.parts for line in _lines(part, fit))


def _lines(part: Part, fit: _Fit) -> Iterator[str]:
    width, depth = fit.thickness(part.width), fit.thickness(part.depth or part.width)
    color = _hexadecimal(part.color) if part.color else "main"
    for side in (1, -1) if part.mirrored else (1,):
        start, end = (fit.point((x * side, y, z)) for x, y, z in (part.start, part.end))
        if np.linalg.norm(end - start) < _THINNEST / 10:  # a point stands for its middle
            start[2], end[2] = start[2] - width / 2, end[2] + width / 2
        yield f"{_VERBS[part.shape]} {_written(*start, *end, width, depth)} {color}{' glow' * part.glow}"


def _written(*numbers: float) -> str:
    return " ".join(f"{number:.5f}" for number in numbers)


def _hexadecimal(color: Rgb) -> str:
    return bytes(round(channel * 255) for channel in color).hex()
