"""The step that writes one section and checks it."""

from contextlib import suppress
from functools import partial

from docgen.analysis.database import BadQuery
from docgen.document import CITATION, Quote
from docgen.errors import ModelError, SectionError
from docgen.formulas.notation import in_notation
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.roles.protocols import Writer
from docgen.roles.skeleton import Content
from docgen.roles.tasks import ComputedDraft, WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text import prose
from docgen.text.quotes import typographic
from docgen.writing import blanks
from docgen.writing.calculations import keeps_its_cells
from docgen.writing.citations import without_false_citations
from docgen.writing.facts import Evidence
from docgen.writing.tables import computed_draft


async def write_section(task: WritingTask, writer: Writer, library: Library, run: Run) -> Content:
    section = task.section
    try:
        if section.query and not task.instruction:
            draft: Draft = await run.pool.stoppable(computed_draft, section, section.query, library)
        else:
            draft = await writer.write(task, library)
    except BadQuery as error:
        raise SectionError(str(error)) from None
    is_checked = writer.invents and section.content_kind.makes_claims
    if is_checked and not isinstance(draft, ComputedDraft) and task.plan.genre.cites and library.files:
        draft = await _supported(draft, task, writer, library, run)
    if isinstance(draft, ComputedDraft):
        for warning in draft.warnings:
            run.warn("source" if draft.query else "data", warning, section.id)
        return Content(elements=draft.elements, query=draft.query)
    if is_checked:
        draft = _with_blanks(draft, task, library, run)
        draft, false = without_false_citations(draft, task)
        if false and task.plan.cites:
            removed = f"Removed citations of passages that the section was not given: {', '.join(false)}."
            run.warn("citation", removed, section.id)
    if writer.invents:
        draft = draft.with_text(partial(typographic, language=task.plan.language))
    return Content(elements=draft.elements, slide_points=draft.slide_points)


def _with_blanks(draft: Draft, task: WritingTask, library: Library, run: Run) -> Draft:
    def given() -> str:
        material = (item.text for items in (library.passages, task.findings) for item in items)
        return "\n".join([task.supplied, task.instruction, task.draft, *material])

    if task.plan.genre.is_sent and not task.plan.may_invent:
        draft, invented = blanks.without_invented_identifiers(draft, given)
        if invented:
            run.warn("blank", f"Left blank, as you did not give it: {'; '.join(invented)}.", task.section.id)
    draft, missing = blanks.with_visible_blanks(draft)
    if named := [what for what in missing if what != "…"]:
        run.warn("blank", blanks.reminder(named), task.section.id)
    return draft


def _evidence_for(task: WritingTask) -> Evidence:
    """A planned hint is no evidence for a figure, unless the user wrote it."""
    section = task.section
    texts = [" ".join((*passage.headings, passage.text)) for passage in task.passages if not passage.background]
    texts += [task.plan.prompt, task.instruction, section.heading, task.plan.title]
    texts += [f"{finding.title}\n{finding.text}" for finding in task.findings]
    texts += [excerpt.text for excerpt in task.earlier if excerpt.is_evidence]
    return Evidence([*texts, section.generation_hint if section.from_user else ""], task.plan.language)


def _unsupported_in(draft: Draft, evidence: Evidence) -> list[str]:
    if isinstance(draft, ComputedDraft):
        return []
    missing = evidence.unsupported("\n".join([text_of(draft.elements), *draft.slide_points]))
    quoted = (CITATION.sub("", element.text) for element in draft.elements if isinstance(element, Quote))
    return missing + [f'"{prose.shortened(text, 30)}"' for text in quoted if not evidence.has_wording(text)]


async def _supported(draft: Draft, task: WritingTask, writer: Writer, library: Library, run: Run) -> Draft:
    evidence = await run.pool.quick(_evidence_for, task)
    missing = await run.pool.quick(_unsupported_in, draft, evidence)
    if missing:
        written = "\n".join(map(in_notation, draft.elements)).strip() or text_of(draft.elements)
        correction = {"step": f"{task.step}/facts", "draft": written, "unsupported": missing}
        with suppress(ModelError, SectionError):
            other = await writer.write(task.model_copy(update=correction), library)
            remaining = await run.pool.quick(_unsupported_in, other, evidence)
            if len(remaining) <= len(missing) and keeps_its_cells(draft, other):
                draft, missing = other, remaining
    if missing:
        run.warn("unsupported", f"Not found in the sources: {'; '.join(missing)}", task.section.id)
    return draft
