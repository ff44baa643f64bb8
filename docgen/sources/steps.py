"""The step that reads an order's sources: each file once, cached by its content."""

from collections.abc import Sequence

from docgen.files.names import digest
from docgen.pipeline.inputs import Attachment
from docgen.runs.run import Run
from docgen.sources import readers
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Extract


async def read_sources(attachments: Sequence[Attachment], language: str, run: Run) -> Library:
    files = []
    for attachment in attachments:
        key = f"extracts/{digest(attachment.sha256, attachment.name, readers.VERSION)}.json"
        extract = await run.pool.slow(_cached, key, run)
        if extract is None:
            extract = await run.pool.slow(readers.extract, attachment.name, await run.store.blob(attachment.sha256))
            if run.store.persistent:
                await run.store.put(key, (await run.pool.slow(extract.model_dump_json)).encode())
        for warning in (
            extract.warnings if extract.passages else [f"{attachment.name} is empty, so nothing is cited from it."]
        ):
            run.warn("source", warning)
        files.append(SourceFile(attachment.name, extract, attachment.background))
    return await run.pool.slow(Library, files, language)


def _cached(key: str, run: Run) -> Extract | None:
    try:
        return Extract.model_validate_json(run.store.read(key) or b"")
    except ValueError:
        return None
