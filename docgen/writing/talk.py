"""A slide's takeaway and notes. A model's are checked like any text; the user's stand as they are."""

from contextlib import suppress
from functools import partial

from docgen.errors import ModelError
from docgen.kinds.kind import TALK, Draft
from docgen.roles.protocols import Writer
from docgen.roles.skeleton import Content
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text.quotes import typographic
from docgen.writing.checks import calculations_behind, derived_for, evidence_for, with_blanks_and_true_citations
from docgen.writing.not_found import warn_of_unsupported


async def with_talk(content: Content, task: WritingTask, writer: Writer, library: Library, run: Run) -> Content:
    """`content` holds what its writer said of it. What it lacks comes from the plan.

    As nothing is written after this, the calculations are narrowed to the sound ones that the section uses.
    """
    section, calculations = task.section, list(content.calculations)
    said = {key: getattr(content, key) for key in task.talk_wanted if getattr(content, key)}
    if not said and _is_worth_a_call(task):
        with suppress(ModelError):
            talk = await writer.write_talk(task, content.text)
            said = _talk_of(talk, task.talk_wanted)
            calculations += talk.calculations
    planned = {key: getattr(section, key) for key in TALK}
    if not section.from_user:
        said = {key: text for key, text in planned.items() if text} | said
    if said:
        if task.plan.genre.cites and library.files:
            said, calculations = await _supported(said, calculations, content, task, writer, run)
        draft = with_blanks_and_true_citations(
            Draft([], takeaway=said.get("takeaway", ""), notes=said.get("notes", "")), task, library, run
        )
        said = _talk_of(draft.with_text(partial(typographic, language=task.plan.language)), list(said))
    text = "\n".join([content.text, *content.slide_points, *said.values()])
    calculations = await run.pool.quick(calculations_behind, text, task, calculations, _computed_text(content))
    return content.model_copy(update=planned | said | {"calculations": calculations})


def _computed_text(content: Content) -> str:
    return content.text if content.query else ""


def _is_worth_a_call(task: WritingTask) -> bool:
    """A missing takeaway is, if the slide has cost no call yet. So is talk that a revision may have outdated."""
    if task.instruction:
        return bool(task.talk_wanted)
    return "takeaway" in task.talk_wanted and bool(task.section.query or task.section.text)


def _talk_of(draft: Draft, keys: list[str]) -> dict[str, str]:
    return {key: getattr(draft, key) for key in keys if getattr(draft, key)}


async def _supported(
    said: dict[str, str], calculations: list[str], content: Content, task: WritingTask, writer: Writer, run: Run
) -> tuple[dict[str, str], list[str]]:
    evidence = await run.pool.quick(evidence_for, task, _computed_text(content))

    def unsupported(talk: dict[str, str]) -> list[str]:
        return derived_for(task, calculations, evidence).unsupported("\n".join(talk.values()))

    missing = await run.pool.quick(unsupported, said)
    if missing:
        correction = {
            "step": f"{task.step}/facts",
            "section": task.section.model_copy(update=said),
            "talk_wanted": list(said),
            "unsupported": missing,
        }
        with suppress(ModelError):
            talk = await writer.write_talk(task.model_copy(update=correction), content.text)
            other, calculations = said | _talk_of(talk, list(said)), [*calculations, *talk.calculations]
            remaining = await run.pool.quick(unsupported, other)
            if len(remaining) <= len(missing):
                said, missing = other, remaining
    warn_of_unsupported(missing, task, run)
    return said, calculations
