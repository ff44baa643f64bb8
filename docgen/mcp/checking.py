"""The tool that holds a draft against its sources."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from docgen.claim import Claim, doubts_among, tally
from docgen.document import Document
from docgen.errors import InputError
from docgen.files.names import slug
from docgen.files.reading import is_markdown
from docgen.mcp.drafts import completed, draft_in
from docgen.mcp.origins import documents_beside, made_from
from docgen.mcp.paging import clipped, page_of, remarks
from docgen.mcp.parameters import Names, Offset, SourcePaths
from docgen.mcp.workspace import Workspace, summary_of
from docgen.pipeline.check import check_draft
from docgen.runs.store import MemoryStore, Store

_LONGEST_EVIDENCE = 500
_NO_MODEL = "The server has no model, so sentences without figures are not listed: verify those yourself."


@dataclass(frozen=True)
class Checking:
    workspace: Workspace

    async def check(
        self,
        draft: Annotated[str, Field(description="A file that `render` wrote, or any other of text, PDF or Office.")],
        sources: SourcePaths,
        queries: Annotated[
            Names, Field(description="The SQL behind those figures of the prose that no exhibit shows.", max_length=100)
        ] = [],
        offset: Offset = 0,
    ) -> str:
        """Hold each sentence of a draft against the sources, and list those in doubt with the evidence.

        Mend what is contradicted. What is unsupported is found in no passage or query: correct it, or add its SQL to
        `queries`. What is unchecked is no fault, but yours to verify.
        """
        root, service = self.workspace.root, self.workspace.service
        files, has_model = root.files_in(), bool(service.settings.writer)
        path, names = files.locate(draft), await self.workspace.source_names(sources, files)
        others = [name for name in names if os.path.realpath(files.locate(name)) != os.path.realpath(path)]
        if not others:
            raise InputError("There is nothing to check the draft against. Give a source other than the draft.")
        document = await self._document_of(draft, others)
        store: Store = MemoryStore()
        if has_model:  # so that the next page costs no call
            store = (await service.pool.slow(root.output, f"output/{slug(path.stem)}-check", ())).store
        result = await check_draft(document or path, others, service, store, files=files, queries=queries)
        head = [
            tally(result.claims),
            f"Used: {result.usage}" if has_model else _NO_MODEL,
            *remarks("warning", (notice for notice in result.warnings if notice.kind not in ("unchecked", "source"))),
            *summary_of([notice for notice in result.warnings if notice.kind == "source"]),
        ]
        listed = [claim for claim in result.claims if has_model or claim.has_failed or _has_figures(claim)]
        return page_of(_doubts(listed), offset, head=head)

    async def _document_of(self, name: str, sources: Sequence[str]) -> Document | None:
        """It knows its SQL and citations. Read back from a PDF, even the labels of an axis would be claims."""
        pool, files = self.workspace.service.pool, self.workspace.root.files_in()
        if Path(name).suffix.lower() != ".json":
            data, beside = await pool.slow(files.read, name), await pool.slow(documents_beside, name, files)
            if beside and (made := await pool.isolated(made_from, name, data, beside)):
                return made.document
            if not is_markdown(name):
                return None
        draft = await pool.slow(draft_in, name, files)
        library, _ = await self.workspace.sources(sources, draft.language)
        return (await pool.stoppable(completed, draft, library))[0]


def _has_figures(claim: Claim) -> bool:
    return any(map(str.isdigit, claim.text))


def _doubts(claims: Sequence[Claim]) -> Iterator[str]:
    for claim in doubts_among(claims):
        evidence = ": ".join(filter(None, (claim.source, claim.evidence))) if claim.evidence else ""
        details = (clipped(text, _LONGEST_EVIDENCE) for text in (claim.reason, evidence) if text)
        yield "\n    ".join([f"{claim.verdict}: {claim.text}", *"\n".join(details).splitlines()])
