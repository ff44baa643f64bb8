"""How a character is made. Its own axes are X across, Y forwards and Z up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from docgen.roles.looks import Hair
from docgen.scenes.notation import color_named, data_file, numbers_in
from docgen.scenes.shapes import Array, Rgb, rotation

_GROUPS = {"trunk": "chest hips", "arms": "upper_arm forearm", "legs": "thigh shin"}


class Limb(NamedTuple):
    """One of a pair: where it joins the trunk, and its size."""

    x: float
    y: float
    z: float
    length: float
    width: float


class Features(NamedTuple):
    """Where a face lies on the front of a head. A beak has a `mouth_size` of 0."""

    eye_x: float
    eye_z: float
    eye_size: float
    mouth_z: float
    mouth_size: float


@dataclass(frozen=True, eq=False)
class Plan:
    """What bodies of one kind share, from `plans.yaml`."""

    poses: tuple[str, ...]
    bones: dict[str, str]
    """The solids of each bone, in its own frame."""
    fingers: dict[str, str]
    """The solids that a hand gains, for each way of holding it."""
    level: bool
    """The spine runs forwards, not upwards."""
    handed: bool
    """It holds things in its hands or wings, not in its mouth."""
    human: bool


@dataclass(frozen=True, eq=False)
class Anatomy:
    plan: Plan
    color: Rgb
    scale: float
    side_on: bool
    """At rest it faces right, and not the viewer."""
    trunk: tuple[float, ...]
    arm: Limb | None
    leg: Limb | None
    head_at: tuple[float, ...]
    least_glance: float
    """In degrees. A long muzzle reads only from the side."""
    features: Features
    head: str
    headwear: str
    """What a hat replaces."""
    body: str
    trim: str
    """Markings and badges, which other clothes hide."""
    tints: dict[str, str]
    """The bones that are not in the main colour."""
    hair: Hair | None
    hair_color: Rgb
    wears: dict[str, str]
    """The clothes that it comes in, with their colours."""

    @property
    def drawn(self) -> Array:
        """Turns what the prop writes, as the viewer sees it at rest, into the character's own axes."""
        return rotation((0, 0, 90 if self.side_on else 0))

    @property
    def stature(self) -> float:
        """The height of the middle of its head, which ears and hats do not change."""
        return self.head_at[2] * self.scale


def bones_named(word: str) -> list[str]:
    return _GROUPS.get(word, word).split()


def _assignments(text: str) -> dict[str, str]:
    return {name: value or "main" for name, _, value in (word.partition("=") for word in text.split())}


def read_anatomy(entry: dict[str, Any]) -> Anatomy:
    build = entry["build"]
    plan = data_file("rig/plans.yaml")[build["plan"]]
    traits = plan.get("traits", "").split()
    arm, leg = (Limb(*numbers_in(build[limb].split())) if limb in build else None for limb in ("arm", "leg"))
    hair, hair_color = entry["hair"].split() if "hair" in entry else (None, "hair")
    tints = _assignments(f"{plan.get('tints', '')} {entry.get('tints', '')}")
    return Anatomy(
        plan=Plan(
            poses=tuple(plan["poses"].split()),
            bones=plan["bones"],
            fingers=plan.get("fingers", {}),
            level="level" in traits,
            handed="handed" in traits,
            human="human" in traits,
        ),
        color=color_named(entry["color"]),
        scale=float(entry.get("scale", 1)),
        side_on="side_on" in traits,
        trunk=numbers_in(build["trunk"].split()),
        arm=arm,
        leg=leg,
        head_at=numbers_in(build["head_at"].split()),
        least_glance=float(build.get("glance", 0)),
        features=Features(*numbers_in(entry.get("face", plan.get("face", ".17 .05 1 -.15 1")).split())),
        head=entry.get("head", plan.get("head")),
        headwear=entry.get("headwear", ""),
        body=entry.get("body", ""),
        trim=entry.get("trim", ""),
        tints={bone: color for word, color in tints.items() for bone in bones_named(word)},
        hair=hair,
        hair_color=color_named(hair_color),
        wears=_assignments(entry.get("wears", "")),
    )
