"""Running things side by side."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

import anyio
from anyio.abc import TaskGroup

from docgen.errors import first_cause

T = TypeVar("T")
Checkpoint = Callable[[], None]
"""Called now and then by work in a thread. It raises once the result is no longer wanted."""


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
