"""Asking for JSON, and reading what comes back."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from docgen.calls import R
from docgen.document import without_surrogates
from docgen.llm.backslashes import with_backslashes_kept

Bounds = Mapping[str, Mapping[str, Any] | None]
"""Per key of a reply. None leaves the key out."""


@cache
def wire_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Flat, closed and with every key required, which is what the strictest servers accept."""
    full = model.model_json_schema()

    def flat(node: dict[str, Any]) -> dict[str, Any]:
        node = full["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        kept = {key: node[key] for key in ("type", "enum", "minItems", "maxItems", "maxLength") if key in node}
        if "anyOf" in node:
            kept["anyOf"] = list(map(flat, node["anyOf"]))
        if "items" in node:
            kept["items"] = flat(node["items"]) | ({"maxLength": node["itemLength"]} if "itemLength" in node else {})
        if "properties" in node:
            properties = {name: flat(member) for name, member in node["properties"].items()}
            kept |= {"properties": properties, "required": list(properties), "additionalProperties": False}
        return kept

    return flat(full)


def limited(schema: dict[str, Any], bounds: Bounds) -> dict[str, Any]:
    """Adds bounds that are known only at the time of asking to the keys so named, at any depth."""
    if "items" in schema:
        return schema | {"items": limited(schema["items"], bounds)}
    if "properties" in schema:
        kept = {
            key: {**limited(member, bounds), **bound}
            for key, member in schema["properties"].items()
            if (bound := bounds.get(key, {})) is not None
        }
        return schema | {"properties": kept, "required": list(kept)}
    return schema


def without_reasoning(text: str) -> str:
    """Some servers drop the opening tag, and a reply that was cut off has no closing one."""
    if text.lstrip().startswith("{") and not re.search(r"</(think|thinking|reasoning)>\s*[`{]", text):
        return text
    text = re.split(r"</(?:think|thinking|reasoning)>", text)[-1]
    return re.split(r"<(?:think|thinking|reasoning)>", text)[0]


def parse(text: str, model: type[R]) -> R:
    """Raises `ValueError` with words that the model can act on."""
    text = without_reasoning(text).strip()
    if not text:
        raise ValueError("the reply was empty")
    if "{" not in text:
        raise ValueError("the reply holds no JSON object")
    text = with_backslashes_kept(text[text.index("{") :])
    try:
        data = json.JSONDecoder(strict=False).raw_decode(text)[0]
    except (json.JSONDecodeError, RecursionError) as error:
        from json_repair import repair_json

        # Closing what is open would pass off half a reply as a whole one.
        if not text.rstrip("` \n").endswith("}"):
            raise ValueError("the JSON stops before its end") from None
        if text.count("[") + text.count("{") - text.count("]") - text.count("}") > 30:
            raise ValueError("the JSON is nested too deeply") from None
        data = repair_json(text, return_objects=True)
        if not isinstance(data, dict):
            raise ValueError(f"the JSON is broken: {error}") from None
    try:
        return model.model_validate(without_surrogates(data))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:4])
        raise ValueError("; ".join(problems)) from None
