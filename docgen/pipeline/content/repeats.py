"""Sections that say what another has said."""

from collections.abc import Sequence
from functools import partial

from docgen.errors import Notice
from docgen.pipeline.content.section import revision_of, write
from docgen.pipeline.content.tasks import writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.repeats import SeenSentences


def _may_not_repeat(contents: Contents, job: Job) -> bool:
    genre = contents.skeleton.plan.genre
    return job.roles.writer.invents and not (genre.has_refrains or genre.is_sent)


def prose_of(id: str, contents: Contents) -> str:
    is_prose = contents.sections[id].content_kind.is_prose
    return contents.finished[id].text if is_prose and id in contents.finished else ""


def in_sight(ids: Sequence[str], contents: Contents) -> list[str]:
    """What the sections must not repeat, themselves included. A summary gives way to the body, wherever it stands."""
    graph = contents.graph
    return graph.body if graph.late.isdisjoint(ids) else [id for reviewed in graph.reviews.values() for id in reviewed]


async def rewrite_repeats(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """Of two sections that say the same, the later is rewritten, once, if it is one of these."""
    if not ids or not _may_not_repeat(contents, job):
        return {}

    def find() -> dict[str, list[str]]:
        seen, found, changeable = SeenSentences(), {}, {id for id in ids if contents.sections[id].is_written}
        for id in in_sight(ids, contents):
            text = prose_of(id, contents)
            if id in changeable and (repeated := seen.too_much_repeated_in(text, sums_up=id in contents.graph.late)):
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
    change = {"step": "repeats", "draft": content.text, "repeated": repeated[:20]}
    other = await write(task.model_copy(update=change), contents, job)
    remaining = repeated if other.error else SeenSentences(repeated).repeated_in(other.text)
    content = other if len(remaining) < len(repeated) else content.model_copy(update={"capped": other.capped})
    if not remaining:
        return content
    return content.with_notices(
        Notice("repeat", f'It repeats an earlier section: "{prose.shortened(remaining[0], 30)}"', id)
    )
