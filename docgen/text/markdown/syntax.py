"""Writing Markdown's own marks."""

import re
import textwrap

TASK_BOX = {None: "", False: "[ ] ", True: "[x] "}
_BLOCK_START = re.compile(r"^( *)(?:(?=[#>|=+-])|(\d{1,9})(?=[.)](?: |$)))", re.MULTILINE)


def without_block_marks(markdown: str) -> str:
    """No line of it starts a heading, a list, a quotation or a table."""
    return _BLOCK_START.sub(lambda start: f"{start[1]}{start[2] or ''}\\", markdown)


def _fence_for(code: str, shortest: int) -> str:
    return "`" * max(shortest, *(len(run) + 1 for run in re.findall("`+", code)), 0)


def code_span(code: str) -> str:
    gap = " " if "`" in code or (code.startswith(" ") and code.strip()) else ""
    return f"{_fence_for(code, 1)}{gap}{code}{gap}{_fence_for(code, 1)}"


def fenced(code: str, language: str) -> str:
    return f"{_fence_for(code, 3)}{language}\n{code}\n{_fence_for(code, 3)}"


def hanging(marker: str, text: str, indent: int) -> str:
    return marker + textwrap.indent(text, " " * indent)[indent:]


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))
