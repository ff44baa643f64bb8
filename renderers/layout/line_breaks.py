"""Where a line may end (https://www.unicode.org/reports/tr14/), and where it does."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from icu4py.breakers import CharacterBreaker, LineBreaker

# The standard lets Korean break inside a word, but it is written with spaces and reads better broken at them.
_INSIDE_KOREAN_WORD = re.compile("(?<=[가-힣0-9])(?=[가-힣])")
_HANGING = re.compile(" *\n?")  # what may stand past the end of a line
_LONGEST_CLUSTER = 64  # characters
_BALANCING_STEPS = 6
_ROUNDING = 0.001
# A word on its own between spaces, which leaves out addresses, compounds and a paragraph's last word.
_DIVISIBLE = re.compile(r"""(?<= )[(“‘"'„«¿¡]*(?:\w['’])?([^\W\d_]{7,40})[.,;:!?)”’"'»“]*(?= )""")
_WIDEST_RAG = 3.2  # ems; a line that falls no shorter than this is left as it is
_HYPHEN = 0.6  # ems, in the widest of fonts
_MOST_HYPHENS_IN_A_ROW = 2

Syllables = Callable[[int, int], Iterable[int]]
"""The offsets at which the word between two offsets may be divided."""


class Breaks(NamedTuple):
    ends: list[int]
    """Per line, the offset at which the next one starts."""
    hyphenated: set[int]
    """Those of the ends that divide a word."""


def line_starts(text: str, language: str) -> list[int]:
    """The offsets at which a line may start, from 0 on."""
    # Only the strict rules keep small kana and the long-vowel mark from the start of a line.
    starts = [start for start, _ in LineBreaker(text, f"{language.replace('-', '_')}@lb=strict").segments()]
    inside_words = set() if text.isascii() else {match.start() for match in _INSIDE_KOREAN_WORD.finditer(text)}
    return [start for start in starts if start not in inside_words] if inside_words else starts


class MeasuredText:
    """A paragraph that can be broken at any width without being measured again."""

    def __init__(self, text: str, advances: Iterable[float], language: str, no_break_before: Collection[int]) -> None:
        self.text, self._language, self._no_break_before = text, language, no_break_before
        self._edges = list(accumulate(advances, initial=0.0))
        self.width = self._edges[-1]

    @cached_property
    def _starts(self) -> list[int]:
        starts = line_starts(self.text, self._language)
        return [start for start in starts if not start or start not in self._no_break_before]

    def breaks(self, width: float, syllables: Syllables | None = None) -> Breaks:
        text, edges = self.text, self._edges
        if self.width <= width and "\n" not in text:
            return Breaks([len(text)], set())
        ends: list[int] = []
        hyphenated: set[int] = set()
        start = 0
        while start < len(text):
            hanging = _HANGING.match(text, max(bisect_right(edges, edges[start] + width + _ROUNDING) - 1, start))
            assert hanging
            end = text.find("\n", start, hanging.end()) + 1 or hanging.end()
            if start == end or (end < len(text) and text[end - 1] != "\n"):
                last_word = self._starts[bisect_right(self._starts, end) - 1]
                end = last_word if last_word > start else self._end_inside_word(start, end)
                recent = ends[-_MOST_HYPHENS_IN_A_ROW:]
                may_divide = len(hyphenated.intersection(recent)) < _MOST_HYPHENS_IN_A_ROW
                if syllables and may_divide and (division := self._division(end, edges[start] + width, syllables)):
                    hyphenated.add(end := division)
            ends.append(start := end)
        if len(ends) > 1 and self._ends_on_a_lone_word(ends, width):
            ends[-2] = self._starts[-2]
        return Breaks(ends, hyphenated)

    def balanced_width(self, width: float) -> float:
        """About the least width that needs no more lines, which makes them equally long."""
        ends, narrow = self.breaks(width).ends, width / 2
        for _ in range(_BALANCING_STEPS if len(ends) > 1 else 0):
            middle = (narrow + width) / 2
            tried = self.breaks(middle).ends
            keeps_words = {*ends, *self._starts}.issuperset(tried)
            narrow, width = (narrow, middle) if len(tried) == len(ends) and keeps_words else (middle, width)
        return width

    def _division(self, start: int, margin: float, syllables: Syllables) -> int | None:
        """The last place before the margin at which the word that starts here divides, if that is worth it."""
        if margin - self._edges[start] < _WIDEST_RAG or not (word := _DIVISIBLE.match(self.text, start)):
            return None
        return max((at for at in syllables(*word.span(1)) if self._edges[at] + _HYPHEN <= margin), default=None)

    def _end_inside_word(self, start: int, limit: int) -> int:
        """For a word wider than the line. A letter keeps its marks, and a line holds at least one."""
        past_marks = bisect_right(self._edges, self._edges[limit + 1])  # they have no width
        clusters = CharacterBreaker(self.text[start : past_marks + _LONGEST_CLUSTER], "und").segments()
        ends = [start + end for _, end in clusters]
        hanging = _HANGING.match(self.text, ends[max(bisect_right(ends, limit) - 1, 0)])
        assert hanging
        return hanging.end()

    def _ends_on_a_lone_word(self, ends: list[int], width: float) -> bool:
        """And the word before could join it, leaving two or more behind."""
        starts, line_before = self._starts, ends[-3] if len(ends) > 2 else 0
        is_alone = ends[-2] == starts[-1] and self.text[ends[-2] - 1] != "\n"
        can_spare_one = len(starts) > 3 and starts[-4] >= line_before
        return is_alone and can_spare_one and self.width - self._edges[starts[-2]] < width / 2
