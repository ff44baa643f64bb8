"""Keeping a section's citations to the passages that its writer was given."""

import re

from docgen.document import CITATION, cited_ids
from docgen.kinds.kind import Draft
from docgen.roles.tasks import WritingTask

_BARE_CITATION = re.compile(r"\[((?:s\d+[pt]\d+[,; ]*)+)\](?!\()")


def citations_in(text: str) -> list[str]:
    return [id for marker in CITATION.finditer(text) for id in cited_ids(marker)]


def _citable(task: WritingTask) -> set[str]:
    if not task.plan.cites:
        return set()
    shown = {id for excerpt in task.earlier for id in (excerpt.computed_from, *citations_in(excerpt.text))}
    shown |= {id for finding in task.findings for id in finding.table_ids}
    return shown | {passage.id for passage in task.passages if not passage.background}


def without_false_citations(draft: Draft, task: WritingTask) -> tuple[Draft, list[str]]:
    """The draft, and the ids that were removed from it."""
    citable = _citable(task)
    false: dict[str, None] = {}

    def checked(marker: re.Match[str]) -> str:
        ids = dict.fromkeys(cited_ids(marker))
        false.update({id: None for id in ids if id not in citable})
        return "".join(f" [@{id}]" for id in ids if id in citable)

    def mended(text: str) -> str:
        return CITATION.sub(checked, _BARE_CITATION.sub(r"[@\1]", text))

    return draft.with_text(mended), list(false)
