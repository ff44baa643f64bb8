"""What all scenes of a document share, settled before the first is drawn: looks, and props that the kit lacks."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from docgen.roles.looks import Appearance, Color, Lenient, clamped

MOST_PARTS = 32

Solid = Literal["ball", "box", "cylinder", "cone"]
PropKind = Literal["object", "character", "flier"]
_Coordinate = Annotated[float, Field(ge=-100, le=100)]
_Point = tuple[_Coordinate, _Coordinate, _Coordinate]
_Thickness = Annotated[float, Field(gt=0, le=100)]


class Part(Lenient):
    """A solid that reaches from one point to another, so that nobody guesses an angle."""

    shape: Solid
    start: _Point
    end: _Point
    width: _Thickness
    depth: Annotated[float, Field(ge=0, le=100)] = 0
    """0 if it is as deep as it is wide."""
    color: Color = None
    mirrored: bool = False
    glow: bool = False


class Head(Lenient):
    centre: _Point
    width: _Thickness


class BuiltProp(Lenient):
    """Its parts are in any unit, and are scaled to `size`."""

    kind: PropKind = "object"
    size: Annotated[float, Field(ge=0.2), clamped(0.2, 6)] = 1
    """Its longest side."""
    color: Color = None
    parts: list[Part] = Field(min_length=1, max_length=MOST_PARTS)
    head: Head | None = None
    seat: _Point | None = None


class Member(BaseModel):
    described: str = ""
    """The words that the look was made from. Empty for one who is not in the plan's cast."""
    look: Appearance
    unshown: str = ""


class Restatement(BaseModel):
    """A picture's prompt in words that the kit reads, and what was lost in them."""

    shows: str
    unshown: str = ""


class Casting(BaseModel):
    members: dict[str, Member] = {}
    props: dict[str, BuiltProp] = {}
    pictures: dict[str, Restatement] = {}
    """By their prompts, with any notes."""

    def over(self, other: "Casting") -> "Casting":
        return Casting(
            members=other.members | self.members,
            props=other.props | self.props,
            pictures=other.pictures | self.pictures,
        )

    def for_cast(self, cast: dict[str, str]) -> "Casting":
        """Without the looks that are described in other words by now."""
        members = {name: member for name, member in self.members.items() if member.described == cast.get(name, "")}
        return self.model_copy(update={"members": members})


def is_named(name: str, sentence: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sentence, re.IGNORECASE))
