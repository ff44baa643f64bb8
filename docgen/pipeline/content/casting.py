"""Looks and built props are settled before the first scene is drawn, so that none depends on which finished first."""

import anyio

from docgen.illustration.steps import will_draw_scenes
from docgen.pipeline.content.section import recall, revision_of
from docgen.pipeline.content.tasks import picture_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.casting import Casting
from docgen.roles.pictures import PictureTask


async def cast_scenes(contents: Contents, job: Job) -> None:
    """Fills the skeleton's casting. Only pictures that are still to be drawn, and as scenes, cost a call."""
    skeleton, run = contents.skeleton, job.run
    if not (job.models.writer and any(section.is_drawn for section in skeleton.sections)):
        return
    key, cast = job.keys.casting(skeleton.plan), skeleton.plan.cast
    if skeleton.casting == Casting():
        skeleton.casting = await run.journal.recall(key, Casting.model_validate_json) or Casting()
    skeleton.casting = skeleton.casting.for_cast(cast)
    tasks = [picture_task(section.id, contents, job) for section in contents.missing if section.is_drawn]
    uncast = [task for task in tasks if not (_is_cast(task) or await _is_finished(task, contents, job))]
    with anyio.CancelScope(deadline=run.deadline):
        if uncast and await will_draw_scenes(uncast[0], job.roles):
            prompts = list(dict.fromkeys(task.prompt for task in uncast))
            skeleton.casting = await job.roles.planner.cast_scenes(cast, prompts, skeleton.casting)
            await run.journal.record(key, skeleton.casting)


def _is_cast(task: PictureTask) -> bool:
    return bool(task.shows) and task.cast.keys() <= task.looks.keys()


async def _is_finished(task: PictureTask, contents: Contents, job: Job) -> bool:
    section = contents.sections[task.id]
    return bool(
        await recall(job.keys.picture(task), section, job.run)
        or await revision_of(section, contents.skeleton.plan, job)
    )
