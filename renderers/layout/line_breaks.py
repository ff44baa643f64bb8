"""Where a line may end (https://www.unicode.org/reports/tr14/), and where it does."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import accumulate

from icu4py.breakers import CharacterBreaker, LineBreaker

# The standard lets Korean break inside a word, but it is written with spaces and reads better broken at them.
_INSIDE_KOREAN_WORD = re.compile("(?<=[가-힣0-9])(?=[가-힣])")
_HANGING = re.compile(" *\n?")  # what may stand past the end of a line
_LONGEST_CLUSTER = 64  # characters
_BALANCING_STEPS = 6
_ROUNDING = 0.001


def line_starts(text: str, language: str) -> list[int]:
    """The offsets at which a line may start, from 0 on."""
    starts = [start for start, _ in LineBreaker(text, language.replace("-", "_")).segments()]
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

    def line_ends(self, width: float) -> list[int]:
        """Per line, the offset at which the next one starts."""
        text, edges = self.text, self._edges
        if self.width <= width and "\n" not in text:
            return [len(text)]
        ends, start = [], 0
        while start < len(text):
            hanging = _HANGING.match(text, max(bisect_right(edges, edges[start] + width + _ROUNDING) - 1, start))
            assert hanging
            end = text.find("\n", start, hanging.end()) + 1 or hanging.end()
            if start == end or (end < len(text) and text[end - 1] != "\n"):
                last_word = self._starts[bisect_right(self._starts, end) - 1]
                end = last_word if last_word > start else self._end_inside_word(start, end)
            ends.append(start := end)
        if len(ends) > 1 and self._ends_on_a_lone_word(ends, width):
            ends[-2] = self._starts[-2]
        return ends

    def balanced_width(self, width: float) -> float:
        """About the least width that needs no more lines, which makes them equally long."""
        ends, narrow = self.line_ends(width), width / 2
        for _ in range(_BALANCING_STEPS if len(ends) > 1 else 0):
            middle = (narrow + width) / 2
            tried = self.line_ends(middle)
            keeps_words = {*ends, *self._starts}.issuperset(tried)
            narrow, width = (narrow, middle) if len(tried) == len(ends) and keeps_words else (middle, width)
        return width

    def _end_inside_word(self, start: int, limit: int) -> int:
        """For a word wider than the line. A letter keeps its marks, and a line holds at least one."""
        clusters = CharacterBreaker(self.text[start : limit + _LONGEST_CLUSTER], "und").segments()
        ends = [start + end for _, end in clusters]
        return ends[max(bisect_right(ends, limit) - 1, 0)]

    def _ends_on_a_lone_word(self, ends: list[int], width: float) -> bool:
        """And the word before could join it, leaving two or more behind."""
        starts, line_before = self._starts, ends[-3] if len(ends) > 2 else 0
        is_alone = ends[-2] == starts[-1] and self.text[ends[-2] - 1] != "\n"
        can_spare_one = len(starts) > 3 and starts[-4] >= line_before
        return is_alone and can_spare_one and self.width - self._edges[starts[-2]] < width / 2
