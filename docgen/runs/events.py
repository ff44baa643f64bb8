"""What a run tells its caller while it works."""

import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Literal

import anyio

from docgen.document import AnySection
from docgen.runs.result import Result
from docgen.runs.tasks import task_group

Phase = Literal["structure", "content", "integration"]
_PATIENCE = 1.0  # seconds that a finished run waits for a slow listener


@dataclass(frozen=True)
class Progress:
    message: str
    progress: int
    """From 0 to 100; it never goes back."""
    phase: Phase

    def __str__(self) -> str:
        return f"{self.progress:3d}% {self.message}"


class Announcement(Progress):
    """Progress that the command line shows even when it is quiet."""


@dataclass(frozen=True)
class SkeletonReady:
    """Comes again if a revision has changed the plan."""

    title: str
    sections: tuple[AnySection, ...]
    """Without their elements."""


@dataclass(frozen=True)
class SectionFinished:
    """Comes again for a section that is rewritten because it repeated another."""

    section: AnySection


@dataclass(frozen=True)
class BatchBuilt:
    section: str
    name: str
    description: str
    elements: int
    error: str | None


@dataclass(frozen=True)
class SceneBuilt:
    section: str
    batches: int
    elements: int


@dataclass(frozen=True)
class Finished:
    result: Result


Event = Progress | SkeletonReady | SectionFinished | BatchBuilt | SceneBuilt | Finished


@asynccontextmanager
async def relay(listener: Callable[[Any], Any] | None) -> AsyncIterator[Callable[[Any], None]]:
    """Yields a function that returns at once. A listener that is slow or raises cannot harm the run."""
    if listener is None:
        yield lambda _: None
        return
    sender, receiver = anyio.create_memory_object_stream[Any](float("inf"))
    own_thread = anyio.CapacityLimiter(1)

    async def deliver() -> None:
        with receiver:
            async for message in receiver:
                try:
                    outcome = await anyio.to_thread.run_sync(
                        listener, message, abandon_on_cancel=True, limiter=own_thread
                    )
                    if inspect.isawaitable(outcome):
                        await outcome
                except Exception:
                    logging.getLogger("docgen").debug("A progress listener raised.", exc_info=True)

    async with task_group() as tasks:
        tasks.start_soon(deliver)
        with sender:
            yield sender.send_nowait
        tasks.cancel_scope.deadline = anyio.current_time() + _PATIENCE
