"""Keeping to the pages that were asked for, as the PDF lays them out."""

import math
from collections.abc import Sequence

import anyio

from docgen.pipeline import sizing
from docgen.pipeline.content.words import open_to_change, resized, sizes_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.integrator import document_of
from docgen.pipeline.job import Job
from docgen.renderers.job import length_warning
from docgen.renderers.rendering import pages_filled
from docgen.roles.skeleton import Content
from docgen.text import prose

_OVER, _UNDER = 1.1, 0.8
_SPARE = 0.1  # of a page, since lines and pages break anew
_MOST_CUT = 0.4  # of a section


async def keep_to_pages(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """The longest sections are shortened, once. A document that falls short is not padded."""
    plan, wanted = contents.skeleton.plan, _pages_wanted(contents, job)
    if not wanted or not (ids := await open_to_change(ids, contents, job)):
        return {}
    if math.ceil(filled := await _pages_filled(contents, job)) <= wanted * _OVER:
        return {}
    sections = [contents.sections[id] for id in ids]
    sizes = await sizes_of([s.id for s in sections if s.content_kind.is_prose and not s.binding], contents, job)
    surplus = (filled - wanted + _SPARE) * plan.genre.words_per_page * prose.units_per_word(plan.language)
    targets: dict[str, int] = {}
    for id in sorted(sizes, key=lambda id: -sizes[id])[: 1 if plan.genre.is_sent else None]:
        if surplus > 0 and sizes[id] > sizing.SHORT_PART / 2:
            targets[id] = round(sizes[id] - min(surplus, sizes[id] * _MOST_CUT))
            surplus -= sizes[id] * _MOST_CUT
    return await resized(targets, contents, job)


async def check_pages(contents: Contents, job: Job) -> None:
    if not (wanted := _pages_wanted(contents, job)):
        return
    with anyio.CancelScope(deadline=job.run.deadline):
        if not wanted * _UNDER <= (filled := math.ceil(await _pages_filled(contents, job))) <= wanted * _OVER:
            job.run.warn("length", length_warning(filled, wanted))


def _pages_wanted(contents: Contents, job: Job) -> int | None:
    """A picture book meets its pages by its layout, and a deck's pages are its slides."""
    plan = contents.skeleton.plan
    length = sizing.length_of(plan, job.inputs.brief)
    return None if length.words or plan.genre.picture_pages or plan.genre.has_slides else length.pages


async def _pages_filled(contents: Contents, job: Job) -> float:
    return await job.run.pool.isolated(pages_filled, await document_of(contents, job))
