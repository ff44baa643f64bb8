"""The planner's replies, read as leniently as the release read them."""

import json
import re
from typing import Any, TypeVar

from pydantic import ConfigDict, model_validator

from docgen.runs.release1.shapes import Shape

R = TypeVar("R", bound="Reply")


class Reply(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class PlanEntry(Reply):
    id: str = ""
    content_type: str
    generation_hint: str = ""
    image_prompt: str = ""
    search_terms: str = ""
    order: int = 0
    level: int = 1
    words: int = 0
    depends_on: list[str] = []


class Member(Reply):
    name: str
    look: str


class Shared(Reply):
    title: str
    voice: str = ""
    style: str = ""
    terms: list[str] = []
    cast: list[Member] = []


class Sections(Reply):
    sections: list[PlanEntry]


class WholePlan(Shared, Sections):
    pass


class Chapter(Reply):
    heading: str
    covers: str
    search_terms: str = ""
    words: int = 0
    sums_up: bool = False


class Chapters(Shared):
    chapters: list[Chapter]


class Parts(Reply):
    hints: list[str]


def parse(text: str, shape: type[R]) -> R | None:
    try:
        return shape.model_validate(_without_surrogates(_json_in(_without_reasoning(text).strip())))
    except (ValueError, RecursionError):
        return None


def _without_reasoning(text: str) -> str:
    if text.lstrip().startswith("{") and not re.search(r"</(think|thinking|reasoning)>\s*[`{]", text):
        return text
    text = re.split(r"</(?:think|thinking|reasoning)>", text)[-1]
    return re.split(r"<(?:think|thinking|reasoning)>", text)[0]


def _json_in(text: str) -> Any:
    text = text[text.index("{") :]
    try:
        return json.JSONDecoder(strict=False).raw_decode(text)[0]
    except json.JSONDecodeError:
        from json_repair import repair_json

        # Repair would pass off half a reply as a whole one.
        return repair_json(text, return_objects=True) if text.rstrip("` \n").endswith("}") else None


def _without_surrogates(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_surrogates(item) for item in value]
    if isinstance(value, dict):
        return {_without_surrogates(key): _without_surrogates(item) for key, item in value.items()}
    return re.sub("[\ud800-\udfff]", "", value) if isinstance(value, str) else value
