"""What every step of one run is handed."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

import anyio

from docgen.errors import GenerationError, Notice
from docgen.runs.budget import Budget, Spend
from docgen.runs.events import Announcement, Event, Phase, Progress
from docgen.runs.gate import Gate
from docgen.runs.journal import Journal
from docgen.runs.pool import WorkerPool
from docgen.runs.store import Store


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
    searches: anyio.Semaphore
    """Pictures are finished a few at a time, rather than all begun."""
    seed: int = 0
    emit: Callable[[Event], None] = lambda _: None
    deadline: float = float("inf")
    """For all but rendering, on the event loop's clock."""
    time_to_render: float = 0
    """Seconds after `deadline`, until the one that the user set."""
    trajectory: list[Step] | None = None
    notices: dict[Notice, None] = field(default_factory=dict)
    """Those that no step has collected."""
    _collected: ContextVar[dict[Notice, None]] = field(default_factory=lambda: ContextVar("notices"))
    _reached: int = 0

    def __post_init__(self) -> None:
        if self.journal.lost_its_epoch:
            self.warn("run", "run.json was damaged. If this run was ever begun with --fresh, older work is back.")

    @property
    def store(self) -> Store:
        return self.journal.store

    @property
    def budget(self) -> Budget:
        return self.gate.budget

    def set_aside(self, seconds: float) -> None:
        """Moves time from writing to rendering, up to a tenth of what is left."""
        seconds = min(seconds, max(self.deadline - anyio.current_time(), 0) / 10)
        self.deadline -= seconds
        self.time_to_render += seconds

    def warn(self, kind: str, message: str, section: str | None = None) -> None:
        self._collected.get(self.notices)[Notice(kind, message, section)] = None

    def announce(self, kind: str, message: str, phase: Phase) -> None:
        """A warning that cannot wait for the result, because money is about to be spent."""
        self.warn(kind, message)
        self.emit(Announcement(message, self._reached, phase))

    @contextmanager
    def collecting(self) -> Iterator[dict[Notice, None]]:
        """The warnings of this task and those it starts, for a step to put into its result."""
        notices: dict[Notice, None] = {}
        token = self._collected.set(notices)
        try:
            yield notices
        finally:
            self._collected.reset(token)

    def report(self, progress: Progress) -> None:
        self._reached = max(self._reached, progress.progress)
        self.emit(replace(progress, progress=self._reached))

    def trace(self, module: str, inputs: Any, outputs: Any) -> None:
        if self.trajectory is not None:
            self.trajectory.append(Step(module, inputs, outputs))

    @asynccontextmanager
    async def accounting(self) -> AsyncIterator[None]:
        """A run that stops says what it had used."""
        try:
            yield
        except GenerationError as error:
            error.usage = await self.budget.usage()
            raise

    async def count_replay(self, count: int = 1) -> None:
        await self.budget.settle(None, Spend(replayed=count))
