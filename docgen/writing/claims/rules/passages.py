"""Holding a sentence against the sentences of passages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from docgen.roles.claims import Material
from docgen.sources.numbers import decimal_mark
from docgen.text import prose
from docgen.text.formats import separators
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.binding import Binding
from docgen.writing.claims.rules.sentence import Figure, Sentence
from docgen.writing.number_words import numbers_in_words
from docgen.writing.quantities import FIGURE, Quantities

_FEWEST_TERMS = 2  # that make two sentences speak of the same thing
_DIRECTIONS = dict.fromkeys(words.RISE, "+") | dict.fromkeys(words.FALL, "-")
_QUALIFIERS = words.NEGATION | words.SUPPOSED


@dataclass(frozen=True)
class _Statement:
    sentence: Sentence
    source: str
    terms: frozenset[str]


def _terms(sentence: Sentence, span: range | None = None) -> list[str]:
    """All words for a rise are one term, as are those for a fall."""
    tokens = sentence.tokens if span is None else sentence.tokens[span.start : span.stop]
    return [_DIRECTIONS.get(token.word, token.term) for token in tokens if token.term and not token.number]


@lru_cache(maxsize=2000)
def _sentences(text: str, language: str) -> list[Sentence]:
    point = decimal_mark([figure["digits"] for figure in FIGURE.finditer(text)])
    found = (sentence.strip() for line in text.splitlines() for sentence in prose.sentences(line))
    return [Sentence(sentence, language, point) for sentence in found if sentence]


class PassageCheck:
    def __init__(self, material: Material) -> None:
        self._material, self._point = material, separators(material.language)[0]
        self._statements = [
            _Statement(sentence, material.places.get(passage.id, passage.source), frozenset(_terms(sentence)))
            for passage in material.passages
            if passage.kind != "rows"
            for sentence in _sentences(passage.text, material.language)
        ]

    @cached_property
    def _quantities(self) -> Quantities:
        texts = [" ".join((*passage.headings, passage.text)) for passage in self._material.passages]
        spelt = (n.figure.string for text in texts for n in numbers_in_words(text, self._material.language))
        return Quantities([*texts, *spelt], self._point)

    def has(self, figure: Figure) -> bool:
        """Wherever that may be."""
        found = FIGURE.match(figure.text)
        if found and self._quantities.support(found, self._point):
            return True
        return any(figure.number.is_about(f.number.value) for s in self._statements for f in s.sentence.figures)

    def repeated(self, sentence: Sentence) -> Binding | None:
        """A passage says the same in the same order."""
        terms, numbers = _terms(sentence), [figure.number.signed for figure in sentence.figures]
        for statement in self._statements if len(terms) >= _FEWEST_TERMS else ():
            other = statement.sentence
            if len(statement.terms) != len(set(terms)) or numbers != [f.number.signed for f in other.figures]:
                continue
            if _terms(other) == terms and _comparisons(other) == _comparisons(sentence):
                return Binding("supported", "", other.text, statement.source)
        return None

    def matches(self, sentence: Sentence, figure: Figure) -> Iterator[Binding]:
        terms = set(_terms(sentence, figure.scope)) or set(_terms(sentence))
        for statement in self._statements:
            if 2 * len(terms & statement.terms) < len(terms):
                continue
            for other in statement.sentence.figures:
                if other.number.is_percent == figure.number.is_percent and figure.number.is_about(other.number.value):
                    is_same = _is_about_same(sentence, figure, statement, other)
                    is_same &= other.number.is_negative == figure.number.is_negative and not other.is_limit
                    yield Binding(
                        "supported" if is_same else "unchecked",
                        "" if is_same else f"{figure.text} stands in a passage, but in other words.",
                        statement.sentence.text,
                        statement.source,
                        value=other.number.signed,
                        explained=frozenset(
                            at for at, t in enumerate(sentence.tokens) if t.term in statement.sentence.terms
                        ),
                    )

    def mismatch(self, sentence: Sentence, figure: Figure) -> Binding | None:
        """The passage that gives another figure for the same thing."""
        if not any(map(sentence.is_unknown, figure.scope)):  # a date alone names no thing
            return None
        for statement in self._statements:
            for other in statement.sentence.figures:
                if other.number.is_percent == figure.number.is_percent and _is_about_same(
                    sentence, figure, statement, other
                ):
                    reason = f"The source has {other.text}, not {figure.text}."
                    return Binding("contradicted", reason, statement.sentence.text, statement.source)
        return None


def _comparisons(sentence: Sentence) -> list[str]:
    return [token.word for token in sentence.tokens if token.word in words.COMPARISON | words.LIMIT]


def _is_about_same(sentence: Sentence, figure: Figure, statement: _Statement, other: Figure) -> bool:
    terms, source = set(_terms(sentence, figure.scope)), statement.sentence
    if len(sentence.terms) < _FEWEST_TERMS or not terms <= set(_terms(source, other.scope)):
        return False
    return sentence.has(_QUALIFIERS) == source.has(_QUALIFIERS) and sentence.is_level(figure) == source.is_level(other)
