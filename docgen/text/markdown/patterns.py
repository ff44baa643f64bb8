"""What code that has no need of the parser must still know of Markdown."""

import re

_CHARACTER = r"(?:[^$\\`]|\\.)"
# Pandoc's rule keeps "$5 and $6" as text: no space inside either sign, and no digit after the second.
INLINE_MATHS = re.compile(
    rf"\$\$(?P<displayed>{_CHARACTER}{{1,4000}})\$\$"
    r"|\$`([^`]{1,4000})`\$"
    rf"|(?<![A-Za-z\d$])\$(?![\s$])({_CHARACTER}{{1,1000}})(?<![\s(/,–-])\$(?![\dA-Za-z]\w*[\dA-Z_]|[\dA-Z{{(])"
    r"|\\\(((?:(?!\\\().){1,1000}?)\\\)",
    re.S,
)
# A run of backticks is taken whole. Trying each part of a long one would take cubic time.
CODE_SPAN = re.compile(r"(?<!`)(?P<ticks>`++)(?:[^`]++|`++)+?(?P=ticks)(?!`)")
_FENCED = r"(?<![`~])(?P<fence>`{3,}+|~{3,}+).*?(?<![`~])(?P=fence)"
_LINK_ADDRESS = r"\]\((?:(?!\]\()[^)\n])*+\)"
# Code, maths, the addresses of links and the labels of footnotes: all that is not the writer's prose.
VERBATIM = re.compile(
    rf"{_FENCED}|{INLINE_MATHS.pattern}|`[^`\n]+`|{_LINK_ADDRESS}|https?://\S+|\[\^[^\s\[\]]+\]", re.S
)
# The value of a table's cell in running text: [](#items!D9), or with the value that it last had as the link's text.
CELL_ADDRESS = re.compile(r"[\w-]{1,80}!\$?[A-Za-z]{1,3}\$?[1-9]\d{0,6}")
QUOTED_CELL = re.compile(rf"\[(?P<shown>(?:[^\[\]\\]|\\.){{0,300}})\]\(#(?P<cell>{CELL_ADDRESS.pattern})\)")
