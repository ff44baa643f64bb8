"""A model plans the skeleton: in one call, or for a long document chapters first and then their sections."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any, Literal

from docgen.calls import Reply, bounded
from docgen.document import ContentType
from docgen.errors import ModelError
from docgen.llm.asker import Asker, Question
from docgen.roles.skeleton import EVERYTHING, PREVIOUS, PROSE_TYPES, Plan, PlannedSection, Skeleton
from docgen.roles.tasks import PlanningTask
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.sources.model import SourceTable
from docgen.sources.numbers import shown
from docgen.text import prose

WORDS_PER_SECTION = 250
_MOST_IN_ONE_REPLY, _SECTIONS_PER_CHAPTER = 30, 12
_TOKENS_PER_ENTRY = 200
_MOST_SHARED = 12  # terms, and members of the cast
_NOT_EMPTY = {key: {"minLength": 2} for key in ("generation_hint", "heading", "covers")}


class _Entry(Reply):
    id: str = bounded("", maxLength=40)
    content_type: ContentType
    complexity: Literal["simple", "complex"] = "simple"
    generation_hint: str = bounded("", maxLength=400)
    image_prompt: str = bounded("", maxLength=400)
    search_terms: str = bounded("", maxLength=120)
    order: int = 0
    level: int = 1
    words: int = 0
    depends_on: list[str] = bounded([], maxItems=4, itemLength=40)


class _Member(Reply):
    name: str = bounded(maxLength=40)
    look: str = bounded(maxLength=200)


class _Shared(Reply):
    title: str = bounded(maxLength=120)
    voice: str = bounded("", maxLength=200)
    style: str = bounded("", maxLength=200)
    terms: list[str] = bounded([], maxItems=_MOST_SHARED, itemLength=100)
    cast: list[_Member] = bounded([], maxItems=8)


class _Whole(_Shared):
    sections: list[_Entry] = bounded(minItems=2)


class _Chapter(Reply):
    heading: str = bounded(maxLength=120)
    covers: str = bounded(maxLength=500)
    search_terms: str = bounded("", maxLength=120)
    words: int = 0
    sums_up: bool = False


class _Chapters(_Shared):
    chapters: list[_Chapter] = bounded(minItems=2)


class _Sections(Reply):
    sections: list[_Entry] = bounded(minItems=1)


class _Parts(Reply):
    hints: list[str] = bounded(itemLength=300)


def _planned(entries: list[_Entry], prefix: str = "", deepen: int = 0) -> list[PlannedSection]:
    if len({entry.order for entry in entries}) == len(entries):
        entries = sorted(entries, key=lambda entry: entry.order)
    sections: list[PlannedSection] = []
    for entry in entries:
        hint = " ".join((entry.generation_hint or entry.image_prompt).split())
        is_heading, is_image = entry.content_type == "heading", entry.content_type == "image"
        said_before = any((own.content_type, own.generation_hint) == (entry.content_type, hint) for own in sections)
        if hint and (is_heading or not said_before):
            sections.append(
                PlannedSection(
                    id=prefix + entry.id if entry.id else "",
                    content_type=entry.content_type,
                    generation_hint=hint,
                    image_prompt=(entry.image_prompt.strip() or hint) if is_image else "",
                    caption=hint if is_image and entry.image_prompt.strip() not in ("", hint) else "",
                    search_terms=entry.search_terms,
                    words=min(max(entry.words, 0), 5000),
                    depends_on=[id if id == EVERYTHING else prefix + id for id in entry.depends_on],
                    given={"text": hint, "level": min(max(entry.level, 1 + deepen), 6)} if is_heading else None,
                )
            )
    if not sections:
        raise ValueError("the plan needs sections, each with a generation_hint")
    return sections


def _is_bare(section: PlannedSection, following: PlannedSection | None) -> bool:
    """Whether it is a heading with nothing under it."""
    return section.level > 0 and (following is None or 0 < following.level <= section.level)


def _without_bare_headings(sections: list[PlannedSection]) -> list[PlannedSection]:
    """From the end, because a heading is bare once all those under it have gone."""
    kept: list[PlannedSection] = []
    for section in reversed(sections):
        if not _is_bare(section, kept[-1] if kept else None):
            kept.append(section)
    return kept[::-1]


def _with_text(sections: list[PlannedSection], subject: str, run: Run) -> list[PlannedSection]:
    """A weak model may plan only headings or pictures. Asking again tends to bring the same."""
    if any(section.content_type in PROSE_TYPES for section in sections):
        return _without_bare_headings(sections)
    run.warn("plan", f'The model planned no text for "{prose.shortened(subject, 20)}", so docgen added some.')
    filled: list[PlannedSection] = []
    topics: set[str] = set()
    for section, following in zip_longest(sections, sections[1:]):
        if not _is_bare(section, following):
            filled.append(section)
        elif section.generation_hint not in topics:  # a model that loops gives one heading over and over
            topics.add(section.generation_hint)
            filled += [section, PlannedSection(content_type="paragraph", generation_hint=section.generation_hint)]
    return filled if topics else [*sections, PlannedSection(content_type="paragraph", generation_hint=subject)]


def _with(plan: Plan, reply: _Shared, keep_title: bool) -> Plan:
    """What the brief says wins."""
    cast = {member.name.strip(): member.look.strip() for member in reply.cast[:_MOST_SHARED] if member.name.strip()}
    given = {name.casefold() for name in plan.cast}
    return plan.model_copy(
        update={
            "title": plan.title if keep_title else " ".join(reply.title.split()) or plan.title,
            "voice": plan.voice or reply.voice,
            "style": plan.style or reply.style,
            "terms": list(dict.fromkeys([*plan.terms, *reply.terms[:_MOST_SHARED]])),
            "cast": {name: look for name, look in cast.items() if name.casefold() not in given} | plan.cast,
        }
    )


def table_summary(table: SourceTable) -> dict[str, Any]:
    def examples(column: int) -> list[str]:
        values = dict.fromkeys(shown(row.values[column], table.percent[column])[:40] for row in table.data_rows[:500])
        return list(filter(None, values))[: 3 if table.is_numeric(column) and len(values) > 12 else 12]

    columns = [(name, table.is_numeric(index), examples(index)) for index, name in enumerate(table.headers[:40])]
    return {
        "id": table.id,
        "name": table.name,
        "source": table.source,
        "rows": len(table.data_rows),
        "columns": columns,
    }


@dataclass(frozen=True)
class ModelPlanner:
    asker: Asker

    @property
    def _most_entries(self) -> int:
        """That one reply can hold within the model's context."""
        return max(self.asker.model.context // (_TOKENS_PER_ENTRY + 50), 4)

    async def plan(self, task: PlanningTask, library: Library) -> Skeleton:
        expected = max(math.ceil((task.words or 0) / WORDS_PER_SECTION), task.brief.slides or 0, task.pictures or 0, 2)
        values = {
            "plan": task.plan,
            "words": task.words,
            "pictures": task.pictures,
            "slides": task.brief.slides,
            "longest": task.brief.max_section_length,
        }
        material = await self._material(library, task.plan.prompt, survey=True)
        if expected > min(_MOST_IN_ONE_REPLY, self._most_entries // 2):
            return await self._in_levels(
                task,
                library,
                values | {"count": math.ceil(expected / min(_SECTIONS_PER_CHAPTER, self._most_entries // 2))},
                material,
            )

        def read(reply: _Whole, _: bool) -> Skeleton:
            return Skeleton(
                plan=_with(task.plan, reply, bool(task.brief.title)),
                sections=_with_text(_planned(reply.sections), task.plan.prompt, self.asker.run),
            )

        entries = min(expected * 3 + (task.pictures or 0) + (0 if task.words else 14), self._most_entries)
        return await self.asker.ask(
            Question(
                "plan",
                "plan",
                _Whole,
                read,
                values | {"most": entries},
                900 + entries * _TOKENS_PER_ENTRY,
                material,
                bounds={"sections": {"maxItems": entries}, **_NOT_EMPTY},
            )
        )

    async def _in_levels(
        self, task: PlanningTask, library: Library, values: dict[str, Any], material: dict[str, Any]
    ) -> Skeleton:
        def read(reply: _Chapters, _: bool) -> _Chapters:
            if not reply.chapters:
                raise ValueError("the plan has no chapters")
            return reply

        question = Question(
            "plan_chapters",
            "plan",
            _Chapters,
            read,
            values,
            900 + values["count"] * 300,
            material,
            bounds={"chapters": {"maxItems": values["count"] + 3}, **_NOT_EMPTY},
        )
        reply = await self.asker.ask(question)
        plan, chapters = _with(task.plan, reply, bool(task.brief.title)), reply.chapters
        weights = [max(chapter.words, 1) for chapter in chapters]

        def portion(total: int | None, index: int) -> int | None:
            done, upto = (round((total or 0) * sum(weights[:end]) / sum(weights)) for end in (index, index + 1))
            return None if total is None else upto - done

        async def sections_of(index: int) -> list[PlannedSection]:
            chapter, words, pictures = (
                chapters[index],
                portion(task.words, index),
                portion(task.pictures, index),
            )
            own = values | {
                "plan": plan,
                "chapter": chapter,
                "words": words,
                "pictures": pictures,
                "slides": portion(task.brief.slides, index),
                "before": chapters[index - 1] if index else None,
                "after": next(iter(chapters[index + 1 :]), None),
            }
            found = await self._material(
                library, f"{chapter.heading} {chapter.covers} {chapter.search_terms}", survey=False
            )
            entries = min((words or 2000) // WORDS_PER_SECTION * 2 + (pictures or 0) + 6, 60, self._most_entries)

            def read(reply: _Sections, _: bool) -> list[PlannedSection]:
                return _planned(reply.sections, f"c{index + 1}-", deepen=1)

            try:
                sections = await self.asker.ask(
                    Question(
                        "plan_sections",
                        f"plan/{index}",
                        _Sections,
                        read,
                        own | {"most": entries},
                        entries * _TOKENS_PER_ENTRY,
                        found,
                        bounds={"sections": {"maxItems": entries}, **_NOT_EMPTY},
                    )
                )
            except ModelError:
                sections = []
            sections = [own for own in sections if not (own.level and own.generation_hint == chapter.heading)]
            sections = _with_text(sections, chapter.covers.strip() or chapter.heading, self.asker.run)
            for section in sections if chapter.sums_up else ():
                section.depends_on = [EVERYTHING] if section.is_written else []
            heading = PlannedSection(
                content_type="heading",
                generation_hint=chapter.heading,
                given={"text": chapter.heading, "level": 1},
            )
            return [heading, *sections]

        planned = await gather(partial(sections_of, index) for index in range(len(chapters)))
        return Skeleton(plan=plan, sections=[section for sections in planned for section in sections])

    async def _material(self, library: Library, query: str, survey: bool) -> dict[str, Any]:
        def collect() -> dict[str, Any]:
            room = min(self.asker.model.context // 4, 8000)
            headings = (
                list(dict.fromkeys(f"{p.source}: {' > '.join(p.headings[:2])}" for p in library.passages))
                if survey
                else []
            )
            tables = library.tables if survey else library.matching_tables(query)
            return {
                "passages": library.matching(query, room * 2 // 3),
                "headings": headings[:: math.ceil(len(headings) * 60 / room) or 1]
                if library.size > room * 2 // 3
                else [],
                "tables": [table_summary(table) for table in tables[: max(room // 600, 1)]],
            }

        return await self.asker.run.pool.quick(collect)

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        return skeleton

    async def divide(self, plan: Plan, section: PlannedSection, parts: int, library: Library) -> list[PlannedSection]:
        def read(reply: _Parts, _: bool) -> list[str]:
            hints = list(dict.fromkeys(filter(None, map(str.strip, reply.hints))))
            if len(hints) < parts:
                raise ValueError(f"{parts} different hints are needed, and there are {len(hints)}")
            return hints[:parts]

        values = {"plan": plan, "section": section, "parts": parts}
        try:
            hints = await self.asker.ask(
                Question(
                    "divide",
                    f"divide/{section.id}",
                    _Parts,
                    read,
                    values,
                    200 + 90 * parts,
                    bounds={"hints": {"maxItems": parts}},
                )
            )
        except ModelError:
            # Without hints of their own, the parts go in order and each sees how the one before it ends.
            hint = prose.shortened(section.generation_hint, 300)
            hints = [self.asker.prompts.text("_part", hint=hint, number=n + 1, parts=parts) for n in range(parts)]
            return [
                section.model_copy(
                    update={"generation_hint": own, "depends_on": [*section.depends_on, *[PREVIOUS][:n]]}
                )
                for n, own in enumerate(hints)
            ]
        return [section.model_copy(update={"generation_hint": hint}) for hint in hints]
