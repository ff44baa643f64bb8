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
from docgen.sources.model import Extract

_FIRST_TO_KNOW_ENCODINGS = 4  # of the readers' versions


class Attachment(BaseModel):
    name: str
    sha256: str
    """The hash under which the run's store holds the file."""
    background: bool = False
    encoding: str | None = None


async def read_sources(
    attachments: Sequence[Attachment], language: str, run: Run, cited: Sequence[CitedPassage] = ()
) -> Library:
    files = []
    for attachment in attachments:
        *earlier_keys, key = (_key(attachment, language, version) for version in range(1, readers.VERSION + 1))
        extract = await run.pool.slow(_cached, key, run.store)
        if extract is None:
            data = await run.store.blob(attachment.sha256)
            extract = await run.pool.slow(read_file, attachment.name, data, attachment.encoding, language)
            if run.store.persistent:
                await run.store.put(key, await run.pool.slow(sealed, key, extract))
        earlier = [found for key in earlier_keys if (found := await run.pool.slow(_cached, key, run.store))]
        files.append(SourceFile(attachment.name, extract, attachment.background, earlier))
    return await run.pool.slow(Library, files, language, cited)


def read_file(name: str, data: bytes, encoding: str | None = None, language: str = "en") -> Extract:
    extract = readers.extract(name, data, encoding, language)
    extract.figures = find_figures(data, extract.passages)
    return extract


def _key(attachment: Attachment, language: str, version: int) -> str:
    decoding = [attachment.encoding, language] if version >= _FIRST_TO_KNOW_ENCODINGS else []
    return f"extracts/{digest(attachment.sha256, attachment.name, version, *decoding)}.json"


def _cached(key: str, store: Store) -> Extract | None:
    try:
        return Extract.model_validate_json(unsealed(key, store.read(key) or b""))
    except ValueError:
        return None
