"""How many calls run at once, and how fast. All documents of one client share these."""

import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

from docgen.runs.sharing import Turns
from docgen.runs.store import MemoryStore, Store

_CLAIM_AHEAD = 0.5  # seconds; what one document claimed further ahead, another would have to wait for
_FORGET_TURNS_AFTER = 120  # seconds; well past any skew between the workers' clocks


class Lane(Turns):
    """A sliding window that narrows when the server pushes back and widens again as calls succeed."""

    def __init__(self, name: str, width: int, per_minute: float | None, shared: Store | None = None) -> None:
        super().__init__(width)
        self.widest = width
        self._paused_until = self._narrowed_at = -math.inf
        self._pace = Pace(name, per_minute, shared or MemoryStore()) if per_minute else None

    @asynccontextmanager
    async def slot(self, priority: int) -> AsyncIterator[float]:
        """Yields the time at which the call starts."""
        async with self.turn(priority):
            while (pause := self._paused_until - time.monotonic()) > 0:
                await anyio.sleep(pause)
            if self._pace:
                await self._pace.wait_for_turn()
            yield time.monotonic()

    def succeeded(self) -> None:
        self.width = min(self.width + 2 / self.width, self.widest)

    def pushed_back(self, started: float, pause: float = 0) -> None:
        now = time.monotonic()
        self._paused_until = max(self._paused_until, now + pause)
        if started > self._narrowed_at:  # the calls that were in flight together count once
            self.width, self._narrowed_at = max(self.width / 2, 1), now


class Pace:
    """Time is cut into turns, and a call starts only in a turn that it was the first to claim in the store."""

    def __init__(self, name: str, per_minute: float, store: Store) -> None:
        self._folder, self._interval, self._store = f"turns/{name}-{per_minute:g}", 60 / per_minute, store
        self._next = 0
        self._claimed: list[int] = []
        self._claiming = Turns(math.ceil(_CLAIM_AHEAD / self._interval))

    async def wait_for_turn(self) -> None:
        async with self._claiming.turn():
            await self._claim()

    async def _claim(self) -> None:
        while True:
            turn = max(self._next, math.ceil(time.time() / self._interval))
            self._next = turn + 1
            if await anyio.to_thread.run_sync(self._store.create, f"{self._folder}/{turn}", b""):
                break
        self._claimed.append(turn)
        if self._claimed[0] * self._interval < time.time() - _FORGET_TURNS_AFTER:
            await anyio.to_thread.run_sync(self._store.delete, f"{self._folder}/{self._claimed.pop(0)}")
        await anyio.sleep(max(turn * self._interval - time.time(), 0))
