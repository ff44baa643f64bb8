"""One element of a layout, built."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from docgen.roles.looks import Appearance
from docgen.scenes import kit
from docgen.scenes.rig.anatomy import Anatomy
from docgen.scenes.rig.figure import Figure, build_figure
from docgen.scenes.rig.skeleton import Frame, stance_of
from docgen.scenes.rig.wardrobe import Outfit, dress
from docgen.scenes.schema import Act, Layer
from docgen.scenes.shapes import Array, Rgb, Shape, bounds_of


@dataclass
class Character:
    anatomy: Anatomy
    outfit: Outfit
    figure: Figure
    ridden: bool = False
    """It is upright, and carries somebody: an animal on all fours, a person on the shoulders."""

    @classmethod
    def at_rest(cls, anatomy: Anatomy, appearance: Appearance) -> "Character":
        outfit = dress(anatomy, appearance)
        return cls(anatomy, outfit, build_figure(anatomy, outfit, stance_of(anatomy)))


@dataclass(eq=False)
class Thing:
    name: str
    batch: str
    layer: Layer
    model: Sequence[Shape]
    """Its solids about its own origin."""
    place: Frame
    color: Rgb
    prop: kit.Prop | None = None
    afloat: bool = False
    act: Act = field(default_factory=Act)
    """What the layout asks, and once it is staged, what was built."""
    character: Character | None = None
    glows: bool = False
    unshown: list[str] = field(default_factory=list)
    """What of its look could not be built."""
    shapes: list[Shape] = field(init=False)

    def __post_init__(self) -> None:
        self.put(self.place)

    @property
    def bounds(self) -> Array:
        return bounds_of(self.shapes)

    @property
    def in_sky(self) -> bool:
        return self.prop is not None and self.prop.role == "sky"

    @property
    def scale(self) -> float:
        return float(np.linalg.norm(self.place.matrix[:, 2]))

    @property
    def stature(self) -> float:
        if self.character:
            return self.character.anatomy.stature * self.scale
        return float(np.ptp(self.bounds[:, 2]))

    @property
    def focus(self) -> Array:
        """Where one looks who looks at it."""
        if self.character:
            return self.place.point(self.character.figure.head.origin)
        return np.asarray(self.bounds.mean(axis=0))

    def put(self, place: Frame) -> None:
        self.place, self.shapes = place, place.place(self.model)
        if self.glows:
            self.shapes = [replace(shape, glow=1) for shape in self.shapes]

    def add(self, shapes: Sequence[Shape]) -> None:
        """Solids that are already in the world become part of it."""
        inverse = np.linalg.inv(self.place.matrix)
        self.model = [*self.model, *Frame(-inverse @ self.place.origin, inverse).place(shapes)]
        self.shapes += shapes

    def shift(self, offset: Array) -> None:
        self.put(Frame(self.place.origin + offset, self.place.matrix))

    def lift(self, height: float) -> None:
        self.shift(np.array([0, 0, height]))
