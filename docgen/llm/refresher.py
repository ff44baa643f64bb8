"""A model says which sentences new data have made untrue, and what is to stand in their place."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from docgen.calls import ModelCall, Reply, Tokens
from docgen.llm.asker import Asker, Question
from docgen.llm.models import Model
from docgen.roles.refreshing import Batch, Line, Rewording
from docgen.roles.skeleton import Plan
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Spend
from docgen.text import prose
from docgen.text.quotes import typographic
from docgen.writing.citations import citations_in
from docgen.writing.derived import Deriver


class _Replacement(Reply):
    number: int
    text: str


class _Replacements(Reply):
    replacements: list[_Replacement]


REFRESH = ModelCall(prompt="refresh", reply=_Replacements, limit=Tokens(600, 2.5), usual=Tokens(30, 0.9))
"""Its size is the tokens of the lines shown."""


async def ask_for_replacements(asker: Asker, plan: Plan, batch: Batch, spans: Sequence[str], name: str) -> Rewording:
    """`spans` say which dates the data cover."""
    values = {"plan": plan, "lines": batch.lines, "spans": spans}
    read = partial(_replacements, batch, plan.language)
    material = {"differences": batch.differences}
    question = Question(REFRESH, name, values, read=read, size=_size(batch), material=material)
    deriver = Deriver(plan.language, lambda: [*(x.text for x in batch.lines), *(x.new for x in batch.differences)])
    return Rewording(await replace(asker, deriver=deriver).ask(question), deriver.calculations)


def estimate_replacements(model: Model[ChatModel], batch: Batch) -> Spend:
    shown = sum(prose.tokens(f"{each.title} {each.old} {each.new}") for each in batch.differences)
    return model.estimate(REFRESH, _size(batch), shown + _size(batch))


def _size(batch: Batch) -> int:
    return sum(prose.tokens(line.text) + 8 for line in batch.lines)


def _replacements(batch: Batch, language: str, reply: _Replacements) -> dict[Line, str]:
    citable = {id for line in batch.lines for id in citations_in(line.text)}
    citable |= {difference.passage for difference in batch.differences}
    replaced = {}
    for replacement in reply.replacements:
        number, text = replacement.number, " ".join(replacement.text.split())
        if not 1 <= number <= len(batch.lines):
            raise ValueError(f"no line has the number {number}")
        line = batch.lines[number - 1]
        if unknown := set(citations_in(text)) - citable:
            raise ValueError(f"line {number} cites {min(unknown)}, which you were not shown")
        if line.is_number and text and not _is_plain_number(text):
            raise ValueError(f"line {number} takes a plain number, such as 1234.5")
        if not text and line.role in ("title", "heading"):
            raise ValueError(f"line {number} is a {line.role}, and cannot be dropped")
        if text != line.text:
            replaced[line] = text if line.role == "highlight" else typographic(text, language=language)
    return {line: text for line, text in replaced.items() if text != line.text}


def _is_plain_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False
