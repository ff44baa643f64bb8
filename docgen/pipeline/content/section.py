"""Making one section's content, once: what a run has finished is recalled."""

from collections.abc import Awaitable, Callable
from functools import partial

from docgen.errors import CapReached, ModelError, SectionError
from docgen.illustration.steps import search_picture
from docgen.pipeline.content.graph import Work
from docgen.roles.pictures import SearchRecord
from docgen.roles.skeleton import Content, PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run
from docgen.writing.section import write_section


def revision_key(section: PlannedSection, work: Work, run: Run) -> str:
    what = section.model_dump(include={"id", "content_type", "generation_hint", "image_prompt", "given", "query"})
    return run.journal.key("revisions", work.skeleton.plan.prompt, work.order.brief.title, what)


async def revision_of(section: PlannedSection, work: Work, run: Run) -> Content | None:
    """What the user had made of the section, which no later run changes."""
    return await run.journal.recall(revision_key(section, work, run), Content)


async def fill(section: PlannedSection, work: Work, run: Run) -> Content:
    if section.content_type != "heading" and (revised := await revision_of(section, work, run)):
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
    return await write(await task_for(section.id, work, run), work, run)


async def task_for(id: str, work: Work, run: Run) -> WritingTask:
    return await run.pool.quick(work.writing_task, id, run.roles.writer.source_tokens)


def picture_element(section: PlannedSection) -> dict[str, str]:
    return {"altText": section.image_prompt or section.caption, "caption": section.caption}


def picture_content(record: SearchRecord, folder: str | None) -> Content:
    return Content(picture=record.picture, search=folder)


async def write(task: WritingTask, work: Work, run: Run) -> Content:
    make = partial(write_section, task, work.library, run)
    if not run.roles.writer.invents or task.section.query:
        return await attempted(task.section, make, run)

    def key() -> str:
        # The neighbours' hints are left out, so that editing one entry of an outline rewrites only that one.
        own = task.model_dump(exclude={"before": True, "after": True, "section": {"order", "parent_id", "complexity"}})
        tables = work.order.sources if task.section.content_type in ("table", "chart") else None
        return run.journal.key("sections", own, tables, run.seed, run.roles.writing_identity)

    return await _once(await run.pool.quick(key), task.section, make, run)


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
