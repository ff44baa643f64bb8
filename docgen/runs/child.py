"""A Python process that answers messages and can be killed.

It is started from a script of ours, as `multiprocessing` would run the caller's main script again.
"""

import os
import queue
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from docgen.runs.tasks import Checkpoint

POLL = 0.02  # seconds


class Ended(Exception):
    """The process went away without an answer."""


class Child:
    """A message is a line with its length in bytes, and then those bytes. The script must end when its input does."""

    def __init__(self, script: Path, environment: dict[str, str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | {"PYTHONPATH": os.pathsep.join(os.path.abspath(place) for place in sys.path)},
        )
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self._process, self._replies), daemon=True).start()
        self.kill = weakref.finalize(self, _kill, self._process)

    @property
    def memory(self) -> int:
        import psutil

        try:  # on Windows, a virtual environment's python.exe only starts the real one
            watched = psutil.Process(self._process.pid)
            family = [watched, *(watched.children() if sys.platform == "win32" else ())]
            return sum(process.memory_info().rss for process in family)
        except psutil.Error:
            return 0

    def ask(self, message: bytes, watch: Checkpoint) -> bytes:
        """`watch` is called while the answer is awaited. Should it raise, the child is of no further use."""
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended, as the missing reply will say
            self._process.stdin.writelines((b"%d\n" % len(message), message))
            self._process.stdin.flush()
        while True:
            try:
                reply = self._replies.get(timeout=POLL)
            except queue.Empty:
                watch()
                continue
            if reply is None:
                raise Ended
            return reply


def _listen(process: "subprocess.Popen[bytes]", replies: "queue.SimpleQueue[bytes | None]") -> None:
    assert process.stdout
    with process.stdout as pipe:
        while (length := pipe.readline().strip()).isdigit() and len(reply := pipe.read(int(length))) == int(length):
            replies.put(reply)
            del reply
    replies.put(None)
    process.wait()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    process.kill()
    with suppress(OSError):
        process.stdin.close()
    process.wait()
