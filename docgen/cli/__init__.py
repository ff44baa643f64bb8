"""The command line. Paths go to stdout; progress, warnings and errors go to stderr."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from docgen.cli.arguments import parse
from docgen.cli.terminal import guarded_output
from docgen.errors import DocgenError, GenerationError, InputError, unexpected

DONE, NOTHING_MADE, BAD_INPUT, FLAWED, INTERRUPTED = 0, 1, 2, 3, 130
_ALLOCATIONS_PER_COLLECTION = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        # Imports make many objects and little garbage. Searching them often, and again at exit, slows a short command.
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        atexit.register(gc.freeze)
    with guarded_output() as stdout:
        status = _run(sys.argv[1:] if argv is None else argv)
        stdout.flush()
        # A reader that leaves early, as `head` does, has what it wanted.
        if stdout.failure and not isinstance(stdout.failure, BrokenPipeError):
            print(f"docgen: stdout cannot be written: {stdout.failure.strerror}.", file=sys.stderr)
            return status or NOTHING_MADE
        return status


def _run(argv: Sequence[str]) -> int:
    try:
        arguments = parse(argv)
        module, function = arguments.handler.split(".")
        return int(getattr(import_module(f"docgen.cli.{module}"), function)(arguments))
    except DocgenError as error:
        print(f"docgen: {error}", file=sys.stderr)
        if isinstance(error, GenerationError) and error.usage and error.usage.calls:
            print(f"Used: {error.usage}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else NOTHING_MADE
    except KeyboardInterrupt:
        print("\ndocgen: stopped. What is finished is kept; run the same command to go on.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print(f"docgen: stopped by {unexpected(error)}. Set PYTHONDEVMODE=1 for a traceback.", file=sys.stderr)
        return NOTHING_MADE
