"""Making one section's content, once: what a run has finished is recalled."""

import json
from collections.abc import Awaitable, Callable
from functools import partial

from docgen.document import Image
from docgen.errors import FORESEEN, CapReached, ModelError, SectionError, unexpected
from docgen.files import pictures
from docgen.illustration.steps import search_picture
from docgen.kinds.kind import TALK
from docgen.pipeline.content.cells import shown_to
from docgen.pipeline.content.tasks import picture_task, writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.search import SearchRecord
from docgen.roles.skeleton import Content, Plan, PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run
from docgen.sources.readers.figures import picture_of
from docgen.text.inline import escape
from docgen.writing.checks import derived_for, evidence_for
from docgen.writing.derived import used_in
from docgen.writing.not_found import warn_of_unsupported
from docgen.writing.section import write_section
from docgen.writing.talk import with_talk

Make = Callable[[], Awaitable[Content]]


async def fill(section: PlannedSection, contents: Contents, job: Job) -> Content:
    return await _or_its_error(partial(_filled, section, contents, job))


async def _filled(section: PlannedSection, contents: Contents, job: Job) -> Content:
    if revised := await revision_of(section, contents.skeleton.plan, job):
        return revised
    if section.is_written:
        return await write(await writing_task(section.id, contents, job), contents, job)
    return await with_planned_talk(await _placed(section, contents, job), section, contents, job)


async def with_planned_talk(content: Content, section: PlannedSection, contents: Contents, job: Job) -> Content:
    """For a section that no writer's check sees. A slide's title, and a heading with a calculation, are checked too."""
    skeleton = contents.skeleton
    is_title = bool(section.level) and bool(
        skeleton.plan.genre.has_slides or used_in(content.text, skeleton.calculations, skeleton.plan.language)
    )
    if section.from_user or not job.roles.writer.invents or content.error or not (section.has_talk or is_title):
        return content.model_copy(update={key: getattr(section, key) for key in TALK})
    task = (await writing_task(section.id, contents, job)).model_copy(update={"talk_wanted": []})

    async def check() -> Content:
        if is_title and job.library.files:
            evidence = await job.run.pool.quick(evidence_for, task)
            derived = await job.run.pool.quick(derived_for, task, [], evidence)
            warn_of_unsupported(await job.run.pool.quick(derived.unsupported, content.text), task, job.run)
        return await with_talk(content, task, job.roles.writer, job.library, job.run)

    checked = await attempted(check, job.run)
    return checked.model_copy(update={"capped": checked.capped or content.capped}).with_notices(*content.notices)


async def _placed(section: PlannedSection, contents: Contents, job: Job) -> Content:
    if section.given is not None:
        return Content(elements=section.given_elements)
    if section.file:
        return Content(elements=[_picture_element(section)], picture=job.inputs.pictures[section.file])
    if section.figure:
        return await attempted(partial(_figure, section, section.figure, job), job.run)
    return await _draw(section, contents, job)


async def revision_of(section: PlannedSection, plan: Plan, job: Job) -> Content | None:
    """What the user had made of the section, which no later run changes."""
    if section.level:
        return None
    damaged = "The record of its revision is damaged. If it is not as you left it, revise it again."
    warn = partial(job.run.warn, "revision", damaged, section.id)
    key = job.keys.revision(section, plan)
    if job.run.journal.holds_release_1 and await job.run.store.get(key) is None:
        key = job.keys.revision_of_release_1(section, plan)
    return await recall(key, section, job.run, warn)


async def _draw(section: PlannedSection, contents: Contents, job: Job) -> Content:
    task = picture_task(section.id, contents, job)
    key = job.keys.picture(task)
    folder = f"pictures/{section.id}-{key.removesuffix('.json')[-6:]}"

    async def search() -> Content:
        async with job.run.searches:
            record = await search_picture(task, job.inputs.search, folder, job.roles, job.run)
        return picture_content(section, record, folder)

    # Another caption needs no other picture.
    return (await _once(key, section, search, job.run)).model_copy(update={"elements": [_picture_element(section)]})


async def _figure(section: PlannedSection, id: str, job: Job) -> Content:
    figure, run = job.library.figures[id], job.run
    file = next(source for source in job.inputs.sources if source.name == figure.source)
    data = await run.store.blob(file.sha256)
    try:
        picture = await run.pool.slow(lambda: pictures.load(picture_of(figure, data)))
    except pictures.BrokenPicture as error:
        raise SectionError(f"the picture in {file.name} cannot be shown: {error}") from None
    element = Image(altText=figure.caption, caption=f"{section.caption or escape(figure.caption)} [@{id}]")
    return Content(elements=[element], picture=await run.store.put_blob(picture.data))


def _picture_element(section: PlannedSection) -> Image:
    return Image(altText=section.image_prompt or section.caption, caption=section.caption)


def picture_content(section: PlannedSection, record: SearchRecord, folder: str | None) -> Content:
    return Content(elements=[_picture_element(section)], picture=record.picture, search=folder)


async def write(task: WritingTask, contents: Contents, job: Job) -> Content:
    make = partial(write_section, task, job.roles.writer, job.library, job.run)
    if task.section.query:  # it costs nothing
        return await attempted(make, job.run)
    shown = await job.run.pool.quick(shown_to, task.section.id, contents)
    needs = [shown.get(id) for id in contents.graph.needs(task.section.id)]
    return await _once(await job.run.pool.quick(job.keys.section, task, needs), task.section, make, job.run)


async def recall(
    key: str, section: PlannedSection, run: Run, on_damage: Callable[[], None] = lambda: None
) -> Content | None:
    content = await run.journal.recall(key, lambda data: Content.read(json.loads(data), section), on_damage)
    if content and not await has_its_picture(content, run):
        on_damage()
        return None
    return content


async def has_its_picture(content: Content, run: Run) -> bool:
    return not content.picture or await run.store.find_blob(content.picture) is not None


async def _once(key: str, section: PlannedSection, make: Make, run: Run) -> Content:
    if content := await recall(key, section, run):
        await run.count_replay()
        return content
    content = await attempted(make, run)
    if content.is_complete:
        await run.journal.record(key, content)
    return content


async def attempted(make: Make, run: Run) -> Content:
    """The content with the warnings that arose in making it, or the reason that there is none."""
    with run.collecting() as notices:
        content = await _or_its_error(make)
    capped = content.capped or any(notice.kind == "cap" for notice in notices)
    return content.model_copy(update={"notices": list(notices), "capped": capped})


async def _or_its_error(make: Make) -> Content:
    try:
        return await make()
    except (ModelError, SectionError) as error:
        return Content(error=str(error), capped=isinstance(error, CapReached))
    except FORESEEN:
        raise
    except Exception as error:
        return Content(error=f"docgen met {unexpected(error)}")
