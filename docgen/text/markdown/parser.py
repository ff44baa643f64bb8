"""markdown-it in GitHub's flavour, with the rules that documents need besides."""

import re
import unicodedata
from functools import cache
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote.index import footnote_def
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from docgen.expansion import CELLS_PER_WRITTEN, check_padding
from docgen.text.markdown import maths
from docgen.text.markdown.dialect import Dialect

MOST_NESTING = 64  # a list takes two levels, and a quotation one
_MOST_GROWTH = 100
_LOOKS_PER_CHARACTER = 4
_LIVE_LINK = re.compile(r"(https?://|mailto:|tel:|#|\.\.?/|data:image/)\S", re.I)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|[/\\]{2}|%5C", re.I)
_BREAK = re.compile(r"<br ?/?>", re.I)
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_NOTE = re.compile(r"\[\^([^\s\[\]]{1,80})\]")


class TooLarge(ValueError):
    """Its message follows the word "its"."""


def parse_blocks(text: str, dialect: Dialect) -> SyntaxTreeNode:
    """Raises `TooLarge`, since markdown-it would drop the rest of a text that is too deep without a word."""
    tokens = parser(dialect).parse(text)
    if any(token.level >= MOST_NESTING - 1 for token in tokens):
        raise TooLarge(f"lists and quotations are nested deeper than the limit of {MOST_NESTING // 2 - 1} levels")
    inlines = [child for token in tokens for child in token.children or ()]
    if any(child.level > MOST_NESTING for child in inlines):
        raise TooLarge(f"emphasis is nested deeper than the limit of {MOST_NESTING} levels")
    if sum(len(str(value)) for child in inlines for value in child.attrs.values()) > len(text) * _MOST_GROWTH:
        raise TooLarge(f"links repeat their addresses past the limit of {_MOST_GROWTH} times its length")
    return SyntaxTreeNode(tokens)


@cache
def parser(dialect: Dialect) -> MarkdownIt:
    options = {"html": False, "tasklists": True, "alerts": True, "maxNesting": MOST_NESTING}
    markdown = MarkdownIt("commonmark", options)
    markdown.inline = _InlineParser()
    markdown.enable(["table", "strikethrough"]).disable(["text_join", "linkify"])
    markdown.block.ruler.before("table", "ragged_table", _refuse_ragged_table)
    markdown.inline.ruler.before("autolink", "line_break", _line_break)
    if dialect is Dialect.FILE:
        markdown.use(gfm_autolink_plugin)
        markdown.inline.ruler.before("autolink", "comment", _comment)
        markdown.block.ruler.before("html_block", "comment", _comment_block, {"alt": ["paragraph"]})
    else:  # in text that was not typed as a file, these are more often accidents
        markdown.disable(["entity", "code", "lheading", "reference"])
    if dialect is not Dialect.VERSION_1:
        markdown.block.ruler.before("reference", "footnote", footnote_def, {"alt": ["paragraph", "reference"]})
        markdown.inline.ruler.before("link", "footnote", _footnote)
        markdown.block.ruler.before("fence", "maths", maths.displayed, {"alt": ["paragraph", "blockquote", "list"]})
        markdown.inline.ruler.before("escape", "maths", maths.inline)

    def is_live(url: str) -> bool:
        """Any other link stays as the text that was typed, as does `a[i](x)`."""
        return _LIVE_LINK.match(url) is not None or (dialect is Dialect.FILE and not _SCHEME.match(url))

    markdown.validateLink = is_live  # type: ignore[method-assign]
    return markdown


class _State(StateInline):
    looks_ahead = 0

    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """CommonMark wants a space beside emphasis that ends in punctuation, and East Asian text has none."""
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        before, after = self.src[start - 1 : start] or " ", self.src[end : min(end + 1, self.posMax)] or " "
        if not canSplitWord or not any(unicodedata.east_asian_width(side) in "WF" for side in (before, after)):
            return scanned
        return Scanned(not after.isspace(), not before.isspace(), scanned.length)


class _InlineParser(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens

    def skipToken(self, state: StateInline) -> None:
        """Each open bracket looks ahead for its end. Among dozens of them the search ends, and they stay text."""
        assert isinstance(state, _State)
        state.looks_ahead += 1
        if state.looks_ahead > _LOOKS_PER_CHARACTER * len(state.src):
            state.pos = state.posMax
        else:
            super().skipToken(state)


def _refuse_ragged_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Before markdown-it fills up its short rows."""

    def cells_in(line: int) -> int:
        return state.src[state.bMarks[line] : state.eMarks[line]].strip("| \t").count("|") + 1

    if cells_in(start) > CELLS_PER_WRITTEN and table(state, start, end, True):
        rows = takewhile(lambda line: not state.isEmpty(line), range(start + 2, end))
        try:
            check_padding([cells_in(start), *map(cells_in, rows)], f"table in line {start + 1}")
        except ValueError as error:
            raise TooLarge(error) from None
    return False


def _take(state: StateInline, silent: bool, pattern: re.Pattern[str], type: str | None) -> bool:
    if not (match := pattern.match(state.src, state.pos, state.posMax)):
        return False
    if type and not silent:
        state.push(type, "", 0).content = match[match.lastindex or 0]
    state.pos = match.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    return _take(state, silent, _BREAK, "hardbreak")


def _footnote(state: StateInline, silent: bool) -> bool:
    return _take(state, silent, _NOTE, "footnote_ref")


def _comment(state: StateInline, silent: bool) -> bool:
    return "-->" in state.src[state.pos : state.pos + 2000] and _take(state, silent, _COMMENT, None)


def _comment_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment that has its lines to itself, and so may hold blank ones."""
    first = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not (comment := _COMMENT.match(state.src, first, state.eMarks[end - 1])):
        return False
    last = start + comment[0].count("\n")
    if state.src[comment.end() : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True
