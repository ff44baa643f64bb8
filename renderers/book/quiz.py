"""Questions, numbered through the document, and the answers that belong to them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from docgen import document as source
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Choice, Item, List, Question, Questions
from docgen.text.inline import Span, Spans, bolded, joined, literal, plain, uncited
from docgen.text.labels import choice_letters

_LINE_TO_WRITE_ON = literal("_" * 40)


class Quiz:
    def __init__(self, book: Book, spans: Callable[[str], Spans]) -> None:
        self._book, self._spans = book, spans
        self._count = 0
        self._unanswered: list[Sequence[Question]] = []

    def questions(self, given: source.Questions) -> Questions:
        letters = choice_letters(self._book.language)
        items = tuple(
            Question(
                number=number,
                text=self._spans(item.text),
                choices=tuple(map(Choice, letters, map(self._spans, item.choices))),
                lines=0 if self._book.genre.has_slides else item.lines,
            )
            for number, item in enumerate(given.items, self._count + 1)
        )
        self._count += len(items)
        self._unanswered.append(items)
        return Questions(items, (List(tuple(map(_asked, items))),))

    def answers(self, given: source.Answers) -> Questions | List:
        """A page has a brief key. A slide shows the questions again, as nobody can turn back to them."""
        asked = self._last_asked(len(given.items))
        first = asked[0].number if asked else 1
        unasked = [Question(number=first + index, text=()) for index in range(len(asked), len(given.items))]
        items = tuple(map(self._answered, [*asked, *unasked], given.items))
        key = List(tuple(map(_in_the_key, items)))
        return Questions(items, (key,)) if self._book.genre.has_slides and not unasked else key

    def _last_asked(self, count: int) -> list[Question]:
        """Whole sections of questions, from the nearest back, until there are enough."""
        asked: list[Question] = []
        while self._unanswered and len(asked) < count:
            asked[:0] = self._unanswered.pop()
        if left := asked[count:]:
            self._unanswered.append(left)
        return asked[:count]

    def _answered(self, question: Question, given: source.Answer) -> Question:
        answer = self._spans(given.answer)
        if right := _choice_named(plain(uncited(answer)), question.choices):
            answer = (*right.lettered, *(span for span in answer if span.is_mark))
        return replace(question, answer=answer, reason=self._spans(given.reason), lines=0)


def _choice_named(answer: str, choices: Sequence[Choice]) -> Choice | None:
    """By its words, by its letter, or by both."""

    def bare(text: str) -> str:
        return " ".join(text.split()).rstrip(".。")

    # Case may be all that tells two choices apart, as with "Co" and "CO".
    by_words = (
        choice
        for form in (str, str.casefold)
        for choice in choices
        if form(bare(plain(choice.text))) == form(bare(answer))
    )
    by_letter = (
        choice
        for choice, latin in zip(choices, choice_letters("en"), strict=False)
        if (named := re.fullmatch(rf"(?i)\(?[{choice.letter}{latin}](?:[.):\s]+(?:[-–—] )?(.*))?", answer.strip()))
        and bare(named[1] or "").casefold() in ("", bare(plain(choice.text)).casefold())
    )
    return next(by_words, None) or next(by_letter, None)


def _asked(question: Question) -> Item:
    lines = [question.text, *(choice.lettered for choice in question.choices), *[_LINE_TO_WRITE_ON] * question.lines]
    return Item(joined(lines), 0, question.number)


def _in_the_key(question: Question) -> Item:
    gap = (Span("\u2003"),) if question.answer and question.reason else ()
    return Item((*bolded(question.answer), *gap, *question.reason), 0, question.number)
