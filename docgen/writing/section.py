"""The step that writes one section and checks it."""

import re
from collections.abc import Collection
from typing import Any

from docgen.document import CITATION, cited_ids
from docgen.errors import ModelError, SectionError
from docgen.roles.skeleton import PROSE_TYPES, Content
from docgen.roles.tasks import Draft, WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.facts import Evidence
from docgen.writing.length import text_of, write_to_length
from docgen.writing.tables import computed_element

_BARE_CITATION = re.compile(r"\[((?:s\d+[pt]\d+[,; ]*)+)\](?!\()")


async def write_section(task: WritingTask, library: Library, run: Run) -> Content:
    section, writer = task.section, run.roles.writer
    if section.query and not task.instruction:
        return Content(elements=[await computed_element(section, section.query, library, run)])
    draft = await _written(task, library, run)
    if not writer.invents or "origin" in draft.elements[0]:
        return Content(elements=draft.elements, slide_points=draft.slide_points)
    if library.files and not task.plan.picture_book and section.content_type != "code_block":
        draft = await _supported(draft, task, library, run)
    citable = {passage.id for passage in task.passages if not passage.background}
    citable |= {id for own in task.earlier for marker in CITATION.finditer(own.text) for id in cited_ids(marker)}
    citable |= {own.computed_from for own in task.earlier}
    false: list[str] = []
    elements, points = _with_citations(
        [draft.elements, draft.slide_points], () if task.plan.picture_book else citable, false
    )
    if false and not task.plan.picture_book:
        run.warn(
            "citation",
            f"Removed citations of passages that the section was not given: {', '.join(dict.fromkeys(false))}.",
            section.id,
        )
    return Content(elements=elements, slide_points=points)


async def _written(task: WritingTask, library: Library, run: Run) -> Draft:
    writer = run.roles.writer
    if writer.invents and task.section.content_type in PROSE_TYPES:
        return await write_to_length(task, writer, library)
    return await writer.write(task, library)


def evidence_for(task: WritingTask) -> Evidence:
    """A planned hint is no evidence for a figure, unless the user wrote it."""
    section = task.section
    texts = [" ".join((*passage.headings, passage.text)) for passage in task.passages if not passage.background]
    texts += [
        task.plan.prompt,
        task.instruction,
        section.heading,
        task.plan.title,
        *(own.text for own in task.earlier if own.is_evidence),
    ]
    return Evidence([*texts, section.generation_hint if section.from_user else ""], task.plan.language)


def unsupported_in(draft: Draft, task: WritingTask, evidence: Evidence) -> list[str]:
    missing = evidence.unsupported("\n".join([text_of(draft), *draft.slide_points]))
    if task.section.content_type == "quote" and not evidence.has_wording(
        quoted := CITATION.sub("", draft.elements[0]["text"])
    ):
        missing.append(f'"{prose.shortened(quoted, 30)}"')
    return missing


async def _supported(draft: Draft, task: WritingTask, library: Library, run: Run) -> Draft:
    evidence = await run.pool.quick(evidence_for, task)
    missing = await run.pool.quick(unsupported_in, draft, task, evidence)
    if missing:
        again = task.model_copy(update={"step": f"{task.step}/facts", "draft": text_of(draft), "unsupported": missing})
        try:
            other = await _written(again, library, run)
            remaining = (
                [] if "origin" in other.elements[0] else await run.pool.quick(unsupported_in, other, task, evidence)
            )
            draft, missing = (other, remaining) if len(remaining) <= len(missing) else (draft, missing)
        except (ModelError, SectionError):
            pass
    if missing:
        run.warn("unsupported", f"Not found in the sources: {'; '.join(missing)}", task.section.id)
    return draft


def _with_citations(value: Any, citable: Collection[str], false: list[str]) -> Any:
    def checked(marker: re.Match[str]) -> str:
        false.extend(id for id in cited_ids(marker) if id not in citable)
        return "".join(f" [@{id}]" for id in dict.fromkeys(cited_ids(marker)) if id in citable)

    if isinstance(value, dict):
        return {key: item if key == "code" else _with_citations(item, citable, false) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_citations(item, citable, false) for item in value]
    return CITATION.sub(checked, _BARE_CITATION.sub(r"[@\1]", value)) if isinstance(value, str) else value
