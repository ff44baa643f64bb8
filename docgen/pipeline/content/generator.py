"""Sections fill side by side, each as soon as what it needs is there."""

import itertools
from functools import partial

import anyio

from docgen.errors import FORESEEN, Notice, unexpected
from docgen.pipeline import estimate
from docgen.pipeline.content.casting import cast_scenes
from docgen.pipeline.content.claims import WAS_FINISHED, check_all_claims
from docgen.pipeline.content.finished import recall_finished, record_finished
from docgen.pipeline.content.pages import check_pages, keep_to_pages
from docgen.pipeline.content.repeats import rewrite_repeats
from docgen.pipeline.content.section import fill, with_planned_talk
from docgen.pipeline.content.words import check_words, keep_to_words
from docgen.pipeline.contents import Contents
from docgen.pipeline.graph import PAGE_REVIEW, SectionGraph
from docgen.pipeline.integrator import section_of
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content, PlannedSection, Skeleton
from docgen.runs import progress
from docgen.runs.events import SectionFinished
from docgen.runs.schedule import Schedule
from docgen.runs.tasks import gather, task_group

_SECONDS_TO_RENDER_A_SECTION = 0.02


async def generate_content(skeleton: Skeleton, job: Job) -> Contents:
    """The gate's lanes are the sliding window; nothing here waits for a batch. Temporal takes the same steps."""
    run, contents = job.run, await begin_content(skeleton, job)
    schedule, done = Schedule(await run.pool.slow(contents.graph.waits_for)), itertools.count(1)

    async def take(step: str) -> None:
        section, changed = contents.sections.get(step), {}
        if not contents.has(step):
            if section and section.is_drawn:
                run.report(progress.drawing(section.order))
            contents.add(step, changed := await run_step(step, contents, job))
        if section:
            run.report(progress.filled(next(done), len(contents.sections)))
        for id in [step] if section else changed:
            run.emit(SectionFinished(await section_of(contents.sections[id], contents.finished[id], run)))
        for follower in schedule.finish(step):
            tasks.start_soon(take, follower)

    run.set_aside(_SECONDS_TO_RENDER_A_SECTION * len(contents.sections) * len(job.inputs.formats))
    with anyio.CancelScope(deadline=run.deadline):
        async with task_group() as tasks:
            for step in schedule.start():
                tasks.start_soon(take, step)
                await anyio.lowlevel.checkpoint()
    await end_content(contents, job)
    return contents


async def check_what_the_planner_wrote(skeleton: Skeleton, job: Job) -> Contents:
    contents = Contents(SectionGraph(skeleton, parallel=True))

    async def check(section: PlannedSection) -> Content:
        return await (
            fill(section, contents, job) if section.text else with_planned_talk(Content(), section, contents, job)
        )

    written = [section for section in skeleton.sections if section.text or section.has_talk]
    checked = await gather(partial(check, section) for section in written)
    contents.finished = {section.id: content for section, content in zip(written, checked, strict=True)}
    return contents


async def begin_content(skeleton: Skeleton, job: Job) -> Contents:
    contents = await recall_finished(skeleton, job)
    if contents.reviewed or (contents.finished and job.run.journal.holds_release_1):
        contents.reviewed.add(WAS_FINISHED)
    await estimate.earmark(contents.missing, job)
    await cast_scenes(contents, job)
    return contents


async def run_step(step: str, contents: Contents, job: Job) -> dict[str, Content]:
    """The sections that the step made or changed, each with its warnings. `contents` must hold what it reads."""
    if step in contents.graph.reviews:
        try:
            return await _review(step, contents, job)
        except FORESEEN:
            raise
        except Exception as error:
            skipped = Notice("unchecked", f"Repeats and length were not corrected, after {unexpected(error)}.")
            return {id: contents.finished[id].with_notices(skipped) for id in contents.graph.reviews[step][:1]}
    section = contents.sections[step]
    with job.run.collecting() as notices:
        async with job.run.budget.drawing_on(step, *estimate.essential(section, job)):
            return {step: (await fill(section, contents, job)).with_notices(*notices)}


async def _review(step: str, contents: Contents, job: Job) -> dict[str, Content]:
    """What only the whole shows: that sections repeat each other, or miss their length together."""
    ids = contents.graph.reviews[step]
    if step == PAGE_REVIEW:
        return await keep_to_pages(ids, contents, job)
    changed = await rewrite_repeats(ids, contents, job)
    return changed | await keep_to_words(ids, Contents(contents.graph, contents.finished | changed), job)


async def end_content(contents: Contents, job: Job) -> None:
    for id, content in (await check_all_claims(contents, job)).items():
        is_corrected, contents.finished[id] = content.elements != contents.finished[id].elements, content
        if is_corrected:
            job.run.emit(SectionFinished(await section_of(contents.sections[id], content, job.run)))
    await record_finished(contents, job)
    try:
        await job.run.pool.slow(check_words, contents, job)
        await check_pages(contents, job)
    except FORESEEN:
        raise
    except Exception as error:
        job.run.warn("unchecked", f"The length was not checked, after {unexpected(error)}.")
