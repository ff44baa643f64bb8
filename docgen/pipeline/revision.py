"""Rewriting or redrawing some sections of a finished document, and leaving the rest as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from docgen.builtin.planner import NEEDS_A_MODEL
from docgen.document import Document
from docgen.errors import GenerationError, InputError, suggestion
from docgen.files.names import digest
from docgen.formulas.notation import in_notation
from docgen.illustration.record import load_record
from docgen.illustration.steps import search_picture, steer
from docgen.kinds.kind import TALK
from docgen.pipeline.content.cells import tables_in, with_references_moved
from docgen.pipeline.content.dependents import update_dependents
from docgen.pipeline.content.finished import amend_finished
from docgen.pipeline.content.section import attempted, picture_content
from docgen.pipeline.content.tasks import picture_task, writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.delivery import render_files
from docgen.pipeline.generation import generation_of, recover_inputs
from docgen.pipeline.inputs import Formats
from docgen.pipeline.job import Job, start_job
from docgen.pipeline.service import Emit, Service
from docgen.pipeline.stored import contents_of, with_changes
from docgen.pipeline.structure.links import under
from docgen.renderers.rendering import check_formats
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs.result import Result
from docgen.runs.store import Store
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.citations import citations_in
from docgen.writing.section import write_section


@dataclass(frozen=True)
class Revision:
    names: Sequence[str]
    """Ids or headings."""
    instruction: str
    pick: str | None = None


async def revise(
    document: Document,
    revision: Revision,
    service: Service,
    store: Store,
    *,
    formats: Formats | None = None,
    stem: str | None = None,
    emit: Emit | None = None,
) -> Result:
    if not revision.names or not (revision.instruction or revision.pick):
        raise InputError("A revision needs a section and an instruction.")
    generation = await service.pool.slow(generation_of, document)
    inputs = await service.pool.slow(recover_inputs, generation, store, service.settings)
    inputs.formats = check_formats(generation.formats if formats is None else formats)
    inputs.stem, inputs.notices = stem or inputs.stem, []
    run = service.new_run(await service.open_journal(store, may_start_over=False), emit)
    job = await start_job(inputs, service, run, document.metadata.sources)
    contents = await contents_of(document, generation, job)
    async with run.accounting():
        changed = await update_dependents(await _revised(revision, contents, job), contents, job)
        await amend_finished(changed, contents, job)
        return await render_files(await with_changes(document, changed, contents, job), contents, job)


async def _revised(revision: Revision, contents: Contents, job: Job) -> dict[str, Content]:
    named = {section.id: section for name in revision.names for section in _meant_by(name, contents)}
    targets = [section for id, section in named.items() if id in contents.finished]
    if not job.roles.writer.invents and any(not section.is_drawn for section in targets):
        raise GenerationError(NEEDS_A_MODEL.replace("Add sources (--source FILE), or connect", "Connect"))
    if revision.pick and not (len(targets) == 1 and targets[0].is_drawn):
        raise InputError("--pick chooses among the candidates of one picture; name that picture's id with --section.")
    steps = (partial(_redraw if s.is_drawn else _rewrite, s, revision, contents, job) for s in targets)
    revised = await gather(partial(attempted, step, job.run) for step in steps)
    if failed := next((content.error for content in revised if content.error), None):
        raise GenerationError(f"The revision failed, and the document is unchanged: {failed}.")
    changed = {section.id: content for section, content in zip(targets, revised, strict=True)}
    changed = await job.run.pool.slow(with_references_moved, changed, contents)
    for id, content in changed.items():
        await job.run.journal.record(job.keys.revision(contents.sections[id], contents.skeleton.plan), content)
    return changed


def _meant_by(name: str, contents: Contents) -> list[PlannedSection]:
    """A heading stands for the text that was written under it."""
    sections = contents.skeleton.sections
    section = contents.sections.get(name) or _heading_called(name, sections)
    meant = [] if section.file or section.figure else [section]
    if section.level:
        below = under(section, sections)
        meant = [s for s in below if s.is_written and not s.content_kind.shows_data]
        meant = meant or [s for s in below if not s.needs_no_work]
    if not meant:
        raise InputError(f'"{name}" holds only what the brief gave; change it there.')
    return meant


def _heading_called(name: str, sections: Sequence[PlannedSection]) -> PlannedSection:
    headings = [s for s in sections if s.level and s.generation_hint.casefold() == name.strip().casefold()]
    if not headings:
        known = [*(s.generation_hint for s in sections if s.level), *(s.id for s in sections)]
        raise InputError(f'No section has the id or heading "{name}".{suggestion(name, known)}')
    if len(headings) > 1:
        raise InputError(f'Several headings read "{name}". Use one of their ids: {", ".join(s.id for s in headings)}.')
    return headings[0]


async def _redraw(section: PlannedSection, revision: Revision, contents: Contents, job: Job) -> Content:
    run, folder = job.run, contents.finished[section.id].search
    if folder and (record := await run.pool.slow(load_record, folder, run.store)):
        record = await steer(record, folder, job.roles, run, pick=revision.pick, note=revision.instruction)
    elif revision.pick:
        raise InputError("The run's folder with this picture's candidates is damaged, or is not beside the document.")
    else:
        task = picture_task(section.id, contents, job).model_copy(update={"notes": [revision.instruction]})
        folder = f"pictures/{section.id}-{digest(revision.instruction)[:6]}"
        record = await search_picture(task, job.inputs.search, folder, job.roles, run)
    return picture_content(section, record, folder).model_copy(update=_talk_of(contents.finished[section.id]))


def _talk_of(content: Content) -> dict[str, str]:
    return {key: getattr(content, key) for key in TALK}


async def _rewrite(section: PlannedSection, revision: Revision, contents: Contents, job: Job) -> Content:
    content = contents.finished[section.id]
    changes = {
        "step": "revise",
        # The instruction may well be about the length, the caption or the kind, so those no longer bind.
        "section": section.model_copy(update={"binding": False, "caption": "", "kind": None} | _talk_of(content)),
        "talk_wanted": [key for key in TALK if getattr(content, key)],
        "draft": content.text if section.content_kind.is_prose else _as_written(content),
        "tables": tables_in(contents.finished),
        "instruction": revision.instruction,
        "words": max(prose.length(content.text), 40) if content.text else section.words,
    }
    task = (await writing_task(section.id, contents, job)).model_copy(update=changes)
    cited = (
        job.library.by_id.get(id)
        for id in dict.fromkeys(citations_in(f"{content.text} {content.takeaway} {content.notes}"))
    )
    task.passages = [*(passage for passage in cited if passage and passage not in task.passages), *task.passages]
    return await write_section(task, job.roles.writer, job.library, job.run)


def _as_written(content: Content) -> str:
    """Its text alone would hide a card's icon, or a callout's kind."""
    return "\n".join(
        in_notation(element) or element.model_dump_json(exclude={"origin"}) for element in content.elements
    )
