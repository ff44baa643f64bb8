"""A label of Mermaid's, with its HTML, entities and Markdown, as text that carries emphasis at most."""

import html
import re

from docgen.text import inline, latex
from docgen.text.inline import Span, Spans

LONGEST_LABEL = 400  # characters

_BREAK = re.compile(r"</?br\s*/?>|\\n(?![a-z]*[{$])|</(?:p|div|li|h[1-6])>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|p|em|strong|small|big|sub|sup|span|div|font|code|center|img|hr|ul|ol|li|h[1-6])(?:\s[^<>]*)?/?>"
)
_QUOTED = re.compile(r'\s*"([^"]*)"\s*')
_BRACKETED = re.compile(r"<([A-Za-z][\w ,]*)>")
_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]+")
_FORMULA = re.compile(r"\$\$(.+?)\$\$")
# Mermaid hides "#quot;" and "#59;" from its grammar behind these characters, and some parsers leave them so.
_HIDDEN_ENTITY = re.compile("ﬂ°(°?)(\\w+)¶ß")
_ENTITY = re.compile(r"&#?\w+;")


def read_label(text: str | None, *, markdown: bool = False, keep_quotes: bool = False) -> Spans:
    """Quotes around it are syntax in a flow chart, and writers bring the habit to the other kinds."""
    if not keep_quotes and (quoted := _QUOTED.fullmatch(text or "")):
        text = quoted[1]
    text = _HIDDEN_ENTITY.sub(lambda match: f"&{'#' * len(match[1])}{match[2]};", text or "")
    text = _ICON.sub("", _TAG.sub("", _BREAK.sub("\n", _FORMULA.sub(_as_text, text))))
    lines = [_line(" ".join(line.split()), markdown) for line in text.splitlines()]
    label = inline.joined(lines)
    if len(words := inline.plain(label)) > LONGEST_LABEL:
        raise ValueError(f'the label "{words[:30]}…" is longer than the limit of {LONGEST_LABEL} characters')
    return label


def with_brackets_escaped(source: str) -> str:
    """The parser of flow charts takes the end of "List<Order>" for an unknown tag, and drops it."""

    def escaped(match: re.Match[str]) -> str:
        is_tag = _TAG.match(match[0].lower()) or _BREAK.match(match[0])
        return match[0] if is_tag else f"#amp;lt;{match[1]}#amp;gt;"  # it resolves entities once before it looks

    return _BRACKETED.sub(escaped, source)


def _line(text: str, markdown: bool) -> Spans:
    spans = inline.parse(text) if markdown else inline.literal(text)
    emphasised = (Span(_decoded(span.text), bold=span.bold, italic=span.italic) for span in spans)
    return tuple(span for span in emphasised if span.text)


def _decoded(text: str) -> str:
    return inline.clean(_ENTITY.sub(lambda match: html.unescape(match[0]), text)).replace("\t", " ")


def _as_text(formula: re.Match[str]) -> str:
    try:
        latex.check(formula[1])
    except ValueError:
        return formula[0]
    return latex.as_text(formula[1])
