"""The step that writes one section and checks it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from docgen.analysis.database import BadQuery
from docgen.errors import ModelError, SectionError
from docgen.formulas.notation import in_notation
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.roles.protocols import Writer
from docgen.roles.skeleton import Content
from docgen.roles.tasks import ComputedDraft, WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text.quotes import typographic
from docgen.writing.checks import evidence_for, unsupported_in, with_blanks_and_true_citations, with_passages_on
from docgen.writing.formulas import keeps_its_cells
from docgen.writing.not_found import warn_of_unsupported
from docgen.writing.tables import computed_draft, held_to_a_slide, must_fit_a_slide
from docgen.writing.talk import with_talk


async def write_section(task: WritingTask, writer: Writer, library: Library, run: Run) -> Content:
    section = task.section
    try:
        if section.query and not task.instruction:
            draft: Draft = await run.pool.stoppable(computed_draft, section, section.query, library)
        else:
            draft = await writer.write(task, library)
    except BadQuery as error:
        raise SectionError(str(error)) from None
    if _is_checked(task, writer) and not isinstance(draft, ComputedDraft) and task.plan.genre.cites and library.files:
        draft, task = await _supported(draft, task, writer, library, run)
    return await with_talk(await _as_content(draft, task, writer, library, run), task, writer, library, run)


def _is_checked(task: WritingTask, writer: Writer) -> bool:
    return writer.invents and task.section.content_kind.makes_claims


async def _as_content(draft: Draft, task: WritingTask, writer: Writer, library: Library, run: Run) -> Content:
    section = task.section
    if isinstance(draft, ComputedDraft):
        if must_fit_a_slide(section, task.plan):
            draft = await run.pool.stoppable(held_to_a_slide, draft, library)
        for warning in draft.warnings:
            run.warn("source" if draft.query else "data", warning, section.id)
        return Content(elements=draft.elements, query=draft.query)
    if _is_checked(task, writer):
        draft = with_blanks_and_true_citations(draft, task, library, run)
    if writer.invents:
        draft = draft.with_text(partial(typographic, language=task.plan.language))
    return Content(
        elements=draft.elements,
        slide_points=draft.slide_points,
        takeaway=draft.takeaway,
        notes=draft.notes,
        calculations=draft.calculations,
    )


async def _supported(
    draft: Draft, task: WritingTask, writer: Writer, library: Library, run: Run
) -> tuple[Draft, WritingTask]:
    """The task comes back with the passages that were looked up for the draft."""
    evidence = await run.pool.quick(evidence_for, task)
    missing = await run.pool.quick(unsupported_in, draft, task, evidence)
    if missing and not task.has_all_sources:
        task = await run.pool.quick(with_passages_on, missing, draft, task, library)
        evidence = await run.pool.quick(evidence_for, task)
        missing = await run.pool.quick(unsupported_in, draft, task, evidence)
    if missing:
        written = "\n".join(map(in_notation, draft.elements)).strip() or text_of(draft.elements)
        correction = {"step": f"{task.step}/facts", "draft": written, "unsupported": missing}
        with suppress(ModelError, SectionError):
            other = await writer.write(task.model_copy(update=correction), library)
            other = replace(other, calculations=[*draft.calculations, *other.calculations])
            remaining = await run.pool.quick(unsupported_in, other, task, evidence)
            if len(remaining) <= len(missing) and keeps_its_cells(draft, other):
                draft, missing = other, remaining
    warn_of_unsupported(missing, task, run)
    return draft, task
