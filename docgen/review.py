"""What only the whole document shows: that sections repeat each other, or fall short together."""

import math
from collections.abc import Iterable
from functools import partial

from docgen import sizing
from docgen import text as prose
from docgen.filling import fill, revision_of, task_for, write
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.skeleton import PROSE_TYPES, Content, PlannedSection
from docgen.work import Work
from docgen.writing.length import SHORT, shown_so_far
from docgen.writing.repeats import Said

_MOST_ROUNDS = 4
_WORTH_A_CALL = 60  # words


async def review(work: Work, run: Run) -> dict[str, Content]:
    """The sections of the body that it changed."""
    if not _is_reviewed(work, run):
        return {}
    changed = await _rewrite_repeats(work, run)
    for number in range(1, _MOST_ROUNDS + 1):
        longer = await _make_up_length(work.finished | changed, number, work, run)
        if not longer:
            break
        changed |= longer
    return changed


async def fill_and_check(section: PlannedSection, work: Work, run: Run) -> Content:
    """A summary is written after the review, so it is compared with what it sums up here."""
    content = await fill(section, work, run)
    if section.id not in work.late or not section.is_written or not _is_reviewed(work, run):
        return content
    texts = (_prose_of(id, work.finished.get(id), work) for id in work.needs(section.id))
    repeated = (await run.workshop.slow(Said, texts)).too_much_repeated_in(_prose_of(section.id, content, work))
    return await _rewritten(section.id, content, repeated, work, run) if repeated else content


def _is_reviewed(work: Work, run: Run) -> bool:
    """A picture book repeats on purpose, and its pages set its length."""
    return run.roles.writer.invents and not work.skeleton.plan.picture_book


def _prose_of(id: str, content: Content | None, work: Work) -> str:
    is_prose = work.sections[id].content_type in PROSE_TYPES
    return "\n".join(prose.strings_in(content.elements)) if content and is_prose else ""


async def _rewrite_repeats(work: Work, run: Run) -> dict[str, Content]:
    """Of two sections that say the same, the later is rewritten, once."""

    def find() -> dict[str, list[str]]:
        said, found = Said(), {}
        for id in work.body:
            text = _prose_of(id, work.finished[id], work)
            if work.sections[id].is_written and (repeated := said.too_much_repeated_in(text)):
                found[id] = repeated
            said.add(text)
        return found

    found = await run.workshop.slow(find)
    rewrites = (partial(_rewritten, id, work.finished[id], repeated, work, run) for id, repeated in found.items())
    return dict(zip(found, await gather(rewrites), strict=True))


async def _rewritten(id: str, content: Content, repeated: list[str], work: Work, run: Run) -> Content:
    """The version that repeats less, with a warning if it still does."""
    if await revision_of(work.sections[id], work, run):
        return content
    task = await task_for(id, work, run)
    other = await write(task.model_copy(update={"step": "repeats", "repeated": repeated[:20]}), work, run)
    remaining = repeated if other.error else Said(repeated).repeated_in(_prose_of(id, other, work))
    content = other if len(remaining) < len(repeated) else content
    if remaining:
        run.warn("repeat", f'It repeats an earlier section: "{prose.shortened(remaining[0], 30)}"', id)
    return content.model_copy(update={"notices": [*content.notices, *(n for n in run.notices if n.section == id)]})


async def _make_up_length(contents: dict[str, Content], number: int, work: Work, run: Run) -> dict[str, Content]:
    """What some sections could not fill, others write on. A section that failed keeps its share for the next run."""
    brief = work.order.brief
    if not sizing.words_wanted(brief, False) or (brief.slides and not brief.words):
        return {}
    if any(entry.words for entry in brief.outline):  # the user has shared out the length
        return {}
    written = [id for id in work.body if work.sections[id].is_written and not contents[id].error]
    written = [id for id in written if not await revision_of(work.sections[id], work, run)]  # as the user wants them
    budget = sum(work.sections[id].words for id in written)
    sizes = await run.workshop.slow(_sizes, contents, written)
    if (missing := budget - sum(sizes.values())) <= max(budget * (1 - SHORT), _WORTH_A_CALL / 2):
        return {}
    paragraphs = [id for id in written if work.sections[id].content_type == "paragraph"]
    able = paragraphs or [id for id in written if work.sections[id].content_type in PROSE_TYPES]
    # Those that came nearest to their own budget are the likeliest to have more to say.
    chosen = sorted(able, key=lambda id: -sizes[id] / work.sections[id].words)[: math.ceil(missing / _WORTH_A_CALL / 2)]
    words = min(missing // max(len(chosen), 1), brief.max_section_length)
    longer = await gather(partial(_continued, id, contents[id], words, f"longer-{number}", work, run) for id in chosen)
    return {id: content for id, content in zip(chosen, longer, strict=True) if content is not contents[id]}


def _sizes(contents: dict[str, Content], ids: Iterable[str]) -> dict[str, int]:
    return {id: sum(map(prose.length, prose.strings_in(contents[id].elements))) for id in ids}


async def _continued(id: str, content: Content, words: int, step: str, work: Work, run: Run) -> Content:
    """The same object, if nothing new came."""
    so_far, task = _prose_of(id, content, work), await task_for(id, work, run)
    task = task.model_copy(update={"step": step, "words": words, "so_far": shown_so_far(so_far)})
    more = await write(task, work, run)
    if more.error or Said([so_far]).too_much_repeated_in(_prose_of(id, more, work)):
        return content
    (element,), (addition,) = content.elements, more.elements
    if "items" in element:
        longer: dict[str, object] = {"items": list(dict.fromkeys([*element["items"], *addition["items"]]))}
    else:
        longer = {"text": f"{element['text']}\n\n{addition['text']}"}
    notices = [*content.notices, *more.notices]
    return content if longer == element else content.model_copy(update={"elements": [longer], "notices": notices})
