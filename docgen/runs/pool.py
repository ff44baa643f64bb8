"""Work for the processor, off the event loop and shared fairly between requests."""

import math
import os
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import anyio

from docgen.runs.processes import Processes
from docgen.runs.sharing import WorkTurns, on_behalf_of
from docgen.runs.tasks import Checkpoint

T = TypeVar("T")

FEW_REQUESTS = 4
_SMALL = 128 * 2**10  # bytes of input, of which reading or rendering takes about a second at most
_MOST_PROCESSES = 8
_LONG_IN_A_PROCESS = 2.0  # seconds; well past the time that one takes to start, or every start would bring on another
_is_strangers = ContextVar("is_strangers", default=False)


class _Abandoned(Exception):
    pass


class WorkerPool:
    """Its threads are few, as more would only starve the event loop of the interpreter."""

    def __init__(self, processes: Processes | None = None) -> None:
        """A command needs no processes: it serves nobody else, and its threads end with it."""
        self._processes = processes
        self._light, self._heavy = WorkTurns(1), WorkTurns(2)
        self._apart = WorkTurns(min(os.cpu_count() or 1, _MOST_PROCESSES), _LONG_IN_A_PROCESS)
        self._threads = anyio.CapacityLimiter(math.inf)  # the turns limit them, and the host's own stay free
        self._requests = 0

    def close(self) -> None:
        if self._processes:
            self._processes.close()

    @contextmanager
    def serving(self, *, stranger: bool = False) -> Iterator[None]:
        """One request, with its own share of the pool and of the models' lanes."""
        self._requests += 1
        token = _is_strangers.set(stranger)
        try:
            with on_behalf_of(object()):
                yield
        finally:
            _is_strangers.reset(token)
            self._requests -= 1

    async def quick(self, function: Callable[..., T], *arguments: Any) -> T:
        """For milliseconds of work, which must not wait behind a picture or a renderer."""
        return await self._in_thread(self._light, partial(function, *arguments))

    async def slow(self, function: Callable[..., T], *arguments: Any) -> T:
        return await self._in_thread(self._heavy, partial(function, *arguments))

    async def stoppable(self, function: Callable[..., T], *arguments: Any) -> T:
        """The function's last argument is a `Checkpoint`."""
        return await self._with_checkpoint(self._heavy, partial(function, *arguments))

    async def isolated(self, function: Callable[..., T], *arguments: Any, reads_file: bool = False) -> T:
        """In a process that cancelling kills, so function and arguments must pickle. May raise `WorkerLost`.

        Starting one takes longer than small work does, so that stays in a thread while the client serves few others.
        A stranger's file never does: its size says too little of what it costs.
        """
        if self._processes:
            call = await self.slow(pickle.dumps, (function, arguments))
            if len(call) > _SMALL or self._requests > FEW_REQUESTS or (reads_file and _is_strangers.get()):
                result: T = await self._with_checkpoint(self._apart, partial(self._processes.call, call))
                return result
        return await self.slow(function, *arguments)

    async def _in_thread(self, turns: WorkTurns, work: Callable[[], T]) -> T:
        async with turns.turn():
            return await anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._threads)

    async def _with_checkpoint(self, turns: WorkTurns, work: Callable[[Checkpoint], T]) -> T:
        abandoned = threading.Event()

        def checkpoint() -> None:
            if abandoned.is_set():
                raise _Abandoned

        try:
            return await self._in_thread(turns, partial(work, checkpoint))
        finally:
            abandoned.set()
