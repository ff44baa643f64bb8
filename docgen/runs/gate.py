"""The one place that every model call passes: limits, caps and retries. No other layer retries."""

import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import anyio

from docgen.errors import DocgenError, GenerationError, ModelError
from docgen.runs.budget import Budget, Priority, Spend
from docgen.runs.limits import Lane

Reply = TypeVar("Reply")
T = TypeVar("T")

_LONGEST_BACKOFF, _LONGEST_PAUSE = 8.0, 300.0  # seconds
_MOST_ADAPTATIONS = 8
_TRIES_TO_CONNECT = 4
_PASSING = ("transient", "timeout", "throttled", "unreachable")


@dataclass(frozen=True, kw_only=True)
class Sending(Generic[Reply]):
    worst: Spend
    send: Callable[[], Awaitable[Reply]]
    price: Callable[[Reply], Spend]


@dataclass(frozen=True, kw_only=True)
class Call(Generic[Reply]):
    path: str
    """Starts with the id of the section that it is for."""
    model: str
    """Its role and its name, for errors."""
    lane: Lane
    priority: Priority
    prepare: Callable[[], Sending[Reply]]
    """Asked when its turn has come, so that it profits from what the calls before it have learnt."""


def _pause_for(error: ModelError) -> float:
    """A wait that the failed call will not sit out does not hold up the others either."""
    wait = error.retry_after or 0
    return wait if error.fault in _PASSING and wait <= _LONGEST_PAUSE else 0


@dataclass(frozen=True)
class Gate:
    budget: Budget
    timeout: float
    retries: int
    retry_delay: float

    async def call(self, call: Call[Reply], keep: Callable[[Reply], Awaitable[T]]) -> T:
        """`keep` checks and journals the reply before the slot is freed, so a kill loses no more than is in flight."""
        failures = adaptations = 0
        while True:
            async with call.lane.slot(call.priority) as started:
                try:
                    reply = await self._send(call)
                except ModelError as error:
                    failure = error
                    pause = _pause_for(error)
                    if error.fault in ("throttled", "timeout") or pause:
                        call.lane.pushed_back(started, pause)
                else:
                    # A server that queues requests shows it by answering ever later.
                    if time.monotonic() - started > self.timeout / 2:
                        call.lane.pushed_back(started)
                    else:
                        call.lane.succeeded()
                    return await keep(reply)
            if failure.fault == "adapted" and adaptations < _MOST_ADAPTATIONS:
                adaptations += 1
                continue
            failures += 1
            self._give_up_if_hopeless(call.model, failure, failures)
            backoff = min(self.retry_delay * 2 ** (failures - 1), _LONGEST_BACKOFF) * random.uniform(0.75, 1)
            await anyio.sleep(max(backoff, failure.retry_after or 0))

    def _give_up_if_hopeless(self, model: str, failure: ModelError, failures: int) -> None:
        is_gone = failure.fault == "unreachable" and failures >= min(_TRIES_TO_CONNECT, self.retries + 1)
        if failure.fault == "fatal" or is_gone:
            raise GenerationError(f"The {model} cannot be used. {failure}") from failure
        if failure.fault not in _PASSING:
            raise ModelError(f"the {model} failed: {failure}", failure.fault) from failure
        if (failure.retry_after or 0) > _LONGEST_PAUSE:
            raise GenerationError(
                f"The {model} asks to wait {failure.retry_after:.0f} seconds: {failure}. Run the same command then."
            ) from failure
        if failures > self.retries:
            raise ModelError(f"the {model} failed: {failure}", failure.fault, failure.retry_after) from failure

    async def _send(self, call: Call[Reply]) -> Reply:
        sending = call.prepare()
        ticket = await self.budget.reserve(sending.worst, call.priority, self.timeout, call.path.partition("/")[0])
        actual = sending.worst  # a call that is abandoned may still be billed
        try:
            with anyio.fail_after(self.timeout):
                reply = await sending.send()
            actual = sending.price(reply)
            return reply
        except TimeoutError:
            raise ModelError(
                f"no reply within {self.timeout:g} seconds; allow more with --timeout", "timeout"
            ) from None
        except ModelError:
            actual = Spend(calls=1)
            raise
        except DocgenError:
            raise
        except Exception as error:  # a host's own model may raise anything
            actual = Spend(calls=1)
            raise ModelError(
                f"{type(error).__name__}: {error}", "transient" if isinstance(error, OSError) else "invalid"
            ) from error
        finally:
            await self.budget.settle(ticket, actual)
