"""How a character looks, as data that the kit of props can build."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, model_validator

Hair = Literal["short", "bob", "long", "curly", "braids", "plait", "bunches", "locs", "ponytail", "bun", "bald"]


def _channels(color: Any) -> Any:
    if isinstance(color, str) and re.fullmatch("#?[0-9a-fA-F]{6}", color):
        return [channel / 255 for channel in bytes.fromhex(color[-6:])]
    if isinstance(color, list | tuple) and all(isinstance(c, int | float) for c in color) and max(color, default=0) > 1:
        return [channel / 255 for channel in color]
    return color or None


def clamped(low: float, high: float) -> BeforeValidator:
    return BeforeValidator(lambda value: min(max(value, low), high) if isinstance(value, int | float) else value)


Share = Annotated[float, Field(ge=0), clamped(0, 1)]
Color = Annotated[tuple[Share, Share, Share] | None, BeforeValidator(_channels)]


class Lenient(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value not in (None, [], "")}
            if isinstance(data, dict)
            else data
        )


class Worn(Lenient):
    prop: str
    color: Color = None


class Appearance(Lenient):
    """What is left out is as the prop has it."""

    prop: str
    size: Annotated[float, Field(ge=0.4, le=2), clamped(0.4, 2)] = 1
    color: Color = None
    """Fur or feathers; of a person, the clothes that the prop comes in."""
    skin: Color = None
    hair: Hair | None = None
    hair_color: Color = None
    wears: list[Worn] = Field(default=[], max_length=8)
    """Clothes, hats, and all else that is worn."""
