"""What a model is asked for a scene: its layout, and its camera and light."""

from typing import Any, Literal, get_args

from pydantic import ValidatorFunctionWrapHandler, field_validator, model_validator

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.roles.looks import Hair
from docgen.scenes.schema import (
    FEWEST_BATCHES,
    MOST_BATCHES,
    MOST_ELEMENTS,
    Face,
    Layer,
    Pose,
    Setting,
    Shot,
    Time,
    Weather,
)

MOST_WORN = 8
HEX = {"maxLength": 7}
TRIPLE = {"minItems": 3, "maxItems": 3}


class _Worn(Reply):
    prop: str = bounded(maxLength=30)
    color: str = bounded("", **HEX)


class Dress(Reply):
    skin: str = bounded("", **HEX)
    hair: str = bounded("", enum=["", *get_args(Hair)])
    hair_color: str = bounded("", **HEX)
    wears: list[_Worn] = bounded([], maxItems=MOST_WORN)


class _Act(Reply):
    pose: Pose
    face: Face
    holds: list[str] = bounded(maxItems=2, itemLength=40)
    on: str = bounded(maxLength=40)
    toward: str = bounded(maxLength=40)
    hand_in_hand: str = bounded(maxLength=40)


class _Element(Reply):
    element_type: Literal["cube", "sphere", "cylinder", "cone", "prop"]
    name: str = bounded(maxLength=40)
    prop: str = bounded(maxLength=30)
    position: list[float] = bounded(**TRIPLE)
    scale: list[float] = bounded(maxItems=3)
    rotation: list[float] = bounded(maxItems=3)
    color: list[float] = bounded(maxItems=3)
    parent_path: str = bounded(maxLength=80)
    glow: bool
    airborne: bool
    count: int
    act: _Act | None
    look: Dress | None


class _Batch(Reply):
    batch_name: str = bounded(maxLength=40)
    description: str = bounded(maxLength=200)
    layer: Layer
    relative_to: str = bounded(maxLength=40)
    elements: list[_Element] = bounded(minItems=1, maxItems=MOST_ELEMENTS)


class _Data(Reply):
    setting: Setting
    weather: Weather
    batches: list[_Batch] = bounded(minItems=FEWEST_BATCHES, maxItems=MOST_BATCHES)


class Proposal(Reply):
    """Its fields describe the reply to the server. `read_layout` does the checking, batch by batch."""

    reasoning: str = bounded("", maxLength=1200)
    data: _Data

    @model_validator(mode="before")
    @classmethod
    def _older_forms_have_no_wrapper(cls, reply: Any) -> Any:
        return reply if "data" in reply else {"data": reply, "reasoning": reply.get("reasoning")}

    @field_validator("data", mode="wrap")
    @classmethod
    def _as_it_came(cls, data: Any, _: ValidatorFunctionWrapHandler) -> Any:
        return data

    def model_dump(self, **_: Any) -> dict[str, Any]:
        return {"reasoning": self.reasoning, "data": self.data}


class Lighting(Reply):
    time: Time
    shot: Shot = "medium"
    azimuth: float
    elevation: float
    fill: float
    light_azimuth: float
    light_elevation: float
    exposure: float
    warmth: float
    saturation: float
    haze: float


# Its size is its limit in tokens, which follows the model's context.
DESIGN_SCENE = ModelCall(
    prompt="design_scene", reply=Proposal, limit=Tokens(0, 1), usual=Tokens(1400), instructions=3200, most_asks=2
)
LIGHT_SCENE = ModelCall(prompt="light_scene", reply=Lighting, limit=Tokens(400), usual=Tokens(90))
