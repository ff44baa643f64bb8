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
from docgen.writing.checks import evidence_for, warn_of_unsupported, with_blanks_and_true_citations


async def with_talk(content: Content, task: WritingTask, writer: Writer, library: Library, run: Run) -> Content:
    """`content` holds what its writer said of it. What it lacks comes from the plan."""
    section = task.section
    said = {key: getattr(content, key) for key in task.talk_wanted if getattr(content, key)}
    if not said and _is_worth_a_call(task):
        with suppress(ModelError):
            said = _talk_of(await writer.write_talk(task, content.text), task.talk_wanted)
    planned = {key: getattr(section, key) for key in TALK}
    if not section.from_user:
        said = {key: text for key, text in planned.items() if text} | said
    if said:
        if task.plan.genre.cites and library.files:
            said = await _supported(said, content, task, writer, run)
        draft = with_blanks_and_true_citations(
            Draft([], takeaway=said.get("takeaway", ""), notes=said.get("notes", "")), task, library, run
        )
        said = _talk_of(draft.with_text(partial(typographic, language=task.plan.language)), list(said))
    return content.model_copy(update=planned | said)


def _is_worth_a_call(task: WritingTask) -> bool:
    """A missing takeaway is, if the slide has cost no call yet. So is talk that a revision may have outdated."""
    if task.instruction:
        return bool(task.talk_wanted)
    return "takeaway" in task.talk_wanted and bool(task.section.query or task.section.text)


def _talk_of(draft: Draft, keys: list[str]) -> dict[str, str]:
    return {key: getattr(draft, key) for key in keys if getattr(draft, key)}


async def _supported(
    said: dict[str, str], content: Content, task: WritingTask, writer: Writer, run: Run
) -> dict[str, str]:
    evidence = await run.pool.quick(evidence_for, task, content.text if content.query else "")
    missing = await run.pool.quick(evidence.unsupported, "\n".join(said.values()))
    if missing:
        correction = {
            "step": f"{task.step}/facts",
            "section": task.section.model_copy(update=said),
            "talk_wanted": list(said),
            "unsupported": missing,
        }
        with suppress(ModelError):
            other = said | _talk_of(
                await writer.write_talk(task.model_copy(update=correction), content.text), list(said)
            )
            remaining = await run.pool.quick(evidence.unsupported, "\n".join(other.values()))
            if len(remaining) <= len(missing):
                said, missing = other, remaining
    warn_of_unsupported(missing, task, run)
    return said
