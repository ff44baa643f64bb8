"""Questions for the reader, with choices or with room to write."""

import re
from collections.abc import Sequence
from typing import Any

from docgen.calls import Reply, bounded
from docgen.document import MOST_ANSWER_LINES, MOST_CHOICES, AnySection, Items, Question, Questions, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright
from docgen.text.labels import LANGUAGES, choice_letters
from docgen.text.tidying import tidy_items

_LINE_TO_WRITE_ON = re.compile(r"(?:\\?[_＿]){3,}")
_CHOICE = re.compile(r"[-*•] +(.+)")
_LETTERED = re.compile(r"\(?(\w)[.)．）:]\s*(.+)")


class _Question(Reply):
    text: str
    choices: list[str] = bounded([], maxItems=MOST_CHOICES)
    lines: int = 0


class _Questions(SectionReply):
    items: list[_Question] = bounded(minItems=1)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        questions = [
            Question(
                text=filled("".join(tidy_items([item.text])), '"text"'),
                choices=_unlettered(tidy_items(item.choices)),
                lines=min(max(item.lines, 0), MOST_ANSWER_LINES),
            )
            for item in self.items
        ]
        return Draft([Questions(items=questions)])


def _unlettered(choices: list[str]) -> list[str]:
    """Only letters in their order are dropped, so that "E. coli" keeps its own."""
    lettered = [match for choice in choices if (match := _LETTERED.fullmatch(choice))]
    letters = "".join(match[1] for match in lettered).upper()
    are_in_order = any(choice_letters(language).startswith(letters) for language in LANGUAGES)
    return [match[2] for match in lettered] if are_in_order and len(lettered) == len(choices) else choices


def _is_next_choice(line: str, count: int) -> bool:
    """Whether it has the letter that is due, as "B) Two" has after one choice."""
    due = {choice_letters(language)[count : count + 1] for language in LANGUAGES}
    return bool((lettered := _LETTERED.fullmatch(line)) and lettered[1].upper() in due)


def _read(text: str) -> dict[str, Any]:
    items: list[dict[str, Any]] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if items and _LINE_TO_WRITE_ON.fullmatch(line):
            items[-1]["lines"] += 1
        elif items and (choice := _CHOICE.fullmatch(line)):
            items[-1]["choices"].append(choice[1])
        elif items and _is_next_choice(line, len(items[-1]["choices"])):
            items[-1]["choices"].append(line)
        else:
            items.append({"text": line, "choices": [], "lines": 0})
    return {"items": items}


def _reduce(questions: Questions) -> list[AnySection]:
    def in_lines(question: Question) -> str:
        choices = (
            f"{letter}) {choice}" for letter, choice in zip(choice_letters("en"), question.choices, strict=False)
        )
        return "\n".join([question.text, *choices, *[r"\_" * 30] * question.lines])

    return [section("numbered_list", Items(items=[*map(in_lines, questions.items)]))]


QUESTIONS = Kind(
    name="questions",
    purpose="a quiz, an exercise or a survey: questions with choices or with ruled lines to answer on",
    element=Questions,
    lines=lambda questions: [line for question in questions.items for line in (question.text, *question.choices)],
    given_by="items",
    call=writing_call("write_questions", _Questions),
    outright=Outright(
        'a line for each question, then a line "- choice" for each choice or a line "___" for each line to write on; '
        "they are numbered and lettered for you",
        _read,
    ),
    usual_words=70,
    room=90,
    makes_claims=False,
    reduce=_reduce,
)
