"""Taking turns between the requests that one client serves."""

import heapq
import itertools
import time
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import anyio

_MOST_PAST_LONG_WORK = 8
_request: ContextVar[Hashable] = ContextVar("request", default=None)


@contextmanager
def on_behalf_of(request: Hashable) -> Iterator[None]:
    """The turns that this task takes, and the tasks that it starts, count as that request's."""
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)


@dataclass(order=True)
class _Turn:
    priority: int
    ticket: int
    granted: anyio.Event = field(compare=False, default_factory=anyio.Event)


@dataclass
class _Share:
    waiting: list[_Turn] = field(default_factory=list)
    held: int = 0


class Turns:
    """So many at once. The next goes to the request that holds the fewest, and within it to the lowest priority."""

    def __init__(self, width: float) -> None:
        self.width = width
        self._shares: dict[Hashable, _Share] = {}
        """Whoever was served last stands last."""
        self._held_since: dict[int, float] = {}
        self._tickets = itertools.count()

    @asynccontextmanager
    async def turn(self, priority: int = 0) -> AsyncIterator[None]:
        request, turn = _request.get(), _Turn(priority, next(self._tickets))
        share = self._shares.setdefault(request, _Share())
        is_first = not (share.held or share.waiting)
        heapq.heappush(share.waiting, turn)
        try:
            self._admit()
            await self._wait(turn, is_first)
            yield
        finally:
            if turn.granted.is_set():
                del self._held_since[turn.ticket]
                share.held -= 1
            turn.granted.set()  # so that it is passed over, should it still be queued
            while share.waiting and share.waiting[0].granted.is_set():
                heapq.heappop(share.waiting)
            if not (share.held or share.waiting):
                del self._shares[request]
            self._admit()

    async def _wait(self, turn: _Turn, is_first: bool) -> None:
        await turn.granted.wait()

    def _has_room_for(self, share: _Share) -> bool:
        return len(self._held_since) < int(self.width)

    def _admit(self) -> None:
        while waiting := [request for request, share in self._shares.items() if share.waiting]:
            request = min(waiting, key=lambda request: self._shares[request].held)
            if not self._has_room_for(share := self._shares[request]):
                return
            if not (turn := heapq.heappop(share.waiting)).granted.is_set():
                self._shares[request] = self._shares.pop(request)
                self._held_since[turn.ticket] = time.monotonic()
                share.held += 1
                turn.granted.set()


class WorkTurns(Turns):
    """For work on our own cores, where the width may stretch: a request that has none under way passes long work."""

    def __init__(self, width: int, long_seconds: float = 0.1) -> None:
        super().__init__(width)
        self._long = long_seconds

    async def _wait(self, turn: _Turn, is_first: bool) -> None:
        while is_first and not turn.granted.is_set():
            with anyio.move_on_after(self._long):
                await turn.granted.wait()
            self._admit()
        await turn.granted.wait()

    def _has_room_for(self, share: _Share) -> bool:
        if share.held:
            return super()._has_room_for(share)
        recent = sum(time.monotonic() - since < self._long for since in self._held_since.values())
        return recent <= self.width and len(self._held_since) < self.width + _MOST_PAST_LONG_WORK
