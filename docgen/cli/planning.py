"""`docgen plan`."""

import argparse
import os
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.brief.search import Search
from docgen.cli.options import brief_of, follow_title, show_estimate, store_for, with_service
from docgen.cli.reporting import conclude, say
from docgen.files.names import path_from, slug, stem_of
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.pipeline import build
from docgen.pipeline.inputs import files_of
from docgen.renderers.themes import NAMES


def plan(arguments: argparse.Namespace) -> int:
    brief, folder = brief_of(arguments, arguments.brief), arguments.output
    if arguments.dry_run:
        return show_estimate(with_service(arguments, lambda service: build.estimate(brief, service)))
    check_writable(folder)
    store = store_for(brief, folder)
    listen = partial(follow_title, store, folder)
    planned = with_service(arguments, lambda service: build.plan(brief, service, store, listen))
    stem = stem_of(brief._file) if brief._file else slug(planned.brief.title)
    text = yaml.safe_dump(_as_written(planned.brief, folder), allow_unicode=True, sort_keys=False, width=110)
    file = File(f"{stem}-plan.yaml", "", text.encode())
    paths, notices = save_files([file], folder, files_of(brief).opened, folder / f"{stem}{RUN_SUFFIX}")
    store.continue_in(paths[0].with_suffix(RUN_SUFFIX))  # where a run of the plan looks for what was paid for
    if not arguments.quiet:
        say(f"Used: {planned.usage}\nEdit the plan, then run: docgen {paths[0]}")
    return conclude(arguments, paths, [*planned.warnings, *notices])


def _search_as_written(search: Search) -> str | dict[str, Any]:
    """Values that equal their defaults stay, since a search with none is `standard`."""
    return "standard" if search == Search() else search.model_dump(exclude_unset=True)


def _as_written(brief: Brief, folder: Path) -> dict[str, Any]:
    """In the short forms that a person would type, with paths that start from `folder`."""

    def moved(name: str) -> str:
        return Path(path_from(folder, brief._folder / os.path.expanduser(name))).as_posix()

    def short_form(entry: Entry) -> dict[str, Any]:
        fields = entry.model_dump(exclude_defaults=True, exclude={"content_type", "hint", "given"})
        fields |= {"file": moved(entry.file)} if entry.file else {}
        given = {key: value for key, value in (entry.given or {}).items() if (key, value) != ("level", 1)}
        plain_heading = entry.content_type == "heading" and list(given) == ["text"]
        return {entry.content_type: given["text"] if plain_heading else given or entry.hint or {}, **fields}

    written: dict[str, Any] = {"format_version": brief.format_version} | brief.model_dump(
        exclude_defaults=True, exclude={"outline", "search"}
    )
    written |= {"search": _search_as_written(brief.search)} if brief.search else {}
    written |= {
        key: moved(written[key])
        for key in ("theme", "tuned", "prompts")
        if key in written and written[key] not in NAMES
    }
    written |= {"templates": list(map(moved, brief.templates))} if brief.templates else {}
    sources = [
        {"file": moved(source.file), **keys}
        if (keys := source.model_dump(exclude_defaults=True, exclude={"file"}))
        else moved(source.file)
        for source in brief.sources
    ]
    return written | ({"sources": sources} if sources else {}) | {"outline": list(map(short_form, brief.outline))}
