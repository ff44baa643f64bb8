"""The text and the pictures of a finished run, each kept whole.

A run that finds them takes no step again, so that new steps and rules never cost a finished document a call.
"""

import json
from collections.abc import Mapping
from functools import partial

from docgen.analysis.comparing import has_same_figures
from docgen.analysis.database import BadQuery
from docgen.document import Chart, Table
from docgen.errors import Notice
from docgen.pipeline.content.cells import with_results
from docgen.pipeline.content.dependents import update_dependents
from docgen.pipeline.content.section import has_its_picture, revision_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.graph import SectionGraph
from docgen.pipeline.job import Job
from docgen.pipeline.upgrade import add_contents_of_release_1
from docgen.roles.skeleton import Content, Plan, PlannedSection, Skeleton
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.writing.tables import computed_draft, held_to_a_slide, must_fit_a_slide


async def recall_finished(skeleton: Skeleton, job: Job) -> Contents:
    contents, run = Contents(SectionGraph(skeleton, job.inputs.brief.parallel)), job.run
    if not run.store.persistent:
        return contents
    text, pictures = [await _recall(key, contents, job) for key in await _keys(skeleton, job)]
    contents.finished = text | pictures
    contents.reviewed = set(contents.graph.reviews if text else ())
    await add_contents_of_release_1(contents, job)
    for id, content in list(contents.finished.items()):
        if not await has_its_picture(content, run):
            del contents.finished[id]
        elif content.query or contents.sections[id].query:
            contents.finished[id] = await run.pool.slow(
                _recomputed, contents.sections[id], content, skeleton.plan, job.library
            )
    await run.count_replay(len(contents.finished))
    await _apply_later_revisions(contents, job)
    return contents


async def record_finished(contents: Contents, job: Job) -> None:
    if not job.run.store.persistent:
        return
    text_key, pictures_key = await _keys(contents.skeleton, job)
    sections = contents.skeleton.sections
    groups = {pictures_key: [section.id for section in sections if section.is_drawn]}
    if all(map(contents.has, contents.graph.reviews)):
        groups[text_key] = [section.id for section in sections if section.is_written]
        checked = (
            s.id for s in sections if s.level and s.id in contents.finished and contents.finished[s.id].checked_by
        )
        groups[text_key] += checked  # a heading may have been corrected
    for key, ids in groups.items():
        if ids and all(id in contents.finished and contents.finished[id].is_complete for id in ids):
            await job.run.journal.record(key, {id: contents.finished[id] for id in ids})


async def amend_finished(changed: Mapping[str, Content], contents: Contents, job: Job) -> None:
    for key in await _keys(contents.skeleton, job):
        if kept := await _recall(key, contents, job):
            await job.run.journal.record(key, {id: changed.get(id, content) for id, content in kept.items()})


async def record_edited(contents: Contents, job: Job) -> None:
    """A document whose plan a revision changed is kept whole, for any later run that comes to its first plan."""
    skeleton, journal = contents.skeleton, job.run.journal
    complete = {  # the user may put another picture into a file
        id: content
        for id, content in contents.finished.items()
        if content.is_complete and not contents.sections[id].file
    }
    for key, is_drawn in zip(await _keys(skeleton, job), (False, True), strict=True):
        group = {id: content for id, content in complete.items() if contents.sections[id].is_drawn == is_drawn}
        await journal.record(key, group)
    await journal.record(job.keys.edition(skeleton), skeleton)


async def with_what_was_kept(contents: Contents, planned: Skeleton, job: Job) -> Contents:
    """A document does not hold its sections' queries, claims and warnings, but the run's folder does."""
    recorded = Contents(SectionGraph(planned, contents.graph.parallel))
    for key in await _keys(planned, job):
        recorded.finished |= await _recall(key, recorded, job)
    for id, kept in (await job.run.pool.slow(with_results, recorded)).items():
        if (content := contents.finished.get(id)) and content.text == kept.text:
            known = {key: getattr(kept, key) for key in ("query", "calculations", "claims", "checked_by", "notices")}
            contents.finished[id] = content.model_copy(update=known)
    return contents


async def _keys(skeleton: Skeleton, job: Job) -> tuple[str, str]:
    if skeleton.edited_from:
        return job.keys.all_edited(skeleton, "text"), job.keys.all_edited(skeleton, "pictures")
    return await job.run.pool.slow(lambda: (job.keys.all_text(skeleton), job.keys.all_pictures(skeleton)))


async def _recall(key: str, contents: Contents, job: Job) -> dict[str, Content]:
    return await job.run.journal.recall(key, lambda data: contents.read(json.loads(data))) or {}


def _recomputed(section: PlannedSection, content: Content, plan: Plan, library: Library) -> Content:
    """A fault in reading or computing may have been mended since, and the text was written from the old figures."""
    query, earlier = content.query or section.query, content.elements[0]
    if not (query and isinstance(earlier, Table | Chart) and earlier.origin):
        return content
    if isinstance(earlier, Table):
        look: dict[str, object] = {"caption": earlier.caption, "highlight": earlier.highlight or []}
    else:
        look = {"caption": earlier.title, "kind": earlier.kind, "highlight": earlier.highlight or []}
    try:
        draft = computed_draft(section.model_copy(update=look), query, library)
        draft = held_to_a_slide(draft, library) if must_fit_a_slide(section, plan) else draft
        again = content.model_copy(update={"elements": draft.elements})
    except BadQuery as error:
        return content.with_notices(
            Notice("changed", f"It is kept, but can no longer be computed: {error}.", section.id)
        )
    if has_same_figures(earlier, again.elements[0]):
        return content
    changed = "It now comes out differently than when the text was written. Check the text, or add --fresh."
    return again.with_notices(Notice("changed", changed, section.id))


async def _apply_later_revisions(contents: Contents, job: Job) -> None:
    """Such as those that were made with another model, and so could not amend what this one finished."""
    kept = [section for id, section in contents.sections.items() if id in contents.finished]
    revisions = await gather(partial(revision_of, section, contents.skeleton.plan, job) for section in kept)
    changed = {
        section.id: revision
        for section, revision in zip(kept, revisions, strict=True)
        if revision and not _is_same(revision, contents.finished[section.id])
    }
    if changed:
        before = contents.copy()
        contents.finished |= changed
        await update_dependents(before, contents, job, is_replay=True)


def _is_same(revision: Content, kept: Content) -> bool:
    return (revision.elements, revision.picture) == (kept.elements, kept.picture)
