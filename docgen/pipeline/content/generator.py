"""Phase two: sections fill side by side, each as soon as what it needs is there."""

import anyio

from docgen.pipeline import estimate
from docgen.pipeline.content.graph import Schedule, Work
from docgen.pipeline.content.review import review
from docgen.pipeline.content.section import fill
from docgen.pipeline.integrator import section_of
from docgen.roles.skeleton import Content
from docgen.runs.events import CONTENT_ENDS, STRUCTURE_ENDS, SectionFinished
from docgen.runs.run import Run
from docgen.runs.tasks import task_group


async def generate_content(work: Work, run: Run) -> None:
    """Fills `work.finished`. The gate's lanes are the sliding window; nothing here waits for a batch."""
    schedule, total = Schedule(await run.pool.slow(work.waits_for)), len(work.sections)
    await estimate.earmark_sections(work, run)

    async def step(id: str) -> None:
        if id in work.sections and work.sections[id].is_drawn:
            run.report(f"Generating image for section {work.sections[id].order}...", 0, "content")
        contents = await run_step(id, work, run)
        work.finished |= contents
        if id in work.sections:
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
    """One step of the schedule, on this machine or on a worker. It needs `work.finished` for what it reads."""
    if id in work.reviews:
        return await review(work.reviews[id], work, run)
    async with run.budget.drawing_on(id, *estimate.essential(work.sections[id], work, run)):
        return {id: await fill(work.sections[id], work, run)}
