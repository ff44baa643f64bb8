"""Text as its lines or sentences."""

import re

from docgen.text.inline import Spans, cut, plain


def lines_of(spans: Spans) -> list[Spans]:
    return [cut(spans, *match.span()) for match in re.finditer(".+", plain(spans))]


def sentence_ends(text: str) -> list[int]:
    from icu4py.breakers import SentenceBreaker

    return [end for _, end in SentenceBreaker(text, "en@ss=standard").segments()]


def halves(spans: Spans) -> list[Spans]:
    """Split at the end of the sentence nearest the middle; one sentence stays whole."""
    text = plain(spans)
    ends = sentence_ends(text)[:-1]
    if not ends:
        return [spans]
    middle = min(ends, key=lambda end: abs(end - len(text) / 2))
    return [cut(spans, 0, middle), cut(spans, middle)]
