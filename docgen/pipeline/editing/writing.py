"""The part of a list of edits that needs a writer or an illustrator."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from docgen.errors import GenerationError, InputError
from docgen.files.names import digest
from docgen.illustration.record import load_record
from docgen.illustration.steps import search_picture, steer
from docgen.kinds.kind import TALK
from docgen.pipeline.content.casting import cast_scenes, casting_for
from docgen.pipeline.content.cells import with_references_moved
from docgen.pipeline.content.section import attempted, fill, picture_content
from docgen.pipeline.content.tasks import picture_task, rewriting_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.pipeline.medium import canvas_of
from docgen.roles.casting import Casting
from docgen.roles.edits import Rewrite
from docgen.roles.search import SearchRecord
from docgen.roles.skeleton import Content
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.writing.section import write_section


async def rewrite_sections(rewrites: Mapping[str, Rewrite], contents: Contents, job: Job) -> None:
    drawn = [rewrite for id, rewrite in rewrites.items() if contents.sections[id].is_drawn]
    casting = await _cast_notes(drawn, contents, job)
    steps = (
        partial(_redrawn, rewrite, casting, contents, job)
        if rewrite in drawn
        else partial(_rewritten, rewrite, contents, job)
        for rewrite in rewrites.values()
    )
    made = _all_or_nothing(rewrites, await gather(partial(attempted, step, job.run) for step in steps))
    contents.finished |= await job.run.pool.slow(with_references_moved, made, contents)


async def write_added(ids: Collection[str], contents: Contents, job: Job) -> None:
    """Each when what it needs is there."""
    if any(contents.sections[id].is_drawn for id in ids):
        await cast_scenes(contents, job)
    while missing := [id for id in ids if id not in contents.finished]:
        ready = [id for id in missing if set(contents.graph.needs(id)).isdisjoint(missing)] or missing
        made = await gather(partial(fill, contents.sections[id], contents, job) for id in ready)
        contents.finished |= _all_or_nothing(ready, made)


def _all_or_nothing(ids: Iterable[str], made: Collection[Content]) -> dict[str, Content]:
    if failed := next((content.error for content in made if content.error), None):
        raise GenerationError(f"The revision failed, and the document is unchanged: {failed}.")
    return dict(zip(ids, made, strict=True))


async def _record_of(id: str, contents: Contents, run: Run) -> SearchRecord | None:
    folder = contents.finished[id].search
    return await run.pool.slow(load_record, folder, run.store) if folder else None


async def _cast_notes(rewrites: Iterable[Rewrite], contents: Contents, job: Job) -> Casting:
    """All at once, so that a prop that they bring is the same in each picture."""
    tasks = []
    for rewrite in rewrites:
        record = await _record_of(rewrite.id, contents, job.run)
        if rewrite.instruction and (record is None or record.illustrator == "scenes"):
            task = record.task if record else picture_task(rewrite.id, contents, job)
            tasks.append(task.with_note(rewrite.instruction))
    return await casting_for(tasks, contents.skeleton, job) if tasks else Casting()


async def _redrawn(rewrite: Rewrite, casting: Casting, contents: Contents, job: Job) -> Content:
    run, section, content = job.run, contents.sections[rewrite.id], contents.finished[rewrite.id]
    folder = content.search
    if folder and (record := await _record_of(rewrite.id, contents, run)):
        if record.task.canvas:  # the theme may have changed since
            record.task.canvas = canvas_of(section.id, contents.skeleton.plan, job.inputs)
        record = await steer(
            record, folder, job.roles, run, pick=rewrite.pick, note=rewrite.instruction, casting=casting
        )
    elif rewrite.pick:
        raise InputError("The run's folder with this picture's candidates is damaged, or is not beside the document.")
    else:
        task = picture_task(section.id, contents, job).with_note(rewrite.instruction).cast_from(casting)
        folder = f"pictures/{section.id}-{digest(rewrite.instruction)[:6]}"
        record = await search_picture(task, job.inputs.search, folder, job.roles, run)
    return picture_content(section, record, folder).model_copy(update={key: getattr(content, key) for key in TALK})


async def _rewritten(rewrite: Rewrite, contents: Contents, job: Job) -> Content:
    task = await rewriting_task(rewrite.id, contents, job)
    task = task.model_copy(update={"step": "revise", "instruction": rewrite.instruction})
    return await write_section(task, job.roles.writer, job.library, job.run)
