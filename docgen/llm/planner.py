"""A model plans the skeleton: in one call, or for a long document chapters first and then their sections."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from docgen.calls import ModelCall, Tokens
from docgen.errors import ModelError
from docgen.kinds import KINDS
from docgen.llm.asker import Asker, Question
from docgen.llm.material import planning_material
from docgen.llm.models import Model
from docgen.llm.plan_replies import (
    Chapter,
    Chapters,
    ChapterSections,
    Parts,
    WholePlan,
    planned_sections,
    with_shared_keys,
    with_text,
)
from docgen.roles.skeleton import EVERYTHING, PREVIOUS, Plan, PlannedSection, Skeleton, planned_heading
from docgen.roles.tasks import PlanningTask
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Spend
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.text import prose

WORDS_PER_SECTION = 250
_MOST_IN_ONE_REPLY, _SECTIONS_PER_CHAPTER = 30, 12
_TOKENS_PER_ENTRY = 200
_NOT_EMPTY = {key: {"minLength": 2} for key in ("generation_hint", "heading", "covers")}

# The size of each is the number of entries, chapters or parts in its reply.
PLAN = ModelCall(
    prompt="plan", reply=WholePlan, limit=Tokens(900, _TOKENS_PER_ENTRY), usual=Tokens(300, 80), instructions=900
)
PLAN_CHAPTERS = ModelCall(prompt="plan_chapters", reply=Chapters, limit=Tokens(900, 300), usual=Tokens(300, 90))
PLAN_SECTIONS = ModelCall(
    prompt="plan_sections",
    reply=ChapterSections,
    limit=Tokens(0, _TOKENS_PER_ENTRY),
    usual=Tokens(0, 80),
    instructions=900,
)
DIVIDE = ModelCall(prompt="divide", reply=Parts, limit=Tokens(200, 90), usual=Tokens(20, 40), instructions=250)


def estimate_plan(model: Model[ChatModel], texts: int, pictures: int, library: Library) -> Spend:
    entries, material = texts * 2 + pictures, min(library.size, _room_for_material(model))
    if texts <= _MOST_IN_ONE_REPLY:
        return model.estimate(PLAN, entries, material)
    chapters = math.ceil(texts / _SECTIONS_PER_CHAPTER)
    each = model.estimate(PLAN_SECTIONS, entries // chapters, material)
    return model.estimate(PLAN_CHAPTERS, chapters, material) + each * chapters


def _room_for_material(model: Model[ChatModel]) -> int:
    return min(model.context // 4, 8000)


def _at_most(count: int, key: str) -> dict[str, dict[str, int]]:
    return {key: {"maxItems": count}, **_NOT_EMPTY}


def _values_of(task: PlanningTask) -> dict[str, Any]:
    return {
        "plan": task.plan,
        "kinds": list(KINDS.values()),
        "words": task.words,
        "pictures": task.pictures,
        "slides": task.brief.slides,
        "longest": task.brief.max_section_length,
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
        if expected > min(_MOST_IN_ONE_REPLY, self._most_entries // 2):
            chapters = math.ceil(expected / min(_SECTIONS_PER_CHAPTER, self._most_entries // 2))
            return await self._in_chapters(task, chapters, library)

        def read(reply: WholePlan) -> Skeleton:
            return Skeleton(
                plan=with_shared_keys(task.plan, reply, bool(task.brief.title)),
                sections=with_text(planned_sections(reply.sections), task.plan.prompt, self.asker.run),
            )

        entries = min(expected * 3 + (task.pictures or 0) + (0 if task.words else 14), self._most_entries)
        question = Question(
            PLAN,
            "plan",
            _values_of(task) | {"most": entries},
            read=read,
            size=entries,
            material=await self._material(library, task.plan.prompt, survey=True),
            bounds=_at_most(entries, "sections"),
        )
        return await self.asker.ask(question)

    async def _in_chapters(self, task: PlanningTask, count: int, library: Library) -> Skeleton:
        def read(reply: Chapters) -> Chapters:
            if not reply.chapters:
                raise ValueError("the plan has no chapters")
            return reply

        values = _values_of(task) | {"count": count}
        material = await self._material(library, task.plan.prompt, survey=True)
        bounds = _at_most(count + 3, "chapters")
        reply = await self.asker.ask(
            Question(PLAN_CHAPTERS, "plan", values, read=read, size=count, material=material, bounds=bounds)
        )
        plan = with_shared_keys(task.plan, reply, bool(task.brief.title))
        planned = await gather(
            partial(self._chapter, reply.chapters, index, values | {"plan": plan}, library)
            for index in range(len(reply.chapters))
        )
        return Skeleton(plan=plan, sections=[section for sections in planned for section in sections])

    async def _chapter(
        self, chapters: list[Chapter], index: int, whole: dict[str, Any], library: Library
    ) -> list[PlannedSection]:
        chapter, weights = chapters[index], [max(chapter.words, 1) for chapter in chapters]

        def portion(total: int | None) -> int | None:
            done, upto = (round((total or 0) * sum(weights[:end]) / sum(weights)) for end in (index, index + 1))
            return None if total is None else upto - done

        share = {key: portion(whole[key]) for key in ("words", "pictures", "slides")}
        wanted = (share["words"] or 2000) // WORDS_PER_SECTION * 2 + (share["pictures"] or 0) + 6
        entries = min(wanted, 60, self._most_entries)
        around = {"before": chapters[index - 1] if index else None, "after": next(iter(chapters[index + 1 :]), None)}
        query = f"{chapter.heading} {chapter.covers} {chapter.search_terms}"
        question = Question(
            PLAN_SECTIONS,
            f"plan/{index}",
            whole | share | around | {"chapter": chapter, "most": entries},
            read=lambda reply: planned_sections(reply.sections, f"c{index + 1}-", deepen=1),
            size=entries,
            material=await self._material(library, query, survey=False),
            bounds=_at_most(entries, "sections"),
        )
        try:
            sections = await self.asker.ask(question)
        except ModelError:
            sections = []
        sections = [
            section for section in sections if not (section.level and section.generation_hint == chapter.heading)
        ]
        sections = with_text(sections, chapter.covers.strip() or chapter.heading, self.asker.run)
        for section in sections if chapter.sums_up else ():
            section.depends_on = [EVERYTHING] if section.is_written else []
        return [planned_heading(chapter.heading, 1), *sections]

    async def _material(self, library: Library, query: str, *, survey: bool) -> dict[str, Any]:
        room = _room_for_material(self.asker.model)
        return await self.asker.run.pool.quick(partial(planning_material, library, query, room, survey=survey))

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        return skeleton

    async def divide(self, plan: Plan, section: PlannedSection, parts: int, library: Library) -> list[PlannedSection]:
        def read(reply: Parts) -> list[str]:
            hints = list(dict.fromkeys(filter(None, map(str.strip, reply.hints))))
            if len(hints) < parts:
                raise ValueError(f"{parts} different hints are needed, and there are {len(hints)}")
            return hints[:parts]

        values, bounds = {"plan": plan, "section": section, "parts": parts}, {"hints": {"maxItems": parts}}
        try:
            hints = await self.asker.ask(
                Question(DIVIDE, f"divide/{section.id}", values, read=read, size=parts, bounds=bounds)
            )
        except ModelError:
            return [self._part_in_order(section, number, parts) for number in range(1, parts + 1)]
        return [section.model_copy(update={"generation_hint": hint}) for hint in hints]

    def _part_in_order(self, section: PlannedSection, number: int, parts: int) -> PlannedSection:
        """Without a hint of its own, a part sees how the one before it ends."""
        whole = prose.shortened(section.generation_hint, 300)
        hint = self.asker.prompts.text("_part", hint=whole, number=number, parts=parts)
        needs = [*section.depends_on, PREVIOUS] if number > 1 else section.depends_on
        return section.model_copy(update={"generation_hint": hint, "depends_on": needs})
