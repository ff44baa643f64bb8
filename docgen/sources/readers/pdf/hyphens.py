"""Whether a hyphen at the end of a line belongs to the word. The rest of the document is the dictionary."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from docgen.sources.readers.pdf.lines import BROKEN

_BREAK = re.compile(rf"(?<![\w-])([\w-]*){BROKEN}(\w*)")
_WORD = re.compile(rf"[\w{BROKEN}-]+")
_CONJUNCTIONS = frozenset("and or und oder bzw".split())  # as in "pre- and post-war"
_FIRST_HALVES = frozenset("self well non half long short high low full cross two three five year".split())
_SUFFIXES = frozenset("er est ly ing ish ness en ered".split())


class Hyphens:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def settled(self, text: str) -> str:
        return _BREAK.sub(self._joined, text) if BROKEN in text else text

    def _joined(self, match: re.Match[str]) -> str:
        before, after = match.groups()
        if after in _CONJUNCTIONS and (before + after).lower() not in self._words and "-" not in before:
            return f"{before}- {after}" if len(before) > 3 else self._by_evidence(before, after)
        return self._by_evidence(before, after)

    def _by_evidence(self, before: str, after: str) -> str:
        is_real = self._is_known_as_real(before, after)
        if is_real is None:
            first, second = before.lower(), after.lower()
            are_words = min(len(first), len(second)) > 3 and {first, second} <= self._words
            is_compound = "-" in before or are_words or (first in _FIRST_HALVES and second not in _SUFFIXES)
            is_real = is_compound or self._breaks_only_at_hyphens
        return before + "-" * is_real + after

    def _is_known_as_real(self, before: str, after: str) -> bool | None:
        last = before.rpartition("-")[2]
        if not (last[-1:].isalpha() and after[:1].isalpha()) or last.isupper() != after.isupper() or after.istitle():
            return True
        if f"{last}-{after}".lower() in self._words:
            return True
        return False if (last + after).lower() in self._words else None

    @cached_property
    def _words(self) -> set[str]:
        """Those that stand unbroken, and of a compound each part and each two parts."""
        words: set[str] = set()
        for word in _WORD.findall(" ".join({token for text in self._texts for token in text.lower().split()})):
            parts = [] if BROKEN in word else word.split("-")
            words.update(parts, map("-".join, pairwise(parts)))
        return words

    @cached_property
    def _breaks_only_at_hyphens(self) -> bool:
        """As Word and browsers do unless they are told to hyphenate."""
        broken = (pair for text in self._texts if BROKEN in text for pair in _BREAK.findall(text))
        verdicts = [self._is_known_as_real(*pair) for pair in broken]
        return verdicts.count(True) > 1 and False not in verdicts
