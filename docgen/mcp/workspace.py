"""What the tools of one server share: the root, the service and the sources that were read last."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from docgen.brief import Source
from docgen.errors import InputError, Notice
from docgen.mcp.root import Root, RootFiles
from docgen.pipeline.inputs import read_source_files
from docgen.pipeline.service import Service
from docgen.runs.journal import Journal
from docgen.runs.store import MemoryStore
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import SUFFIXES
from docgen.sources.steps import Attachment, read_sources

_KEPT_LIBRARIES = 4
_HASH_IN_AN_ID = 6  # digits
PASSAGE_ID = re.compile(rf"[0-9a-f]{{{_HASH_IN_AN_ID}}}-[ptf]\d+")


class Sources(NamedTuple):
    library: Library
    notices: list[Notice]


def summary_of(notices: Sequence[Notice]) -> list[str]:
    """Warnings about sources are spelt out once, where the sources are read, or they would drown all others."""
    return [f"(Warnings about the sources: {len(notices)}. `read_sources` shows them.)"] if notices else []


class _Kept(NamedTuple):
    attachments: list[Attachment]
    library: Library


@dataclass
class Workspace:
    root: Root
    service: Service
    _kept: deque[_Kept] = field(default_factory=lambda: deque(maxlen=_KEPT_LIBRARIES))

    async def source_names(self, patterns: Sequence[str], files: RootFiles) -> list[str]:
        """Sorted, so that no table's name depends on the order in which a call lists them."""
        if not all(map(str.strip, patterns)):
            raise InputError('A source is empty. Name a file, a folder or a pattern; "." is the whole root.')
        return await self.service.pool.slow(
            lambda: sorted({name for pattern in patterns for name in files.matching(pattern, SUFFIXES)})
        )

    async def sources(self, patterns: Sequence[str], language: str, files: RootFiles | None = None) -> Sources:
        """Read again only if they have changed."""
        files, store = files or self.root.files_in(), MemoryStore()
        named = [Source(file=name) for name in await self.source_names(patterns, files)]
        attachments = list((await self.service.pool.slow(read_source_files, named, files, store))[0].values())
        skipped = [Notice("source", f"Not read: {', '.join(dict.fromkeys(files.skipped))}.")] if files.skipped else []
        alike = [kept for kept in self._kept if kept.library.language == language]
        library = next((kept.library for kept in alike if kept.attachments == attachments), None)
        if library is None:
            known = [pair for kept in alike for pair in zip(kept.attachments, kept.library.files, strict=True)]
            read = [
                next((file for other, file in known if other == attachment), None)
                or await self._read(attachment, language, store)
                for attachment in attachments
            ]
            library = await self.service.pool.stoppable(Library, read, language, ())
            self._kept.append(_Kept(attachments, library))
        return Sources(library, [*skipped, *library.notices])

    async def _read(self, attachment: Attachment, language: str, store: MemoryStore) -> SourceFile:
        """Its ids come from its content: they mean the same in every call, and nothing once the file has changed."""
        (file,) = (await read_sources([attachment], language, self.service.new_run(Journal(store)))).files
        return replace(file, prefix=f"{attachment.sha256[:_HASH_IN_AN_ID]}-")
