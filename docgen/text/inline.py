"""Inline Markdown, parsed once into the spans that every format shares."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from docgen.document import CITATION, cited_ids
from docgen.text.markdown.dialect import Dialect
from docgen.text.markdown.patterns import CELL_ADDRESS, CODE_SPAN, INLINE_MATHS

if TYPE_CHECKING:
    from markdown_it.token import Token

_BREAKS = re.compile("\r\n|[\r\u2028\u2029\x85]")
_WHITE_SPACE = re.compile(r"[^\S\xa0\u202f\u3000]+")
_ILLEGAL = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufdd0-\ufdef\ufffe\uffff]"
)
_MAY_HOLD_MARKUP = re.compile(r"[*_`\[\\]|<\w+:|(?i:<br)|~~|\$[^$]*\$|<[^\s<@]+@")
# CommonMark would read these as emphasis or an escape: 2*3*4, __init__, \\server.
_LITERAL = re.compile(
    rf"{CODE_SPAN.pattern}|{INLINE_MATHS.pattern}|(?P<typed>(?<=\d)\*+(?=[\d(])|\b__[a-z]+__\b|(?<!\\)\\\\(?=\w))"
)
_SPECIAL = re.compile(r"[*`\[\]$~]|(?<![^\W_])_|_(?![^\W_])|\\(?=[^\w \t]|_|$)|<(?=[^\s<>]+>|br )", re.I)


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str | None = None
    """To the web, or to a file by its relative path."""
    reference: int | None = None
    """The number of a cited source; `text` is then that number in brackets."""
    strike: bool = False
    math: bool = False
    """`text` is then LaTeX that can be typeset."""
    note: int | None = None
    """The number of a footnote; `text` is then that number."""
    target: str | None = None
    """The anchor of the heading, caption or equation that it links to."""
    names_target: bool = False
    """Whether `text` is what the target is called, such as "Figure 2", and so must follow it."""
    color: str | None = None
    """Of a token of highlighted code."""
    cell: str | None = None
    """The table cell whose value `text` is, such as "items!D9"."""
    fill: str | None = None
    """The colour that it is highlighted in."""

    @property
    def is_mark(self) -> bool:
        """Whether it stands raised after a word, for a source or a footnote."""
        return self.reference is not None or self.note is not None


Spans = tuple[Span, ...]


class Resolver:
    """What markup refers to. This one knows of no document, so what it cannot resolve stays text."""

    dialect = Dialect.TEXT

    def cite(self, id: str) -> int | None:
        return None

    def note(self, label: str) -> int | None:
        return None

    def target(self, id: str) -> tuple[str, str] | None:
        """Its anchor and its name."""
        return None

    def can_typeset(self, formula: str) -> bool:
        return True

    def picture(self, url: str, alt: str, title: str) -> bool:
        """Whether it will be shown after the text that names it."""
        return False


_ALONE = Resolver()


def clean(text: str) -> str:
    """Text without the characters that XML and PDF cannot hold."""
    return text if text.isprintable() else _ILLEGAL.sub("", _BREAKS.sub("\n", text))


def one_line(text: str | None) -> str:
    """Spaces that were chosen, ideographic or unbreakable, stay."""
    return _WHITE_SPACE.sub(" ", clean(text or "")).strip()


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def uncited(spans: Iterable[Span]) -> Spans:
    """Without the marks of sources and footnotes."""
    return tuple(span for span in spans if not span.is_mark)


def bolded(spans: Iterable[Span]) -> Spans:
    return tuple(span if span.is_mark else span._replace(bold=True) for span in spans)


def literal(text: str) -> Spans:
    return (Span(text),) if text else ()


def joined(texts: Iterable[Spans], separator: str = "\n") -> Spans:
    """Those that are not empty."""
    return tuple(span for text in texts if text for span in (Span(separator), *text))[1:]


def escape(text: str) -> str:
    """Markdown that `parse` reads back as exactly this text."""
    return text if parse(text) == literal(text) else escape_always(text)


def escape_always(text: str) -> str:
    """For a piece of text whose neighbours might complete its markup."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def parse(text: str, resolver: Resolver = _ALONE) -> Spans:
    text = clean(text).replace("\t", " ")
    if not _MAY_HOLD_MARKUP.search(text):
        return literal(text)
    from docgen.text.markdown.parser import parser

    protected = _LITERAL.sub(lambda m: re.sub(r"[*_\\]", r"\\\g<0>", m[0]) if m["typed"] else m[0], text)
    spans: list[Span] = []
    for span in _spans_of(parser(resolver.dialect).parseInline(protected)[0].children or [], resolver):
        if spans and spans[-1][1:] == span[1:] and not (span.is_mark or span.math or span.names_target):
            spans[-1] = span._replace(text=spans[-1].text + span.text)
        elif span.text and not (span.reference and spans and spans[-1] == span):
            spans.append(span)
    return tuple(spans)


def _spans_of(tokens: list["Token"], resolver: Resolver) -> Iterator[Span]:
    depths = {"strong": 0, "em": 0, "s": 0}
    link = target = cell = None
    for index, token in enumerate(tokens):
        style = Span(
            token.content, depths["strong"] > 0, depths["em"] > 0, link=link, strike=depths["s"] > 0, target=target
        )._replace(cell=cell)
        match token.type:
            case "strong_open" | "strong_close" | "em_open" | "em_close" | "s_open" | "s_close":
                depths[token.tag] += token.nesting
            case "link_open" if (address := str(token.attrs["href"])).startswith("#"):
                if CELL_ADDRESS.fullmatch(unquote(address[1:])):
                    cell = unquote(address[1:])
                    continue
                target, name = resolver.target(unquote(address[1:])) or (None, "??")
                if tokens[index + 1].type == "link_close":
                    yield style._replace(text=name, target=target, names_target=target is not None)
            case "link_open":
                link = _address(str(token.attrs["href"]))
                yield from (
                    [style._replace(text=link, link=link)] if link and tokens[index + 1].type == "link_close" else ()
                )
            case "link_close":
                link = target = cell = None
            case "code_inline":
                yield style._replace(code=True)
            case "math_inline" if resolver.can_typeset(token.content):
                yield style._replace(math=True)
            case "math_inline":
                yield style._replace(text=f"${token.content}$", code=True)
            case "footnote_ref":
                number = resolver.note(token.content)
                yield Span(str(number), note=number) if number else style._replace(text=f"[^{token.content}]")
            case "image":
                source, alt = str(token.attrs["src"]), plain(parse(token.content))
                if not resolver.picture(source, alt, str(token.attrs.get("title", ""))) or link:
                    shown = link or _address(source)
                    yield style._replace(text=alt or shown or "", link=shown)
            case "softbreak" | "hardbreak":
                yield style._replace(text="\n")
            case "text":
                yield from _with_citations(style, resolver)
            case _:
                yield style


def _address(url: str) -> str | None:
    if url.lower().startswith(("data:", "#")):
        return None
    # Without its "./", a path must not turn into a scheme or a host.
    return url[2:] if re.fullmatch(r"\./\w[^:]*", url) else url


def _with_citations(span: Span, resolver: Resolver) -> Iterator[Span]:
    position = 0
    for marker in CITATION.finditer(span.text):
        yield span._replace(text=span.text[position : marker.start()])
        for number in sorted({number for id in cited_ids(marker) if (number := resolver.cite(id))}):
            yield Span(f"[{number}]", reference=number)
        position = marker.end()
    yield span._replace(text=span.text[position:])


def cut(spans: Spans, start: int, end: int | None = None) -> Spans:
    """The spans between two offsets of their plain text. A formula goes whole with its first character."""
    pieces, offset = [], 0
    for span in spans:
        text = span.text[max(start - offset, 0) : None if end is None else max(end - offset, 0)]
        if span.math:
            text = span.text if start <= offset and (end is None or offset < end) else ""
        offset += len(span.text)
        if text:
            pieces.append(span._replace(text=text))
    return tuple(pieces)
