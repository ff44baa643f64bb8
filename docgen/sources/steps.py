"""The step that reads a brief's sources: each file once, cached by its content."""

from collections.abc import Sequence

from pydantic import BaseModel

from docgen.files.names import digest
from docgen.runs.journal import sealed, unsealed
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.sources import readers
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Extract


class Attachment(BaseModel):
    name: str
    sha256: str
    """The hash under which the run's store holds the file."""
    background: bool = False


async def read_sources(attachments: Sequence[Attachment], language: str, run: Run) -> Library:
    files = []
    for attachment in attachments:
        key = f"extracts/{digest(attachment.sha256, attachment.name, readers.VERSION)}.json"
        extract = await run.pool.slow(_cached, key, run.store)
        if extract is None:
            extract = await run.pool.slow(readers.extract, attachment.name, await run.store.blob(attachment.sha256))
            if run.store.persistent:
                await run.store.put(key, await run.pool.slow(sealed, key, extract))
        files.append(SourceFile(attachment.name, extract, attachment.background))
    return await run.pool.slow(Library, files, language)


def _cached(key: str, store: Store) -> Extract | None:
    try:
        return Extract.model_validate_json(unsealed(key, store.read(key) or b""))
    except ValueError:
        return None
