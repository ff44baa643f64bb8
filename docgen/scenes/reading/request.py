"""What a prompt asks for, as data."""

from dataclasses import dataclass, field
from typing import Literal, cast

from docgen.roles.looks import Hair, Worn
from docgen.scenes import kit
from docgen.scenes.schema import Face, Look, Pose, Setting, Shot, Time, Weather
from docgen.scenes.shapes import Rgb

Relation = Literal["on", "under", "above", "behind", "before", "beside"]


@dataclass(frozen=True)
class Mention:
    name: str
    prop: kit.Prop
    color: Rgb | None = None
    size: float = 1
    count: int = 1
    wears: tuple[Worn, ...] = ()
    skin: Rgb | None = None
    hair: Hair | None = None
    hair_color: Rgb | None = None
    noun: str = ""
    """The prompt's own word for it."""
    unshown: tuple[str, ...] = ()
    """Of a member of the cast: what its description says and the kit cannot show."""

    @property
    def can_act(self) -> bool:
        """A bee is no character to the stage, as it floats, but it has a face."""
        return self.prop.role == "character" or self.prop.anatomy is not None


@dataclass
class Deed:
    """What a character is asked to do. None is whatever suits the picture."""

    pose: Pose | None = None
    is_pose_implied: bool = False
    """A sleeper usually lies, but a picture in which it sits is not wrong."""
    face: Face | None = None
    holds: list[str] = field(default_factory=list)
    on: str | None = None
    toward: str | None = None
    away_from: str | None = None
    looks_up: bool = False
    flies: bool = False
    brings: list[str] = field(default_factory=list)
    """What it is only said to be with, and so may hold."""


@dataclass
class Request:
    mentions: list[Mention] = field(default_factory=list)
    deeds: dict[str, Deed] = field(default_factory=dict)
    relations: list[tuple[str, Relation, str]] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """What it names that the kit cannot draw."""
    unshown: list[str] = field(default_factory=list)
    """Its other words that the kit does not know, or can only hint at."""
    is_foreign: bool = False
    unwanted: list[str] = field(default_factory=list)
    named_setting: Setting | None = None
    wooded: bool = False
    named_time: Time | None = None
    weather: Weather | None = None
    shot: Shot | None = None
    wishes: dict[str, float] = field(default_factory=dict)

    def deed_of(self, name: str) -> Deed:
        return self.deeds.get(name, Deed())

    @property
    def setting(self) -> Setting:
        names = {mention.prop.name for mention in self.mentions}
        held = {name for deed in self.deeds.values() for name in deed.holds}
        homes = [mention.prop.home for mention in self.mentions if mention.prop.home and mention.name not in held]
        outdoor = ("scenery",) if names & {"window", "bed"} else ("scenery", "sky")
        if any(m.prop.role == "flat" or (m.prop.role in outdoor and not m.prop.home) for m in self.mentions):
            homes = [
                home
                for home in homes
                if home not in ("room", "town") and not (home in ("sea", "underwater") and names & {"pond", "river"})
            ]
        if any(m.prop.role == "character" and m.prop.home not in ("sea", "underwater") for m in self.mentions):
            homes = [home for home in homes if home != "underwater"]  # a cat's fish is on land
        open_air = "snow" if self.weather == "snow" else "meadow"
        setting = self.named_setting or cast(Setting, homes[0] if homes else open_air)
        on_foot = any(m.prop.role in ("character", "scenery") and m.prop.home != "sea" for m in self.mentions)
        afloat = any(relation == "on" for _, relation, _ in self.relations) or "lighthouse" in names
        if setting == "sea" and "sea" not in homes and "underwater" in homes:
            return "underwater"
        return "beach" if setting == "sea" and on_foot and not afloat else setting

    @property
    def time(self) -> Time | None:
        return self.named_time or ("night" if {m.prop.name for m in self.mentions} & {"moon", "star"} else None)

    def applied_to(self, look: Look) -> Look:
        changes = {name: getattr(look, name) + step for name, step in self.wishes.items()}
        named = {"time": self.time or look.time, "shot": self.shot or look.shot}
        return Look.model_validate(look.model_dump() | changes | named)
