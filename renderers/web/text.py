"""Spans as HTML."""

from html import escape

from docgen.renderers.book import Book, Note
from docgen.renderers.web.style import Style
from docgen.text import latex
from docgen.text.inline import Span, Spans

_LONGEST_UNBROKEN_NAME = 16  # characters; "Figure 2" stays on one line, and the name of a heading may not


class TextWriter:
    def __init__(self, book: Book, style: Style) -> None:
        self.book, self.style = book, style
        self._marked_notes: set[int] = set()

    def element(self, tag: str, spans: Spans, attributes: str = "") -> str:
        return f"<{tag}{attributes}{self.direction(self.reads_rtl(spans))}>{self.inline(spans)}</{tag}>"

    def optional(self, tag: str, spans: Spans, attributes: str = "") -> str:
        return self.element(tag, spans, attributes) if spans else ""

    def reads_rtl(self, spans: Spans) -> bool:
        return self.book.reads_rtl(tuple(span for span in spans if not span.math))

    def direction(self, rtl: bool) -> str:
        if rtl == self.book.rtl:
            return ""
        return ' dir="rtl"' if rtl else ' dir="ltr"'

    def inline(self, spans: Spans) -> str:
        html, follows_note = [], False
        for span in spans:
            html.append(self.mark(span, follows_note) if span.is_mark else _span(span))
            follows_note = bool(span.note)
        return "".join(html)

    def mark(self, span: Span, follows_note: bool) -> str:
        if span.note:
            return self._note_mark(span.note, follows_note)
        return f'<sup><a href="#source_{span.reference}" role="doc-noteref">{span.text}</a></sup>'

    def code(self, tokens: Spans) -> str:
        return "".join(map(self._token, tokens))

    def note(self, note: Note) -> str:
        text = self.inline(note.spans)
        if note.number in self._marked_notes:
            # The selector keeps the arrow from turning into an emoji.
            text += f'&nbsp;<a href="#mark_{note.number}" role="doc-backlink">↩\ufe0e</a>'
        return f'<li id="{note.anchor}"{self.direction(self.reads_rtl(note.spans))}>{text}</li>'

    def _note_mark(self, number: int, follows_note: bool) -> str:
        id = "" if number in self._marked_notes else f' id="mark_{number}"'
        self._marked_notes.add(number)
        comma = "," if follows_note else ""  # or 1 and 2 would read as 12
        return f'<sup>{comma}<a{id} href="#note_{number}" role="doc-noteref">{number}</a></sup>'

    def _token(self, token: Span) -> str:
        rules = [f"color:{self.style.color(token.color)}"] if token.color else []
        rules += ["font-weight:bold"] if token.bold else []
        rules += ["font-style:italic"] if token.italic else []
        text = escape(token.text, quote=False)
        return f'<span style="{";".join(rules)}">{text}</span>' if rules else text


def _span(span: Span) -> str:
    html = latex.mathml(span.text, False) if span.math else escape(span.text, quote=False).replace("\n", "<br>\n")
    for tag, applies in (("code", span.code), ("em", span.italic), ("strong", span.bold), ("s", span.strike)):
        html = f"<{tag}>{html}</{tag}>" if applies else html
    html = f'<mark style="background:#{span.fill}">{html}</mark>' if span.fill else html
    address = f"#{span.target}" if span.target else span.link
    kind = ' class="name"' if span.names_target and len(span.text) <= _LONGEST_UNBROKEN_NAME else ""
    return f'<a{kind} href="{escape(address)}">{html}</a>' if address else html
