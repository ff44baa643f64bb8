"""Telling maths from money, as rules for markdown-it."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from docgen.text.markdown.patterns import INLINE_MATHS

_CLOSER = {"$$": "$$", "\\[": "\\]"}
_MOST_LINES = 200
# In Markdown, \[ is also how a bracket is escaped.
_LOOKS_LIKE_MATHS = re.compile(r"\\[a-zA-Z]|[=^]|_[{\d]")


def inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\" or not (match := INLINE_MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content = " ".join(match[match.lastindex or 0].split())
        token.markup = "$$" if match["displayed"] else "$"
    state.pos = match.end()
    return True


def displayed(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    opener = line(start)[:2]
    if state.is_code_block(start) or opener not in _CLOSER:
        return False
    lines: list[str] = []
    for number in range(start, min(end, start + _MOST_LINES)):
        formula, closed, rest = line(number)[0 if lines else 2 :].partition(_CLOSER[opener])
        lines.append(formula)
        if closed or (number > start and not formula.strip()):
            break
    latex = "\n".join(lines).strip()
    if not (closed and latex) or rest.strip() or (opener != "$$" and not _LOOKS_LIKE_MATHS.search(latex)):
        return False
    if not silent:
        token = state.push("math_block", "math", 0)
        token.content, token.map, state.line = latex, [start, number + 1], number + 1
    return True
