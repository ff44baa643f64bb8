"""A trajectory as the parts of a message: its text, with each picture in its place as a picture."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from docgen.llm.asker import shown_small
from docgen.roles.transport import ImagePart
from docgen.runs.run import Step
from docgen.text import prose


@dataclass(frozen=True)
class Rollout:
    """One program's try at one example."""

    score: float
    feedback: str = ""
    steps: Sequence[Step] = field(default=(), repr=False)


@dataclass(frozen=True)
class Lost:
    """A try that has no score, through no fault of its program."""

    cause: str


def flatten(value: Any, path: str, longest: int) -> Iterator[tuple[str, str | ImagePart]]:
    """Every leaf with its path, however deeply it is nested, in order."""
    if isinstance(value, ImagePart):
        yield path, value
    elif isinstance(value, BaseModel | Step):
        yield from flatten(vars(value), path, longest)
    elif not _holds_picture(value):
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=vars)
        yield path, prose.shortened(text, longest, keep_end=path.endswith("input"))
    else:
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from flatten(item, f"{path}.{key}", longest)


def _holds_picture(value: Any) -> bool:
    value = vars(value) if isinstance(value, BaseModel | Step) else value
    items = value.values() if isinstance(value, Mapping) else value if isinstance(value, list | tuple) else ()
    return isinstance(value, ImagePart) or any(map(_holds_picture, items))


def as_parts(label: str, attempt: Rollout, room: int, with_pictures: bool) -> list[str | ImagePart]:
    """`room` is in tokens of text."""
    longest = max(room // (2 * max(len(attempt.steps), 1)), 30)
    parts: list[str | ImagePart] = [f"=== {label}: score {attempt.score:.2f} ===\n{attempt.feedback}"]
    for step in attempt.steps:
        for side, value in (("input", step.inputs), ("output", step.outputs)):
            for path, leaf in flatten(value, f"{label}.{step.module}.{side}", longest):
                if isinstance(leaf, str):
                    parts[-1:] = (
                        [f"{parts[-1]}\n{path}: {leaf}"]
                        if isinstance(parts[-1], str)
                        else [parts[-1], f"{path}: {leaf}"]
                    )
                elif with_pictures:
                    parts += [f"{path}:", shown_small(leaf.data)]
    return parts
