"""The command line. Paths go to stdout; progress, warnings and errors go to stderr."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from docgen.cli.arguments import parse
from docgen.cli.terminal import Output, guarded_output
from docgen.errors import DocgenError, GenerationError, InputError, unexpected

DONE, NOTHING_MADE, BAD_INPUT, FLAWED, INTERRUPTED = 0, 1, 2, 3, 130
_ALLOCATIONS_PER_COLLECTION = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        # Imports make many objects and little garbage. Searching them often, and again at exit, slows a short command.
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        atexit.register(gc.freeze)
    with guarded_output() as stdout:
        try:
            status = _run(sys.argv[1:] if argv is None else argv)
        except SystemExit:  # argparse's, as after --help
            if _reported_as_lost(stdout):
                return NOTHING_MADE
            raise
        return (status or NOTHING_MADE) if _reported_as_lost(stdout) else status


def _reported_as_lost(stdout: Output) -> bool:
    """A reader that leaves early, as `head` does, has what it wanted."""
    stdout.flush()
    if not stdout.failure or isinstance(stdout.failure, BrokenPipeError):
        return False
    print(f"docgen: stdout cannot be written: {stdout.failure.strerror or stdout.failure}.", file=sys.stderr)
    return True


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
