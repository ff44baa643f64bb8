"""What a diagram says, as plain data without styles, links or positions."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from docgen.text.inline import Spans

Direction = Literal["down", "up", "right", "left"]
Role = Literal[
    "step", "rounded", "terminal", "circle", "decision", "preparation", "data", "store", "note", "record",
    "start", "end", "fork",
]  # fmt: skip
Tip = Literal[
    "none", "arrow", "circle", "cross", "triangle", "diamond", "hollow diamond",
    "one", "zero or one", "one or more", "zero or more",
]  # fmt: skip
Stroke = Literal["solid", "dashed", "thick", "invisible"]


@dataclass(frozen=True)
class Node:
    id: str
    label: Spans
    role: Role = "step"
    group: str | None = None
    details: Spans = ()
    """What stands under its label, such as the members of a class."""


@dataclass(frozen=True)
class Group:
    id: str
    label: Spans
    group: str | None = None
    direction: Direction | None = None


@dataclass(frozen=True)
class Edge:
    """Each of its ends is a node or a group."""

    source: str
    target: str
    label: Spans = ()
    stroke: Stroke = "solid"
    tail: Tip = "none"
    head: Tip = "arrow"


@dataclass(frozen=True)
class Graph:
    """A flow chart, a mind map, or a state, class or entity diagram. No group is empty."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    groups: tuple[Group, ...]
    direction: Direction

    def lineages(self) -> dict[str, tuple[str, ...]]:
        """Per node and group: the groups around it, from the outermost, and then itself."""
        members: list[Node | Group] = [*self.nodes, *self.groups]
        parents = {member.id: member.group for member in members}
        lineages = {}
        for id in parents:
            lineage = [id]
            while (parent := parents[lineage[0]]) is not None:
                if parent in lineage:
                    raise ValueError(f'the group "{parent}" is inside itself')
                lineage.insert(0, parent)
            lineages[id] = tuple(lineage)
        return lineages


class Participant(NamedTuple):
    label: Spans
    is_person: bool


class Message(NamedTuple):
    source: int
    target: int
    label: Spans
    dashed: bool
    tail: Tip
    head: Tip


class Note(NamedTuple):
    first: int
    last: int
    label: Spans
    place: Literal["left", "right", "over"]


class Activation(NamedTuple):
    participant: int
    begins: bool


class Fragment(NamedTuple):
    """Where a frame such as a loop opens, divides or closes."""

    action: Literal["open", "divide", "close"]
    keyword: str
    label: Spans


Event = Message | Note | Activation | Fragment


class Team(NamedTuple):
    """Participants that stand together under a name."""

    first: int
    last: int
    label: Spans


@dataclass(frozen=True)
class Exchange:
    """A sequence diagram. Events name participants by their index."""

    participants: tuple[Participant, ...]
    events: tuple[Event, ...]
    teams: tuple[Team, ...]


@dataclass(frozen=True)
class Task:
    label: Spans
    section: Spans
    start: datetime
    end: datetime
    is_milestone: bool
    is_critical: bool
    is_done: bool
    is_active: bool


@dataclass(frozen=True)
class Schedule:
    """A Gantt diagram."""

    tasks: tuple[Task, ...]
    has_dates: bool
    """False where it gives times of day alone."""


class Parsed(NamedTuple):
    title: Spans
    content: Graph | Exchange | Schedule
