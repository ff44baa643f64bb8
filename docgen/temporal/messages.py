"""What travels through Temporal: names and numbers only. All else lies in the store."""

from dataclasses import dataclass

PLAN, STEP, FINISH = "docgen.plan", "docgen.step", "docgen.finish"


@dataclass(frozen=True)
class Graph:
    """Steps by number, which keeps the payload small. The sections come first, and a new step must come last."""

    waits_for: list[list[int]]
    given: list[int]
    """Those that need no work."""
    reviews: int = 1
    """How many at the end are no sections."""


@dataclass(frozen=True)
class Ticket:
    job: str
    deadline: float | None = None
    """In seconds from the start."""
    graph: Graph | None = None
    """Set when the workflow goes on with an empty history. What is done by then counts as given."""


@dataclass(frozen=True)
class StepTicket:
    job: str
    step: int
