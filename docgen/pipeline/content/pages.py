"""Keeping to the pages that were asked for, as the PDF lays them out."""

import math
from collections.abc import Mapping, Sequence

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

_OVER, _UNDER = 1.1, 0.9  # of the pages; beyond either is a warning
_WORTH_FILLING = 0.95
_SPARE = 0.1  # of a page, since lines and pages break anew
_LEFT_EMPTY = 0.4  # of the last page, when text is added
_MOST_CUT, _MOST_GROWTH = 0.4, 0.5  # of a section; one that is asked for much more pads


async def keep_to_pages(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """The longest sections are shortened, or given more depth, once."""
    plan, wanted = contents.skeleton.plan, _pages_wanted(contents, job)
    if not wanted or not (ids := await open_to_change(ids, contents, job)):
        return {}
    filled, sections = await _pages_filled(contents, job), [contents.sections[id] for id in ids]
    sizes = await sizes_of([s.id for s in sections if s.content_kind.is_prose and not s.binding], contents, job)
    words_per_page = plan.genre.words_per_page * prose.units_per_word(plan.language)
    if math.ceil(filled) > wanted * _OVER:
        spare = {id: size * _MOST_CUT for id, size in sizes.items() if size > sizing.SHORT_PART / 2}
        cuts = _taken_from((filled - wanted + _SPARE) * words_per_page, spare)
        targets = {id: sizes[id] - cuts[id] for id in list(cuts)[: 1 if plan.genre.is_sent else None]}
    elif math.ceil(filled) < wanted * _WORTH_FILLING and not plan.genre.is_sent:
        longest = job.inputs.brief.max_section_length
        spare = {
            id: min(size * _MOST_GROWTH, longest - size)
            for id, size in sizes.items()
            if sizing.SHORT_PART <= size < longest and contents.sections[id].content_type == "paragraph"
        }
        gains = _taken_from((wanted - _LEFT_EMPTY - filled) * words_per_page, spare)
        targets = {id: sizes[id] + gain for id, gain in gains.items()}
    else:
        return {}
    return await resized(targets, contents, job)


def _taken_from(words: float, spare: Mapping[str, float]) -> dict[str, int]:
    """The words, shared among as few sections as have that many to spare."""
    shares = {}
    for id in sorted(spare, key=lambda id: -spare[id]):
        if words > 0:
            shares[id] = round(min(words, spare[id]))
            words -= spare[id]
    return shares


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
