"""What tuning learns from, and how an attempt is scored."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from docgen.brief import Brief
from docgen.document import Document
from docgen.errors import InputError
from docgen.files.data import Data, read_data
from docgen.pipeline.contents import Contents
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.length import length_score
from docgen.writing.repeats import repeated_share

Target = Literal["pictures", "writing"]
FEWEST_EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    brief: Brief
    expected: str = ""
    notes: str = ""


Examples = str | Path | Sequence[Example | dict[str, Any]]
Metric = Callable[[Example, Document], float | Awaitable[float]]
"""Scores a document from 0 to 1."""


class _Extras(BaseModel):
    expected: str = ""
    notes: str = ""


def load_examples(source: Examples) -> list[Example]:
    """A list of briefs, each with optional `expected` and `notes`. A bare string is a prompt."""
    data = read_data(Path(source)) if isinstance(source, str | Path) else Data(list(source), "The examples")
    if not isinstance(data.value, list) or len(data.value) < FEWEST_EXAMPLES:
        raise InputError(
            f"{data.name} should be a list of at least {FEWEST_EXAMPLES} briefs: "
            "some to learn from, and some to hold out."
        )
    examples = []
    for index, entry in enumerate(data.value):
        if isinstance(entry, Example):
            examples.append(entry)
            continue
        fields = (
            {key: value for key, value in entry.items() if value is not None}
            if isinstance(entry, dict)
            else {"prompt": entry}
        )
        try:
            extras = _Extras.model_validate(fields)
            brief = Brief.model_validate(
                {key: value for key, value in fields.items() if key not in _Extras.model_fields}
            )
        except ValidationError as error:
            raise data.explain(error, Brief, within=(index,)) from None
        brief._folder = Path(source).parent if isinstance(source, str | Path) else Path()
        examples.append(Example(brief, extras.expected, extras.notes))
    return examples


def score_writing(example: Example, written: Contents, library: Library) -> tuple[float, str]:
    """The mean of length kept, numbers supported, nothing repeated and, if there is one, `expected` met."""
    planned = written.skeleton.sections
    contents = [written.finished[section.id] for section in planned]
    texts = [content.text for content in contents]
    parts = {
        "length kept": fmean(
            [
                length_score(prose.length(text), section.words) / 100
                for text, section in zip(texts, planned, strict=True)
            ]
            or [0]
        ),
        "numbers supported": fmean(
            [not any(n.kind == "unsupported" for n in content.notices) for content in contents] or [0]
        ),
        "free of repeats": 1 - repeated_share(texts),
    }
    if wanted := set(library.index.terms(example.expected)):
        parts["expected words present"] = len(wanted & set(library.index.terms(" ".join(texts)))) / len(wanted)
    share_written = fmean([not content.error for content in contents] or [0])
    return fmean(parts.values()) * share_written, ", ".join(
        f"{name} {value:.2f}" for name, value in (parts | {"sections written": share_written}).items()
    )
