"""The kit of props. They are data, in `props/`; docs/scenes.md describes the notation."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal

import numpy as np

from docgen.roles.looks import Appearance
from docgen.scenes.notation import color_named, data_file, numbers_in, solids
from docgen.scenes.rig.anatomy import Anatomy, read_anatomy
from docgen.scenes.rig.figure import build_figure
from docgen.scenes.rig.skeleton import stance_of
from docgen.scenes.rig.wardrobe import dress, laid_out
from docgen.scenes.shapes import Array, Rgb, Shape, bounds_of

Role = Literal["character", "object", "scenery", "flat", "air", "sky", "worn"]


@dataclass(frozen=True)
class Prop:
    name: str
    role: Role
    nouns: dict[str, list[str]]
    color: Rgb
    body: str
    home: str | None = None
    """The setting that it suggests when the prompt names none."""
    seat: tuple[float, ...] | None = None
    """Where something stands that is on it or in it."""
    anatomy: Anatomy | None = None
    """Of whatever has a face and can act."""
    perch: str = ""
    """The last solids of its body: a bough, which is left off unless something is on it."""
    scale: float = 1
    is_built: bool = False
    """By a model, which gave it the size that it has in the hand."""

    def build(self, color: Rgb | None = None) -> tuple[Shape, ...]:
        if self.anatomy:
            outfit = dress(self.anatomy, Appearance(prop=self.name, color=color))
            return tuple(build_figure(self.anatomy, outfit, stance_of(self.anatomy)).shapes)
        if self.role == "worn":
            return laid_out(self.name, color or self.color)
        return tuple(shape.moved((0, 0, 0), np.eye(3) * self.scale) for shape in solids(self.body, color or self.color))

    @cached_property
    def includes(self) -> list[str]:
        """Those of its parts that are props too, such as a house's door."""
        used = (line.split()[1] for line in self.body.splitlines() if line.startswith("use "))
        return [name for name in dict.fromkeys(used) if name != self.name and name in props()]

    @cached_property
    def size(self) -> Array:
        low, high = bounds_of(self.build())
        return np.asarray(high - low)


@cache
def props() -> dict[str, Prop]:
    entries: dict[str, Any] = {}
    for file in sorted(files(__package__).joinpath("props").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".yaml") and file.name != "shared.yaml":
            entries |= data_file(f"props/{file.name}")
    return {
        name: Prop(
            name=name,
            role=entry.get("role", "object"),
            nouns={language: entry[language].split() for language in ("en", "de")},
            color=color_named(entry["color"]),
            body=entry.get("body", "") + entry.get("perch", ""),
            perch=entry.get("perch", ""),
            home=entry.get("home"),
            seat=numbers_in(entry["seat"].split()) if "seat" in entry else None,
            scale=float(entry.get("scale", 1)),
            anatomy=read_anatomy(entry) if "build" in entry else None,
        )
        for name, entry in entries.items()
    }
