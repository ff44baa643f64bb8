"""The roles: typed tasks in, typed results out. Models play them, or the built-in engine does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from docgen.analysis.findings import Finding
from docgen.kinds.kind import Draft
from docgen.roles.casting import Casting
from docgen.roles.claims import Judgement, Stretch
from docgen.roles.edits import Edit, EditingTask, EditList
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Drawing, Refinement
from docgen.roles.skeleton import Plan, PlannedSection, Skeleton
from docgen.roles.tasks import PlanningTask, WritingTask
from docgen.roles.verdict import Verdict
from docgen.sources.library import Library


class Planner(Protocol):
    async def investigate(self, plan: Plan, topics: Sequence[str], library: Library) -> list[Finding]:
        """Questions the sources' tables. `topics` are those of an outline's text, if there is one."""

    async def plan(self, task: PlanningTask, library: Library) -> Skeleton: ...

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        """Readies a skeleton whose sections have their ids and lengths."""

    async def divide(self, plan: Plan, section: PlannedSection, parts: int, library: Library) -> list[PlannedSection]:
        """Subsections that together cover a section that is too long."""

    async def cast_scenes(self, cast: dict[str, str], prompts: Sequence[str], known: Casting) -> Casting:
        """`known`, with what the scenes of these prompts need besides. What fails is left out, with a warning."""

    async def plan_edits(
        self, task: EditingTask, check: Callable[[Sequence[Edit]], object], library: Library
    ) -> EditList:
        """`check` raises `ValueError` for edits that cannot be carried out."""


class Writer(Protocol):
    @property
    def invents(self) -> bool:
        """Whether it writes words of its own, which then need checking and can be corrected."""

    @property
    def source_tokens(self) -> int:
        """How much of the sources one section can be shown."""

    async def write(self, task: WritingTask, library: Library) -> Draft: ...

    async def write_talk(self, task: WritingTask, shown: str) -> Draft:
        """Only the takeaway and the notes, for a section that is finished and reads `shown`."""

    async def amend(self, task: WritingTask, draft: Draft) -> Draft:
        """The finished `draft`, changed only where the task's changes have made it untrue."""


class Checker(Protocol):
    def batches(self, stretches: Sequence[Stretch]) -> list[list[Stretch]]:
        """What one call can take. All sentences keep their order."""

    async def judge(self, batch: Sequence[Stretch], *, corrects: bool) -> list[Judgement]:
        """For each sentence."""


class Illustrator(Protocol):
    @property
    def name(self) -> Literal["painter", "drawings", "scenes"]: ...

    @property
    def props(self) -> list[str]:
        """All that it can draw. Empty if it can draw anything."""

    async def prepare(self, task: PictureTask) -> None:
        """Raises `ModelError` if it is clear, before anything is spent, that it cannot draw."""

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str: ...

    async def refine(
        self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt
    ) -> Refinement: ...

    async def combine(self, task: PictureTask, what: str, how: str, attempt: Attempt) -> str: ...

    async def draw(self, task: PictureTask, prompt: str, attempt: Attempt) -> Drawing: ...

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        """The winner at full size."""


class Judge(Protocol):
    @property
    def can_see(self) -> bool: ...

    @property
    def looks(self) -> bool:
        """Whether it looks at a picture as a reader would, where a built-in judge only measures it."""

    async def prepare(self, task: PictureTask) -> None:
        """Does what needs no picture, and so finds out whether it can judge before any is paid for."""

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        """None if it cannot tell. A score is never made up."""

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool: ...


@dataclass(frozen=True)
class Roles:
    planner: Planner
    writer: Writer
    illustrators: Sequence[tuple[Illustrator, Judge]]
    """Each with its judge. A later one serves if an earlier one cannot."""
    checker: Checker | None = None

    def illustrators_for(self, task: PictureTask) -> list[tuple[Illustrator, Judge]]:
        return [pair for pair in self.illustrators if task.canvas or pair[0].name != "drawings"]
