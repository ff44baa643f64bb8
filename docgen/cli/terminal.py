"""What the command prints passes through here: it cannot steer the terminal, and failing to print ends nothing."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

_DROPPED = re.compile("\x1b\\[[0-9;]*m|\r(?=\n)")  # colours, and half of a line end
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters, overrides of direction and halves of characters are spelt out, as in `\\x1b`."""
    return _ESCAPED.sub(lambda found: ascii(found[0])[1:-1], _DROPPED.sub("", text))


class Output:
    """Stands in for stdout or stderr. Once that has failed, the rest is dropped and `failure` says why."""

    def __init__(self, stream: TextIO, shown: Callable[[str], str] = printable) -> None:
        self.stream, self._shown = stream, shown
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        encoding = getattr(self.stream, "encoding", None) or "utf-8"
        self._try(self.stream.write, self._shown(text).encode(encoding, "backslashreplace").decode(encoding))
        return len(text)

    def flush(self) -> None:
        self._try(self.stream.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        if self.failure or getattr(self.stream, "closed", False):
            return
        try:
            action(*arguments)
        except OSError as error:
            self.failure = error
            # Python would flush what is left at exit, and complain.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self.stream.fileno())


@contextmanager
def guarded_output() -> Iterator[Output]:
    """Also for what argparse, logging and libraries print. Yields the stand-in for stdout."""
    with ExitStack() as stack:
        stdout, stderr = (
            Output(stream or stack.enter_context(open(os.devnull, "w")))  # a closed one is None
            for stream in (sys.stdout, sys.stderr)
        )
        for output, redirect in ((stdout, redirect_stdout), (stderr, redirect_stderr)):
            stack.enter_context(redirect(cast(TextIO, output)))
            stack.callback(output.flush)
        yield stdout


def stderr_for_drawing() -> TextIO:
    """Lets the codes through with which a progress bar moves the cursor."""
    return cast(TextIO, Output(sys.stderr.stream, str)) if isinstance(sys.stderr, Output) else sys.stderr
