"""The data of a search."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from docgen.brief.search import Search
from docgen.roles.casting import BuiltProp, Casting, is_named
from docgen.roles.failures import History
from docgen.roles.looks import Appearance
from docgen.roles.verdict import Verdict
from docgen.runs.budget import Priority

Dimension = Literal["what", "how"]


def members_in(prompt: str, cast: dict[str, str]) -> dict[str, str]:
    """A character is meant by its name, or by "the rabbit" if its look says that it is one."""
    words = prompt.casefold()

    def is_meant(name: str, look: str) -> bool:
        kind = re.split(r",| with | in | who | wearing | mit ", look.casefold())[0].split()[-1:]
        names = [name.casefold(), *name.casefold().split()[-1:], *kind]
        return any(
            re.search(rf"\b{re.escape(alias)}s?\b" if alias.isascii() else re.escape(alias), words)
            for alias in names
            if alias
        )

    return {name: look for name, look in cast.items() if is_meant(name, look)}


class Canvas(BaseModel):
    """What a drawing is made on. Lengths are in the units of its SVG."""

    width: int
    height: int
    pixels: tuple[int, int]
    colors: dict[str, str]
    """By the names that the model uses."""
    font: str
    language: str
    smallest_label: int
    """That can be read where the picture is shown."""
    is_cover: bool = False

    @property
    def usual_label(self) -> int:
        return round(self.smallest_label * 1.12)


class PictureTask(BaseModel):
    id: str
    prompt: str
    cast: dict[str, str] = {}
    looks: dict[str, Appearance] = {}
    """Of those in the cast whose look the planner also gave as data."""
    props: dict[str, BuiltProp] = {}
    """Those that a model built for this document."""
    shows: str = ""
    """The prompt in words that the kit of props reads, if a model has restated it."""
    restated_notes: int = 0
    """How many of the notes that takes in."""
    unshown: str = ""
    unshown_looks: dict[str, str] = {}
    """What was lost in restating the prompt, and each look."""
    style: str = ""
    size: tuple[int, int] = (1536, 1024)
    canvas: Canvas | None = None
    """Set if it is to be a drawing, and not a scene, where no image model paints it."""
    references: list[str] = []
    notes: list[str] = []
    """What the user has said since, about pictures that they saw."""

    expected: str = ""
    """What only the judge is told to look for."""

    @property
    def wish(self) -> str:
        return ". ".join([self.prompt.rstrip("."), *self.notes]) if self.notes else self.prompt

    @property
    def plain_wish(self) -> str:
        return ". ".join([self.shows, *self.notes[self.restated_notes :]]) if self.shows else self.wish

    def with_note(self, note: str) -> "PictureTask":
        return self.model_copy(update={"notes": [*self.notes, note]})

    def cast_from(self, casting: Casting) -> "PictureTask":
        """What it has already stays, unless its wish has been restated since."""
        picture = casting.pictures.get(self.wish)
        members = {
            name: member
            for name, member in casting.members.items()
            if name not in self.looks and (name in self.cast or (picture and is_named(name, picture.shows)))
        }
        lost = {name: member.unshown for name, member in members.items() if member.unshown}
        changes: dict[str, Any] = {
            "props": casting.props | self.props,
            "looks": self.looks | {name: member.look for name, member in members.items()},
            "unshown_looks": self.unshown_looks | lost,
        }
        restated = picture.model_dump() | {"restated_notes": len(self.notes)} if picture else {}
        return self.model_copy(update=changes | restated)

    @property
    def anchors(self) -> list[str]:
        """The words that no refinement may change."""
        return [*(f"{name}: {look}" for name, look in self.cast.items()), *filter(None, [self.style])]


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
