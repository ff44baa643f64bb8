"""What only the whole document shows: that sections repeat each other, or fall short together."""

import math
from collections.abc import Sequence
from functools import partial

from docgen.document import Element, Items, Text
from docgen.errors import Notice
from docgen.pipeline import sizing
from docgen.pipeline.content.section import revision_of, write
from docgen.pipeline.content.tasks import writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.length import SHORT, length_score, shown_so_far
from docgen.writing.repeats import SeenSentences

_MOST_ROUNDS = 4
_WORTH_A_CALL = 60  # words
_ACCEPTABLE_LENGTH_SCORE = 90


async def review(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """Those of the sections that it changed."""
    if not _is_reviewed(contents, job):
        return {}
    changed = await rewrite_repeats(ids, contents, job)
    free = await _free_to_grow(ids, contents, job)
    for number in range(1, _MOST_ROUNDS + 1):
        latest = Contents(contents.graph, contents.finished | changed)
        if not (longer := await _make_up_length(free, f"longer-{number}", latest, job)):
            break
        changed |= longer
        if any(content.capped for content in longer.values()):
            break
    return changed


def _is_reviewed(contents: Contents, job: Job) -> bool:
    return job.roles.writer.invents and not contents.skeleton.plan.genre.has_refrains


def _prose_of(id: str, contents: Contents) -> str:
    is_prose = contents.sections[id].content_kind.is_prose
    return contents.finished[id].text if is_prose and id in contents.finished else ""


def _in_sight(ids: Sequence[str], contents: Contents) -> list[str]:
    """What the sections must not repeat, themselves included. A summary gives way to the body, wherever it stands."""
    graph = contents.graph
    return graph.body if graph.late.isdisjoint(ids) else [id for reviewed in graph.reviews.values() for id in reviewed]


async def rewrite_repeats(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """Of two sections that say the same, the later is rewritten, once, if it is one of these."""
    if not ids or not _is_reviewed(contents, job):
        return {}

    def find() -> dict[str, list[str]]:
        seen, found, changeable = SeenSentences(), {}, {id for id in ids if contents.sections[id].is_written}
        for id in _in_sight(ids, contents):
            text = _prose_of(id, contents)
            if id in changeable and (repeated := seen.too_much_repeated_in(text)):
                found[id] = repeated
            seen.add(text)
        return found

    found = await job.run.pool.slow(find)
    rewrites = (partial(_rewritten, id, repeated, contents, job) for id, repeated in found.items())
    return dict(zip(found, await gather(rewrites), strict=True))


async def _rewritten(id: str, repeated: list[str], contents: Contents, job: Job) -> Content:
    """The version that repeats less, with a warning if it still does."""
    content = contents.finished[id]
    if await revision_of(contents.sections[id], contents.skeleton.plan, job):
        return content
    task = await writing_task(id, contents, job)
    other = await write(task.model_copy(update={"step": "repeats", "repeated": repeated[:20]}), contents, job)
    remaining = repeated if other.error else SeenSentences(repeated).repeated_in(other.text)
    content = other if len(remaining) < len(repeated) else content.model_copy(update={"capped": other.capped})
    if not remaining:
        return content
    return content.with_notices(
        Notice("repeat", f'It repeats an earlier section: "{prose.shortened(remaining[0], 30)}"', id)
    )


async def _free_to_grow(ids: Sequence[str], contents: Contents, job: Job) -> list[str]:
    """A section that failed keeps its share for the next run, and one that was revised is as the user wants it."""
    brief, plan = job.inputs.brief, contents.skeleton.plan
    if not sizing.words_wanted(brief, plan.genre) or (brief.slides and not brief.words):
        return []
    if any(entry.words for entry in brief.outline):  # the user has shared out the length
        return []
    written = [id for id in ids if contents.sections[id].is_written and not contents.finished[id].error]
    return [id for id in written if not await revision_of(contents.sections[id], plan, job)]


async def _make_up_length(ids: Sequence[str], step: str, contents: Contents, job: Job) -> dict[str, Content]:
    """What some of the sections could not fill, others of them write on."""
    sections = contents.sections
    budget = sum(sections[id].words for id in ids)
    sizes = await job.run.pool.slow(lambda: {id: prose.length(contents.finished[id].text) for id in ids})
    if (missing := budget - sum(sizes.values())) <= max(budget * (1 - SHORT), _WORTH_A_CALL / 2):
        return {}
    paragraphs = [id for id in ids if sections[id].content_type == "paragraph"]
    able = paragraphs or [id for id in ids if sections[id].content_kind.is_prose]
    # Those that came nearest to their own budget are the likeliest to have more to say.
    chosen = sorted(able, key=lambda id: -sizes[id] / sections[id].words)[: math.ceil(missing / _WORTH_A_CALL / 2)]
    words = min(missing // max(len(chosen), 1), job.inputs.brief.max_section_length)

    async def write_on(id: str) -> Content:
        task, so_far = await writing_task(id, contents, job), shown_so_far(_prose_of(id, contents))
        return await write(task.model_copy(update={"step": step, "words": words, "so_far": so_far}), contents, job)

    additions = await gather(partial(write_on, id) for id in chosen)

    def join() -> dict[str, Content]:
        # The writers did not see each other, and what any section says already would be padding.
        seen = SeenSentences(_prose_of(id, contents) for id in _in_sight(ids, contents))
        joined = {id: _joined(contents.finished[id], more, seen) for id, more in zip(chosen, additions, strict=True)}
        return {id: content for id, content in joined.items() if content != contents.finished[id]}

    return await job.run.pool.slow(join)


def _joined(content: Content, more: Content, seen: SeenSentences) -> Content:
    longer: Element
    match content.elements, more.elements:
        case [Items(items=items)], [Items(items=further)]:
            news = (seen.news_in(item) for item in further if isinstance(item, str) and item not in items)
            longer = Items(items=[*items, *filter(None, news)])
        case [Text(text=text)], [Text(text=addition)]:
            longer = Text(text=f"{text}\n\n{seen.news_in(addition)}".rstrip())
        case _:
            return content.model_copy(update={"capped": more.capped})
    if [longer] == content.elements:
        return content
    return content.model_copy(update={"elements": [longer]}).with_notices(*more.notices)


def check_length(contents: Contents, job: Job) -> None:
    brief, genre = job.inputs.brief, contents.skeleton.plan.genre
    wanted = sizing.words_wanted(brief, genre)
    if not wanted or (not brief.words and (genre.picture_pages or brief.slides)):  # then the layout sets the length
        return
    actual = sum(prose.length(content.text) for content in contents.finished.values())
    if length_score(actual, wanted) < _ACCEPTABLE_LENGTH_SCORE:
        job.run.warn("length", f"The document has {actual:,} words, and about {wanted:,} were asked for.")
