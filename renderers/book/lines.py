"""Text as its lines or sentences, and lines as one text."""

import re
from collections.abc import Iterable

from docgen.text.inline import Span, Spans, cut, plain


def lines_of(spans: Spans) -> list[Spans]:
    return [cut(spans, *match.span()) for match in re.finditer(".+", plain(spans))]


def joined(lines: Iterable[Spans], separator: str = "\n") -> Spans:
    return tuple(span for line in lines if line for span in (Span(separator), *line))[1:]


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
