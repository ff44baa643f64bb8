"""Worker processes, for work that a thread could neither bound nor stop."""

import os
import pickle
import threading
from pathlib import Path
from typing import Any

from docgen.errors import GenerationError
from docgen.runs.child import Child, Ended
from docgen.runs.tasks import Checkpoint

MOST_MEMORY = 4 * 2**30
_MOST_KEPT = 4
_MOST_MEMORY_KEPT = 400 * 2**20  # a worker that has grown past this makes way for a new one


class WorkerLost(GenerationError):
    """The cause, in words that follow a name for the work."""


class _InWorker(Exception):
    """Carries the worker's traceback into a log."""


class Processes:
    """Started when first needed, and used again. Safe to share between threads."""

    def __init__(self, most_memory: int = MOST_MEMORY, *, is_shared: bool = False) -> None:
        """Shared ones outlast the clients that use them."""
        self._most_memory, self._is_shared = most_memory, is_shared
        self._idle: list[Child] = []
        self._lock, self._owner = threading.Lock(), os.getpid()

    def call(self, pickled_call: bytes, checkpoint: Checkpoint) -> Any:
        """Of a function and its arguments. Whatever `checkpoint` raises kills the worker."""
        result, failure = pickle.loads(self._answer(pickled_call, checkpoint))
        if failure:
            error, trace = failure
            raise self._too_large() if isinstance(error, MemoryError) else error from _InWorker(trace)
        return result

    def close(self) -> None:
        while not self._is_shared and (worker := self._take()):
            worker.kill()

    def _answer(self, pickled_call: bytes, checkpoint: Checkpoint) -> bytes:
        if worker := self._take():
            try:
                return self._ask(worker, pickled_call, checkpoint)
            except Ended:  # perhaps of being idle
                pass
        try:
            return self._ask(Child(Path(__file__).with_name("worker.py"), dict(os.environ)), pickled_call, checkpoint)
        except (Ended, OSError):
            raise WorkerLost("lost its worker process, which crashed, ran out of memory or could not start") from None

    def _ask(self, worker: Child, pickled_call: bytes, checkpoint: Checkpoint) -> bytes:
        def watch() -> None:
            checkpoint()
            if worker.memory > self._most_memory:
                raise self._too_large()

        try:
            answer = worker.ask(pickled_call, watch)
        except BaseException:
            worker.kill()
            raise
        if len(self._idle) < _MOST_KEPT and worker.memory < _MOST_MEMORY_KEPT:
            self._idle.append(worker)
        else:
            worker.kill()
        return answer

    def _take(self) -> Child | None:
        """The one used last, which has most likely imported what is needed."""
        with self._lock:
            if self._owner != os.getpid():  # after a fork, they are still the parent's
                for worker in self._idle:
                    worker.kill.detach()
                self._idle, self._owner = [], os.getpid()
            return self._idle.pop() if self._idle else None

    def _too_large(self) -> WorkerLost:
        return WorkerLost(f"needs more than the limit of {self._most_memory >> 20:,} MB of memory")
