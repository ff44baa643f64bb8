"""What a document says of how it was made."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from docgen.brief import Brief
from docgen.brief.query import TableQuery
from docgen.document import Document
from docgen.errors import InputError
from docgen.files.attachments import DiskFiles
from docgen.files.data import Data
from docgen.files.names import digest, found_at, path_from
from docgen.pipeline.contents import Contents
from docgen.pipeline.inputs import Inputs, read_inputs
from docgen.roles.skeleton import Content, Skeleton
from docgen.runs.store import FolderStore, Store
from docgen.settings import Settings
from docgen.sources.steps import Attachment


class Generation(BaseModel):
    """The `generation` block of a document JSON."""

    format_version: Literal[1]
    brief: Brief
    plan: Skeleton
    sources: list[Attachment] = []
    formats: list[str] = []
    searches: dict[str, str] = {}
    queries: dict[str, TableQuery] = {}
    """Those that a writer chose, by section. The plan holds the others."""
    order: str = ""
    """The blob that holds the `Inputs`."""
    folder: str | None = None

    @model_validator(mode="after")
    def _names_stay_in_the_run_folder(self) -> Self:
        names = [
            *(section.id for section in self.plan.sections),
            *(folder.removeprefix("pictures/") for folder in self.searches.values()),
        ]
        if any(re.search(r"[/\\]|^\.\.", name) for name in names):
            raise ValueError("a section's id or search holds a path")
        return self


def generation_of(document: Document) -> Generation:
    if not document.generation:
        raise InputError(
            'This document has no "generation" block, so it cannot be revised; only one that docgen made has it.'
        )
    generation = Data(document.generation, 'The "generation" block').validate(Generation)
    if (plan := generation.plan.plan).today:  # what is written from now on is of this day
        plan.today = date.today().isoformat()
    return generation


def recover_inputs(
    generation: Generation, store: Store, settings: Settings, files_in: Callable[[Path], DiskFiles] = DiskFiles
) -> Inputs:
    """From the run's folder if it is still there, and else from the brief's own files."""
    if kept := store.read_blob(generation.order):
        return Inputs.model_validate_json(kept)
    inputs = read_inputs(generation.brief, files_in(Path(generation.folder or "")), store, settings)
    stored = [source.model_copy(update={"known_as": None}) for source in generation.sources]
    if changed := [
        source.name for source in [*stored, *inputs.sources] if (source in stored) != (source in inputs.sources)
    ]:
        raise InputError(
            f"{changed[0]} has changed since the document was made, so its "
            "citations would not hold. Run the brief again."
        )
    return inputs.model_copy(update={"sources": generation.sources})


def with_queries(record: Mapping[str, Any], changed: Mapping[str, Content], contents: Contents) -> dict[str, Any]:
    """The `generation` block with the queries that these contents were computed with, where the plan lacks them."""
    queries = record.get("queries", {}) | {
        id: content.query.model_dump(mode="json", exclude_defaults=True) | _overall(content.query)
        for id, content in changed.items()
        if content.query and (content.query != contents.sections[id].query or id in record.get("queries", {}))
    }
    return {**record, "queries": queries} if queries else dict(record)


def _overall(query: TableQuery) -> dict[str, bool]:
    """Left out, it would be inferred from a stated aggregate."""
    return {} if query.sql else {"overall": query.overall}


def record_folder(folder: Path, sources: Sequence[Attachment], store: Store) -> None:
    """Where the brief's paths start, as seen from the run's folder, so that the two can be moved together.

    It is kept out of the document, which is sent to others.
    """
    if sources and isinstance(store, FolderStore):
        store.save(_folder_key(sources), os.fsencode(path_from(store.folder.resolve(), folder.resolve())))


def recorded_folder(sources: Sequence[Attachment], store: Store) -> Path | None:
    path = store.read(_folder_key(sources))
    return (
        found_at(store.folder, os.fsdecode(path))
        if path and b"\0" not in path and isinstance(store, FolderStore)
        else None
    )


def _folder_key(sources: Sequence[Attachment]) -> str:
    return f"folders/{digest([source.sha256 for source in sources])}.txt"
