"""Plain text, whose paragraphs, lists and headings only its line breaks show."""

import re
from itertools import pairwise

from docgen.sources.collector import Collector
from docgen.sources.outline import states_an_amount
from docgen.text.inline import escape

_ITEM = re.compile(r"(?:[-*+•]|(?P<number>\d{1,3})[.)])\s+")
_NARROWEST_WRAP, _WIDEST_WRAP = 50, 120  # characters
_LONGEST_HEADING = 60


def read_text(data: bytes, collector: Collector) -> None:
    add_text(collector.decoded(data), collector)


def add_text(text: str, collector: Collector) -> None:
    blocks = [block.strip("\n") for block in re.split(r"\n\s*\n", text) if block.strip()]
    if len(blocks) == 1 and max(map(len, text.splitlines())) > _WIDEST_WRAP:  # one paragraph to a line
        blocks = [line for line in text.splitlines() if line.strip()]
    for block, following in pairwise([*blocks, ""]):
        lines = [line for line in block.splitlines() if line.strip()]
        if len(lines) > 1 and re.fullmatch("={3,}|-{3,}", lines[1].strip()):
            collector.heading(lines[0], 1 if "=" in lines[1] else 2)
            lines = lines[2:]
        if len(lines) == 1 and _is_heading(lines[0].strip()) and len(following) > 80:
            collector.heading(lines[0].strip().lstrip("# "), 2)
        elif lines:
            _add_lines(lines, collector)


def _is_heading(line: str) -> bool:
    is_note = line[0].islower() or line.startswith(("- ", "* ", "+ ", "• "))
    return len(line) < _LONGEST_HEADING and line[-1].isalnum() and not (is_note or states_an_amount(line))


def _add_lines(lines: list[str], collector: Collector) -> None:
    """Wrapped prose is joined. Lines that the author ended are the items of a list, with or without bullets."""
    if len(lines) > 1 and all(re.search(r"[^\s.!?)*•-](  |\t)\s*\S|^[-=+| ]+$", line.strip()) for line in lines):
        return collector.add(escape("\n".join(lines)))  # set in columns
    is_wrapped = _is_wrapped([line.rstrip() for line in lines])
    entries: list[list[str]] = []
    for line in lines:
        hangs = bool(entries) and line[0].isspace() and bool(_ITEM.match(entries[-1][0]))
        # Within prose, a wrapped line may begin with a dash or with the number that ends a sentence.
        in_prose = is_wrapped and bool(entries) and not _ITEM.match(entries[-1][0]) and entries[-1][-1][-1] not in ":."
        if in_prose or (entries and (is_wrapped or hangs) and not _ITEM.match(line.strip())):
            entries[-1].append(line.strip())
        else:
            entries.append([line.strip()])
    has_bullets = any(_ITEM.match(entry[0]) for entry in entries)
    for text in map(" ".join, entries):
        if item := _ITEM.match(text):
            collector.add(escape(text[item.end() :]), "numbered_list" if item["number"] else "bullet_list")
        elif len(entries) == 1 or has_bullets or text.endswith(":") or len(text) > _WIDEST_WRAP:
            collector.add(escape(text))
        else:
            collector.add(escape(text), "bullet_list")


def _is_wrapped(lines: list[str]) -> bool:
    """Whether nearly every line ends because the next word would not have fitted."""
    width = max(map(len, lines))
    full = sum(len(line) + 1 + len(following.split()[0]) > width * 0.85 for line, following in pairwise(lines))
    ends_as_sentence = lines[-1].rstrip("\"'”’»)").endswith(tuple(".!?:…。"))
    if width > _WIDEST_WRAP or full < (len(lines) - 1) * 0.75:
        return False
    if ends_as_sentence:
        return width >= _NARROWEST_WRAP or not all(line.endswith(tuple(".!?:。")) for line in lines)
    return width >= _NARROWEST_WRAP and any(re.search(r"[.!?] +[A-Z]", line) for line in lines)
