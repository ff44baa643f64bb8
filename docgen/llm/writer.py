"""A model writes one section. For tables of source data it only chooses; code computes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from docgen.calls import ModelCall, R
from docgen.genres.deck import SLIDE
from docgen.kinds import text_of
from docgen.kinds.kind import TALK, Draft, SectionReply
from docgen.llm.amending import AMEND, amended
from docgen.llm.asker import Asker, Patience, Question
from docgen.llm.data_choice import CHOOSE_DATA, chosen_draft, unused_keys
from docgen.llm.material import table_summaries
from docgen.llm.prompting import SUFFIX
from docgen.llm.talk import WRITE_TALK, with_talk_keys, with_talk_of
from docgen.roles.skeleton import EVERYTHING, PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.runs.budget import Priority
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.derived import Deriver
from docgen.writing.drawable import check_drawable
from docgen.writing.formulas import checked_calculations
from docgen.writing.repeats import loops
from docgen.writing.slides import check_fits_a_slide

T = TypeVar("T")

_USUAL_SOURCE_TOKENS = 6000
_MOST_TABLES_SHOWN = 6
_ROOM_TO_GROW = 600  # words that an instruction may add to a draft


@dataclass(frozen=True)
class ModelWriter:
    asker: Asker
    invents: bool = True

    @property
    def source_tokens(self) -> int:
        """The most that a section is shown. Each pays for them, so of a large context they take a smaller share."""
        context = self.asker.model.context
        return max(min(context * 3 // 10, _USUAL_SOURCE_TOKENS), context // 10)

    async def write(self, task: WritingTask, library: Library) -> Draft:
        kind = task.section.content_kind
        assert kind.call, f"a {kind.name} is not written"
        if task.section.text and task.step == "draft":
            try:
                return await self.asker.run.pool.quick(
                    lambda: _checked_draft(task, Patience(1), kind.reply_in(task.section.text))
                )
            except ValueError as error:
                task = task.model_copy(update={"draft": task.section.text, "fault": str(error)})
        # A draft that only has figures to correct was typed for a reason.
        may_be_computed = kind.shows_data and library.tables and not task.unsupported
        if may_be_computed and (computed := await self._computed(task, library)):
            return computed
        call = with_talk_keys(kind.call) if task.talk_wanted else kind.call
        read = partial(_checked_draft, task, Patience(1))
        return await self._ask(self._question(call, task, read, passages=task.passages), task)

    async def write_talk(self, task: WritingTask, shown: str) -> Draft:
        question = self._question(WRITE_TALK, task, partial(with_talk_of, draft=Draft([])), passages=task.passages)
        question = replace(question, path=f"{question.path}/talk", values=question.values | {"shown": shown})
        return await self._ask(question, task, shown)

    async def _ask(self, question: Question[R, Draft], task: WritingTask, *shown: str) -> Draft:
        deriver = Deriver(task.plan.language, lambda: [task.model_dump_json(), *shown])
        draft = await replace(self.asker, deriver=deriver).ask(question)
        return replace(draft, calculations=deriver.calculations)

    async def amend(self, task: WritingTask, draft: Draft) -> Draft:
        question = self._question(AMEND, task, partial(amended, draft, task.plan.language), passages=task.passages)
        also_said = list(filter(None, [*draft.slide_points, draft.takeaway, draft.notes]))
        return await self.asker.ask(replace(question, values=question.values | {"also_said": also_said}))

    def _question(
        self, call: ModelCall[R], task: WritingTask, read: Callable[[R], T], **material: Any
    ) -> Question[R, T]:
        return Question(
            call,
            f"{task.section.id}/{task.step}",
            {
                "task": task,
                "plan": task.plan,
                "slide": SLIDE,
                "characters": prose.counts_characters(task.plan.language),
            },
            read=read,
            size=task.words + _ROOM_TO_GROW * bool(task.instruction),
            material={"earlier": task.earlier, "findings": task.findings, **material},
            bounds=dict.fromkeys(_unused_keys(task)),
            # Near a cap, a correction gives way to the first drafts of other sections.
            priority=Priority.TEXT if task.step == "draft" else Priority.FIRST_PICTURE,
        )

    async def _computed(self, task: WritingTask, library: Library) -> Draft | None:
        """None if the model finds that the section is not about the sources' tables."""
        section, prompts = task.section, self.asker.prompts
        about = f"{section.heading} {section.generation_hint} {section.search_terms}"
        tables = await self.asker.run.pool.slow(table_summaries, library, about, _MOST_TABLES_SHOWN)
        is_users = f"{CHOOSE_DATA.prompt}{SUFFIX}" in prompts.replacements
        task = task.model_copy(update={"talk_wanted": []})  # it chooses before it sees the figures
        # A query needs no summary of the document, and a table that sums up is usually one of words.
        earlier = [] if EVERYTHING in section.depends_on else task.earlier
        read = partial(chosen_draft, section, library)
        question = self._question(CHOOSE_DATA, task, read, passages=[], earlier=earlier, tables=tables)
        bounds = unused_keys(section, has_older_keys=is_users)
        asker = replace(self.asker, deriver=Deriver(task.plan.language, lambda: [task.model_dump_json(), str(tables)]))
        return await asker.ask(replace(question, bounds=bounds, is_slow_to_read=True))


def _unused_keys(task: WritingTask) -> Iterator[str]:
    if not task.plan.may_become_slides:
        yield "slide_points"
    yield from (key for key in TALK if key not in task.talk_wanted)
    if not task.tables_shown:
        yield from ("range", "category_range")


def _checked_draft(task: WritingTask, patience: Patience, reply: SectionReply) -> Draft:
    plan, kind = task.plan, task.section.content_kind
    draft = with_talk_of(reply, reply.as_draft([task.section.heading, plan.title]))
    text = text_of(draft.elements)
    if kind.is_prose and not plan.genre.has_refrains and loops(text):
        raise ValueError("the text says the same sentences over and over")
    if plan.format_version > 1 and kind.makes_claims:
        check_drawable(text)
    if plan.genre.has_slides and not task.instruction:
        with patience:
            check_fits_a_slide(draft.elements, plan.language, task.words if task.section.binding else 0)
    return _as_the_user_said(checked_calculations(draft, task), task.section)


def _as_the_user_said(draft: Draft, section: PlannedSection) -> Draft:
    stated = {
        "caption": section.caption,
        "kind": section.kind,
        "format": section.format,
        "highlight": section.highlight,
    }
    fields = section.content_kind.element.model_fields
    changes = {key: value for key, value in stated.items() if value and key in fields}
    return replace(draft, elements=[element.model_copy(update=changes) for element in draft.elements])
