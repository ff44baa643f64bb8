"""The step that reads a brief's sources: each file once, cached by its content."""

from collections.abc import Sequence

from pydantic import BaseModel

from docgen.document import CitedPassage
from docgen.files.names import digest
from docgen.runs.journal import sealed, unsealed
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.sources import readers
from docgen.sources.figures import find_figures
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
    files = []
    for attachment in attachments:
        extract = await _extract_of(attachment, language, run)
        keys = (_key(attachment, language, version) for version in range(1, readers.VERSION))
        earlier = [found for key in keys if (found := await run.pool.slow(_cached, key, run.store))]
        if extract.doubtful_sheets and (shapes := await stated_shapes(attachment, run)) and shapes.tables:
            earlier.append(extract)
            extract = await _extract_of(attachment, language, run, shapes.tables)
        files.append(SourceFile(attachment.name, extract, attachment.background, earlier, attachment.known_as))
    return await run.pool.slow(Library, files, language, cited)


def shapes_key(attachment: Attachment, run: Run) -> str:
    return run.journal.key("shapes", attachment.sha256)


async def stated_shapes(attachment: Attachment, run: Run) -> Shapes | None:
    return await run.journal.recall(shapes_key(attachment, run), Shapes.model_validate_json)


async def _extract_of(attachment: Attachment, language: str, run: Run, shapes: Sequence[TableShape] = ()) -> Extract:
    key = _key(attachment, language, readers.VERSION, *(shape.model_dump() for shape in shapes))
    if extract := await run.pool.slow(_cached, key, run.store):
        return extract
    data = await run.store.blob(attachment.sha256)
    extract = await run.pool.slow(read_file, attachment.name, data, attachment.encoding, language, shapes)
    if run.store.persistent:
        await run.store.put(key, await run.pool.slow(sealed, key, extract))
    return extract


def read_file(
    name: str, data: bytes, encoding: str | None = None, language: str = "en", shapes: Sequence[TableShape] = ()
) -> Extract:
    extract = readers.extract(name, data, encoding, language, shapes)
    extract.figures = find_figures(data, extract.passages)
    return extract


def _key(attachment: Attachment, language: str, version: int, *shapes: object) -> str:
    decoding = [attachment.encoding, language] if version >= _FIRST_TO_KNOW_ENCODINGS else []
    return f"extracts/{digest(attachment.sha256, attachment.name, version, *decoding, *shapes)}.json"


def _cached(key: str, store: Store) -> Extract | None:
    try:
        return Extract.model_validate_json(unsealed(key, store.read(key) or b""))
    except ValueError:
        return None
