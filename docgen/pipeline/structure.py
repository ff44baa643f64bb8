"""Phase one: a skeleton, from the planner or from the brief's outline, checked in code."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePath

from docgen.analysis.compute import BadQuery, compute, find_table
from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.errors import GenerationError, InputError, ModelError, SectionError, suggestion
from docgen.files.names import slug
from docgen.pipeline import sizing
from docgen.pipeline.inputs import Inputs
from docgen.roles.pictures import members_in
from docgen.roles.skeleton import EVERYTHING, PREVIOUS, PROSE_TYPES, Plan, PlannedSection, Skeleton
from docgen.roles.tasks import PlanningTask
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.text import prose
from docgen.text.labels import labels_for

_SUMS_UP = re.compile(
    r"(executive |management )?summary|conclusions?|abstract|zusammenfassung|fazit|résumé|resumen", re.I
)
_LONGEST_TITLE = 12  # words


async def generate_structure(order: Inputs, library: Library, run: Run) -> Skeleton:
    brief, planner = order.brief, run.roles.planner
    plan = plan_of(order)
    words, pictures = (
        sizing.words_wanted(brief, plan.picture_book),
        sizing.pictures_wanted(brief, plan.picture_book),
    )
    try:
        skeleton = (
            outline_of(order)
            if brief.outline
            else await planner.plan(PlanningTask(brief=brief, plan=plan, words=words, pictures=pictures), library)
        )
    except (ModelError, SectionError) as error:
        raise GenerationError(f"The document could not be planned: {error}.") from error

    def check() -> None:
        skeleton.sections = _with_pictures(skeleton.sections, pictures, skeleton.plan)
        skeleton.sections += [] if brief.outline else _unplaced_pictures(order)
        _name(skeleton.sections)
        sizing.share_words(skeleton.sections, words, plan.picture_book)
        _resolve_dependencies(skeleton.sections, strict=bool(brief.outline), has_tables=bool(library.tables))
        _check_queries(skeleton.sections, library)

    await run.pool.slow(check)
    if brief.outline:
        await planner.prepare(skeleton, library)
    skeleton.sections = await _divided(skeleton, brief.max_section_length, library, run)
    if run.roles.illustrators[0][0].name == "painter":
        _refer_to_first_pictures(skeleton)
    for number, section in enumerate(skeleton.sections, 1):
        section.order = number
        section.complexity = (
            "complex" if section.is_drawn or section.words > brief.max_section_length / 2 else section.complexity
        )
    return skeleton


def plan_of(order: Inputs) -> Plan:
    brief = order.brief
    heading = next(
        (str(entry.given["text"]) for entry in brief.outline if entry.content_type == "heading" and entry.given),
        "",
    )
    opening = re.split(r"[.,;:!?\n。]| with \w+ (?:illustrations|pictures)", brief.prompt)[0]
    opening = re.sub(r"^(please )?(write|create|make|draft|prepare)( me)? ", "", opening, flags=re.I)
    title = (
        brief.title
        or " ".join(opening.split()[:_LONGEST_TITLE])[:120]
        or heading
        or (order.stem or "").replace("-", " ")
    )
    return Plan(
        prompt=brief.prompt,
        title=brief.title or title[:1].upper() + title[1:],
        language=order.language,
        audience=brief.audience,
        voice=brief.voice,
        terms=brief.terms,
        cast=brief.cast,
        style=brief.style,
        picture_book=order.frame.picture_book,
    )


def outline_of(order: Inputs) -> Skeleton:
    def planned(entry: Entry) -> PlannedSection:
        is_heading = entry.content_type == "heading"
        return PlannedSection(
            **entry.model_dump(exclude={"hint", "id", "words"}),
            id=entry.id or "",
            generation_hint=str((entry.given or {})["text"]) if is_heading else entry.hint,
            image_prompt=entry.hint if entry.content_type == "image" else "",
            words=entry.words or 0,
            binding=entry.words is not None,
            from_user=True,
        )

    return Skeleton(plan=plan_of(order), sections=[planned(entry) for entry in order.brief.outline])


def as_brief(skeleton: Skeleton, brief: Brief) -> Brief:
    """The skeleton as an outline that gives the same plan when it is run."""

    def entry(section: PlannedSection) -> Entry:
        hint = "" if section.level else section.image_prompt or section.generation_hint
        kept = section.model_dump(include={"content_type", "id", "caption", "file", "query", "kind", "given"})
        needs = [] if section.content_type == "image" else section.depends_on
        return Entry(**kept, hint=hint, depends_on=needs, words=section.words if section.binding else None)

    shared = skeleton.plan.model_dump(include={"title", "voice", "terms", "cast", "style"})
    drawn = None if brief.illustrations is None else sum(section.is_drawn for section in skeleton.sections)
    return brief.model_copy(
        update={
            **shared,
            "illustrations": drawn,
            "outline": [entry(section) for section in skeleton.sections],
        }
    )


def _with_pictures(sections: list[PlannedSection], count: int | None, plan: Plan) -> list[PlannedSection]:
    """Exactly `count` drawn pictures: surplus ones go, and missing ones are made from the hints, spread evenly."""
    drawn = [index for index, section in enumerate(sections) if section.is_drawn]
    if count is None or count == len(drawn):
        return sections
    if count < len(drawn):
        dropped = set(drawn) - set(_evenly(drawn, count))
        return [section for index, section in enumerate(sections) if index not in dropped]
    texts = [index for index, section in enumerate(sections) if section.content_type in PROSE_TYPES] or [
        len(sections) - 1
    ]
    bare = [index for index in texts if index - 1 not in drawn]
    places = _evenly(bare if len(bare) >= count - len(drawn) else texts, count - len(drawn))
    result = []
    for index, section in enumerate(sections):
        said = section.generation_hint or prose.shortened(" ".join(prose.strings_in(section.given)), 60) or plan.prompt
        added = [PlannedSection(content_type="image", image_prompt=said) for _ in range(places.count(index))]
        result += [*added, section] if plan.picture_book else [section, *added]
    return result


def _evenly(items: Sequence[int], count: int) -> list[int]:
    return [items[int((n + 0.5) * len(items) / count)] for n in range(count)]


def _unplaced_pictures(order: Inputs) -> Iterable[PlannedSection]:
    """Pictures among the sources stand at the end, as they are, under their file's name."""
    for name in order.pictures:
        yield PlannedSection(
            content_type="image", file=name, caption=re.sub(r"[-_]+", " ", PurePath(name).stem).capitalize()
        )


def _name(sections: Sequence[PlannedSection]) -> None:
    """Ids come from what a section says, not from its position, so that editing one leaves the others alone."""
    taken = {EVERYTHING}
    above: list[PlannedSection] = []
    for section in sorted(sections, key=lambda own: not own.id):
        said = (
            section.generation_hint
            or section.image_prompt
            or section.caption
            or " ".join(prose.strings_in(section.given))
        )
        base = (
            section.id
            if re.fullmatch(r"[\w-]{1,80}", section.id)
            else slug(" ".join((section.id or said).split()[:5]), section.content_type, 40)
        )
        section.id = next(
            id for n in range(1, len(sections) + 2) if (id := base + (f"_{n}" if n > 1 else "")) not in taken
        )
        taken.add(section.id)
    for section in sections:
        above = [own for own in above if not section.level or own.level < section.level]
        section.heading, section.parent_id = (above[-1].generation_hint, above[-1].id) if above else ("", None)
        above += [section] if section.level else []


def under(heading: PlannedSection, sections: Sequence[PlannedSection]) -> list[PlannedSection]:
    start = next(index for index, section in enumerate(sections) if section is heading) + 1
    end = next((i for i in range(start, len(sections)) if 0 < sections[i].level <= heading.level), len(sections))
    return list(sections[start:end])


def _resolve_dependencies(sections: Sequence[PlannedSection], strict: bool, has_tables: bool) -> None:
    """A user's mistake is an error; a model's is dropped."""
    known = {s.generation_hint.casefold(): s for s in sections if s.level} | {s.id.casefold(): s for s in sections}
    figures: dict[str | None, list[str]] = {}
    for section in sections:
        if section.content_type in ("table", "chart") and (has_tables or section.given):
            figures.setdefault(section.parent_id, []).append(section.id)
    for section in sections:
        needs: list[str] = []
        for name in section.depends_on if section.is_written else ():
            if name != EVERYTHING and name.casefold() not in known and strict:
                raise InputError(
                    f'"{section.id}" depends on "{name}", which is no id or heading in the outline.'
                    + suggestion(name, known)
                )
            other = known.get(name.casefold())
            needs += (
                [name]
                if name == EVERYTHING
                else [s.id for s in (under(other, sections) if other.level else [other])]
                if other
                else []
            )
        if section.is_written and section.content_type in PROSE_TYPES:
            needs += [EVERYTHING] if not needs and _SUMS_UP.fullmatch(section.heading.strip("0123456789. ")) else []
            needs += figures.get(section.parent_id, [])[:4]  # so that the prose can speak of the figures beside it
        section.depends_on = [
            id
            for id in dict.fromkeys(needs)
            if id != section.id and (id == EVERYTHING or known[id.casefold()].content_type not in ("image", "heading"))
        ]
    by_id = {section.id: section for section in sections}
    while True:
        try:
            TopologicalSorter({section.id: section.depends_on for section in sections}).prepare()
            return
        except CycleError as error:
            cycle = error.args[1]
            if strict:
                raise InputError(f"These sections of the outline wait for each other: {' → '.join(cycle)}.") from None
            by_id[cycle[1]].depends_on.remove(cycle[0])


def _check_queries(sections: Sequence[PlannedSection], library: Library) -> None:
    for section in sections:
        if section.query and section.from_user:
            try:
                compute(section.query, find_table(section.query.table, library.tables), labels_for("en"))
            except BadQuery as error:
                raise InputError(f'The query of "{section.id}" cannot be answered: {error}.') from None


async def _divided(skeleton: Skeleton, longest: int, library: Library, run: Run) -> list[PlannedSection]:
    """The first part keeps the section's id, and the others name it as their parent."""
    taken = {section.id for section in skeleton.sections}

    async def divide(section: PlannedSection) -> list[PlannedSection]:
        parts = await run.roles.planner.divide(skeleton.plan, section, math.ceil(section.words / longest), library)
        for index, part in enumerate(parts):
            part.words, part.complexity = section.words // len(parts), "complex"
            if index:
                part.id, part.parent_id = f"{section.id}-{index + 1}", section.id
                part.id += "_part" if part.id in taken else ""
                part.depends_on = [parts[index - 1].id if id == PREVIOUS else id for id in part.depends_on]
        return parts

    long = [s for s in skeleton.sections if s.is_written and s.content_type == "paragraph" and s.words > longest]
    parts = {own[0].id: own for own in await gather(partial(divide, section.model_copy()) for section in long)}
    sections = [part for section in skeleton.sections for part in parts.get(section.id, [section])]
    for section in sections:
        if section.parent_id not in parts:
            section.depends_on = [
                own for id in section.depends_on for own in ([p.id for p in parts[id]] if id in parts else [id])
            ]
    return sections


def _refer_to_first_pictures(skeleton: Skeleton) -> None:
    """A character's first picture goes with the later ones, so they wait for it."""
    first: dict[str, str] = {}
    for section in skeleton.sections:
        if section.is_drawn:
            firsts = (
                first.setdefault(name, section.id) for name in members_in(section.image_prompt, skeleton.plan.cast)
            )
            section.depends_on = [id for id in dict.fromkeys(firsts) if id != section.id]
