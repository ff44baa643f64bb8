"""What a document says of how it was made."""

import re
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, model_validator

from docgen.brief import Brief
from docgen.document import Document
from docgen.errors import InputError
from docgen.files.attachments import DiskFiles
from docgen.files.data import Data
from docgen.pipeline.inputs import Inputs, read_inputs
from docgen.roles.skeleton import Skeleton
from docgen.runs.store import Store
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
    return Data(document.generation, 'The "generation" block').validate(Generation)


def recover_inputs(generation: Generation, store: Store, settings: Settings) -> Inputs:
    """From the run's folder if it is still there, and else from the brief's own files."""
    if kept := store.read_blob(generation.order):
        return Inputs.model_validate_json(kept)
    inputs = read_inputs(generation.brief, DiskFiles(Path(generation.folder or "")), store, settings)
    if changed := [
        source.name
        for source in [*generation.sources, *inputs.sources]
        if (source in generation.sources) != (source in inputs.sources)
    ]:
        raise InputError(
            f"{changed[0]} has changed since the document was made, so its "
            "citations would not hold. Run the brief again."
        )
    return inputs
