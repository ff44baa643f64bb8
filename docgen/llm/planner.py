"""A model plans the skeleton: in one call, or for a long document chapters first and then their sections."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from docgen.analysis.findings import Finding
from docgen.calls import ModelCall, Tokens
from docgen.errors import ModelError
from docgen.llm.analyst import Analyst
from docgen.llm.asker import Asker, Question
from docgen.llm.caster import Caster
from docgen.llm.deck_planner import DeckPlanner
from docgen.llm.editor import plan_edits
from docgen.llm.formulas import Calculator
from docgen.llm.models import Model
from docgen.llm.plan_replies import (
    Chapter,
    ChapterSections,
    Parts,
    WholePlan,
    WrittenTogether,
    curl_quotes,
    planned_sections,
)
from docgen.llm.planning import (
    PLAN_CHAPTERS,
    ask_for_chapters,
    bounds_of_choices,
    material_for,
    size_of_material,
    values_of,
)
from docgen.llm.prompting import SUFFIX
from docgen.llm.replies import Bounds
from docgen.roles.casting import Casting
from docgen.roles.edits import Edit, EditingTask, EditList
from docgen.roles.length import Length
from docgen.roles.skeleton import EVERYTHING, PREVIOUS, Plan, PlannedSection, Skeleton, planned_heading
from docgen.roles.tasks import PlanningTask
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Spend
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.derived import Deriver

WORDS_PER_SECTION = 250
_MOST_IN_ONE_REPLY, _SECTIONS_PER_CHAPTER = 30, 12
_TOKENS_PER_ENTRY = 200
_FEWEST_ENTRIES = 30  # that a plan may have, however short the document

# The size of each is the number of entries, chapters or parts in its reply.
PLAN = ModelCall(
    prompt="plan", reply=WholePlan, limit=Tokens(900, _TOKENS_PER_ENTRY), usual=Tokens(300, 80), instructions=2000
)
PLAN_SECTIONS = ModelCall(
    prompt="plan_sections",
    reply=ChapterSections,
    limit=Tokens(0, _TOKENS_PER_ENTRY),
    usual=Tokens(0, 80),
    instructions=900,
)
DIVIDE = ModelCall(prompt="divide", reply=Parts, limit=Tokens(200, 90), usual=Tokens(20, 40), instructions=250)
WRITE_TOGETHER = ModelCall(prompt="write_together", reply=WrittenTogether, limit=Tokens(1000, 3), usual=Tokens(100, 2))


def estimate_plan(model: Model[ChatModel], texts: int, pictures: int, library: Library) -> Spend:
    entries, material = texts * 2 + pictures, size_of_material(model, library)
    if texts <= _MOST_IN_ONE_REPLY:
        return model.estimate(PLAN, entries, material)
    chapters = math.ceil(texts / _SECTIONS_PER_CHAPTER)
    each = model.estimate(PLAN_SECTIONS, entries // chapters, material)
    return model.estimate(PLAN_CHAPTERS, chapters, material) + each * chapters


def _bounds_of_entries(most: int, findings: Sequence[Finding]) -> Bounds:
    return {"sections": {"maxItems": most}} | dict.fromkeys(() if findings else ("findings", "show"))


def _text_sections(plan: Plan) -> int:
    """How many its length calls for."""
    length = plan.length or Length()
    words = length.in_words(plan.genre, plan.language) or 0
    return max(math.ceil(words / WORDS_PER_SECTION), length.slides or 0, length.in_pictures(plan.genre) or 0)


def _deriver_for(shown: PlanningTask | Skeleton, library: Library) -> Deriver:
    return Deriver(
        shown.plan.language, lambda: [shown.model_dump_json(), *(passage.text for passage in library.passages)]
    )


@dataclass(frozen=True)
class ModelPlanner:
    asker: Asker

    @property
    def _most_entries(self) -> int:
        """That one reply can hold within the model's context."""
        return max(self.asker.model.context // (_TOKENS_PER_ENTRY + 50), 4)

    @property
    def _most_texts(self) -> int:
        """A longer document is planned in chapters."""
        return min(_MOST_IN_ONE_REPLY, self._most_entries // 2)

    async def investigate(self, plan: Plan, topics: Sequence[str], library: Library) -> list[Finding]:
        return await Analyst(self.asker, library).investigate(plan, topics)

    async def plan(self, task: PlanningTask, library: Library) -> Skeleton:
        deriver = _deriver_for(task, library)
        skeleton = await ModelPlanner(replace(self.asker, deriver=deriver))._plan(task, library)
        skeleton.calculations = sorted(set(deriver.calculations))  # chapters finish in any order
        return skeleton

    async def _plan(self, task: PlanningTask, library: Library) -> Skeleton:
        """The guessed genre says which planner goes first. If the guess was wrong, that one hands over."""
        if self._plans_as_deck(task.plan):
            skeleton = await DeckPlanner(self.asker, library).plan(task, Length.of(task.asked))
            if skeleton.sections:
                return skeleton
            task = task.settled_on(skeleton.plan)
        return await self._as_pages(task, library)

    def _plans_as_deck(self, plan: Plan) -> bool:
        """A user's own template for the plan serves every genre."""
        return plan.genre.has_slides and f"{PLAN.prompt}{SUFFIX}" not in self.asker.prompts.replacements

    async def _as_pages(self, task: PlanningTask, library: Library) -> Skeleton:
        stated = task.plan.model_copy(update={"length": Length.of(task.asked)})
        if _text_sections(stated) > self._most_texts:
            return await self._in_chapters(task, stated, library)

        def read(reply: WholePlan) -> Skeleton:
            plan = reply.as_plan(task)
            is_long = _text_sections(plan) > max(self._most_texts, len(reply.sections))
            if is_long or self._plans_as_deck(plan):
                return Skeleton(plan=plan, sections=[])
            return Skeleton(plan=plan, sections=planned_sections(reply.sections, plan.genre, task.findings))

        entries = min(_FEWEST_ENTRIES + 3 * _text_sections(task.plan), self._most_entries)
        question = Question(
            PLAN,
            "plan",
            values_of(task, task.plan, Length.of(task.asked))
            | {"most": entries, "most_words": self._most_texts * WORDS_PER_SECTION},
            read=read,
            size=entries,
            material=await material_for(self.asker, library, task.plan.prompt, task.findings, survey=True),
            bounds={**_bounds_of_entries(entries, task.findings), **bounds_of_choices(task)},
        )
        skeleton = await self.asker.ask(question)
        if skeleton.sections:
            return skeleton
        if self._plans_as_deck(skeleton.plan):
            return await self._as_deck(task, skeleton.plan, library)
        return await self._in_chapters(task.settled_on(skeleton.plan), skeleton.plan, library)

    async def _as_deck(self, task: PlanningTask, plan: Plan, library: Library) -> Skeleton:
        return await DeckPlanner(self.asker, library).plan(task.settled_on(plan), plan.length or Length())

    async def _in_chapters(self, task: PlanningTask, known: Plan, library: Library) -> Skeleton:
        length = known.length or Length()
        count = math.ceil(_text_sections(known) / min(_SECTIONS_PER_CHAPTER, self._most_entries // 2))
        reply = await ask_for_chapters(self.asker, library, task, known, count)
        plan = reply.as_plan(task)
        plan.length = length.over(plan.length or Length())
        if self._plans_as_deck(plan):
            return await self._as_deck(task, plan, library)
        values = values_of(task, plan, plan.length)
        planned = await gather(
            partial(self._chapter, reply.chapters, index, values, task.findings, library)
            for index in range(len(reply.chapters))
        )
        return Skeleton(plan=plan, sections=[section for sections in planned for section in sections])

    async def _chapter(
        self, chapters: list[Chapter], index: int, whole: dict[str, Any], findings: list[Finding], library: Library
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
            whole | share | around | {"chapter": chapter, "most": entries, "stated": Length(**share)},
            read=lambda reply: planned_sections(
                reply.sections, whole["plan"].genre, findings, f"c{index + 1}-", deepen=1
            ),
            size=entries,
            material=await material_for(self.asker, library, query, findings, survey=False),
            bounds=_bounds_of_entries(entries, findings),
        )
        try:
            sections = await self.asker.ask(question)
        except ModelError as error:
            self.asker.run.warn("plan", f'"{chapter.heading}" could not be planned, so it is one run of text: {error}.')
            hint = chapter.covers.strip() or chapter.heading
            sections = [PlannedSection(content_type="paragraph", generation_hint=hint, words=share["words"] or 0)]
        sections = [s for s in sections if not (s.level and s.generation_hint == chapter.heading)]
        for section in sections if chapter.sums_up else ():
            section.depends_on = [EVERYTHING] if section.is_written and not section.text else []
        return [planned_heading(chapter.heading, 1), *sections]

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        curl_quotes(skeleton.sections, skeleton.plan.language)
        deriver = _deriver_for(skeleton, library)
        asker = replace(self.asker, deriver=deriver)
        await ModelPlanner(asker)._write_together(skeleton, library)
        await Calculator(asker, skeleton, library).settle()
        skeleton.calculations += deriver.calculations
        return skeleton

    async def _write_together(self, skeleton: Skeleton, library: Library) -> Skeleton:
        """A letter or an invoice is one piece, so what is left to write of it takes one call."""
        unwritten = (s for s in skeleton.sections if s.is_written and not (s.text or s.query))
        left = {
            section.id: section
            for section in unwritten
            if (form := section.content_kind.outright) and not form.needs_cells
        }
        if not skeleton.plan.genre.is_sent or len(left) < 2:
            return skeleton
        question = Question(
            WRITE_TOGETHER,
            "plan/together",
            {"plan": skeleton.plan, "sections": skeleton.sections, "left": left, "today": skeleton.plan.today},
            read=lambda reply: {written.id: written.text.strip() for written in reply.sections},
            size=sum(section.words for section in left.values()),
            material=await material_for(self.asker, library, skeleton.plan.prompt, skeleton.findings, survey=False),
            bounds={"id": {"enum": list(left)}, "sections": {"maxItems": len(left)}},
        )
        with suppress(ModelError):  # then each is written by itself
            texts = await self.asker.ask(question)
            for id, section in left.items():
                section.text = texts.get(id, "")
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

    async def cast_scenes(self, cast: dict[str, str], prompts: Sequence[str], known: Casting) -> Casting:
        return await Caster(self.asker, cast).cast_scenes(prompts, known)

    async def plan_edits(
        self, task: EditingTask, check: Callable[[Sequence[Edit]], object], library: Library
    ) -> EditList:
        return await plan_edits(task, check, self.asker, library)

    def _part_in_order(self, section: PlannedSection, number: int, parts: int) -> PlannedSection:
        """Without a hint of its own, a part sees how the one before it ends."""
        whole = prose.shortened(section.generation_hint, 300)
        hint = self.asker.prompts.text("_part", hint=whole, number=number, parts=parts)
        needs = [*section.depends_on, PREVIOUS] if number > 1 else section.depends_on
        return section.model_copy(update={"generation_hint": hint, "depends_on": needs})
