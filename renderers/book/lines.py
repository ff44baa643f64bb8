"""Text as its lines, and lines as one text."""

import re
from collections.abc import Iterable

from docgen.text.inline import Span, Spans, cut, plain


def lines_of(spans: Spans) -> list[Spans]:
    return [cut(spans, *match.span()) for match in re.finditer(".+", plain(spans))]


def joined(lines: Iterable[Spans], separator: str = "\n") -> Spans:
    return tuple(span for line in lines if line for span in (Span(separator), *line))[1:]
