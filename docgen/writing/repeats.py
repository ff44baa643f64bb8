"""Finding what a text says again, after itself or after another section."""

from collections import Counter
from collections.abc import Iterable, Sequence

from docgen.text import prose

_SHINGLE = 5  # words
_SHORTEST = 8  # words
_SHORTEST_COPY = 5  # words; a shorter sentence may well come twice
_MOST_REFRAINS = 4  # on one page; more is a model that loops
_OVERLAP = 0.6
TOLERATED = 0.1


def _shingles(words: Sequence[str]) -> set[int]:
    # A character of Chinese says about half as much as a word.
    scale = 2 if sum(map(len, words)) < 1.5 * len(words) else 1
    size = _SHINGLE * scale
    return (
        {hash(tuple(words[i : i + size])) for i in range(len(words) - size + 1)}
        if len(words) >= _SHORTEST * scale
        else set()
    )


def _figures(words: Sequence[str]) -> set[str]:
    return {word for word in words if word[0].isdigit()}


class SeenSentences:
    """What has been said so far. With `refrains`, a sentence may come back, as it does in a picture book."""

    def __init__(self, texts: Iterable[str] = (), *, refrains: bool = False) -> None:
        self._refrains = refrains
        self._times: Counter[int] = Counter()
        self._shingles: set[int] = set()
        self._figures: set[str] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        for sentence in prose.sentences(text):
            self._note(prose.words(sentence))

    def _note(self, words: Sequence[str]) -> None:
        self._times[hash(tuple(words))] += 1
        self._shingles |= _shingles(words)
        self._figures |= _figures(words)

    def _is_copied(self, words: Sequence[str]) -> bool:
        return self._times[hash(tuple(words))] >= (_MOST_REFRAINS if self._refrains else 1)

    def _is_echoed(self, words: Sequence[str]) -> bool:
        shingles = _shingles(words)
        return bool(shingles) and not self._refrains and len(shingles & self._shingles) >= len(shingles) * _OVERLAP

    def repeated_in(self, text: str) -> list[str]:
        return [sentence.strip() for sentence in prose.sentences(text) if self._is_echoed(prose.words(sentence))]

    def news_in(self, text: str, *, echoes: float = 0, keep_figures: bool = False) -> str:
        """The text without the sentences that were said before, even with a word changed. It then counts as said.

        Changed ones stay up to the share `echoes` of the text, and with `keep_figures` if they bring a new one.
        """
        kept: list[str] = []
        room = prose.length(text) * echoes
        for sentence in prose.sentences(text):
            words = prose.words(sentence)
            is_short = len(words) < _SHORTEST_COPY and kept[-2:].count(sentence) < 2
            is_new = is_short or not self._is_copied(words)
            if is_new and self._is_echoed(words) and not (keep_figures and _figures(words) - self._figures):
                room -= len(words)
                is_new = room >= 0
            if is_new:
                kept.append(sentence)
            elif kept and sentence.endswith("\n"):
                kept[-1] = kept[-1].rstrip() + "\n\n"
            self._note(words)
        return "".join(kept).strip()

    def too_much_repeated_in(self, text: str) -> list[str]:
        """The repeated sentences, if they are more of the text than a reader would let pass."""
        repeated = self.repeated_in(text)
        return repeated if sum(map(prose.length, repeated)) > prose.length(text) * TOLERATED else []


def repeated_share(texts: Iterable[str]) -> float:
    """The share of words that stand in a sentence said before, in the same section or another."""
    seen, repeated, total = SeenSentences(), 0, 0
    for sentence in (sentence for text in texts for sentence in prose.sentences(text)):
        total += prose.length(sentence)
        repeated += sum(map(prose.length, seen.repeated_in(sentence)))
        seen.add(sentence)
    return repeated / total if total else 0
