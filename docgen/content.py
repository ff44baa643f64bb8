"""Phase two: sections fill side by side, each as soon as what it needs is there."""

from collections.abc import Awaitable, Callable
from functools import partial

import anyio

from docgen import estimate
from docgen import text as prose
from docgen.errors import CapReached, ModelError, SectionError
from docgen.illustration.candidates import SearchRecord
from docgen.illustration.steps import search_picture
from docgen.integrator import section_of
from docgen.roles import WritingTask
from docgen.runs.events import CONTENT_ENDS, STRUCTURE_ENDS, SectionFinished
from docgen.runs.run import Run
from docgen.runs.tasks import gather, task_group
from docgen.skeleton import PROSE_TYPES, Content, PlannedSection
from docgen.work import REVIEW, Schedule, Work
from docgen.writing.repeats import Said
from docgen.writing.section import write_section


async def generate_content(work: Work, run: Run) -> None:
    """Fills `work.finished`. The gate's lanes are the sliding window; nothing here waits for a batch."""
    schedule, total = Schedule(await run.workshop.slow(work.waits_for)), len(work.sections)
    await estimate.earmark_sections(work, run)

    async def step(id: str) -> None:
        if id != REVIEW and work.sections[id].is_drawn:
            run.report(f"Generating image for section {work.sections[id].order}...", 0, "content")
        contents = await run_step(id, work, run)
        work.finished |= contents
        if id != REVIEW:
            run.report(*progress_of(len(work.finished), total), "content")
        for own, content in contents.items():
            run.emit(SectionFinished(await section_of(work.sections[own], content, run)))
        for follower in schedule.finish(id):
            tasks.start_soon(step, follower)

    with anyio.CancelScope(deadline=run.deadline):
        async with task_group() as tasks:
            for id in schedule.start():
                tasks.start_soon(step, id)
                await anyio.lowlevel.checkpoint()


def progress_of(done: int, total: int) -> tuple[str, float]:
    return f"Generating content for section {done}/{total}...", STRUCTURE_ENDS + (
        CONTENT_ENDS - STRUCTURE_ENDS
    ) * done / total


async def run_step(id: str, work: Work, run: Run) -> dict[str, Content]:
    """One step of the schedule, on this machine or on a worker. It needs `work.finished` for what it waits for."""
    if id == REVIEW:
        return await _rewrite_repeats(work, run)
    async with run.budget.drawing_on(id, *estimate.essential(work.sections[id], work, run)):
        return {id: await fill(work.sections[id], work, run)}


def revision_key(section: PlannedSection, work: Work, run: Run) -> str:
    what = section.model_dump(include={"id", "content_type", "generation_hint", "image_prompt", "given", "query"})
    return run.journal.key("revisions", work.skeleton.plan.prompt, work.order.brief.title, what)


async def fill(section: PlannedSection, work: Work, run: Run) -> Content:
    if section.content_type != "heading" and (
        revised := await run.journal.recall(revision_key(section, work, run), Content)
    ):
        return revised
    if section.given is not None:
        return Content(elements=[section.given])
    if section.file:
        return Content(elements=[picture_element(section)], picture=work.order.pictures[section.file])
    if section.is_drawn:
        picture = work.picture_task(section.id)
        key = run.journal.key("sections", picture, work.order.search, run.seed, run.roles.drawing_identity)
        folder = f"pictures/{section.id}-{key[-11:-5]}"

        async def draw() -> Content:
            return picture_content(await search_picture(picture, work.order.search, folder, run), folder)

        return (await _once(key, section, draw, run)).model_copy(update={"elements": [picture_element(section)]})
    content = await _write(
        await run.workshop.quick(work.writing_task, section.id, run.roles.writer.source_tokens), work, run
    )
    if section.id in work.late and _minds_repeats(work, run):  # written after the review, so checked here
        said = await run.workshop.slow(
            Said, (_prose_of(id, work.finished.get(id), work) for id in work.needs(section.id))
        )
        if repeated := said.too_much_repeated_in(_prose_of(section.id, content, work)):
            return await _rewritten(section.id, content, repeated, work, run)
    return content


def picture_element(section: PlannedSection) -> dict[str, str]:
    return {"altText": section.image_prompt or section.caption, "caption": section.caption}


def picture_content(record: SearchRecord, folder: str | None) -> Content:
    return Content(picture=record.picture, search=folder)


async def _write(task: WritingTask, work: Work, run: Run) -> Content:
    write = partial(write_section, task, work.library, run)
    if not run.roles.writer.invents or task.section.query:
        return await attempted(task.section, write, run)

    def key() -> str:
        # The neighbours' hints are left out, so that editing one entry of an outline rewrites only that one.
        own = task.model_dump(exclude={"before": True, "after": True, "section": {"order", "parent_id", "complexity"}})
        tables = work.order.sources if task.section.content_type in ("table", "chart") else None
        return run.journal.key("sections", own, tables, run.seed, run.roles.writing_identity)

    return await _once(await run.workshop.quick(key), task.section, write, run)


async def _once(key: str, section: PlannedSection, make: Callable[[], Awaitable[Content]], run: Run) -> Content:
    """What failed, or was cut short by a cap, is not recorded, so that the next run tries it again."""
    content = await run.journal.recall(key, Content)
    if content and (not content.picture or await run.store.find_blob(content.picture)):
        await run.count_replay()
        return content
    content = await attempted(section, make, run)
    if not content.error and not content.capped:
        await run.journal.record(key, content)
    return content


async def attempted(section: PlannedSection, make: Callable[[], Awaitable[Content]], run: Run) -> Content:
    """The content with the warnings that arose in making it, or the reason that there is none."""
    try:
        content = await make()
    except (ModelError, SectionError) as error:
        content = Content(error=str(error), capped=isinstance(error, CapReached))
    own = [notice for notice in run.notices if notice.section == section.id]
    for notice in own:
        del run.notices[notice]
    about_models = [notice for notice in run.notices if notice.kind == "model" and section.is_drawn]
    capped = content.capped or any(notice.kind == "cap" for notice in own)
    return content.model_copy(update={"notices": [*own, *about_models], "capped": capped})


def _minds_repeats(work: Work, run: Run) -> bool:
    return run.roles.writer.invents and not work.skeleton.plan.picture_book  # a picture book repeats on purpose


def _prose_of(id: str, content: Content | None, work: Work) -> str:
    is_prose = work.sections[id].content_type in PROSE_TYPES
    return "\n".join(prose.strings_in(content.elements)) if content and is_prose else ""


async def _rewrite_repeats(work: Work, run: Run) -> dict[str, Content]:
    """Of two sections that say the same, the later is rewritten, once."""

    def find() -> dict[str, list[str]]:
        said, found = Said(), {}
        for id in work.body:
            text = _prose_of(id, work.finished[id], work)
            if work.sections[id].is_written and (repeated := said.too_much_repeated_in(text)):
                found[id] = repeated
            said.add(text)
        return found

    async def rewrite(id: str, repeated: list[str]) -> Content:
        was_revised = await run.journal.recall(revision_key(work.sections[id], work, run), Content)
        return work.finished[id] if was_revised else await _rewritten(id, work.finished[id], repeated, work, run)

    found = await run.workshop.slow(find) if _minds_repeats(work, run) else {}
    return dict(zip(found, await gather(partial(rewrite, id, repeated) for id, repeated in found.items()), strict=True))


async def _rewritten(id: str, content: Content, repeated: list[str], work: Work, run: Run) -> Content:
    """The version that repeats less, with a warning if it still does."""
    task = await run.workshop.quick(work.writing_task, id, run.roles.writer.source_tokens)
    other = await _write(task.model_copy(update={"step": "repeats", "repeated": repeated[:20]}), work, run)
    remaining = repeated if other.error else Said(repeated).repeated_in(_prose_of(id, other, work))
    content = other if len(remaining) < len(repeated) else content
    if remaining:
        run.warn("repeat", f'It repeats an earlier section: "{prose.shortened(remaining[0], 30)}"', id)
    return content.model_copy(update={"notices": [*content.notices, *(n for n in run.notices if n.section == id)]})
