"""Telling the user what happened."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docgen.cli import DONE, FLAWED
from docgen.cli.terminal import guarded_output, printable, stderr_for_drawing
from docgen.errors import Notice


def say(message: object) -> None:
    print(message, file=sys.stderr)


def conclude(
    arguments: argparse.Namespace,
    paths: Sequence[Path],
    warnings: Sequence[Notice],
    errors: Sequence[Notice] = (),
) -> int:
    for warning in warnings:
        say(f"warning: {warning}")
    for error in errors:
        say(f"error: {error}")
    for path in paths:
        print(str(path).replace("\n", r"\n"))  # one line is one path
    return FLAWED if errors or (warnings and arguments.strict) else DONE


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[Any], None]]:
    """Yields a listener for a run's events. A terminal gets a bar, and a log gets lines."""
    from docgen.runs.events import Announcement, Progress

    def listener(show: Callable[[Progress], None]) -> Callable[[Any], None]:
        def listen(event: Any) -> None:
            if isinstance(event, Announcement):
                say(event.message)
            elif isinstance(event, Progress) and not quiet:
                show(event)

        return listen

    if quiet or not sys.stderr.isatty():
        yield listener(say)
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(30),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    # The bar puts streams of its own in place, so that lines are printed above it.
    with progress.Progress(*columns, console=Console(file=stderr_for_drawing())) as bar, guarded_output():
        task = bar.add_task("Reading...", total=100)
        yield listener(lambda event: bar.update(task, completed=event.progress, description=printable(event.message)))
