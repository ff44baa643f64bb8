"""The step that reads a brief's sources: each file once, cached by its content."""

from collections.abc import Sequence

import anyio
from pydantic import BaseModel

from docgen.document import CitedPassage
from docgen.errors import GenerationError, InputError
from docgen.files.names import digest
from docgen.runs.journal import sealed, unsealed
from docgen.runs.processes import WorkerLost
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.sources import readers
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Extract, TableShape

_FIRST_TO_KNOW_ENCODINGS = 4  # of the readers' versions


class Attachment(BaseModel):
    name: str
    sha256: str
    """The hash under which the run's store holds the file."""
    background: bool = False
    encoding: str | None = None
    known_as: str | None = None
    """The name of the file that it stands in for, by which stored SQL finds its tables."""


class Shapes(BaseModel):
    """What a model said of a file's doubtful sheets. None at all means that it could not tell."""

    tables: list[TableShape] = []


async def read_sources(
    attachments: Sequence[Attachment], language: str, run: Run, cited: Sequence[CitedPassage] = ()
) -> Library:
    with anyio.CancelScope(deadline=run.deadline):
        files = [await _source_file(attachment, language, run) for attachment in attachments]
        return await run.pool.stoppable(Library, files, language, cited)
    raise GenerationError("The deadline passed before the sources were read.")


async def _source_file(attachment: Attachment, language: str, run: Run) -> SourceFile:
    extract = await _extract_of(attachment, language, run)
    keys = [_key(attachment, language, version) for version in range(1, readers.VERSION)]
    earlier = await run.pool.slow(lambda: [found for key in keys if (found := _cached(key, run.store))])
    if extract.doubtful_sheets and (shapes := await stated_shapes(attachment, run)) and shapes.tables:
        earlier.append(extract)
        extract = await _extract_of(attachment, language, run, shapes.tables)
    return SourceFile(attachment.name, extract, attachment.background, earlier, attachment.known_as)


def shapes_key(attachment: Attachment, run: Run) -> str:
    return run.journal.key("shapes", attachment.sha256)


async def stated_shapes(attachment: Attachment, run: Run) -> Shapes | None:
    return await run.journal.recall(shapes_key(attachment, run), Shapes.model_validate_json)


async def _extract_of(attachment: Attachment, language: str, run: Run, shapes: Sequence[TableShape] = ()) -> Extract:
    key = _key(attachment, language, readers.VERSION, *(shape.model_dump() for shape in shapes))
    if extract := await run.pool.slow(_cached, key, run.store):
        return extract
    data = await run.store.blob(attachment.sha256)
    try:
        extract = await run.pool.isolated(
            readers.read_file, attachment.name, data, attachment.encoding, language, shapes, reads_file=True
        )
    except WorkerLost as error:
        raise InputError(f"Reading {attachment.name} {error}.") from None
    if run.store.persistent:
        await run.store.put(key, await run.pool.slow(sealed, key, extract))
    return extract


def _key(attachment: Attachment, language: str, version: int, *shapes: object) -> str:
    decoding = [attachment.encoding, language] if version >= _FIRST_TO_KNOW_ENCODINGS else []
    return f"extracts/{digest(attachment.sha256, attachment.name, version, *decoding, *shapes)}.json"


def _cached(key: str, store: Store) -> Extract | None:
    try:
        return Extract.model_validate_json(unsealed(key, store.read(key) or b""))
    except ValueError:
        return None
