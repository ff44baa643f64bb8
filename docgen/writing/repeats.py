"""Sentences that come again word for word. One with another name or figure in it says something else."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docgen.text import prose

_SHORTEST = 6  # words; a shorter sentence may well come twice
_TOLERATED, _TOLERATED_IN_A_SUMMARY = 0.1, 0.5
_LOOP = 3  # times


def _long_sentences(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    for sentence in prose.sentences(text):
        if len(words := tuple(prose.words(sentence))) >= _SHORTEST:
            yield words, sentence.strip()


def loops(text: str) -> bool:
    """Whether most of it is sentences that it has said before."""
    times = Counter(tuple(prose.words(sentence)) for sentence in prose.sentences(text))
    again = sum(len(words) * (count - 1) for words, count in times.items() if count >= _LOOP)
    return again > max(prose.length(text) / 2, _SHORTEST * _LOOP)


class SeenSentences:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._seen = {words for text in texts for words, _ in _long_sentences(text)}

    def add(self, text: str) -> None:
        self._seen.update(words for words, _ in _long_sentences(text))

    def repeated_in(self, text: str) -> list[str]:
        return [sentence for words, sentence in _long_sentences(text) if words in self._seen]

    def too_much_repeated_in(self, text: str, *, sums_up: bool = False) -> list[str]:
        """The repeated sentences, if they are more of the text than a reader would let pass."""
        repeated, tolerated = self.repeated_in(text), _TOLERATED_IN_A_SUMMARY if sums_up else _TOLERATED
        return repeated if sum(map(prose.length, repeated)) > prose.length(text) * tolerated else []


def repeated_share(texts: Iterable[str]) -> float:
    """The share of words that stand in a sentence said before, in the same section or another."""
    seen, repeated, total = SeenSentences(), 0, 0
    for sentence in (sentence for text in texts for sentence in prose.sentences(text)):
        total += prose.length(sentence)
        repeated += sum(map(prose.length, seen.repeated_in(sentence)))
        seen.add(sentence)
    return repeated / total if total else 0
