"""Finding what one section says again after another."""

from collections.abc import Iterable

from docgen import text as prose

_SHINGLE = 5  # words
_SHORTEST = 8  # words
_OVERLAP = 0.6
_TOLERATED = 0.1


def _shingles(sentence: str) -> set[int]:
    words = prose.words(sentence)
    # A character of Chinese says about half as much as a word.
    scale = 2 if sum(map(len, words)) < 1.5 * len(words) else 1
    size = _SHINGLE * scale
    return (
        {hash(tuple(words[i : i + size])) for i in range(len(words) - size + 1)}
        if len(words) >= _SHORTEST * scale
        else set()
    )


class Said:
    """What the sections so far have said."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._shingles: set[int] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        for sentence in prose.sentences(text):
            self._shingles |= _shingles(sentence)

    def repeated_in(self, text: str) -> list[str]:
        return [
            sentence.strip()
            for sentence in prose.sentences(text)
            if (own := _shingles(sentence)) and len(own & self._shingles) >= len(own) * _OVERLAP
        ]

    def news_in(self, text: str) -> str:
        """The text without the sentences that say again, even in other words here and there, what has been said."""
        kept = []
        for sentence in prose.sentences(text):
            kept.append(sentence[len(sentence.rstrip("\n")) :] if self.repeated_in(sentence) else sentence)
            self.add(sentence)
        return "".join(kept).strip()

    def too_much_repeated_in(self, text: str) -> list[str]:
        """The repeated sentences, if they are more of the text than a reader would let pass."""
        repeated = self.repeated_in(text)
        return repeated if sum(map(prose.length, repeated)) > prose.length(text) * _TOLERATED else []


def repeated_share(texts: Iterable[str]) -> float:
    """The share of words that stand in a sentence said before, in the same section or another."""
    said, repeated, total = Said(), 0, 0
    for sentence in (sentence for text in texts for sentence in prose.sentences(text)):
        total += prose.length(sentence)
        repeated += sum(map(prose.length, said.repeated_in(sentence)))
        said.add(sentence)
    return repeated / total if total else 0
