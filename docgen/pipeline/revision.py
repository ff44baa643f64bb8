"""Rewriting or redrawing some sections of a finished document, and leaving the rest as it is."""

import base64
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from docgen.brief import Brief
from docgen.builtin.planner import NEEDS_A_MODEL
from docgen.document import AnySection, Document, ImageSection
from docgen.errors import GenerationError, InputError, suggestion
from docgen.files.attachments import DiskFiles
from docgen.files.data import Data
from docgen.files.names import digest
from docgen.illustration.record import load_record
from docgen.illustration.steps import search_picture, steer
from docgen.pipeline.build import deliver
from docgen.pipeline.content.graph import Work
from docgen.pipeline.content.review import rewrite_repeats
from docgen.pipeline.content.section import attempted, fill, picture_content, picture_element, revision_key, task_for
from docgen.pipeline.inputs import Attachment, Inputs, read_inputs
from docgen.pipeline.integrator import cited_passages, section_of
from docgen.pipeline.structure import under
from docgen.roles.skeleton import Content, PlannedSection, Skeleton
from docgen.runs.result import Result
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.runs.tasks import gather
from docgen.settings import Settings
from docgen.text import prose
from docgen.writing.section import write_section


class Generation(BaseModel):
    """The `generation` block of a document JSON."""

    format_version: Literal[1]
    brief: Brief
    plan: Skeleton
    sources: list[Attachment] = []
    formats: list[str] = []
    searches: dict[str, str] = {}
    order: str = ""
    folder: str | None = None

    @model_validator(mode="after")
    def _names_stay_in_the_run_folder(self) -> Self:
        names = [
            *(own.id for own in self.plan.sections),
            *(own.removeprefix("pictures/") for own in self.searches.values()),
        ]
        if any(re.search(r"[/\\]|^\.\.", name) for name in names):
            raise ValueError("a section's id or search holds a path")
        return self


def generation_of(document: Document) -> Generation:
    if not document.generation:
        raise InputError(
            'This document has no "generation" block, so it cannot be revised; only one that docgen made has it.'
        )
    return Data(document.generation, 'The "generation" block').validate(Generation)


def recover_inputs(generation: Generation, store: Store, settings: Settings) -> Inputs:
    """From the run's folder if it is still there, and else from the brief's own files."""
    if kept := store.read_blob(generation.order):
        return Inputs.model_validate_json(kept)
    order = read_inputs(generation.brief, DiskFiles(Path(generation.folder or "")), store, settings, generation.formats)
    if changed := [
        source.name
        for source in [*generation.sources, *order.sources]
        if (source in generation.sources) != (source in order.sources)
    ]:
        raise InputError(
            f"{changed[0]} has changed since the document was made, so its "
            "citations would not hold. Run the brief again."
        )
    return order


async def revise(
    document: Document, names: Sequence[str], instruction: str, pick: str | None, work: Work, run: Run
) -> Result:
    present = {section.id: section for section in document.sections if section.id in work.sections}
    work.finished = {id: await _content_of(section, run) for id, section in present.items() if id}
    targets = [section for section in _named(names, work) if section.id in present]
    if not run.roles.writer.invents and any(not section.is_drawn for section in targets):
        raise GenerationError(NEEDS_A_MODEL.replace("Add sources (--source FILE), or connect", "Connect"))
    if pick and not (len(targets) == 1 and targets[0].is_drawn):
        raise InputError("--pick chooses among the candidates of one picture; name that picture's id with --section.")
    searches = dict(generation_of(document).searches)
    contents = await gather(
        partial(_revised, section, instruction, pick, searches.get(section.id), work, run) for section in targets
    )
    if failed := next((content.error for content in contents if content.error), None):
        raise GenerationError(f"The revision failed, and the document is unchanged: {failed}.")
    changed = {section.id: content for section, content in zip(targets, contents, strict=True)}
    for id, content in changed.items():
        await run.journal.record(revision_key(work.sections[id], work, run), content)
    await _update_dependents(changed, work, run)

    revised = {id: await section_of(work.sections[id], content, run) for id, content in changed.items()}
    parts = [
        part.model_copy(update={"sections": [revised.get(s.id or "", s) for s in part.sections]})
        for part in document.documents
    ]
    searches |= {id: content.search for id, content in changed.items() if content.search}
    document = document.model_copy(
        update={"documents": parts, "generation": {**(document.generation or {}), "searches": searches}}
    )
    known = {passage.id: passage for passage in document.metadata.sources}
    cited = [known.get(passage.id, passage) for passage in cited_passages(document.sections, work.library)]
    foreign = [passage for id, passage in known.items() if work.library.citation(id) is None]
    document.metadata = document.metadata.model_copy(update={"sources": [*cited, *foreign]})
    return await deliver(document, work, run)


async def _content_of(section: AnySection, run: Run) -> Content:
    if section.error:
        return Content(error=section.error_message or "failed")
    if isinstance(section, ImageSection):
        data = next((image.base64_data for image in section.elements), None)
        return Content(picture=await run.store.put_blob(base64.b64decode(data + "==")) if data else None)
    elements: list[dict[str, Any]] = [element.model_dump(exclude_unset=True) for element in section.elements]
    return Content(elements=elements, slide_points=section.slide_points or [])


def _named(names: Sequence[str], work: Work) -> list[PlannedSection]:
    """A heading stands for the text that was written under it."""
    sections = work.skeleton.sections
    found: dict[str, PlannedSection] = {}
    for name in names:
        headings = [s for s in sections if s.level and s.generation_hint.casefold() == name.strip().casefold()]
        if name not in work.sections and len(headings) != 1:
            known = [*(s.generation_hint for s in sections if s.level), *work.sections]
            ids = (
                f" Use one of their ids: {', '.join(s.id for s in headings)}." if headings else suggestion(name, known)
            )
            raise InputError(
                f'{"Several headings read" if headings else "No section has the id or heading"} "{name}".{ids}'
            )
        section = work.sections.get(name) or headings[0]
        own = (
            [s for s in under(section, sections) if s.is_written and s.content_type not in ("table", "chart")]
            if section.level
            else [section]
        )
        own = own or [s for s in under(section, sections) if s.is_written or s.is_drawn]
        if not own or section.file:
            raise InputError(f'"{name}" holds only what the brief gave; change it there.')
        found |= {s.id: s for s in own}
    return list(found.values())


async def _revised(
    section: PlannedSection, instruction: str, pick: str | None, folder: str | None, work: Work, run: Run
) -> Content:
    async def redraw() -> Content:
        record = await run.pool.slow(load_record, folder, run.store) if folder else None
        if record and folder:
            return picture_content(await steer(record, folder, run, pick=pick, note=instruction), folder)
        if pick:
            raise InputError("The run's folder with this picture's candidates is not beside the document.")
        task, own = (
            work.picture_task(section.id).model_copy(update={"notes": [instruction]}),
            f"pictures/{section.id}-{digest(instruction)[:6]}",
        )
        return picture_content(await search_picture(task, work.order.search, own, run), own)

    if section.is_drawn:
        return (await attempted(section, redraw, run)).model_copy(update={"elements": [picture_element(section)]})
    task = await task_for(section.id, work, run)
    draft = "\n".join(prose.strings_in(work.finished[section.id].elements))
    # The instruction may well be about the length, so the old budget no longer binds.
    free = section.model_copy(update={"binding": False})
    task = task.model_copy(
        update={
            "step": "revise",
            "section": free,
            "draft": draft,
            "instruction": instruction,
            "words": max(prose.length(draft), 40) if draft else section.words,
        }
    )
    return await attempted(section, partial(write_section, task, work.library, run), run)


async def _update_dependents(changed: dict[str, Content], work: Work, run: Run) -> None:
    """Text only: a picture is not paid for again because its reference picture changed."""
    work.finished |= changed
    stale: set[str] = set()
    candidates = {
        id: set(work.needs(id))
        for id, s in work.sections.items()
        if s.is_written and id in work.finished and id not in changed
    }
    while more := {id for id, needs in candidates.items() if id not in stale and needs & (stale | changed.keys())}:
        stale |= more
    while ready := [id for id in candidates if id in stale and not candidates[id] & stale]:
        for id, content in zip(
            ready, await gather(partial(fill, work.sections[id], work, run) for id in ready), strict=True
        ):
            if content.error:
                run.warn(
                    "revision",
                    f"It depends on a revised section but could not be updated: {content.error}.",
                    id,
                )
            else:
                changed[id] = work.finished[id] = content
        stale -= set(ready)
    changed |= await rewrite_repeats([id for id in candidates if id in changed and id in work.late], work, run)
