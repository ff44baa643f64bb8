"""A model questions the sources' tables in SQL, sees the answers, and follows up once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from docgen.analysis.catalog import data_tables
from docgen.analysis.database import BadQuery
from docgen.analysis.findings import Finding, finding_of
from docgen.analysis.overview import overview_of
from docgen.brief.query import TableQuery
from docgen.brief.title import title_from_prompt
from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import ModelError, SectionError
from docgen.files.names import slug
from docgen.llm.asker import Asker, Question
from docgen.llm.material import table_summaries
from docgen.llm.models import Model
from docgen.roles.skeleton import Plan
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Spend
from docgen.sources.library import Library
from docgen.text import prose
from docgen.text.formats import format_named

_ROUNDS = ("first", "follow-up", "corrections")
_TOKENS_PER_FINDING, _TOKENS_PER_TABLE = 300, 300
_MOST_QUESTIONS, _MOST_TOPICS, _MOST_GAPS = 12, 40, 4
_MOST_PASSAGE_TOKENS = 6000
_MOST_PROFILED = 3  # tables, where the model gave no questions


class SqlReply(Reply):
    sql: str = ""
    formats: list[str] = bounded([], maxItems=30, itemLength=30)

    def as_query(self) -> TableQuery:
        return TableQuery(sql=self.sql.strip(), column_formats=list(map(format_named, self.formats)))


class _Question(SqlReply):
    id: str = bounded("", maxLength=40)
    title: str = bounded("", maxLength=200)


class _Questions(Reply):
    questions: list[_Question]
    cannot_answer: list[str] = bounded([], maxItems=_MOST_GAPS, itemLength=300)


class _Asked(NamedTuple):
    question: _Question
    finding: Finding | None
    error: str = ""


# Its size is the number of questions.
ASK_DATA = ModelCall(
    prompt="ask_data", reply=_Questions, limit=Tokens(400, 350), usual=Tokens(40, 90), instructions=600, most_asks=2
)


def _most_questions(model: Model[ChatModel]) -> int:
    """In the first round. All answers together should take no more than a third of the context."""
    return max(min(model.context // (5 * _TOKENS_PER_FINDING), _MOST_QUESTIONS), 2)


def estimate_analysis(model: Model[ChatModel], library: Library) -> Spend:
    most, profiles = _most_questions(model), min(len(library.tables), _most_questions(model)) * _TOKENS_PER_TABLE
    return model.estimate(ASK_DATA, most, profiles) + model.estimate(
        ASK_DATA, most // 3, profiles + findings_size(model)
    )


def findings_size(model: Model[ChatModel]) -> int:
    """The tokens that all findings of a document usually take."""
    return _most_questions(model) * _TOKENS_PER_FINDING * 2 // 3


@dataclass(frozen=True)
class Analyst:
    asker: Asker
    library: Library

    async def investigate(self, plan: Plan, topics: Sequence[str]) -> list[Finding]:
        run, most = self.asker.run, _most_questions(self.asker.model)
        topics = [prose.shortened(topic, 60) for topic in topics[:_MOST_TOPICS]]
        material = await run.pool.slow(self._material, " ".join([plan.prompt, *topics]), most)
        asked: dict[str, _Asked] = {}
        gaps: list[str] = []
        for round in _ROUNDS:
            shown = [one for one in asked.values() if round != "corrections" or one.error]
            if round != "first" and not shown:
                break
            size = most if round == "first" else most // 2
            values = {"plan": plan, "topics": topics, "most": size, "may_follow_up": round == "follow-up", "gaps": gaps}
            values["is_title_a_guess"] = plan.title == title_from_prompt(plan.prompt)
            try:
                reply = await self._ask(round, values, material | {"asked": shown}, size + len(shown))
            except (ModelError, SectionError) as error:
                if asked:
                    break
                run.warn("data", f"The model asked nothing of the data, so only the usual questions were: {error}.")
                return await self._usual_findings()
            gaps = gaps if round == "corrections" else list(filter(None, map(str.strip, reply.cannot_answer)))
            await self._answer(reply.questions[: size + len(shown)], asked)
        return self._concluded(list(asked.values()), gaps[:_MOST_GAPS])

    def _material(self, query: str, most: int) -> dict[str, Any]:
        """Text among the sources may say what the columns mean."""
        passages = self.library.about_tables(query, min(self.asker.model.context // 16, _MOST_PASSAGE_TOKENS))
        return {"tables": table_summaries(self.library, query, most), "passages": passages}

    async def _ask(self, round: str, values: dict[str, Any], material: dict[str, Any], size: int) -> _Questions:
        bounds = {"questions": {"maxItems": size}}
        path = f"plan/data/{round}"
        return await self.asker.ask(
            Question(ASK_DATA, path, values, read=lambda reply: reply, size=size, material=material, bounds=bounds)
        )

    async def _answer(self, questions: Sequence[_Question], asked: dict[str, _Asked]) -> None:
        answered: set[str] = set()
        for question in questions:
            id = slug(question.id or question.title, "finding", 40)
            id = f"{id}-{len(asked)}" if id in answered else id
            answered.add(id)
            title = question.title.strip() or (asked[id].question.title if id in asked else id)
            question = question.model_copy(update={"id": id, "title": title})
            if not question.sql.strip():
                asked.pop(id, None)
                continue
            try:
                finding = await self.asker.run.pool.stoppable(finding_of, id, title, question.as_query(), self.library)
                asked[id] = _Asked(question, finding)
            except BadQuery as error:
                asked[id] = _Asked(question, None, str(error))

    def _concluded(self, asked: Sequence[_Asked], gaps: Sequence[str]) -> list[Finding]:
        warn = self.asker.run.warn
        for failed in (one for one in asked if one.error):
            warn("data", f'"{failed.question.title}" is left out, as its query failed: {failed.error}.')
        for gap in gaps:
            warn("data", f"The data cannot answer all that was asked. {gap}")
        unanswered = [Finding(id=f"gap_{number}", title=gap) for number, gap in enumerate(gaps, 1)]
        return [*(one.finding for one in asked if one.finding), *unanswered]

    async def _usual_findings(self) -> list[Finding]:
        pool, findings = self.asker.run.pool, list[Finding]()
        for table in list((await pool.slow(data_tables, self.library)).values())[:_MOST_PROFILED]:
            for usual in await pool.slow(overview_of, table, self.library.language):
                with suppress(BadQuery):
                    id = f"f{len(findings) + 1}"
                    findings.append(await pool.stoppable(finding_of, id, usual.title, usual.query, self.library))
        return findings
