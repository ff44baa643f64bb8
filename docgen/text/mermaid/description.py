"""A diagram in plain lines, for a reader who does not see it."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import assert_never

from docgen.text.inline import Spans, one_line, plain
from docgen.text.mermaid.model import (
    Activation,
    Edge,
    Exchange,
    Fragment,
    Graph,
    Message,
    Note,
    Parsed,
    Role,
    Schedule,
    Tip,
)

# Signs and not words, since a document may be in any language.
_UNNAMED: dict[Role, str] = {"start": "●", "end": "◉", "decision": "◇", "fork": "▬"}
_COUNTS: dict[Tip, str] = {"one": "1", "zero or one": "0..1", "one or more": "1..*", "zero or more": "0..*"}


def lines_of(diagram: Parsed) -> Iterator[str]:
    if diagram.title:
        yield _words(diagram.title)
    match diagram.content:
        case Graph() as graph:
            yield from _graph(graph)
        case Exchange() as exchange:
            yield from _exchange(exchange)
        case Schedule() as schedule:
            yield from _schedule(schedule)
        case other:
            assert_never(other)


def _words(label: Spans) -> str:
    return one_line(plain(label))


def _arrow(tail: Tip, head: Tip) -> str:
    if tail in _COUNTS and head in _COUNTS:
        return f"{_COUNTS[tail]} — {_COUNTS[head]}"
    return "—→←↔"[(head != "none") + 2 * (tail != "none")]


def _graph(graph: Graph) -> Iterator[str]:
    names = {node.id: _words(node.label) or _UNNAMED.get(node.role, "□") for node in graph.nodes}
    names |= {group.id: _words(group.label) or "□" for group in graph.groups}
    edges: list[Edge] = [edge for edge in graph.edges if edge.stroke != "invisible"]
    for edge in edges:
        line = f"{names[edge.source]} {_arrow(edge.tail, edge.head)} {names[edge.target]}"
        yield f"{line} ({_words(edge.label)})" if edge.label else line
    linked = {end for edge in edges for end in (edge.source, edge.target)}
    for node in graph.nodes:
        if node.details:
            yield f"{names[node.id]}: {', '.join(plain(node.details).splitlines())}"
        elif node.id not in linked and node.group is None:
            yield names[node.id]
    lineages = graph.lineages()
    for group in graph.groups:
        members = [names[id] for id, lineage in lineages.items() if lineage[-2:-1] == (group.id,)]
        yield f"{names[group.id]}: {', '.join(members)}"


def _exchange(exchange: Exchange) -> Iterator[str]:
    names = [_words(participant.label) for participant in exchange.participants]
    speaking = {end for event in exchange.events if isinstance(event, Message) for end in (event.source, event.target)}
    yield from (name for index, name in enumerate(names) if index not in speaking)
    for team in exchange.teams:
        yield f"{_words(team.label) or '□'}: {', '.join(names[team.first : team.last + 1])}"
    for event in exchange.events:
        match event:
            case Message():
                line = f"{names[event.source]} {_arrow(event.tail, event.head)} {names[event.target]}"
                yield f"{line}: {_words(event.label)}" if event.label else line
            case Note():
                yield f"{', '.join(names[event.first : event.last + 1])}: {_words(event.label)}"
            case Fragment():
                yield f"[{event.keyword}] {_words(event.label)}".rstrip()
            case Activation():
                pass
            case _:
                assert_never(event)


def _schedule(schedule: Schedule) -> Iterator[str]:
    moments = [moment for task in schedule.tasks for moment in (task.start, task.end)]
    in_days = schedule.has_dates and all(moment.time() == time() for moment in moments)

    def shown(moment: datetime) -> str:
        if in_days:
            return moment.date().isoformat()
        return moment.isoformat(" ", "minutes") if schedule.has_dates else moment.time().isoformat()

    for task in schedule.tasks:
        # A task of whole days ends at the midnight after its last one.
        last = task.end - timedelta(days=in_days and task.end > task.start)
        when = shown(task.start) if task.is_milestone or last == task.start else f"{shown(task.start)} – {shown(last)}"
        name = f"{_words(task.label)} ({_words(task.section)})" if task.section else _words(task.label)
        yield f"{name}: {when}"
