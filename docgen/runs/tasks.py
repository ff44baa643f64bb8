"""Running things side by side, and off the event loop."""

import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import anyio
from anyio.abc import TaskGroup

from docgen.errors import first_cause

T = TypeVar("T")


class _Abandoned(Exception):
    pass


@asynccontextmanager
async def task_group() -> AsyncIterator[TaskGroup]:
    """A failure comes out as itself, not inside a group."""
    try:
        async with anyio.create_task_group() as tasks:
            yield tasks
    except BaseExceptionGroup as group:
        cause = first_cause(group)
        raise cause from cause.__cause__


async def gather(jobs: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
    results: dict[int, T] = {}

    async def run(index: int, job: Callable[[], Awaitable[T]]) -> None:
        results[index] = await job()

    async with task_group() as tasks:
        for index, job in enumerate(jobs):
            tasks.start_soon(run, index, job)
    return [results[index] for index in range(len(results))]


class WorkerPool:
    """A few threads for heavy work. More would only starve the event loop of the interpreter."""

    def __init__(self) -> None:
        self._light, self._heavy = anyio.CapacityLimiter(1), anyio.CapacityLimiter(2)

    async def quick(self, function: Callable[..., T], *arguments: Any) -> T:
        """For milliseconds of work, which must not wait behind a picture or a renderer."""
        return await anyio.to_thread.run_sync(function, *arguments, abandon_on_cancel=True, limiter=self._light)

    async def slow(self, function: Callable[..., T], *arguments: Any) -> T:
        return await anyio.to_thread.run_sync(function, *arguments, abandon_on_cancel=True, limiter=self._heavy)

    async def stoppable(self, function: Callable[..., T], *arguments: Any) -> T:
        """The function's last argument is a checkpoint, which raises once its caller is cancelled."""
        abandoned = threading.Event()

        def checkpoint() -> None:
            if abandoned.is_set():
                raise _Abandoned

        try:
            return await self.slow(function, *arguments, checkpoint)
        finally:
            abandoned.set()
