"""Keeping a section's citations to the passages that its writer was given."""

import re
from dataclasses import replace
from typing import Any

from docgen.document import CITATION, cited_ids
from docgen.kinds.kind import Draft
from docgen.roles.tasks import WritingTask

_BARE_CITATION = re.compile(r"\[((?:s\d+[pt]\d+[,; ]*)+)\](?!\()")


def citations_in(text: str) -> list[str]:
    return [id for marker in CITATION.finditer(text) for id in cited_ids(marker)]


def _citable(task: WritingTask) -> set[str]:
    if not task.plan.genre.cites:
        return set()
    shown = {id for excerpt in task.earlier for id in (excerpt.computed_from, *citations_in(excerpt.text))}
    return shown | {passage.id for passage in task.passages if not passage.background}


def without_false_citations(draft: Draft, task: WritingTask) -> tuple[Draft, list[str]]:
    """The draft, and the ids that were removed from it."""
    citable = _citable(task)
    false: dict[str, None] = {}

    def checked(marker: re.Match[str]) -> str:
        ids = dict.fromkeys(cited_ids(marker))
        false.update({id: None for id in ids if id not in citable})
        return "".join(f" [@{id}]" for id in ids if id in citable)

    def mended(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: mended(item) for key, item in value.items()}
        if isinstance(value, list):
            return [mended(item) for item in value]
        return CITATION.sub(checked, _BARE_CITATION.sub(r"[@\1]", value)) if isinstance(value, str) else value

    elements = [element.model_validate(mended(element.model_dump(exclude_unset=True))) for element in draft.elements]
    return replace(draft, elements=elements, slide_points=mended(draft.slide_points)), list(false)
