"""The commands that make or change a document."""

import argparse
import dataclasses
import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.cli import NOTHING_MADE
from docgen.cli.options import brief_of, show_estimate, with_service
from docgen.cli.reporting import conclude, progress_bar, say
from docgen.files.names import content_hash, digest, slug
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.pipeline.service import Service, files_of
from docgen.renderers.rendering import check_formats, load_document
from docgen.renderers.themes import NAMES
from docgen.runs.events import Event, SkeletonReady
from docgen.runs.result import Result
from docgen.runs.store import FolderStore

REPORT_VERSION = 1


def _store_for(brief: Brief, folder: Path) -> FolderStore:
    """A prompt's run starts in a hidden folder, since its title is not yet known."""
    return FolderStore(
        folder / f"{brief._file.stem}{RUN_SUFFIX}" if brief._file else folder / ".docgen" / digest(brief.prompt)
    )


def generate(arguments: argparse.Namespace) -> int:
    brief, folder = brief_of(arguments, arguments.brief), arguments.output
    formats = check_formats(arguments.format or "pdf")
    if arguments.dry_run:
        return show_estimate(with_service(arguments, lambda service: service.estimate(brief)))
    check_writable(folder)
    store, files = _store_for(brief, folder), files_of(brief)

    async def work(service: Service) -> Result:
        order = await service.read_inputs(brief, files, store, formats, arguments.embed)
        with progress_bar(arguments.quiet) as show:

            def listen(event: Event) -> None:
                if isinstance(event, SkeletonReady) and not order.stem:
                    store.continue_in(folder / f"{slug(event.title)}{RUN_SUFFIX}")
                show(event)

            return await service.generate(order, store, listen)

    return write_result(arguments, with_service(arguments, work), folder, files.opened)


def write_result(arguments: argparse.Namespace, result: Result, folder: Path, inputs: Collection[Path]) -> int:
    run_folder = folder / f"{result.stem}{RUN_SUFFIX}"
    paths, notices = (
        ([], []) if result.nothing_succeeded else save_files(result.files_with_json(), folder, inputs, run_folder)
    )
    report = {
        "format_version": REPORT_VERSION,
        "usage": dataclasses.asdict(result.usage),
        "errors": [dataclasses.asdict(error) for error in result.errors],
        "warnings": [dataclasses.asdict(warning) for warning in result.warnings],
    }
    FolderStore(run_folder).save("report.json", json.dumps(report, indent=2, ensure_ascii=False).encode())
    status = conclude(arguments, paths, [*result.warnings, *notices], result.errors)
    if not arguments.quiet:
        if result.usage.replayed and not result.usage.calls:
            say("Nothing new was asked of a model: this run was replayed from its journal. Add --fresh to start over.")
        say(f"Used: {result.usage}")
    if result.errors:
        say(
            "Every section failed, so no file was written."
            if result.nothing_succeeded
            else "Run the same command again to retry only the failed sections."
        )
    return NOTHING_MADE if result.nothing_succeeded else status


def plan(arguments: argparse.Namespace) -> int:
    brief, folder = brief_of(arguments, arguments.brief), arguments.output
    if arguments.dry_run:
        return show_estimate(with_service(arguments, lambda service: service.estimate(brief)))
    check_writable(folder)

    async def work(service: Service) -> Any:
        planned, run = await service.plan(brief, _store_for(brief, folder))
        return planned, list(run.notices), await run.budget.usage()

    planned, warnings, usage = with_service(arguments, work)
    stem = brief._file.stem if brief._file else slug(planned.title)
    text = yaml.safe_dump(_as_written(planned, folder), allow_unicode=True, sort_keys=False, width=110)
    paths, notices = save_files(
        [File(f"{stem}-plan.yaml", "", text.encode())],
        folder,
        files_of(brief).opened,
        folder / f"{stem}{RUN_SUFFIX}",
    )
    if not arguments.quiet:
        say(f"Used: {usage}\nEdit the plan, then run: docgen {paths[0]}")
    return conclude(arguments, paths, [*warnings, *notices])


def _as_written(brief: Brief, folder: Path) -> dict[str, Any]:
    """In the short forms that a person would type, with paths that start from `folder`."""

    def moved(name: str) -> str:
        return Path(os.path.relpath(brief._folder / os.path.expanduser(name), folder)).as_posix()

    def entry(own: Entry) -> dict[str, Any]:
        fields = own.model_dump(exclude_defaults=True, exclude={"content_type", "hint", "given"}) | (
            {"file": moved(own.file)} if own.file else {}
        )
        given = {key: value for key, value in (own.given or {}).items() if (key, value) != ("level", 1)}
        plain_heading = own.content_type == "heading" and list(given) == ["text"]
        return {own.content_type: given["text"] if plain_heading else given or own.hint or {}, **fields}

    written: dict[str, Any] = {"format_version": brief.format_version} | brief.model_dump(
        exclude_defaults=True, exclude={"outline", "search"}
    )
    written |= {"search": brief.search.model_dump(exclude_defaults=True)} if brief.search else {}
    written |= {
        key: moved(written[key])
        for key in ("theme", "tuned", "prompts")
        if key in written and written[key] not in NAMES
    }
    written |= {"templates": list(map(moved, brief.templates))} if brief.templates else {}
    sources = [
        moved(own.file) if own.role == "source" else {"file": moved(own.file), "role": own.role}
        for own in brief.sources
    ]
    return written | ({"sources": sources} if sources else {}) | {"outline": list(map(entry, brief.outline))}


def revise(arguments: argparse.Namespace) -> int:
    path: Path = arguments.document
    document, folder = load_document(path), arguments.output or path.parent
    check_writable(folder)
    store = FolderStore(path.with_suffix(RUN_SUFFIX))

    async def work(service: Service) -> Result:
        with progress_bar(arguments.quiet) as show:
            return await service.revise(
                document,
                arguments.section,
                arguments.instruction,
                store,
                pick=arguments.pick,
                formats=arguments.format,
                stem=path.stem,
                emit=show,
            )

    result = with_service(arguments, work)
    before = path.read_bytes()
    store.save(f"before-revision/{content_hash(before)[:12]}.json", before)
    return write_result(arguments, result, folder, ())
