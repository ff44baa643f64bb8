"""The commands that make or change a document."""

import argparse
import dataclasses
import json
from collections.abc import Collection
from pathlib import Path

from docgen.claim import changes_among
from docgen.cli import NOTHING_MADE
from docgen.cli.options import brief_of, follow_title, show_estimate, store_for, with_service
from docgen.cli.reporting import conclude, progress_bar, say
from docgen.files.names import content_hash, stem_of
from docgen.files.output import RUN_SUFFIX, check_writable, save_files
from docgen.pipeline.build import build, estimate
from docgen.pipeline.inputs import files_of
from docgen.pipeline.revision import Revision
from docgen.pipeline.revision import revise as revise_document
from docgen.pipeline.service import Service
from docgen.renderers.rendering import check_formats, load_document
from docgen.runs.events import Event
from docgen.runs.result import Result
from docgen.runs.store import FolderStore

REPORT_VERSION = 1


def generate(arguments: argparse.Namespace) -> int:
    brief, folder = brief_of(arguments, arguments.brief), arguments.output
    formats = check_formats(arguments.format or "pdf")
    if arguments.dry_run:
        return show_estimate(with_service(arguments, lambda service: estimate(brief, service)))
    check_writable(folder)
    store, files = store_for(brief, folder), files_of(brief)

    async def work(service: Service) -> Result:
        with progress_bar(arguments.quiet) as show:

            def listen(event: Event) -> None:
                follow_title(store, folder, event)
                show(event)

            return await build(brief, service, store, files=files, formats=formats, embed=arguments.embed, emit=listen)

    return write_result(arguments, with_service(arguments, work), folder, files.opened)


def write_result(arguments: argparse.Namespace, result: Result, folder: Path, inputs: Collection[Path]) -> int:
    run_folder = folder / f"{result.stem}{RUN_SUFFIX}"
    files = [*result.files_with_json(), *([result.review()] if arguments.review else [])]
    paths, notices = ([], []) if result.nothing_succeeded else save_files(files, folder, inputs, run_folder)
    report = {
        "format_version": REPORT_VERSION,
        "usage": dataclasses.asdict(result.usage),
        "errors": [dataclasses.asdict(error) for error in result.errors],
        "warnings": [dataclasses.asdict(warning) for warning in result.warnings],
    }
    FolderStore(run_folder).save("report.json", json.dumps(report, indent=2, ensure_ascii=False).encode())
    status = conclude(arguments, paths, [*result.warnings, *notices], result.errors)
    if changes := changes_among(result.claims):
        page = next((path for path in paths if path.name.endswith(".review.html")), None)
        say(f"{changes} {f'See {page}' if page else 'Add --review for a page that shows each change.'}")
    if not arguments.quiet:
        if result.usage.replayed and not result.usage.calls:
            say("Nothing new was asked of a model: this run was replayed from its journal. Add --fresh to start over.")
        say(f"Used: {result.usage}")
    if any(section.error for section in result.document.sections):
        say(
            "Every section failed, so no file was written."
            if result.nothing_succeeded
            else "Run the same command again to retry only the failed sections."
        )
    return NOTHING_MADE if result.nothing_succeeded else status


def revise(arguments: argparse.Namespace) -> int:
    path: Path = arguments.document
    document, folder = load_document(path), arguments.output or path.parent
    check_writable(folder)
    store = FolderStore(path.with_suffix(RUN_SUFFIX))
    revision = Revision(arguments.section or (), arguments.instruction.strip(), arguments.pick)

    async def work(service: Service) -> Result:
        with progress_bar(arguments.quiet) as show:
            return await revise_document(
                document, revision, service, store, formats=arguments.format, stem=stem_of(path), emit=show
            )

    result = with_service(arguments, work)
    before = path.read_bytes()
    store.save(f"before-revision/{content_hash(before)[:12]}.json", before)
    return write_result(arguments, result, folder, ())
