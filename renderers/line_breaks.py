"""Where a line may end (https://www.unicode.org/reports/tr14/)."""

import re

from icu4py.breakers import LineBreaker

# The standard lets Korean break inside a word, but it is written with spaces and reads better broken at them.
_INSIDE_KOREAN_WORD = re.compile("(?<=[가-힣0-9])(?=[가-힣])")


def line_starts(text: str, language: str) -> list[int]:
    """The offsets at which a line may start, from 0 on."""
    starts = [start for start, _ in LineBreaker(text, language.replace("-", "_")).segments()]
    inside_words = set() if text.isascii() else {match.start() for match in _INSIDE_KOREAN_WORD.finditer(text)}
    return [start for start in starts if start not in inside_words] if inside_words else starts
