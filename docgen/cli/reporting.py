"""Telling the user what happened."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docgen.cli import DONE, FLAWED
from docgen.errors import Notice


def printable(message: object) -> str:
    """What a model or a source wrote must not be able to steer the terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", str(message))


def say(message: object) -> None:
    print(printable(message), file=sys.stderr)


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
        print(path)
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
    with progress.Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("Reading...", total=100)
        yield listener(lambda event: bar.update(task, completed=event.progress, description=event.message))
