"""The search for a picture: its attempts, its candidates and its record."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from docgen.brief.search import Search
from docgen.roles.failures import History
from docgen.roles.pictures import PictureTask
from docgen.roles.verdict import Verdict
from docgen.runs.budget import Priority

Dimension = Literal["what", "how"]
_FAILURE_COSTS = {"CRITICAL": 20, "MAJOR": 10, "MINOR": 2}  # in points of the total, if the judge is sure
_MOST_LESSONS = 8


@dataclass(frozen=True)
class Attempt:
    path: str
    sample: int = 0
    sibling: int = 0
    """Which child of its parent this is."""
    priority: Priority = Priority.SEARCH
    note: str = ""
    is_looked_at: bool = False
    """Whether a judge will look at the picture, which must then be large enough to tell what happens in it."""
    original: "Candidate | None" = None
    """The candidate whose picture is to be edited, by an illustrator that can."""
    tried: "tuple[Candidate, ...]" = ()
    """Those that were drawn before it from the same parent, or like it from none."""
    is_checked: bool = False
    """Whether a judge has looked for what was asked. What is only inferred from the prompt's words then yields."""

    def lessons(self, *dimensions: Dimension, parent: "Candidate | None" = None) -> list[str]:
        """What was wrong with those that were tried, the latest first, less what is known of their parent."""
        known = parent.critique(*dimensions) if parent else []
        points = (point for candidate in reversed(self.tried) for point in candidate.critique(*dimensions))
        return [point for point in dict.fromkeys(points) if point not in known][:_MOST_LESSONS]


@dataclass(frozen=True)
class Refinement:
    text: str
    payload: str = ""
    history: History | None = None


@dataclass(frozen=True)
class Drawing:
    data: bytes = field(repr=False)
    survey: Any = None
    """For a scene, the record of what can be seen in it."""
    prompt: str = ""


class Candidate(BaseModel):
    iteration: int
    number: int
    parent: str | None = None
    dimension: Literal["what", "how", "both"] = "what"
    what: str
    how: str
    prompt: str = ""
    picture: str = ""
    verdict: Verdict | None = None
    total: float | None = None
    repairs: str = ""
    history: History = History()

    @property
    def id(self) -> str:
        return f"{self.iteration}.{self.number}"

    @property
    def is_fully_judged(self) -> bool:
        return self.total is not None and not (self.verdict and self.verdict.is_partial)

    @property
    def is_checked(self) -> bool:
        return bool(self.verdict and self.verdict.is_checked)

    @property
    def failures_seen(self) -> list[str]:
        failures = self.verdict.failures if self.verdict else []
        return [failure.visual_evidence for failure in failures if failure.visual_evidence]

    def critique(self, *dimensions: Dimension) -> list[str]:
        verdict = self.verdict or Verdict()
        points = {"what": [*verdict.what_critique, *self.failures_seen], "how": [verdict.how_critique]}
        return [point for dimension in dimensions for point in points[dimension] if point]

    @property
    def rank(self) -> tuple[bool, int, float]:
        """A critical failure loses to any picture without one, and a partial verdict to a whole one.

        Each failure also costs points, which a judge's scores often leave out. Of equals, the earlier stays.
        """
        judged = (self.total is not None) + self.is_fully_judged
        verdict = self.verdict or Verdict()
        cost = sum(_FAILURE_COSTS[failure.severity] * failure.confidence for failure in verdict.failures)
        return not verdict.is_critical, judged, (self.total or 0) - cost


class SearchRecord(BaseModel):
    format_version: Literal[1] = 1
    task: PictureTask
    plan: Search
    illustrator: str
    candidates: list[Candidate] = []
    dropped: dict[str, str] = {}
    winner_id: str = ""
    picture: str = ""
    """The winner at full size."""

    def find(self, id: str | None) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.id == id), None)

    @property
    def winner(self) -> Candidate:
        winner = self.find(self.winner_id)
        assert winner
        return winner

    @property
    def lineage(self) -> list[Candidate]:
        line = [self.winner]
        while parent := self.find(line[0].parent):
            line.insert(0, parent)
        return line
