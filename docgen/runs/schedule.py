"""Which steps may start, given those that have finished."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

Id = TypeVar("Id", str, int)


class Schedule(Generic[Id]):
    """What may start next is a pure function of the plan and of what has finished."""

    def __init__(self, waits_for: Mapping[Id, Sequence[Id]]) -> None:
        self._missing: dict[Id, int] = {id: len(needs) for id, needs in waits_for.items()}
        self._followers: dict[Id, list[Id]] = {id: [] for id in waits_for}
        for id, needs in waits_for.items():
            for need in needs:
                self._followers[need].append(id)

    def start(self) -> list[Id]:
        return [id for id, missing in self._missing.items() if not missing]

    def finish(self, id: Id) -> list[Id]:
        for follower in self._followers[id]:
            self._missing[follower] -= 1
        return [follower for follower in self._followers[id] if not self._missing[follower]]
