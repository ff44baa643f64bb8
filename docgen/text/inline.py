"""Inline Markdown, parsed once into the spans that every format shares."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from docgen.document import CITATION, cited_ids

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BREAKS = re.compile("\r\n|[\r\u2028\u2029\x85]")
_ILLEGAL = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufdd0-\ufdef\ufffe\uffff]"
)
_MAY_HOLD_MARKUP = re.compile(r"[*_`\[\\]|<\w+:")
_SAFE_LINK = re.compile(r"(https?://|mailto:|tel:)\S", re.IGNORECASE)
# CommonMark would read these as emphasis or an escape: 2*3*4, __init__, \\server.
_LITERAL = re.compile(r"(`+).*?\1|(?P<typed>(?<=\d)\*+(?=[\d(])|\b__[a-z]+__\b|\\\\(?=\w))")
# CommonMark misses bold that ends in punctuation with no space after it, as Chinese and Japanese have.
_MISSED_BOLD = re.compile(r"\*\*([^\s*][^*]*?(?<=\S))\*\*")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str | None = None
    reference: int | None = None
    """The number of a cited source; `text` is then that number in brackets."""


Spans = tuple[Span, ...]
Cite = Callable[[str], int | None]


def clean(text: str) -> str:
    """Text without the characters that XML and PDF cannot hold."""
    return text if text.isprintable() else _ILLEGAL.sub("", _BREAKS.sub("\n", text))


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def uncited(spans: Iterable[Span]) -> Spans:
    return tuple(span for span in spans if span.reference is None)


def bolded(spans: Iterable[Span]) -> Spans:
    return tuple(span if span.reference else span._replace(bold=True) for span in spans)


def literal(text: str) -> Spans:
    return (Span(text),) if text else ()


def escape(text: str) -> str:
    """Markdown that `parse` reads back as exactly this text."""
    return (
        re.sub(r"[*`\[\]]|(?<!\w)_|_(?!\w)|\\(?=[^\w\s]|_)", r"\\\g<0>", text) if parse(text) != literal(text) else text
    )


@cache
def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["entity", "image", "code", "lheading", "reference", "text_join"])
    # A link that is not plainly to the web stays as the text that was typed.
    parser.validateLink = lambda url: _SAFE_LINK.match(url) is not None  # type: ignore[method-assign]
    return parser


def parse(text: str, cite: Cite = lambda _: None) -> Spans:
    text = clean(text).replace("\t", " ")
    if not _MAY_HOLD_MARKUP.search(text):
        return literal(text)
    protected = _LITERAL.sub(lambda m: re.sub(r"[*_\\]", r"\\\g<0>", m[0]) if m["typed"] else m[0], text)
    spans: list[Span] = []
    for span in _spans_of(protected, cite):
        if spans and spans[-1][1:] == span[1:] and span.reference is None:
            spans[-1] = span._replace(text=spans[-1].text + span.text)
        elif span.text and not (span.reference and spans and spans[-1] == span):
            spans.append(span)
    return tuple(spans)


def _spans_of(text: str, cite: Cite) -> Iterator[Span]:
    bold = italic = 0
    link: str | None = None
    for token in markdown_parser().parseInline(text)[0].children or ():
        style = Span(token.content, bold > 0, italic > 0, link=link)
        match token.type:
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "link_open" | "link_close":
                link = str(token.attrs["href"]) if token.nesting > 0 else None
            case "code_inline":
                yield style._replace(code=True)
            case "softbreak" | "hardbreak":
                yield style._replace(text="\n")
            case "text":
                yield from _with_citations(style, cite)
            case _:
                yield style


def _with_citations(span: Span, cite: Cite) -> Iterator[Span]:
    position = 0
    for marker in CITATION.finditer(span.text):
        yield from _with_missed_bold(span._replace(text=span.text[position : marker.start()]))
        for number in sorted({number for id in cited_ids(marker) if (number := cite(id))}):
            yield Span(f"[{number}]", reference=number)
        position = marker.end()
    yield from _with_missed_bold(span._replace(text=span.text[position:]))


def _with_missed_bold(span: Span) -> Iterator[Span]:
    for index, text in enumerate([span.text] if span.text.isascii() else _MISSED_BOLD.split(span.text)):
        yield span._replace(text=text, bold=span.bold or index % 2 == 1)


def cut(spans: Spans, start: int, end: int | None = None) -> Spans:
    """The spans between two offsets of their plain text."""
    pieces, offset = [], 0
    for span in spans:
        text = span.text[max(start - offset, 0) : None if end is None else max(end - offset, 0)]
        offset += len(span.text)
        if text:
            pieces.append(span._replace(text=text))
    return tuple(pieces)
