"""Ranking texts against a query with BM25, in any language."""

import copy
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from docgen.runs.tasks import Checkpoint
from docgen.text.prose import UNSPACED

_K1, _B = 1.4, 0.75
_STEMMERS = {
    "en": "english", "de": "german", "fr": "french", "es": "spanish", "it": "italian", "pt": "portuguese",
    "nl": "dutch", "sv": "swedish", "ru": "russian", "el": "greek", "tr": "turkish", "ar": "arabic", "hi": "hindi",
    "da": "danish", "fi": "finnish", "no": "norwegian", "hu": "hungarian", "ro": "romanian",
}  # fmt: skip
_RUNS = re.compile(rf"(?P<unspaced>[{UNSPACED}\u0e31-\u0e4e\uac00-\ud7af]+)|(?:(?![{UNSPACED}])[\w\u0900-\u0dff])+")
# In a handful of passages, frequency alone cannot tell that these say nothing.
_COMMON = frozenset(
    """a an and are as at be by for from has have how in is it its of on or our she he they that the their
    this to was we were what who with about der die das den dem des ein eine und ist im von zu mit für
    auf wie wir sie er""".split()
)
_MOST_POSTINGS = 5000  # a word in more passages than this tells too little to be worth the time


class Index:
    def __init__(self, texts: Iterable[str], language: str, checkpoint: Checkpoint = lambda: None) -> None:
        import snowballstemmer

        name = _STEMMERS.get(language[:2])
        self._stemmer = snowballstemmer.stemmer(name) if name else None
        self._stems: dict[str, str] = {}
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._lengths: list[int] = []
        for number, text in enumerate(texts):
            checkpoint()
            terms = self.terms(text)
            self._lengths.append(len(terms))
            for term, count in Counter(terms).items():
                self._postings[term].append((number, count))
        self._mean = sum(self._lengths) / max(len(self._lengths), 1) or 1

    def terms(self, text: str) -> list[str]:
        """Stems; where words are not spaced or take particles, overlapping pairs of characters."""
        found = []
        for run in _RUNS.finditer(unicodedata.normalize("NFKC", text).casefold()):
            word = run[0]
            if run["unspaced"]:
                found += [word[start : start + 2] for start in range(max(len(word) - 1, 1))]
            elif word not in _COMMON:
                found.append(self._stems.get(word) or self._stem(word))
        return found

    def _stem(self, word: str) -> str:
        if not word.isalpha():
            stem = word
        elif self._stemmer:
            # A stemmer keeps state while it works, and sections search from several threads.
            stem = copy.copy(self._stemmer).stemWord(word)
        else:
            stem = word[:6]
        return self._stems.setdefault(word, str(stem))

    def scores(self, query: str) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        known = sorted(
            (self._postings[term] for term in sorted(set(self.terms(query))) if term in self._postings),
            key=len,
        )
        for postings in known[:1] + [others for others in known[1:] if len(others) <= _MOST_POSTINGS]:
            rarity = math.log(1 + (len(self._lengths) - len(postings) + 0.5) / (len(postings) + 0.5))
            for number, count in postings:
                damping = _K1 * (1 - _B + _B * self._lengths[number] / self._mean)
                scores[number] += rarity * count * (_K1 + 1) / (count + damping)
        return scores

    def ranked(self, query: str) -> list[int]:
        scores = self.scores(query)
        return sorted(scores, key=lambda number: (-scores[number], number))
