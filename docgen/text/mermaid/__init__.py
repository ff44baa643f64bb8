"""Diagrams in Mermaid: read, held to limits, and described."""

from functools import lru_cache
from typing import assert_never

from docgen.text.mermaid import parser
from docgen.text.mermaid.description import lines_of
from docgen.text.mermaid.model import Activation, Exchange, Fragment, Graph, Parsed, Schedule

LONGEST = 20_000  # characters
MOST_NODES = 60
MOST_EDGES = 100
MOST_PARTICIPANTS = 12
DEEPEST = 4  # groups, or frames of a sequence diagram, inside each other


def check(source: str) -> None:
    """Raises `ValueError`, in words that a model can act on, unless it can be drawn."""
    read(source)


def describe(source: str) -> list[str]:
    """What a checked diagram says, line by line, for a reader who does not see it."""
    return list(lines_of(read(source)))


@lru_cache(64)
def read(source: str) -> Parsed:
    if len(source) > LONGEST:
        raise ValueError(f"it is longer than the limit of {LONGEST:,} characters")
    diagram = parser.parse(source)
    match diagram.content:
        case Graph() as graph:
            _check_graph(graph)
        case Exchange() as exchange:
            _check_exchange(exchange)
        case Schedule(tasks):
            _limit(len(tasks), MOST_NODES, "tasks", least=1)
        case other:
            assert_never(other)
    return diagram


def _check_graph(graph: Graph) -> None:
    _limit(len(graph.nodes) + len(graph.groups), MOST_NODES, "nodes", least=1)
    _limit(len(graph.edges), MOST_EDGES, "edges")
    lineages = graph.lineages()
    _limit(max(map(len, lineages.values())) - 1, DEEPEST, "levels of groups")
    for end in (end for edge in graph.edges for end in (edge.source, edge.target)):
        if end not in lineages:
            raise ValueError(f'an edge leads to "{end}", which is not a node')


def _check_exchange(exchange: Exchange) -> None:
    _limit(len(exchange.participants), MOST_PARTICIPANTS, "participants", least=1)
    _limit(sum(not isinstance(event, Activation) for event in exchange.events), MOST_EDGES, "messages")
    depth = 0
    for event in exchange.events:
        if isinstance(event, Fragment):
            depth += (event.action == "open") - (event.action == "close")
            _limit(depth, DEEPEST, "levels of frames")


def _limit(count: int, most: int, things: str, least: int = 0) -> None:
    if count < least:
        raise ValueError(f"it has no {things}")
    if count > most:
        raise ValueError(f"it has {count:,} {things}, and the limit is {most}. Simplify it, or split it in two")
