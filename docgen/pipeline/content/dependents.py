"""Bringing the sections that depend on a revised one up to date."""

from collections.abc import Mapping
from functools import partial

from docgen.pipeline.content.review import rewrite_repeats
from docgen.pipeline.content.section import fill
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content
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
        updates = await gather(partial(fill, contents.sections[id], contents, job) for id in ready)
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
