"""What only the whole document shows: that sections repeat each other, or fall short together."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from docgen.pipeline import sizing
from docgen.pipeline.content.graph import Work
from docgen.pipeline.content.section import revision_of, task_for, write
from docgen.roles.skeleton import PROSE_TYPES, Content
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.length import SHORT, shown_so_far
from docgen.writing.repeats import SeenSentences

_MOST_ROUNDS = 4
_WORTH_A_CALL = 60  # words


async def review(ids: Sequence[str], work: Work, run: Run) -> dict[str, Content]:
    """Those of the sections that it changed."""
    if not _is_reviewed(work, run):
        return {}
    changed = await rewrite_repeats(ids, work, run)
    free = await _free_to_grow(ids, work, run)
    for number in range(1, _MOST_ROUNDS + 1):
        longer = await _make_up_length(free, work.finished | changed, f"longer-{number}", work, run)
        if not longer:
            break
        changed |= longer
    return changed


def _is_reviewed(work: Work, run: Run) -> bool:
    """A picture book repeats on purpose, and its pages set its length."""
    return run.roles.writer.invents and not work.skeleton.plan.picture_book


def _prose_of(id: str, content: Content | None, work: Work) -> str:
    is_prose = work.sections[id].content_type in PROSE_TYPES
    return "\n".join(prose.strings_in(content.elements)) if content and is_prose else ""


def _in_sight(ids: Sequence[str], work: Work) -> list[str]:
    """What the sections must not repeat, themselves included. A summary gives way to the body, wherever it stands."""
    return work.body if work.late.isdisjoint(ids) else [id for own in work.reviews.values() for id in own]


async def rewrite_repeats(ids: Sequence[str], work: Work, run: Run) -> dict[str, Content]:
    """Of two sections that say the same, the later is rewritten, once, if it is one of these."""
    if not ids or not _is_reviewed(work, run):
        return {}

    def find() -> dict[str, list[str]]:
        seen, found, changeable = SeenSentences(), {}, {id for id in ids if work.sections[id].is_written}
        for id in _in_sight(ids, work):
            text = _prose_of(id, work.finished.get(id), work)
            if id in changeable and (repeated := seen.too_much_repeated_in(text)):
                found[id] = repeated
            seen.add(text)
        return found

    found = await run.pool.slow(find)
    rewrites = (partial(_rewritten, id, work.finished[id], repeated, work, run) for id, repeated in found.items())
    return dict(zip(found, await gather(rewrites), strict=True))


async def _rewritten(id: str, content: Content, repeated: list[str], work: Work, run: Run) -> Content:
    """The version that repeats less, with a warning if it still does."""
    if await revision_of(work.sections[id], work, run):
        return content
    task = await task_for(id, work, run)
    other = await write(task.model_copy(update={"step": "repeats", "repeated": repeated[:20]}), work, run)
    remaining = repeated if other.error else SeenSentences(repeated).repeated_in(_prose_of(id, other, work))
    content = other if len(remaining) < len(repeated) else content
    if remaining:
        run.warn("repeat", f'It repeats an earlier section: "{prose.shortened(remaining[0], 30)}"', id)
    return content.model_copy(update={"notices": [*content.notices, *(n for n in run.notices if n.section == id)]})


async def _free_to_grow(ids: Sequence[str], work: Work, run: Run) -> list[str]:
    """A section that failed keeps its share for the next run, and one that was revised is as the user wants it."""
    brief = work.order.brief
    if not sizing.words_wanted(brief, False) or (brief.slides and not brief.words):
        return []
    if any(entry.words for entry in brief.outline):  # the user has shared out the length
        return []
    written = [work.sections[id] for id in ids if work.sections[id].is_written and not work.finished[id].error]
    return [section.id for section in written if not await revision_of(section, work, run)]


async def _make_up_length(
    ids: Sequence[str], contents: dict[str, Content], step: str, work: Work, run: Run
) -> dict[str, Content]:
    """What some of the sections could not fill, others of them write on."""
    budget = sum(work.sections[id].words for id in ids)
    sizes = await run.pool.slow(_sizes, contents, ids)
    if (missing := budget - sum(sizes.values())) <= max(budget * (1 - SHORT), _WORTH_A_CALL / 2):
        return {}
    paragraphs = [id for id in ids if work.sections[id].content_type == "paragraph"]
    able = paragraphs or [id for id in ids if work.sections[id].content_type in PROSE_TYPES]
    # Those that came nearest to their own budget are the likeliest to have more to say.
    chosen = sorted(able, key=lambda id: -sizes[id] / work.sections[id].words)[: math.ceil(missing / _WORTH_A_CALL / 2)]
    words = min(missing // max(len(chosen), 1), work.order.brief.max_section_length)

    async def write_on(id: str) -> Content:
        task, so_far = await task_for(id, work, run), shown_so_far(_prose_of(id, contents[id], work))
        return await write(task.model_copy(update={"step": step, "words": words, "so_far": so_far}), work, run)

    additions = await gather(partial(write_on, id) for id in chosen)

    def join() -> dict[str, Content]:
        # The writers did not see each other, and what any section says already would be padding.
        seen = SeenSentences(_prose_of(id, contents.get(id), work) for id in _in_sight(ids, work))
        joined = {id: _joined(contents[id], more, seen) for id, more in zip(chosen, additions, strict=True)}
        return {id: content for id, content in joined.items() if content}

    return await run.pool.slow(join)


def _sizes(contents: dict[str, Content], ids: Iterable[str]) -> dict[str, int]:
    return {id: sum(map(prose.length, prose.strings_in(contents[id].elements))) for id in ids}


def _joined(content: Content, more: Content, seen: SeenSentences) -> Content | None:
    """None, if nothing new came."""
    if more.error:
        return None
    (element,), (addition,) = content.elements, more.elements
    longer: dict[str, object]
    if "items" in element:
        news = [new for item in addition["items"] if item not in element["items"] and (new := seen.news_in(item))]
        longer = {"items": [*element["items"], *news]}
    else:
        longer = {"text": f"{element['text']}\n\n{seen.news_in(addition['text'])}".rstrip()}
    notices = [*content.notices, *more.notices]
    return None if longer == element else content.model_copy(update={"elements": [longer], "notices": notices})
