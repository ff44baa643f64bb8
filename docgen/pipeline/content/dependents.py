"""Bringing the sections that depend on a revised one up to date."""

from collections.abc import Mapping
from functools import partial

from docgen.pipeline.content.repeats import rewrite_repeats
from docgen.pipeline.content.section import fill, recall, revision_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs.tasks import gather


async def update_dependents(revised: Mapping[str, Content], contents: Contents, job: Job) -> dict[str, Content]:
    """All that changed, the revised included. A picture is not paid for again because its reference changed."""
    changed = dict(revised)
    if not changed:
        return changed
    contents.finished |= changed
    needs = {
        id: set(contents.graph.needs(id))
        for id, section in contents.sections.items()
        if section.is_written and id in contents.finished and id not in changed
    }
    stale: set[str] = set()
    while more := {id for id in needs.keys() - stale if needs[id] & (stale | changed.keys())}:
        stale |= more
    while ready := [id for id in needs if id in stale and not needs[id] & stale]:
        updates = await gather(partial(_updated, contents.sections[id], contents, job) for id in ready)
        for id, content in zip(ready, updates, strict=True):
            if content.error:
                failed = f"It depends on a revised section but could not be updated: {content.error}."
                job.run.warn("revision", failed, id)
            else:
                changed[id] = contents.finished[id] = content
        stale -= set(ready)
    changed |= await rewrite_repeats([id for id in needs if id in changed and id in contents.graph.late], contents, job)
    contents.finished |= changed
    return changed


async def _updated(section: PlannedSection, contents: Contents, job: Job) -> Content:
    plan, needs = contents.skeleton.plan, [contents.finished.get(id) for id in contents.graph.needs(section.id)]
    key = await job.run.pool.quick(job.keys.update, section, plan, needs)
    if kept := await revision_of(section, plan, job) or await recall(key, section, job.run):
        return kept
    content = await fill(section, contents, job)
    if content.is_complete:
        await job.run.journal.record(key, content)
    return content
