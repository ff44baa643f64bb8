"""What every step of one run is handed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from docgen.errors import GenerationError, Notice
from docgen.runs.budget import Budget, Spend
from docgen.runs.events import Event, Phase, Progress
from docgen.runs.gate import Gate
from docgen.runs.journal import Journal
from docgen.runs.store import Store
from docgen.runs.tasks import WorkerPool

if TYPE_CHECKING:
    from docgen.roles.protocols import Roles

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    """One use of a prompt module: what went in and what came out, pictures included."""

    module: str
    inputs: Any
    outputs: Any


@dataclass
class Run:
    journal: Journal
    gate: Gate
    pool: WorkerPool
    seed: int = 0
    emit: Callable[[Event], None] = lambda _: None
    deadline: float = float("inf")
    """On the event loop's clock."""
    trajectory: list[Step] | None = None
    roles: "Roles" = field(init=False)
    notices: dict[Notice, None] = field(default_factory=dict)
    _reached: int = 0

    @property
    def store(self) -> Store:
        return self.journal.store

    @property
    def budget(self) -> Budget:
        return self.gate.budget

    def warn(self, kind: str, message: str, section: str | None = None) -> None:
        self.notices[Notice(kind, message, section)] = None

    def report(self, message: str, progress: float, phase: Phase) -> None:
        self._reached = max(self._reached, int(progress))
        self.emit(Progress(message, self._reached, phase))

    def trace(self, module: str, inputs: Any, outputs: Any) -> None:
        if self.trajectory is not None:
            self.trajectory.append(Step(module, inputs, outputs))

    async def accounted(self, work: Awaitable[T]) -> T:
        """A run that stops says what it had used."""
        try:
            return await work
        except GenerationError as error:
            error.usage = await self.budget.usage()
            raise

    async def count_replay(self) -> None:
        await self.budget.settle(None, Spend(replayed=1))
