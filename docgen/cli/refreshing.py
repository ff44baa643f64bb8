"""The command that brings a finished document up to date."""

import argparse
from pathlib import Path
from typing import assert_never

from docgen.change import Change
from docgen.cli.generating import write_result
from docgen.cli.options import show_estimate, with_service
from docgen.cli.reporting import progress_bar, say
from docgen.files.names import content_hash, stem_of
from docgen.files.output import RUN_SUFFIX, check_writable
from docgen.pipeline.refresh import steps
from docgen.pipeline.service import Service
from docgen.renderers.rendering import load_document
from docgen.runs.result import Result
from docgen.runs.store import FolderStore


def refresh(arguments: argparse.Namespace) -> int:
    path: Path = arguments.document
    folder, store = arguments.output or path.parent, FolderStore(path.with_suffix(RUN_SUFFIX))
    asked = steps.Refresh(
        document=load_document(path),
        sources=arguments.source,
        near=path.parent,
        formats=arguments.format,
        stem=stem_of(path),
    )
    if arguments.dry_run:
        return show_estimate(with_service(arguments, lambda service: steps.estimate_refresh(asked, service, store)))
    check_writable(folder)

    async def work(service: Service) -> Result:
        with progress_bar(arguments.quiet) as show:
            return await steps.refresh(asked, service, store, show)

    result = with_service(arguments, work)
    if result.changes:
        before = path.read_bytes()
        store.save(f"before-refresh/{content_hash(before)[:12]}.json", before)
    say("\n".join(map(_described, result.changes)) or "The sources have not changed, and neither has the document.")
    return write_result(arguments, result, folder, list(map(Path, arguments.source)))


def _described(change: Change) -> str:
    match change.kind:
        case "source":
            if change.new == change.old:
                return f"{change.old} has changed."
            if not (change.old and change.new):
                return f"{change.old} is gone." if change.old else f"{change.new} is new."
            return f"{change.new} stands in for {change.old}."
        case "exhibit":
            return f"{change.section}: computed anew, with other figures."
        case "highlight":
            return f"{change.section}: highlights {change.new or 'nothing'} in place of {change.old}."
        case "sentence":
            return f"{change.section or 'title'}:\n  - {change.old}\n  + {change.new or '(dropped)'}"
    assert_never(change.kind)
