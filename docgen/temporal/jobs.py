"""A job's files in the shared store."""

from typing import Literal

from pydantic import AliasChoices, BaseModel, Field

from docgen.claim import Claim
from docgen.document import Document
from docgen.errors import InputError, Notice
from docgen.files.output import File
from docgen.pipeline.inputs import Inputs
from docgen.runs.budget import Caps
from docgen.runs.result import Result
from docgen.runs.store import Store
from docgen.usage import Usage


class StoredJob(BaseModel):
    format_version: Literal[1] = 1
    inputs: Inputs = Field(validation_alias=AliasChoices("inputs", "order"), serialization_alias="order")
    epoch: str
    seed: int
    caps: Caps
    max_cost: float | None
    """As the submitter gave it; None leaves the default cap."""
    deadline: float | None = None
    """In seconds since 1970."""


class Outcome(BaseModel):
    document: str
    files: list[tuple[str, str, str]]
    """Name, MIME type and blob."""
    errors: list[Notice]
    warnings: list[Notice]
    usage: Usage
    stem: str
    claims: list[Claim] = []


def load_job(id: str, store: Store) -> StoredJob:
    if (data := store.read(f"jobs/{id}/job.json")) is None:
        raise InputError(f"{store} does not hold the job {id}. Give the workers and the submitter the same --store.")
    return StoredJob.model_validate_json(data)


async def save_job(id: str, job: StoredJob, store: Store) -> None:
    await store.put(f"jobs/{id}/job.json", job.model_dump_json(by_alias=True).encode())


def save_result(id: str, result: Result, store: Store) -> None:
    files = [(file.name, file.mime_type, store.save_blob(file.data)) for file in result.files]
    outcome = Outcome(
        document=store.save_blob(result.document.to_json().encode()),
        files=files,
        errors=result.errors,
        warnings=result.warnings,
        usage=result.usage,
        stem=result.stem,
        claims=result.claims,
    )
    store.save(f"jobs/{id}/outcome.json", outcome.model_dump_json().encode())


def load_result(id: str, store: Store) -> Result:
    def stored(data: bytes | None) -> bytes:
        if data is None:
            raise InputError(f"{store} does not hold the result of {id}. Give the same --store as the workers have.")
        return data

    outcome = Outcome.model_validate_json(stored(store.read(f"jobs/{id}/outcome.json")))
    files = [File(name, mime_type, stored(store.read_blob(blob))) for name, mime_type, blob in outcome.files]
    document = Document.model_validate_json(stored(store.read_blob(outcome.document)))
    return Result(document, files, outcome.errors, outcome.warnings, outcome.usage, outcome.stem, claims=outcome.claims)
