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
    def rank(self) -> tuple[bool, int, float]:
        """A critical failure loses to any picture without one, and a partial verdict to a whole one.

        Of equals, the earlier stays.
        """
        judged = (self.total is not None) + self.is_fully_judged
        return not (self.verdict and self.verdict.is_critical), judged, self.total or 0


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
