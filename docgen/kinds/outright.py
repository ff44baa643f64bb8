"""Short content as plain lines, which is how a planner writes a section outright."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

_RULE = re.compile(r"\A\s*(.*\|.*\n)[ |:]*-[- |:]*$", re.M)  # under a Markdown table's header


class Outright(NamedTuple):
    form: str
    """What the model is told."""
    read: Callable[[str], dict[str, Any]]
    """The keys of a writer's reply."""
    needs_cells: bool = False
    """Whether the form only serves to show cells of the document's tables."""

    def takes(self, text: str) -> bool:
        return not self.needs_cells or bool(re.search(r"\w!\$?[A-Z]", text))


def split_title(text: str) -> tuple[str, str]:
    title = re.match(r"\s*#+ (.*)\n", text)
    return (title[1].strip(), text[title.end() :]) if title else ("", text)


def rows_of(text: str) -> list[list[str]]:
    """Each line's cells, with or without the outer bars and the rule of a Markdown table."""
    lines = (line.strip() for line in _RULE.sub(r"\1", text).split("\n") if line.strip())
    bare = (line[1:-1] if line[0] == line[-1] == "|" else line for line in lines)
    return [[cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)] for line in bare]


def item_lines(*keys: str, note: str = "") -> Outright:
    def item(cells: list[str]) -> dict[str, str]:
        if len(cells) > len(keys):
            raise ValueError(f"a line has more than {len(keys)} parts")
        return dict(zip(keys, cells, strict=False))

    return Outright(
        f'a line "{" | ".join(keys)}" for each{note}',
        lambda text: {"items": list(map(item, rows_of(_RULE.sub("", text))))},
    )
