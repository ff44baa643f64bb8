"""A scene as data. The layout is WHAT stands where; the look is HOW it is shown."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError, model_validator

from docgen.roles.looks import Color, Hair, Lenient, Share, Worn, clamped

FEWEST_BATCHES, MOST_BATCHES, MOST_ELEMENTS = 3, 12, 8
WORLD = "/World"

Setting = Literal["meadow", "snow", "desert", "beach", "sea", "underwater", "town", "room", "space"]
Time = Literal["day", "sunset", "night"]
Layer = Literal["foreground", "midground", "background"]
Pose = Literal["stand", "walk", "run", "sit", "lie", "jump", "wave", "point", "reach", "hug"]
Face = Literal["happy", "sad", "surprised", "afraid", "asleep"]
Weather = Literal["clear", "rain", "snow"]
Shot = Literal["medium", "wide", "close", "low"]


Coordinate = Annotated[float, Field(ge=-200, le=200)]
Extent = Annotated[float, Field(le=200), clamped(0.01, float("inf"))]
Angle = Annotated[float, Field(ge=-720, le=720)]


class Act(Lenient):
    """What a character does. Other things go by their names, so that nobody guesses a place or an angle."""

    pose: Pose = "stand"
    face: Face = "happy"
    holds: list[str] = Field(default=[], max_length=2)
    on: str | None = None
    """What it stands, sits, lies or rides on or in."""
    toward: str | None = None
    """What it turns to and looks at, and so walks to, points at, reaches for or hugs."""
    hand_in_hand: str | None = None
    """Whose hand it holds."""


class Element(Act):
    element_type: Literal["cube", "sphere", "cylinder", "cone", "prop"]
    name: str
    position: tuple[Coordinate, Coordinate, Coordinate]
    """A shape's centre, or the point under a prop's feet."""
    scale: tuple[Extent, Extent, Extent] | None = None
    """The full extent. A prop keeps its proportions and takes only the height."""
    color: Color = None
    rotation: tuple[Angle, Angle, Angle] = (0, 0, 0)
    parent_path: str | None = None
    prop: str | None = None
    wears: list[Worn] = []
    skin: Color = None
    hair: Hair | None = None
    hair_color: Color = None
    glow: bool = False
    airborne: bool = False
    count: Annotated[int, Field(ge=1, le=MOST_ELEMENTS), clamped(1, MOST_ELEMENTS)] = 1
    """A model may ask for several. `crowds.spread_out` makes each an element before the stage is built."""

    @model_validator(mode="before")
    @classmethod
    def _read_act_and_look(cls, data: Any) -> Any:
        """A reply groups them, so that scenery needs two keys and not nine. An odd pose costs no batch."""
        if not isinstance(data, dict):
            return data
        for group in (data.get("act"), data.get("look")):
            data = data | group if isinstance(group, dict) else data
        if isinstance(held := data.get("holds"), str | list):
            data = data | {"holds": [name for name in ([held] if isinstance(held, str) else held) if name][:2]}
        choices = {"pose": Pose, "face": Face, "hair": Hair}
        return {key: value for key, value in data.items() if key not in choices or value in get_args(choices[key])}


class Batch(Lenient):
    batch_name: str
    description: str = ""
    layer: Layer | None = None
    relative_to: str | None = None
    parent_path: str = WORLD
    elements: list[Element] = Field(min_length=1, max_length=MOST_ELEMENTS)


class Layout(Lenient):
    setting: Setting = "meadow"
    weather: Weather = "clear"
    batches: list[Batch] = Field(min_length=1, max_length=MOST_BATCHES)
    reasoning: str = ""
    rejected: dict[str, str] = {}
    """Why each batch that is missing above could not be used."""


class Look(Lenient):
    time: Time = "day"
    shot: Shot = "medium"
    azimuth: Annotated[float, Field(ge=-35), clamped(-35, 35)] = 0
    elevation: Annotated[float, Field(ge=5), clamped(5, 35)] = 13
    fill: Annotated[float, Field(ge=0.4), clamped(0.4, 0.95)] = 0.76
    """How much of the frame the subject spans."""
    light_azimuth: Annotated[float, Field(ge=-80), clamped(-80, 80)] = -40
    light_elevation: Annotated[float, Field(ge=20), clamped(20, 75)] = 46
    exposure: Annotated[float, Field(ge=0.6), clamped(0.6, 1.5)] = 1
    warmth: Annotated[float, Field(ge=-1), clamped(-1, 1)] = 0
    saturation: Annotated[float, Field(ge=0), clamped(0, 1.4)] = 1
    haze: Share = 0.35
    ground: Color = None


class Scene(BaseModel):
    layout: Layout
    look: Look = Look()


def read_layout(proposal: dict[str, Any]) -> Layout:
    """Reads batches, the older `assets` list, or one asset. A bad batch is set aside with its reason."""
    data = proposal["data"] if isinstance(proposal.get("data"), dict) else proposal
    if isinstance(data.get("batches"), list):
        raw = data["batches"]
        if len(raw) < FEWEST_BATCHES:
            raise ValueError(f"a scene needs at least {FEWEST_BATCHES} batches, and this has {len(raw)}")
    elif isinstance(assets := data.get("assets", [data] if "element_type" in data else None), list):
        starts = range(0, len(assets), MOST_ELEMENTS)
        raw = [
            {"batch_name": f"assets_{n}", "elements": assets[s : s + MOST_ELEMENTS]} for n, s in enumerate(starts, 1)
        ]
    else:
        raise ValueError('a scene needs "batches"')
    batches, rejected = [], {}
    for number, batch in enumerate(raw, 1):
        name = f"{number}. {batch.get('batch_name', 'unnamed') if isinstance(batch, dict) else 'unnamed'}"
        try:
            if number > MOST_BATCHES:
                rejected[name] = f"a scene has at most {MOST_BATCHES} batches"
            else:
                batches.append(Batch.model_validate(batch))
        except ValidationError as error:
            first = error.errors()[0]
            rejected[name] = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    if not batches:
        raise ValueError("no batch can be used: " + "; ".join(f"{name}: {why}" for name, why in rejected.items()))
    extras = {"setting": data.get("setting"), "reasoning": proposal.get("reasoning")}
    extras["weather"] = data.get("weather") if data.get("weather") in get_args(Weather) else None
    return Layout.model_validate({"batches": batches, "rejected": rejected, **extras})
