"""Mermaid's text into plain data. merman only parses: nothing that it lays out or renders is used."""

import json
import re
from collections.abc import Callable
from typing import Any

from docgen.text.inline import clean
from docgen.text.mermaid import gantt, graphs, sequences
from docgen.text.mermaid.labels import read_label, with_brackets_escaped
from docgen.text.mermaid.model import Exchange, Graph, Parsed, Schedule

_READERS: dict[str, Callable[[dict[str, Any]], Graph | Exchange | Schedule]] = {
    "flowchart": graphs.flow_chart,
    "graph": graphs.flow_chart,
    "sequenceDiagram": sequences.sequence_diagram,
    "stateDiagram": graphs.state_diagram,
    "gantt": gantt.gantt_diagram,
    "classDiagram": graphs.class_diagram,
    "erDiagram": graphs.entity_diagram,
    "mindmap": graphs.mind_map,
}
_MOST_AMPERSANDS = 200
_MOST_WORKING_DAYS = 10_000
_EXCLUDES = re.compile("excludes", re.I)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n.*?\n[ \t]*---[ \t]*$", re.S | re.M)
_TITLE = re.compile(r"^title:(.*)", re.M)
_DIRECTIVE_OR_COMMENT = re.compile(r"%%\{(?:(?!%%\{).)*?\}%%|^[ \t]*%%[^\n]*", re.S | re.M)
_WIDE_SPACE = re.compile(r"[^\S\x00-\x7f]")
_KEYWORD = re.compile(r"\s*(\w*)")
_CAUSE = re.compile(r"Diagram parse error \(.*?\): ")


def parse(source: str) -> Parsed:
    source = clean(source)  # if merman panics, it prints the source to the terminal
    front_matter = _FRONT_MATTER.match(source)
    named = _TITLE.search(front_matter[0]) if front_matter else None
    # Settings are dropped unread. Their lines stay, so that an error names the right one.
    for setting in (_FRONT_MATTER, _DIRECTIVE_OR_COMMENT):
        source = setting.sub(lambda match: "\n" * match[0].count("\n"), source)
    keyword = _KEYWORD.findall(source)[0]
    if keyword not in _READERS:
        kinds = ", ".join(kind for kind in _READERS if kind != "graph")
        raise ValueError(f'it starts with "{keyword[:30]}", but must start with one of: {kinds}')
    if _READERS[keyword] is graphs.flow_chart:
        _limit_ampersands(source)
        source = with_brackets_escaped(source)
    elif keyword == "gantt" and _EXCLUDES.search(source):
        _limit_working_days(source)
    elif keyword == "erDiagram":
        source = _WIDE_SPACE.sub(" ", source)  # merman panics at one between attributes
    data = _parsed_by_merman(source)
    title = named[1].strip().strip("\"'") if named else data.get("title")
    try:
        return Parsed(read_label(title), _READERS[keyword](data))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f'it uses a feature of "{keyword}" that cannot be drawn. Write it more plainly') from error


def _limit_ampersands(source: str) -> None:
    """merman makes every edge of "A & B --> C & D" before they can be counted, and millions exhaust the memory."""
    if source.count("&") > _MOST_AMPERSANDS:
        raise ValueError(f'it has more "&" than the limit of {_MOST_AMPERSANDS}')


def _limit_working_days(source: str) -> None:
    """merman skips excluded days one by one, and cannot be stopped. So the tasks are first measured without."""
    tasks = gantt.gantt_diagram(_parsed_by_merman(_EXCLUDES.sub("includes", source))).tasks
    if sum((task.end - task.start).days for task in tasks) > _MOST_WORKING_DAYS:
        raise ValueError(f'with "excludes", the limit for all tasks together is {_MOST_WORKING_DAYS:,} days')


def _parsed_by_merman(source: str) -> dict[str, Any]:
    try:
        import merman
    except (ImportError, OSError):
        raise ValueError("diagrams need the package merman, which is not installed") from None
    try:
        data: dict[str, Any] = json.loads(merman.Merman().parse_json(source, None))
    except merman.MermanError as error:
        raise ValueError(_explained(error, source)) from None
    except (merman.merman_uniffi.InternalError, RecursionError) as error:
        raise ValueError("it could not be parsed. Write it more plainly") from error
    return data


def _explained(error: Exception, source: str) -> str:
    cause = _CAUSE.sub("", getattr(error, "message", "it could not be parsed"))[:200]
    span = getattr(getattr(error, "diagnostic", None), "span", None)
    if span is None:
        return cause
    lines = source.rstrip().split("\n")
    number = min(source.encode()[: span.start].count(b"\n") + 1, len(lines))
    return f"line {number} ({lines[number - 1].strip()[:80]}): {cause}"
