"""`docgen worker` and `docgen submit`."""

import argparse
from typing import Any

import anyio

from docgen import temporal
from docgen.cli import DONE, FLAWED, NOTHING_MADE
from docgen.cli.generating import write_result
from docgen.cli.options import brief_of, settings_of
from docgen.cli.reporting import say
from docgen.errors import DocgenError
from docgen.files.output import check_writable


async def _connect(arguments: argparse.Namespace) -> Any:
    return await temporal.Cluster.connect(
        arguments.temporal,
        arguments.store,
        settings_of(arguments),
        namespace=arguments.namespace,
        task_queue=arguments.task_queue,
    )


def worker(arguments: argparse.Namespace) -> int:
    async def main() -> int:
        cluster = await _connect(arguments)
        engine = "" if settings_of(arguments).writer else " with the built-in engine, as no model is set"
        say(f'Serving the queue "{arguments.task_queue}" at {arguments.temporal}{engine}. Stop with Ctrl-C.')
        await cluster.serve()
        return DONE

    return anyio.run(main)


def submit(arguments: argparse.Namespace) -> int:
    briefs = [brief_of(arguments, path) for path in arguments.briefs]
    if arguments.wait:
        check_writable(arguments.output)

    async def main() -> int:
        cluster = await _connect(arguments)
        # One bad brief is reported before any of them costs anything.
        prepared = [await cluster._read(brief, arguments.format or "pdf", arguments.embed) for brief in briefs]
        stems = [inputs.stem for inputs in prepared]
        for index, inputs in enumerate(prepared):
            inputs.stem += f"-{stems[: index + 1].count(inputs.stem)}" if inputs.stem in stems[:index] else ""
        submissions = [await cluster._start(inputs) for inputs in prepared]
        if not arguments.wait:
            print(*(submission.id for submission in submissions), sep="\n")
            return DONE
        say(f"Submitted {', '.join(submission.id for submission in submissions)}")
        statuses = set()
        for path, submission in zip(arguments.briefs, submissions, strict=True):
            try:
                statuses.add(write_result(arguments, await submission.result(), arguments.output, arguments.briefs))
            except DocgenError as error:
                say(f"error: {path}: {error}")
                statuses.add(NOTHING_MADE)
        return FLAWED if len(statuses) > 1 else statuses.pop()

    return anyio.run(main)
