"""What an instruction about a whole document comes to. Sections are named by id, and a heading stands for its part."""

from dataclasses import dataclass, field

from docgen.analysis.findings import Finding
from docgen.document import ChartKind
from docgen.roles.skeleton import Plan, PlannedSection


@dataclass(frozen=True)
class Place:
    beside: str
    is_after: bool


@dataclass(frozen=True)
class Remove:
    id: str


@dataclass(frozen=True)
class Add:
    sections: list[PlannedSection]
    place: Place


@dataclass(frozen=True)
class Move:
    id: str
    place: Place
    level: int = 0
    """A heading's new one, if it changes."""


@dataclass(frozen=True)
class Rewrite:
    id: str
    instruction: str
    pick: str | None = None
    """Another candidate of a picture."""


@dataclass(frozen=True)
class Retitle:
    id: str
    heading: str


@dataclass(frozen=True)
class SetCaption:
    id: str
    caption: str


@dataclass(frozen=True)
class SetChartKind:
    id: str
    kind: ChartKind


@dataclass(frozen=True)
class SetTitle:
    title: str


Edit = Remove | Add | Move | Rewrite | Retitle | SetCaption | SetChartKind | SetTitle


@dataclass(frozen=True)
class EditList:
    edits: list[Edit]
    unmet: list[str] = field(default_factory=list)
    """The parts of the instruction that no edit can meet, each with its reason."""


@dataclass(frozen=True, kw_only=True)
class OutlineLine:
    id: str
    description: str
    """Such as "Figure 2, pie chart"."""
    text: str


@dataclass(frozen=True, kw_only=True)
class EditingTask:
    instruction: str
    plan: Plan
    outline: list[OutlineLine]
    findings: list[Finding]
    longest: int
    """The most words of one section."""
