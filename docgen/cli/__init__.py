"""The command line. Paths go to stdout; progress, warnings and errors go to stderr."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from docgen.cli.arguments import parse
from docgen.errors import DocgenError, GenerationError, InputError

DONE, NOTHING_MADE, BAD_INPUT, FLAWED, INTERRUPTED = 0, 1, 2, 3, 130
_ALLOCATIONS_PER_COLLECTION = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a narrow console encoding must not end a run
            stream.reconfigure(errors="backslashreplace")
    if argv is None:  # the process is ours
        # Imports make many objects and little garbage. Searching them often, and again at exit, slows a short command.
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        atexit.register(gc.freeze)
    arguments = parse(sys.argv[1:] if argv is None else argv)
    module, function = arguments.handler.split(".")
    try:
        return int(getattr(import_module(f"docgen.cli.{module}"), function)(arguments))
    except DocgenError as error:
        print(f"docgen: {error}", file=sys.stderr)
        if isinstance(error, GenerationError) and error.usage and error.usage.calls:
            print(f"Used: {error.usage}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else NOTHING_MADE
    except KeyboardInterrupt:
        print("\ndocgen: stopped. What is finished is kept; run the same command to go on.", file=sys.stderr)
        return INTERRUPTED
