"""A model writes one section. For tables of source data it only chooses; code computes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeVar

from docgen.brief.query import TableQuery
from docgen.calls import ModelCall, R, Reply, Tokens, bounded
from docgen.document import ChartKind
from docgen.kinds import text_of
from docgen.kinds.kind import Draft, SectionReply
from docgen.llm.asker import Asker, Question
from docgen.llm.material import table_summary
from docgen.roles.skeleton import PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.runs.budget import Priority
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.drawable import check_drawable
from docgen.writing.repeats import loops
from docgen.writing.tables import computed_draft

T = TypeVar("T")

_USUAL_SOURCE_TOKENS = 6000
_MOST_TABLES_SHOWN = 6


class _Filter(Reply):
    column: str
    op: Literal["=", "!=", ">", ">=", "<", "<=", "contains"] = "="
    value: str


class _Query(Reply):
    table: str = bounded("", maxLength=40)
    caption: str = ""
    kind: ChartKind = "bar"
    columns: list[str] = bounded([], maxItems=12)
    filters: list[_Filter] = bounded([], maxItems=5)
    group_by: list[str] = bounded([], maxItems=3)
    split_by: str = ""
    aggregate: Literal["sum", "mean", "min", "max", "count"] = "sum"
    derive: list[Literal["share", "growth"]] = bounded([], maxItems=2)
    sort: Literal["source", "ascending", "descending"] = "source"
    limit: int = 0
    total: bool = False


CHOOSE_DATA = ModelCall(prompt="choose_data", reply=_Query, limit=Tokens(1000), usual=Tokens(120))


@dataclass(frozen=True)
class ModelWriter:
    asker: Asker
    invents: bool = True

    @property
    def source_tokens(self) -> int:
        """Every section pays for them, so of a large context they take a smaller share."""
        context = self.asker.model.context
        return max(min(context * 3 // 10, _USUAL_SOURCE_TOKENS), context // 10)

    async def write(self, task: WritingTask, library: Library) -> Draft:
        kind = task.section.content_kind
        assert kind.call, f"a {kind.name} is not written"
        read = partial(_checked_draft, task)
        if task.section.text and task.step == "draft":
            try:
                return await self.asker.run.pool.quick(lambda: read(kind.reply_in(task.section.text)))
            except ValueError as error:
                task = task.model_copy(update={"draft": task.section.text, "fault": str(error)})
        if kind.shows_data and library.tables and (computed := await self._computed(task, library)):
            return computed
        return await self._ask(kind.call, task, read, passages=task.passages)

    async def _ask(self, call: ModelCall[R], task: WritingTask, read: Callable[[R], T], **material: Any) -> T:
        question = Question(
            call,
            f"{task.section.id}/{task.step}",
            {"task": task, "plan": task.plan, "characters": prose.counts_characters(task.plan.language)},
            read=read,
            size=task.words,
            material={"earlier": task.earlier, **material},
            bounds={} if task.plan.may_become_slides else {"slide_points": None},
            # Near a cap, a correction gives way to the first drafts of other sections.
            priority=Priority.TEXT if task.step == "draft" else Priority.FIRST_PICTURE,
        )
        return await self.asker.ask(question)

    async def _computed(self, task: WritingTask, library: Library) -> Draft | None:
        """None if the model finds that no table of the sources holds what the section is about."""
        section = task.section

        def read(reply: _Query) -> Draft | None:
            if not reply.table.strip():
                return None
            query = TableQuery(**reply.model_dump(exclude={"caption", "kind", "limit"}), limit=max(reply.limit, 0))
            chosen = {"caption": section.caption or reply.caption.strip(), "kind": section.kind or reply.kind}
            return computed_draft(section.model_copy(update=chosen), query, library)

        def summaries() -> list[dict[str, Any]]:
            ranked = library.matching_tables(f"{section.heading} {section.generation_hint} {section.search_terms}")
            tables = {table.id: table for table in [*ranked, *library.tables]}
            return [table_summary(table) for table in list(tables.values())[:_MOST_TABLES_SHOWN]]

        return await self._ask(CHOOSE_DATA, task, read, passages=[], tables=await self.asker.run.pool.quick(summaries))


def _checked_draft(task: WritingTask, reply: SectionReply) -> Draft:
    plan, kind = task.plan, task.section.content_kind
    draft = reply.as_draft([task.section.heading, plan.title])
    text = text_of(draft.elements)
    if kind.is_prose and not plan.genre.has_refrains and loops(text):
        raise ValueError("the text says the same sentences over and over")
    if plan.format_version > 1 and kind.makes_claims:
        check_drawable(text)
    return _as_the_user_said(draft, task.section)


def _as_the_user_said(draft: Draft, section: PlannedSection) -> Draft:
    stated = {"caption": section.caption, "kind": section.kind}
    fields = section.content_kind.element.model_fields
    changes = {key: value for key, value in stated.items() if value and key in fields}
    return replace(draft, elements=[element.model_copy(update=changes) for element in draft.elements])
