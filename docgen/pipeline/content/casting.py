"""Looks and built props are settled before the first scene is drawn, so that none depends on which finished first."""

from collections.abc import Sequence

import anyio

from docgen.illustration.steps import will_draw_scenes
from docgen.pipeline.content.section import recall, revision_of
from docgen.pipeline.content.tasks import picture_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.casting import Casting
from docgen.roles.pictures import PictureTask
from docgen.roles.skeleton import Skeleton


async def cast_scenes(contents: Contents, job: Job) -> None:
    """Fills the skeleton's casting. Only pictures that are still to be drawn, and as scenes, cost a call."""
    skeleton = contents.skeleton
    if not (job.models.writer and any(section.is_drawn for section in skeleton.sections)):
        return
    skeleton.casting = await _known(skeleton, job)
    tasks = [picture_task(section.id, contents, job) for section in contents.missing if section.is_drawn]
    uncast = [task for task in tasks if not (_is_cast(task) or await _is_finished(task, contents, job))]
    skeleton.casting = await casting_for(uncast, skeleton, job)


async def casting_for(tasks: Sequence[PictureTask], skeleton: Skeleton, job: Job) -> Casting:
    """The document's casting, with what these pictures need besides."""
    casting, run = await _known(skeleton, job), job.run
    with anyio.CancelScope(deadline=run.deadline):
        if tasks and job.models.writer and await will_draw_scenes(tasks[0], job.roles):
            wishes = list(dict.fromkeys(task.wish for task in tasks))
            casting = await job.roles.planner.cast_scenes(skeleton.plan.cast, wishes, casting)
            await run.journal.record(job.keys.casting(skeleton.plan), casting)
    return casting


async def _known(skeleton: Skeleton, job: Job) -> Casting:
    """A stored document brings its own, and the journal has what other runs and revisions added."""
    recorded = await job.run.journal.recall(job.keys.casting(skeleton.plan), Casting.model_validate_json)
    return skeleton.casting.over(recorded or Casting()).for_cast(skeleton.plan.cast)


def _is_cast(task: PictureTask) -> bool:
    return bool(task.shows) and task.cast.keys() <= task.looks.keys()


async def _is_finished(task: PictureTask, contents: Contents, job: Job) -> bool:
    section = contents.sections[task.id]
    return bool(
        await recall(job.keys.picture(task), section, job.run)
        or await revision_of(section, contents.skeleton.plan, job)
    )
