"""Keeping to the words that were asked for. They belong to the whole, so no section is stretched by itself."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from docgen.document import Element, Items, Text
from docgen.formulas.filling import refers_to_cells
from docgen.pipeline import sizing
from docgen.pipeline.content.repeats import in_sight, prose_of
from docgen.pipeline.content.section import revision_of, write
from docgen.pipeline.content.tasks import writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.length import length_score, words_in
from docgen.writing.repeats import SeenSentences

SHORT, LONG = 0.92, 1.15  # of the budget; between them the length score is at least 95
_MOST_ROUNDS = 4
_WORTH_A_CALL = 20  # words
_FAIR_ADDITION = 120  # words
_FAIR_GROWTH = 0.35  # of a section; one that is asked for much more pads
_SHOWN_SO_FAR = 900  # tokens
_ACCEPTABLE_LENGTH_SCORE = 90


async def open_to_change(ids: Sequence[str], contents: Contents, job: Job) -> list[str]:
    """A section that failed keeps its share for the next run, and one that was revised is as the user wants it."""
    sections, plan = contents.sections, contents.skeleton.plan
    written = [id for id in ids if sections[id].is_written and sections[id].content_kind.has_words]
    written = [id for id in written if job.roles.writer.invents and not contents.finished[id].error]
    if any(refers_to_cells(content.elements) for id, content in contents.finished.items() if id in ids):
        written = [id for id in written if sections[id].content_type != "table"]  # formulas count on its rows
    return [id for id in written if not await revision_of(sections[id], plan, job)]


async def keep_to_words(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    """Those of the sections that it changed."""
    sections, brief = contents.sections, job.inputs.brief
    if not sizing.length_of(contents.skeleton.plan, brief).words:
        ids = [id for id in ids if sections[id].binding]
    ids = await open_to_change(ids, contents, job)
    # Where the user has shared out the length, each section answers for its own.
    groups = [[id] for id in ids if sections[id].binding] if any(entry.words for entry in brief.outline) else [ids]
    fitted = await gather(partial(_fitted, group, contents, job) for group in groups if group)
    return {id: content for changed in fitted for id, content in changed.items()}


async def _fitted(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, Content]:
    sizes, budget = await sizes_of(ids, contents, job), _budget_of(ids, contents, job)
    if sum(sizes.values()) > max(budget * LONG, budget + _WORTH_A_CALL):
        return await resized(_cuts(sizes, budget, contents), contents, job)
    genre = contents.skeleton.plan.genre
    return {} if genre.is_sent or genre.has_slides else await _filled_out(sizes, contents, job)


def _cuts(sizes: Mapping[str, int], budget: int, contents: Contents) -> dict[str, int]:
    """The lengths to which the sections that are over their share go back."""
    scale = budget / sum(contents.sections[id].words for id in sizes)
    shares = {id: contents.sections[id].words * scale for id in sizes if _may_be_cut(contents.sections[id])}
    over = sorted((id for id in shares if sizes[id] > shares[id] * LONG), key=lambda id: -sizes[id])
    return {id: round(shares[id]) for id in over[: 1 if contents.skeleton.plan.genre.is_sent else None]}


async def _filled_out(sizes: Mapping[str, int], contents: Contents, job: Job) -> dict[str, Content]:
    # A fuller rewrite reads as one piece. Only where that fails is text added at the end.
    shares = _shares_of_shortfall(sizes, contents, job)
    longest = job.inputs.brief.max_section_length
    changed = await resized(
        {id: sizes[id] + more for id, more in shares.items() if sizes[id] + more <= longest}, contents, job
    )
    for number in range(1, _MOST_ROUNDS + 1):
        if any(content.capped for content in changed.values()):
            break
        latest = Contents(contents.graph, contents.finished | changed)
        longer = await _lengthened(list(sizes), f"longer-{number}", latest, job)
        changed |= longer
        if not longer:
            break
    return changed


def _budget_of(ids: Sequence[str], contents: Contents, job: Job) -> int:
    """A planner may give a table more words than the whole document has."""
    planned = sum(contents.sections[id].words for id in ids)
    return min(planned, sizing.length_of(contents.skeleton.plan, job.inputs.brief).words or planned)


def _may_be_cut(section: PlannedSection) -> bool:
    return _is_held(section) or (section.content_kind.is_prose and section.words >= sizing.SHORT_PART)


def _is_held(section: PlannedSection) -> bool:
    return section.binding and section.content_kind.is_prose


async def sizes_of(ids: Sequence[str], contents: Contents, job: Job) -> dict[str, int]:
    return await job.run.pool.slow(lambda: {id: prose.length(contents.finished[id].text) for id in ids})


async def resized(targets: Mapping[str, int], contents: Contents, job: Job) -> dict[str, Content]:
    """Each is rewritten once, and the version nearer to its target stands."""

    async def resize(id: str) -> Content:
        content, words = contents.finished[id], targets[id]
        size, task = prose.length(content.text), await writing_task(id, contents, job)
        change = {"step": "resized", "words": words, "draft": content.text, "wrong_length": size}
        other = await write(task.model_copy(update=change), contents, job)
        is_nearer = not other.error and abs(prose.length(other.text) - words) < abs(size - words)
        return other if is_nearer else content.model_copy(update={"capped": other.capped})

    return dict(zip(targets, await gather(partial(resize, id) for id in targets), strict=True))


def _shares_of_shortfall(sizes: Mapping[str, int], contents: Contents, job: Job) -> dict[str, int]:
    """What the sections together lack, shared among the substantial ones."""
    sections, budget = contents.sections, _budget_of(list(sizes), contents, job)
    if (missing := budget - sum(sizes.values())) <= max(budget * (1 - SHORT), _WORTH_A_CALL):
        return {}
    able = [id for id in sizes if _is_held(sections[id])]
    able = [id for id in able if sections[id].content_type == "paragraph"] or able
    able = [id for id in able if sizes[id] > sizing.SHORT_PART / 2] or able
    # Those that came nearest to their own budget are the likeliest to have more to say.
    ranked = sorted(able, key=lambda id: -sizes[id] / sections[id].words)
    addition = min(_FAIR_ADDITION, max([sections[id].words * _FAIR_GROWTH for id in ranked[:1]] + [_WORTH_A_CALL]))
    chosen = ranked[: math.ceil(missing / addition)]
    return {id: min(missing // len(chosen), job.inputs.brief.max_section_length) for id in chosen}


async def _lengthened(ids: Sequence[str], step: str, contents: Contents, job: Job) -> dict[str, Content]:
    chosen = _shares_of_shortfall(await sizes_of(ids, contents, job), contents, job)

    async def write_on(id: str) -> Content:
        task = await writing_task(id, contents, job)
        so_far = prose.shortened(prose_of(id, contents), _SHOWN_SO_FAR, keep_end=True)
        return await write(task.model_copy(update={"step": step, "words": chosen[id], "so_far": so_far}), contents, job)

    additions = await gather(partial(write_on, id) for id in chosen)

    def join() -> dict[str, Content]:
        seen = SeenSentences(prose_of(id, contents) for id in in_sight(ids, contents))
        joined = {id: _joined(contents.finished[id], more, seen) for id, more in zip(chosen, additions, strict=True)}
        return {id: content for id, content in joined.items() if content != contents.finished[id]}

    return await job.run.pool.slow(join)


def _joined(content: Content, more: Content, seen: SeenSentences) -> Content:
    """An addition that repeats what was said would be padding, so it is not accepted."""
    if more.error or more.text in content.text or seen.too_much_repeated_in(more.text):
        return content.model_copy(update={"capped": more.capped})
    seen.add(more.text)
    longer: Element = Text(text=f"{content.text}\n\n{more.text}")
    match content.elements, more.elements:
        case [Items(items=items)], [Items(items=further)]:
            longer = Items(items=[*items, *further])
    calculations = list(dict.fromkeys([*content.calculations, *more.calculations]))
    return content.model_copy(update={"elements": [longer], "calculations": calculations}).with_notices(*more.notices)


def check_words(contents: Contents, job: Job) -> None:
    """An edited document has the length that its edits gave it."""
    wanted = sizing.length_of(contents.skeleton.plan, job.inputs.brief).words
    if wanted and not contents.skeleton.edited_from:
        actual = sum(words_in(contents.sections[id], content) for id, content in contents.finished.items())
        if length_score(actual, wanted) < _ACCEPTABLE_LENGTH_SCORE:
            job.run.warn("length", f"The document has {actual:,} words, and about {wanted:,} were asked for.")
