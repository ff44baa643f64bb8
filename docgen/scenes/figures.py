"""The things of a request as figures that the composer can move about."""

import random
from dataclasses import dataclass, field, replace

from docgen.roles.looks import Hair
from docgen.scenes import kit
from docgen.scenes.notation import data_file
from docgen.scenes.reading import Deed, Mention, Request, is_a
from docgen.scenes.schema import Element, Layer
from docgen.scenes.shapes import rgb

_MOST_FIGURES = 32
_SKINS = ("F0C09A", "9C6644", "F6D5BC", "68422C", "D6A273")
_HAIR_COLORS = ("6B4429", "241E20", "E8C76A", "241E20", "33282A")  # one for each skin
_CLOTHES = ("3F7FD0", "D9607A", "4F9C9A", "E8A23A", "8E79B8", "3B4A6B", "55AE58")
_STYLES: dict[str, tuple[Hair, ...]] = {
    "male": ("short", "short", "curly"),
    "female": ("long", "ponytail", "curly", "bun", "braids"),
    "": ("short", "long", "curly", "bun", "short", "ponytail"),
}


@dataclass(eq=False)
class PlacedProp:
    mention: Mention
    name: str
    scale: float
    deed: Deed
    x: float = 0
    y: float = 0
    z: float = 0
    turn: float = 0
    layer: Layer = "foreground"
    carrier: "PlacedProp | None" = None
    """What it moves with, and is measured from."""
    seat: "PlacedProp | None" = None
    holds: list["PlacedProp"] = field(default_factory=list)
    target: str | None = None
    is_host: bool = False
    """Whether something is on, under or beside it by request."""
    front_overhang: float = 0
    """How far what it carries reaches out in front of it."""

    @property
    def role(self) -> kit.Role:
        return self.mention.prop.role

    def extent(self, axis: int) -> float:
        axis = {0: 2, 2: 1}.get(axis, 1) if self.lies_lengthwise else axis
        return min(float(self.mention.prop.size[axis]) * self.scale, 8)

    @property
    def lies_lengthwise(self) -> bool:
        width, _, height = self.mention.prop.size
        return self.deed.pose == "lie" and bool(height > width)

    @property
    def position(self) -> tuple[float, float, float]:
        x, y, z = self.carrier.position if self.carrier else (0, 0, 0)
        return round(x + self.x, 2), round(y + self.y, 2), round(z + self.z, 2)

    @property
    def bearer(self) -> "PlacedProp":
        """What stands on the ground at the end of its chain of carriers."""
        return self.carrier.bearer if self.carrier else self

    def element(self) -> Element:
        mention = self.mention
        return Element(
            element_type="prop",
            name=self.name,
            prop=mention.prop.name,
            position=self.position,
            scale=None if self.scale == 1 else (1, 1, round(float(mention.prop.size[2]) * self.scale, 2)),
            color=mention.color,
            rotation=(0, 0, round(self.turn)),
            wears=list(mention.wears),
            skin=mention.skin,
            hair=mention.hair,
            hair_color=mention.hair_color,
            airborne=self.role == "air" or (self.z > 0 and not self.seat and self.role == "character"),
            pose=self.deed.pose or "stand",
            face=self.deed.face or "happy",
            holds=[thing.name for thing in self.holds],
            on=self.seat.name if self.seat and self.role == "character" else None,
            toward=self.target,
        )


def figures_of(request: Request, rng: random.Random) -> list[PlacedProp]:
    figures = []
    for mention in request.mentions:
        if mention.prop.name == "hill" and request.setting in ("snow", "desert") and not mention.color:
            mention = replace(mention, color=rgb(data_file("settings.yaml")[request.setting]["hills"]))
        start = rng.randrange(len(_SKINS))
        for copy in range(mention.count):
            is_crowd = mention.count > 1 and is_a(mention.prop, "person")
            figures.append(
                PlacedProp(
                    _individual(mention, start + copy) if is_crowd else mention,
                    mention.name if mention.count == 1 else f"{mention.name} {copy + 1}",
                    mention.size * (rng.uniform(0.88, 1.05) if copy else 1),
                    request.deed_of(mention.name),
                )
            )
    return figures[:_MOST_FIGURES]


def _individual(mention: Mention, number: int) -> Mention:
    """One of several people. They differ in whatever the prompt leaves open."""
    prop = mention.prop
    if number % 2 and mention.noun in data_file("reading/nouns.yaml")["anyone"].split():
        prop = kit.props()[{"man": "woman", "boy": "girl"}.get(prop.name, prop.name)]
    group = next((group for group in ("male", "female") if is_a(prop, group)), "")
    styles, has_uniform = _STYLES[group], not group and prop.name != "colleague"
    return replace(
        mention,
        prop=prop,
        skin=mention.skin or rgb(_SKINS[number % len(_SKINS)]),
        hair=mention.hair or styles[number % len(styles)],
        hair_color=mention.hair_color or rgb(_HAIR_COLORS[number % len(_SKINS)]),
        color=mention.color or (None if has_uniform else rgb(_CLOTHES[number % len(_CLOTHES)])),
    )
