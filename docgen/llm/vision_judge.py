"""A vision model answers yes/no questions that were made once, from the original prompt."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import anyio
from pydantic import ValidationError

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import CapReached, GenerationError, ModelError
from docgen.illustration.panel import NO_VISION
from docgen.llm.asker import PICTURE_TOKENS, Asker, Question, shown_small
from docgen.llm.sight import why_blind
from docgen.roles.failures import ERROR_TYPES, Failure
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Drawing
from docgen.roles.verdict import Verdict

_MOST_QUESTIONS = 12
_MOST_LOST_IN_A_ROW = 3


class _Check(Reply):
    question: str = bounded(maxLength=200)
    kind: Literal["entity", "attribute", "relation"] = "entity"
    needs: int = 0


class _Checklist(Reply):
    questions: list[_Check] = bounded(minItems=1, maxItems=_MOST_QUESTIONS)


class _Failure(Reply):
    error_type: str = bounded(enum=list(ERROR_TYPES))
    severity: str = bounded(enum=["CRITICAL", "MAJOR", "MINOR"])
    affected_segment: str = ""
    visual_evidence: str = ""
    suggestion: str = ""
    confidence: float


class _Assessment(Reply):
    answers: list[bool] = bounded(maxItems=_MOST_QUESTIONS)
    aesthetic: float
    style_critique: str = ""
    failures: list[_Failure] = bounded([], maxItems=6)


class _Preference(Reply):
    reason: str = ""
    better: Literal["first", "second", "equal"]


LIST_CHECKS = ModelCall(prompt="list_checks", reply=_Checklist, limit=Tokens(700), usual=Tokens(250))
JUDGE = ModelCall(
    prompt="judge", reply=_Assessment, limit=Tokens(900), usual=Tokens(250), instructions=450 + PICTURE_TOKENS
)
COMPARE = ModelCall(
    prompt="compare", reply=_Preference, limit=Tokens(300), usual=Tokens(50), instructions=150 + 2 * PICTURE_TOKENS
)


def _checks(reply: _Checklist) -> list[_Check]:
    if not reply.questions or not all(check.question.strip() for check in reply.questions):
        raise ValueError("at least one question is needed, and none may be empty")
    return reply.questions[:_MOST_QUESTIONS]


def _verdict(checks: list[_Check], reply: _Assessment) -> Verdict:
    if len(reply.answers) != len(checks):
        raise ValueError(f'"answers" needs {len(checks)} values, one for each question')
    if not 0 <= reply.aesthetic <= 10:
        raise ValueError('"aesthetic" runs from 0 to 10')
    passed: list[bool] = []
    for check, answer in zip(checks, reply.answers, strict=True):
        # A scarf cannot be red on a rabbit that is not there.
        passed.append(answer and (not 0 < check.needs <= len(passed) or passed[check.needs - 1]))
    try:
        failures = [Failure.model_validate(failure.model_dump()) for failure in reply.failures]
    except ValidationError as error:
        raise ValueError(f"failures: {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}") from None
    missing = [check.question for check, is_met in zip(checks, passed, strict=True) if not is_met]
    return Verdict(
        alignment=100 * sum(passed) / len(passed),
        aesthetic=reply.aesthetic,
        what_critique=missing,
        how_critique=reply.style_critique,
        failures=failures,
        missing=missing,
        is_checked=True,
    )


@dataclass
class VisionJudge:
    asker: Asker
    is_optional: bool = False
    """Whether nobody asked for it and a built-in judge serves beside it. That it cannot see is then no news."""
    _lost_in_a_row: int = 0
    _checklists: dict[tuple[str, str], list[_Check]] = field(default_factory=dict)
    _locks: dict[str, anyio.Lock] = field(default_factory=dict)
    _outage: str = ""
    """Why it is not asked again in this run. The next run tries anew."""

    @property
    def can_see(self) -> bool:
        return not (self._outage or self.asker.model.lacks_pictures)

    @property
    def looks(self) -> bool:
        return not self.asker.model.lacks_pictures

    async def prepare(self, task: PictureTask) -> None:
        try:
            with suppress(CapReached):  # the search meets the cap again, and says so
                if self.is_optional:
                    await self._try_sight()
                if self.can_see:
                    await self._checklist(task, Attempt(task.id))
        except (ModelError, GenerationError) as error:
            self._note(error)

    async def _try_sight(self) -> None:
        """Once for a client."""
        model = self.asker.model
        async with model.looking:
            if self.can_see and not model.is_looked_for:
                if cause := await why_blind(self.asker):
                    self._note_blindness(cause)
                model.is_looked_for = True

    def _note_blindness(self, cause: object) -> None:
        model = self.asker.model
        model.lacks_pictures = f"The {model.title} cannot see: {cause}. Name another judge model."

    def _note(self, error: ModelError | GenerationError) -> None:
        """Whatever stops the judge does not stop the run, which would cost the pictures that were paid for."""
        model = self.asker.model
        if isinstance(error, GenerationError):
            self._outage = str(error)
        elif error.fault in ("transient", "timeout"):  # after all its retries
            self._outage = f"The {model.title} cannot be used: {error.__cause__}. Name another judge model."
        elif error.fault == "unsupported":
            self._note_blindness(error.__cause__)

    def _report_lost(self, task: PictureTask, error: ModelError | GenerationError) -> None:
        self.asker.run.warn("judge", f"A verdict was lost: {error}.", task.id)
        self._lost_in_a_row += 1
        if self.is_optional and self._lost_in_a_row >= _MOST_LOST_IN_A_ROW:
            self._outage = f"After {_MOST_LOST_IN_A_ROW} lost verdicts in a row, the built-in judge served alone."

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        verdict = await self._assess(task, drawing, attempt) if self.can_see else None
        is_news = self._outage or (self.asker.model.lacks_pictures and not self.is_optional)
        if verdict is None and is_news:
            self.asker.run.warn("model", f"{NO_VISION} {self._outage or self.asker.model.lacks_pictures}")
        return verdict

    async def _assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        try:
            checks = await self._checklist(task, attempt)
            values = {
                "task": task,
                "checks": checks,
                "drawn_from": drawing.prompt,
                "error_types": ERROR_TYPES,
            }
            shown = (await self.asker.run.pool.slow(shown_small, drawing.data),)
            read = partial(_verdict, checks)
            verdict = await self.asker.ask(
                Question(JUDGE, attempt.path, values, read=read, attachments=shown, priority=attempt.priority)
            )
        except (ModelError, GenerationError) as error:
            self._note(error)
            if self.can_see:
                self._report_lost(task, error)
            return None
        self._lost_in_a_row = 0
        return verdict

    async def _checklist(self, task: PictureTask, attempt: Attempt) -> list[_Check]:
        async with self._locks.setdefault(task.id, anyio.Lock()):
            if (task.id, task.wish) not in self._checklists:
                question = Question(LIST_CHECKS, task.id, {"task": task}, read=_checks, priority=attempt.priority)
                self._checklists[task.id, task.wish] = await self.asker.ask(question)
            return self._checklists[task.id, task.wish]

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        """Models favour a position, so the second must win from both."""
        if not self.can_see:
            return False
        pair = [await self.asker.run.pool.slow(shown_small, data) for data in (first, second)]
        labels = [self.asker.prompts.text("_picture", label=label) for label in ("first", "second")]
        for order, wanted in ((1, "second"), (-1, "first")):
            first_shown, second_shown = pair[::order]
            shown = (labels[0], first_shown, labels[1], second_shown)
            question = Question(
                COMPARE,
                f"{attempt.path}/{wanted}",
                {"task": task},
                read=lambda reply: reply.better,
                attachments=shown,
                priority=attempt.priority,
            )
            try:
                if await self.asker.ask(question) != wanted:
                    return False
            except (ModelError, GenerationError) as error:
                cause = str(error).rstrip(".")
                self.asker.run.warn("judge", f"The best two pictures were not compared: {cause}.", task.id)
                return False
        return True
