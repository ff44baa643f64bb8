"""A model writes one section. For tables of source data it only chooses; code computes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, assert_never

from docgen.analysis.compute import compute, find_table
from docgen.brief.query import TableQuery
from docgen.calls import Derailed, R, Reply, bounded
from docgen.document import ChartKind
from docgen.llm.asker import Asker, Question
from docgen.llm.planner import table_summary
from docgen.roles.tasks import Draft, WritingTask
from docgen.runs.budget import Priority
from docgen.sources.library import Library
from docgen.text import prose
from docgen.text.labels import labels_for
from docgen.text.tidying import breaks_off, is_gibberish, is_refusal, tidy, whole_sentences

T = TypeVar("T")

_MOST_SOURCE_TOKENS = 6000
_TOKENS_PER_WORD = 3.2  # roomy: other languages take more tokens, and a reply a little long is better than one cut off
_MOST_POINTS = 5


class _Paragraph(Reply):
    text: str
    slide_points: list[str] = bounded([], maxItems=_MOST_POINTS, itemLength=200)


class _List(Reply):
    items: list[str] = bounded(minItems=1, maxItems=20)
    slide_points: list[str] = bounded([], maxItems=_MOST_POINTS, itemLength=200)


class _Table(Reply):
    caption: str = ""
    headers: list[str] = bounded(minItems=1, maxItems=12)
    rows: list[list[str]] = bounded(minItems=1, maxItems=40)


class _Series(Reply):
    name: str
    values: list[float] = bounded(maxItems=40)


class _Chart(Reply):
    title: str
    kind: ChartKind = "bar"
    categories: list[str] = bounded(minItems=1, maxItems=40)
    series: list[_Series] = bounded(minItems=1, maxItems=8)


class _Quote(Reply):
    text: str
    attribution: str = ""


class _Code(Reply):
    language: str = ""
    code: str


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


def _filled(text: str, what: str) -> str:
    if not any(character.isalnum() for character in text) or text.strip() == what.strip('"'):
        raise ValueError(f"{what} is empty")
    if is_refusal(text):
        raise ValueError(f"the reply declines the task: {text[:120]}")
    return text


def _points(points: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (_unmarked(point) for point in points))))[:_MOST_POINTS]


def _unmarked(item: str) -> str:
    return re.sub(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+", "", item).strip()


@dataclass(frozen=True)
class ModelWriter:
    asker: Asker
    invents: bool = True

    @property
    def source_tokens(self) -> int:
        return min(self.asker.model.context * 3 // 10, _MOST_SOURCE_TOKENS)

    async def write(self, task: WritingTask, library: Library) -> Draft:
        kind = task.section.content_type
        match kind:
            case "paragraph":
                return await self._ask(
                    task, "write_paragraph", _Paragraph, lambda reply, cut: _paragraph(task, reply, cut)
                )
            case "bullet_list" | "numbered_list":
                return await self._ask(task, "write_list", _List, _list)
            case "table" | "chart":
                if computed := await self._computed(task, library):
                    return computed
                if kind == "table":
                    return await self._ask(task, "write_table", _Table, _table)
                return await self._ask(task, "write_chart", _Chart, _chart)
            case "quote":
                return await self._ask(task, "write_quote", _Quote, _quote)
            case "code_block":
                return await self._ask(task, "write_code", _Code, _code)
            case "heading" | "image":
                raise AssertionError(f"a {kind} is not written")
            case _:
                assert_never(kind)

    async def _ask(
        self, task: WritingTask, module: str, reply: type[R], read: Callable[[R, bool], T], **values: Any
    ) -> T:
        is_prose = module == "write_paragraph"
        return await self.asker.ask(
            Question(
                module,
                f"{task.section.id}/{task.step}",
                reply,
                read,
                {
                    "task": task,
                    "plan": task.plan,
                    "characters": prose.counts_characters(task.plan.language),
                    **values,
                },
                max_tokens=int(task.words * _TOKENS_PER_WORD) + (250 if is_prose else 900),
                material={"passages": [] if reply is _Query else task.passages, "earlier": task.earlier},
                may_be_cut_off=is_prose,
                bounds={"text": {"minLength": _least_characters(task)}} if is_prose and task.section.binding else {},
                # Near a cap, a correction gives way to the first drafts of other sections.
                priority=Priority.TEXT if task.step == "draft" else Priority.FIRST_PICTURE,
            )
        )

    async def _computed(self, task: WritingTask, library: Library) -> Draft | None:
        """None if the model finds that no table of the sources holds what the section is about."""
        section, run = task.section, self.asker.run
        if not library.tables:
            return None

        def read(reply: _Query, _: bool) -> tuple[dict[str, Any], list[str]] | None:
            if not reply.table.strip():
                return None
            query = TableQuery.model_validate(
                reply.model_dump(exclude={"caption", "kind"}) | {"limit": max(reply.limit, 0)}
            )
            result = compute(query, find_table(query.table, library.tables), labels_for(task.plan.language))
            caption = section.caption or reply.caption.strip() or section.generation_hint
            is_table = section.content_type == "table"
            return result.as_table(caption) if is_table else result.as_chart(
                caption, section.kind or reply.kind
            ), result.warnings

        def summaries() -> list[dict[str, Any]]:
            ranked = library.matching_tables(f"{section.heading} {section.generation_hint} {section.search_terms}")
            return [table_summary(table) for table in list({t.id: t for t in [*ranked, *library.tables]}.values())[:6]]

        found = await self._ask(task, "choose_data", _Query, read, tables=await run.pool.quick(summaries))
        for warning in found[1] if found else ():
            run.warn("source", warning, section.id)
        return Draft([found[0]]) if found else None


def _least_characters(task: WritingTask) -> int:
    """About half the budget, and under the size at which llama.cpp refuses a grammar."""
    return min(task.words // 2 if prose.counts_characters(task.plan.language) else task.words * 3, 1200)


def _paragraph(task: WritingTask, reply: _Paragraph, cut_off: bool) -> Draft:
    # A cut among the slide points leaves the text whole.
    text_is_cut = cut_off and "slide_points" not in reply.model_fields_set
    if is_gibberish(reply.text):
        raise Derailed('"text" is mostly symbols; write plain sentences')
    broke_off = not text_is_cut and breaks_off(reply.text)
    text = tidy(_filled(reply.text, '"text"'), [task.section.heading, task.plan.title])
    if text_is_cut or broke_off:
        text = whole_sentences(text)
    if broke_off and not text:
        raise ValueError('"text" stops in mid-sentence; write quotation marks inside it as “ and ”')
    text = _filled(text, '"text" has no whole sentence and')
    return Draft([{"text": text}], _points(reply.slide_points[: -1 if cut_off else None]), text_is_cut, broke_off)


def _list(reply: _List, _: bool) -> Draft:
    items = list(dict.fromkeys(filter(None, map(_unmarked, reply.items))))
    _filled(" ".join(items), '"items"')
    return Draft([{"items": items}], _points(reply.slide_points))


def _table(reply: _Table, _: bool) -> Draft:
    rows = [row for row in reply.rows if any(map(str.strip, row))]
    _filled(" ".join(cell for row in rows for cell in row), '"rows"')
    return Draft([{"headers": reply.headers, "rows": rows, "caption": reply.caption}])


def _chart(reply: _Chart, _: bool) -> Draft:
    if (
        not reply.series
        or not reply.categories
        or any(len(own.values) != len(reply.categories) for own in reply.series)
    ):
        raise ValueError("each series needs one value for each category")
    if not all(abs(value) < 1e18 for own in reply.series for value in own.values):
        raise ValueError("each value must be an ordinary number")
    return Draft([reply.model_dump()])


def _quote(reply: _Quote, _: bool) -> Draft:
    return Draft(
        [
            {
                "text": _filled(reply.text.strip().strip('"“”„«»'), '"text"'),
                "attribution": reply.attribution.strip(),
            }
        ]
    )


def _code(reply: _Code, _: bool) -> Draft:
    code = re.sub(r"\A```\w*\n(.*)\n```\s*\Z", r"\1", reply.code, flags=re.DOTALL)
    return Draft([{"code": _filled(code, '"code"'), "language": reply.language}])
