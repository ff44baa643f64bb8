"""Changing a finished document as an instruction asks, and leaving the rest as it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from docgen.builtin.planner import REVISING_NEEDS_A_MODEL
from docgen.document import Chart, Document, without_surrogates
from docgen.errors import GenerationError, InputError, ModelError, suggestion
from docgen.files.attachments import DiskFiles
from docgen.pipeline.content.claims import check_claims
from docgen.pipeline.content.dependents import update_dependents
from docgen.pipeline.content.finished import amend_finished, record_edited, with_what_was_kept
from docgen.pipeline.content.section import revision_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.delivery import render_files
from docgen.pipeline.editing.document import as_it_stands, with_structure
from docgen.pipeline.editing.outline import editing_task
from docgen.pipeline.editing.rearranging import Rearranged, rearranged, texts_meant_by
from docgen.pipeline.editing.removed import check_no_cell_is_lost, follow_headings, unlink_removed
from docgen.pipeline.editing.writing import rewrite_sections, write_added
from docgen.pipeline.generation import generation_of, recover_inputs
from docgen.pipeline.inputs import Formats
from docgen.pipeline.integrator import stored_plan
from docgen.pipeline.job import Job, start_job
from docgen.pipeline.service import Emit, Service
from docgen.pipeline.stored import contents_of, with_changes
from docgen.pipeline.structure.findings import show_findings
from docgen.renderers.rendering import check_formats
from docgen.roles.edits import Edit, Rewrite
from docgen.roles.skeleton import Content, PlannedSection, Skeleton
from docgen.runs import progress
from docgen.runs.result import Result
from docgen.runs.store import Store
from docgen.text import prose

_LONGEST_HINT = 30  # tokens


@dataclass(frozen=True)
class Revision:
    names: Sequence[str]
    """Ids or headings. With none, the instruction is about the whole document."""
    instruction: str
    pick: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "instruction", without_surrogates(self.instruction))


async def revise(
    document: Document,
    revision: Revision,
    service: Service,
    store: Store,
    *,
    formats: Formats | None = None,
    stem: str | None = None,
    emit: Emit | None = None,
    files_in: Callable[[Path], DiskFiles] = DiskFiles,
) -> Result:
    if not (revision.instruction or revision.pick):
        raise InputError("A revision needs an instruction.")
    generation = await service.pool.slow(generation_of, document)
    inputs = await service.pool.slow(recover_inputs, generation, store, service.settings, files_in)
    inputs.formats = check_formats(generation.formats if formats is None else formats)
    inputs.stem, inputs.notices = stem or inputs.stem, []
    run = service.new_run(await service.open_journal(store, may_start_over=False), emit)
    job = await start_job(inputs, service, run, document.metadata.sources)
    planned, is_whole = generation.plan, not (revision.names or revision.pick)
    if is_whole:
        document, generation.plan = await run.pool.slow(as_it_stands, document, planned)
    before = await with_what_was_kept(await contents_of(document, generation, job), planned, job)
    async with run.accounting():
        if is_whole:
            edited = await _planned_edits(revision.instruction, document, before, job)
            document = with_structure(document, before.skeleton, edited.contents.skeleton)
        else:
            edited = _named_edits(revision, before, job)
        changed, free = await _carry_out(edited, before, job)
        await _record_revisions(changed, free, planned, edited.contents, job)
        await _record_document(changed, planned, edited.contents, job)
        generation_block = {**(document.generation or {}), "plan": stored_plan(edited.contents)}
        document = document.model_copy(update={"generation": generation_block})
        result = await render_files(await with_changes(document, changed, edited.contents, job), edited.contents, job)
        return replace(result, edits=edited.descriptions)


async def _planned_edits(instruction: str, document: Document, before: Contents, job: Job) -> Rearranged:
    def tried(edits: Sequence[Edit]) -> Rearranged:
        edited = rearranged(before, edits, has_tables=bool(job.library.tables))
        check_no_cell_is_lost(before, edited.contents)
        return edited

    run = job.run
    task = await run.pool.slow(editing_task, instruction, document, before, job)
    try:
        found = await job.roles.planner.plan_edits(task, tried, job.library)
    except ModelError as error:
        raise GenerationError(f"The instruction could not be met, and the document is unchanged: {error}.") from error
    if not found.edits:
        raise InputError(f"The instruction cannot be met, so the document is unchanged. {' '.join(found.unmet)}")
    for reason in found.unmet:
        run.warn("revision", f"A part of the instruction was not met. {reason}")
    edited = await run.pool.slow(tried, found.edits)
    run.report(progress.editing(edited.descriptions))
    added = Skeleton(plan=edited.contents.skeleton.plan, sections=edited.contents.missing)
    await run.pool.slow(show_findings, added, job.library)
    return edited


def _named_edits(revision: Revision, before: Contents, job: Job) -> Rearranged:
    named = {section.id: section for name in revision.names for section in _meant_by(name, before)}
    targets = [section for id, section in named.items() if id in before.finished]
    if not job.roles.writer.invents and any(not section.is_drawn for section in targets):
        raise GenerationError(REVISING_NEEDS_A_MODEL)
    if revision.pick and not (len(targets) == 1 and targets[0].is_drawn):
        raise InputError("--pick chooses among the candidates of one picture; name that picture's id with --section.")
    edits = [Rewrite(section.id, revision.instruction, revision.pick) for section in targets]
    return rearranged(before, edits, has_tables=bool(job.library.tables))


def _meant_by(name: str, contents: Contents) -> list[PlannedSection]:
    sections = contents.skeleton.sections
    if not (meant := texts_meant_by(contents.sections.get(name) or _heading_called(name, sections), sections)):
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


async def _carry_out(edited: Rearranged, before: Contents, job: Job) -> tuple[dict[str, Content], set[str]]:
    """The sections that were added or changed, and those of them that must stay free to follow others, or new data."""
    contents, run = edited.contents, job.run
    added = [id for id in contents.sections if id not in before.sections]
    await run.pool.slow(follow_headings, before, contents)
    await rewrite_sections(edited.rewrites, contents, job)
    await write_added(added, contents, job)
    updated = await update_dependents(before, contents, job)
    written = [id for id in contents.sections if id in {*added, *edited.rewrites, *updated}]
    await run.pool.slow(unlink_removed, before, contents, run)
    for id in written:
        _follow_content(contents.sections[id], contents.finished[id])
    contents.finished |= await check_claims(written, contents, job)
    changed = {id: new for id, new in contents.finished.items() if id in written or new != before.finished.get(id)}
    computed = {id for id in changed if changed[id].query or contents.sections[id].query}
    return changed, (updated.keys() | computed) - edited.rewrites.keys()


def _follow_content(section: PlannedSection, content: Content) -> None:
    """The plan says how it is made now, so that new data do not bring the old one back."""
    if section.given and section.is_body_text:  # no longer the user's own words, and so to be checked
        section.generation_hint = section.generation_hint or prose.shortened(section.given_text, _LONGEST_HINT)
        section.given, section.beside, section.from_user = None, [], False
    if content.query and section.query:
        exhibit = content.elements[0]
        section.query, section.highlight = content.query, getattr(exhibit, "highlight", None) or []
        section.caption = getattr(exhibit, "caption", "")
        if isinstance(exhibit, Chart):
            section.caption, section.kind = exhibit.title, exhibit.kind


async def _record_revisions(
    changed: Mapping[str, Content], free: set[str], planned: Skeleton, contents: Contents, job: Job
) -> None:
    """Also under a section's earlier plan, so that it outlasts a change to the brief's outline."""
    plan, earlier = contents.skeleton.plan, {section.id: section for section in planned.sections}
    for id, content in changed.items():
        if id not in free or await revision_of(contents.sections[id], plan, job):
            versions = filter(None, [contents.sections[id], earlier.get(id)])
            for key in {job.keys.revision(section, plan) for section in versions}:
                await job.run.journal.record(key, content)


async def _record_document(changed: Mapping[str, Content], planned: Skeleton, contents: Contents, job: Job) -> None:
    """For a later run of the brief."""
    skeleton = contents.skeleton
    if skeleton == planned:
        await amend_finished(changed, contents, job)
    else:
        skeleton.edited_from = job.keys.first_plan(planned)
        await record_edited(contents, job)
