"""A sentence's figures, and which of its words go with each."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from docgen.text.formats import separators
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.tokens import Number, Token, tokenizer_for
from docgen.writing.number_words import MOST_COUNTED, numbers_in_words
from docgen.writing.quantities import unit_of

_ROUGHLY = 0.03
_UNDERSTOOD = words.RISE | words.FALL | words.TOTAL | words.MEAN | words.CHANGE | words.OTHER_TIME


@dataclass(frozen=True)
class Figure:
    at: int
    text: str
    number: Number
    scope: range
    """The tokens that may speak of it: all but those that clearly go with a neighbour."""
    lead: str
    """The word before it, such as "from" or "by"."""
    is_limit: bool

    @property
    def is_count(self) -> bool:
        return self.text.isdecimal() and self.number.value <= MOST_COUNTED


class Sentence:
    def __init__(self, text: str, language: str, point: str | None = None) -> None:
        self.text, self.language = text, language
        point = point or separators(language)[0]
        self.tokens = tokenizer_for(language).tokens(_in_digits(text, language, point), point)
        self.clauses = list(accumulate(token.word in words.BREAK for token in self.tokens))
        """The number of each token's clause."""
        self.terms = frozenset(token.term for token in self.tokens if token.term and not token.number)
        self.figures = list(self._figures())
        self.moves = list(self._moves())
        """The pairs of "from … to …"."""

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def has(self, vocabulary: Collection[str], within: range | None = None) -> bool:
        return any(self.word(at) in vocabulary for at in (range(len(self.tokens)) if within is None else within))

    def clause(self, at: int) -> range:
        start = self.clauses.index(self.clauses[at])
        return range(start, start + self.clauses.count(self.clauses[at]))

    def is_unknown(self, at: int) -> bool:
        """Whether the token says something that the vocabulary does not cover."""
        token = self.tokens[at] if at < len(self.tokens) else Token("")
        return bool(token.term) and not (token.number or token.period or token.word in _UNDERSTOOD)

    def nearest(self, figure: Figure, up: Collection[str], down: Collection[str]) -> int:
        """1 or -1 for the closest such word in its scope, and 0 if there is none."""
        for at in sorted(
            figure.scope, key=lambda at: (self.clauses[at] != self.clauses[figure.at], abs(at - figure.at))
        ):
            is_its_own = at < figure.at or self.clauses[at] == self.clauses[figure.at]
            if is_its_own and (self.word(at) in up or self.word(at) in down):
                return 1 if self.word(at) in up else -1
        return 0

    def direction(self, figure: Figure) -> int:
        return self.nearest(figure, words.RISE, words.FALL)

    def sign(self, figure: Figure) -> int:
        if figure.number.is_negative or self.word(figure.at - 1) in words.MINUS:
            return -1
        clause = self.clause(figure.at)
        own = range(max(clause.start, figure.scope.start), min(clause.stop, figure.scope.stop))
        is_loss, is_gain = self.has(words.LOSS | words.MINUS, own), self.has(words.GAIN, own)
        if (is_loss and is_gain) or figure.lead in words.BY | {"("}:
            return 0
        return self.nearest(figure, words.GAIN, words.LOSS | words.MINUS)

    def is_level(self, figure: Figure) -> bool:
        """Unlike the size of a change."""
        return figure.lead in words.TO or figure.lead in ("from", "at", "bei") or any(figure in m for m in self.moves)

    def _figures(self) -> Iterator[Figure]:
        numbers = {at: token.number for at, token in enumerate(self.tokens) if token.number}
        starts, ends = [0], []
        for left, right in pairwise(numbers):
            breaks = [at for at in range(left + 1, right) if self.word(at) in words.BREAK]
            starts.append(breaks[0] if breaks else left + 1)
            ends.append(breaks[-1] if breaks else right)
        for (at, number), start, end in zip(numbers.items(), starts, [*ends, len(self.tokens)], strict=False):
            before = at - 1
            if self.word(before) in words.CURRENCIES | {"-", "–"}:
                before -= 1
            if self.word(before) in words.ROUGHLY:
                number = replace(number, tolerance=max(number.tolerance, number.value * _ROUGHLY))
                before -= 1
            # "From 2.1 to 2.4 million" and "5 or 6%" give the unit once.
            following = numbers.get(at + 2) if self.word(at + 1) in words.TO | words.RANGE | words.AND else None
            if following and self.word(at + 1) != "," and _lacks_unit_of(number, following):
                scale = following.scale
                number = replace(
                    following,
                    value=number.value * scale,
                    tolerance=number.tolerance * scale,
                    is_negative=number.is_negative,
                )
            lead = self.word(before)
            opening = self.word(self.clause(at).start)
            if lead == "of" and opening in ("from", "to") and not self.has(words.LOSS, self.clause(at)):
                lead = opening  # as in "from a peak of 5"
            is_limit = lead in words.LIMIT or (self.word(before - 1), lead) in (("up", "to"), ("bis", "zu"))
            is_limit |= self.word(at + 1) in words.OR and self.word(at + 2) in words.OPEN_END
            yield Figure(at, self.tokens[at].text, number, range(start, end), lead, is_limit)

    def _moves(self) -> Iterator[tuple[Figure, Figure]]:
        taken = None
        for one, other in pairwise(self.figures):
            if one is taken or one.number.is_percent != other.number.is_percent:
                continue
            if any(map(self.is_unknown, range(one.at + 2, self.clause(other.at).start))):
                continue
            if one.lead in words.FROM and other.lead in words.TO:
                taken = other
                yield one, other
            elif one.lead in words.TO and other.lead in words.FROM and not self.is_unknown(other.at + 1):
                taken = other
                yield other, one

    def direction_of(self, move: tuple[Figure, Figure]) -> int:
        """By the last verb before the pair, or else by one right after it, as in "ist von 5 auf 4 gesunken"."""
        first, last = sorted(figure.at for figure in move)
        earlier = (figure.at for other in self.moves for figure in other if figure.at < first)
        before = range(first - 1, max(earlier, default=-1), -1)
        for at in (*before, *range(last + 1, self.clause(last).stop)):
            word = self.word(at)
            if word in words.RISE or word in words.FALL:
                between = range(at + 1, self.clause(first).start) if at < first else range(0)
                is_apart = self.has(words.AND, between[:-1]) or (between and word in words.CHANGE)
                if is_apart or (self.language[:2] != "de" and (at > last or any(map(self.is_unknown, between)))):
                    return 0
                return 1 if word in words.RISE else -1
        return 0


def _lacks_unit_of(number: Number, following: Number) -> bool:
    if number.is_percent or number.scale > 1:
        return False
    return (
        following.is_percent
        if following.scale == 1
        else 0.1 < number.value * following.scale / (following.value or 1) < 10
    )


def _in_digits(text: str, language: str, point: str) -> str:
    done = 0
    for number in list(numbers_in_words(text, language)):
        start = text.find(number.wording, done)
        if start >= 0 and number.value > 1:
            digits = number.figure[0].replace(".", point) + unit_of(number.figure)
            text, done = text[:start] + digits + text[start + len(number.wording) :], start + len(digits)
    return text
