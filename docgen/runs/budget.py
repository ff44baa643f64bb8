"""What a run has spent, and whether it may spend more. The worst case is reserved before each call."""

import math
import time
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

import anyio
from pydantic import BaseModel

from docgen.errors import CapReached, StoreUnavailable
from docgen.runs.store import Store
from docgen.usage import Usage

T = TypeVar("T")

_MARGIN = 1.25  # on the dearest picture so far, for those to come


class Spend(BaseModel):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    pictures: int = 0
    cost: float = 0
    unpriced: int = 0
    replayed: int = 0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(**{name: value + other.__dict__[name] for name, value in self.__dict__.items()})

    def __mul__(self, times: float) -> "Spend":
        counts = {name: math.ceil(value * times) for name, value in self.__dict__.items() if name != "cost"}
        return Spend(cost=self.cost * times, **counts)

    def at_most(self, other: "Spend") -> "Spend":
        return Spend(**{name: min(value, other.__dict__[name]) for name, value in self.__dict__.items()})

    @property
    def usage(self) -> Usage:
        cost = None if self.unpriced else round(self.cost, 6)
        return Usage(self.calls, self.input_tokens, self.output_tokens, self.pictures, cost, self.replayed)


class Priority(IntEnum):
    """A call may not touch what is earmarked for a more urgent kind of work."""

    TEXT = 0
    FIRST_PICTURE = 1
    SEARCH = 2


@dataclass(frozen=True)
class Caps:
    cost: float | None = None
    calls: int | None = None
    tokens: int | None = None
    pictures: int | None = None

    def passed_by(self, spend: Spend) -> str | None:
        used = {
            "cost": spend.cost - 1e-9,
            "calls": spend.calls,
            "tokens": spend.input_tokens + spend.output_tokens,
            "pictures": spend.pictures,
        }
        return next(
            (name for name, amount in used.items() if (cap := getattr(self, name)) is not None and amount > cap),
            None,
        )


class Accounts(BaseModel):
    spent: Spend = Spend()
    held: dict[str, tuple[float, Spend]] = {}
    """For each call in flight: when it must have ended, and its worst case."""
    earmarked: list[Spend] = [Spend(), Spend()]
    dearest_picture: float | None = None
    """The largest share of its worst case that a picture has cost."""
    worst_picture: float = 0

    def spoken_for(self, priority: Priority) -> list[Spend]:
        """What is earmarked for more urgent work.

        A picture's worst case is several times its usual cost, and a book's worth of them would starve every search.
        So once one is billed, the others are expected to cost much the same, with room for one worst case on top.
        """
        text, pictures = self.earmarked
        if self.dearest_picture is not None:
            expected = pictures.cost * self.dearest_picture * _MARGIN + self.worst_picture
            pictures = pictures.model_copy(update={"cost": min(pictures.cost, expected)})
        return [earmark for earmark in (text, pictures)[:priority] if earmark.calls > 0]

    def note_bill(self, worst: Spend, actual: Spend) -> None:
        if actual.pictures and worst.cost:
            self.dearest_picture = max(self.dearest_picture or 0, actual.cost / worst.cost)
            self.worst_picture = max(self.worst_picture, worst.cost)


class Ledger:
    """The accounts of a run in one process."""

    def __init__(self) -> None:
        self.accounts = Accounts()

    async def change(self, edit: Callable[[Accounts], T]) -> T:
        return edit(self.accounts)


class SharedLedger(Ledger):
    """The accounts of a run on many workers: whoever first writes the next numbered state has changed them."""

    def __init__(self, store: Store, folder: str) -> None:
        super().__init__()
        self._store, self._folder, self._version = store, folder, 0
        self._lock = anyio.Lock()

    async def change(self, edit: Callable[[Accounts], T]) -> T:
        async with self._lock:
            return await anyio.to_thread.run_sync(self._change, edit)

    def _change(self, edit: Callable[[Accounts], T]) -> T:
        while True:
            newest = None
            while (data := self._store.read(f"{self._folder}/{self._version + 1}")) is not None:
                newest, self._version = data, self._version + 1
            if newest:
                self.accounts = Accounts.model_validate_json(newest)
            draft = self.accounts.model_copy(deep=True)
            result = edit(draft)
            if draft == self.accounts:
                return result
            try:
                is_first = self._store.create(f"{self._folder}/{self._version + 1}", draft.model_dump_json().encode())
            except Exception as error:
                raise StoreUnavailable(f"{self._store} cannot be written: {error}") from error
            if is_first:
                self.accounts, self._version = draft, self._version + 1
                return result


class Budget:
    def __init__(self, caps: Caps, ledger: Ledger | None = None) -> None:
        self.caps, self._ledger = caps, ledger or Ledger()
        self._shares: dict[tuple[str, Priority], Spend] = {}

    async def usage(self) -> Usage:
        """A call whose worker died counts in full: it may have been billed."""
        return await self._ledger.change(lambda a: sum((worst for _, worst in a.held.values()), a.spent).usage)

    async def earmark(self, priority: Priority, spend: Spend) -> None:
        """Sets aside what planned work will need."""
        await self._ledger.change(lambda accounts: accounts.earmarked.__setitem__(priority, spend))

    @asynccontextmanager
    async def drawing_on(self, section: str, priority: Priority, share: Spend) -> AsyncIterator[None]:
        """A section's calls of this priority use up its share of the earmark. What is left is freed afterwards."""
        self._shares[section, priority] = share

        def free(accounts: Accounts) -> None:
            accounts.earmarked[priority] += self._shares[section, priority] * -1

        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                await self._ledger.change(free)
            del self._shares[section, priority]

    async def reserve(self, worst: Spend, priority: Priority, timeout: float, section: str = "") -> str:
        ticket = uuid.uuid4().hex
        share = self._shares.get((section, priority), Spend())
        used = share if priority is Priority.TEXT else share.at_most(worst)

        def edit(accounts: Accounts) -> bool:
            for name in [name for name, (expires, _) in accounts.held.items() if expires < time.time()]:
                accounts.spent += accounts.held.pop(name)[1]
            certain = sum(accounts.spoken_for(priority), accounts.spent + worst)
            if cap := self.caps.passed_by(certain):
                raise CapReached(f"the cap on {cap} is reached; raise it with --max-{cap}")
            if self.caps.passed_by(sum((held for _, held in accounts.held.values()), certain)):
                return False
            accounts.held[ticket] = (time.time() + timeout * 2 + 5, worst)
            if used.calls:
                accounts.earmarked[priority] += used * -1
            return True

        # Calls in flight usually cost less than their worst case, so it is worth waiting for them.
        while not await self._ledger.change(edit):
            await anyio.sleep(0.02)
        if used.calls:
            self._shares[section, priority] += used * -1
        return ticket

    async def settle(self, ticket: str | None, actual: Spend) -> None:
        def edit(accounts: Accounts) -> None:
            if ticket is None:
                accounts.spent += actual
            elif held := accounts.held.pop(ticket, None):
                accounts.spent += actual
                accounts.note_bill(held[1], actual)

        with anyio.CancelScope(shield=True):
            await self._ledger.change(edit)
