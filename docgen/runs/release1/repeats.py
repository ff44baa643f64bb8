"""Which sentences the release took for repeats."""

from collections.abc import Iterable

from docgen.text import prose

Words = tuple[str, ...]


def _shingles(words: Words) -> set[Words]:
    scale = 2 if sum(map(len, words)) < 1.5 * len(words) else 1  # for scripts that are counted in characters
    size = 5 * scale
    return {words[i : i + size] for i in range(len(words) - size + 1)} if len(words) >= 8 * scale else set()


class SeenSentences:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._sentences: set[Words] = set()
        self._shingles: set[Words] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        for sentence in prose.sentences(text, as_release_1=True):
            self._note(tuple(prose.words(sentence)))

    def _note(self, words: Words) -> None:
        self._sentences.add(words)
        self._shingles |= _shingles(words)

    def _is_echoed(self, words: Words) -> bool:
        shingles = _shingles(words)
        return bool(shingles) and len(shingles & self._shingles) >= len(shingles) * 0.6

    def repeated_in(self, text: str) -> list[str]:
        return [
            sentence.strip()
            for sentence in prose.sentences(text, as_release_1=True)
            if self._is_echoed(tuple(prose.words(sentence)))
        ]

    def too_much_repeated_in(self, text: str) -> list[str]:
        repeated = self.repeated_in(text)
        return repeated if sum(map(prose.length, repeated)) > prose.length(text) * 0.1 else []

    def news_in(self, text: str) -> str:
        """The text without the sentences that were seen before. It then counts as seen."""
        kept: list[str] = []
        for sentence in prose.sentences(text, as_release_1=True):
            words = tuple(prose.words(sentence))
            is_short = len(words) < 5 and kept[-2:].count(sentence) < 2
            if (is_short or words not in self._sentences) and not self._is_echoed(words):
                kept.append(sentence)
            elif kept and sentence.endswith("\n"):
                kept[-1] = kept[-1].rstrip() + "\n\n"
            self._note(words)
        return "".join(kept).strip()
