"""The tools that have the server's own model write."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import Context
from pydantic import Field

from docgen.brief import Brief
from docgen.claim import changes_among
from docgen.errors import GenerationError
from docgen.files.attachments import DiskFiles
from docgen.files.names import content_hash
from docgen.mcp.paging import remarks
from docgen.mcp.parameters import Formats, Names, OutputPath
from docgen.mcp.root import Output
from docgen.mcp.workspace import Workspace
from docgen.pipeline.build import build, estimate
from docgen.pipeline.revision import Revision, revise
from docgen.pipeline.service import Emit
from docgen.renderers.rendering import load_document
from docgen.runs.events import Event, Progress, relay
from docgen.runs.result import Result

_LEAST_STEP = 0.001  # the protocol wants each report to be higher than the last
_GivenBrief = Annotated[
    dict[str, Any] | str,
    Field(
        description='Such as {"prompt": "A review of the year", "sources": ["sales.csv"]}, or the path of a '
        "YAML or JSON brief. Other keys: genre, title, audience, language, words, pages, slides, "
        "illustrations, theme, templates."
    ),
]


@dataclass(frozen=True)
class Generating:
    workspace: Workspace

    async def estimate(self, brief: _GivenBrief) -> str:
        """What `generate` would use and cost for this brief, at worst and likely. It calls no model."""
        loaded, files = await self._opened(brief)
        return f"Estimate: {(await estimate(loaded, self.workspace.service, files)).usage}"

    async def _opened(self, brief: dict[str, Any] | str) -> tuple[Brief, DiskFiles]:
        root = self.workspace.root
        path = root.files_in().locate(brief) if isinstance(brief, str) else None
        loaded = await self.workspace.service.pool.slow(Brief.load, path or brief)
        files = root.files_in(loaded._folder)
        files.ignored, files.opened = path, {path} if path else set()
        return loaded, files

    async def generate(
        self,
        brief: _GivenBrief,
        output: OutputPath,
        context: Context[Any, Any],
        formats: Formats = [],
    ) -> str:
        """Have the server's model plan, write, illustrate and check a whole document. It costs money and takes minutes.

        If it is cancelled or a section fails, the same call goes on from there and pays for nothing twice. To write
        the text yourself, use `render`.
        """
        root, service = self.workspace.root, self.workspace.service
        target = await service.pool.slow(root.output, output, formats)
        loaded, files = await self._opened(brief)
        async with _reporting(context) as emit:
            result = await build(
                loaded, service, target.store, files=files, formats=target.formats or "pdf", stem=target.stem, emit=emit
            )
        return await service.pool.slow(_delivered, result, target, files.opened)

    async def revise(
        self,
        document: Annotated[str, Field(description="The .json that `generate` wrote.")],
        instruction: Annotated[str, Field(description='Such as "drop the risks, and make figure 2 a bar chart".')],
        context: Context[Any, Any],
        sections: Annotated[Names, Field(description="Ids or headings, to rewrite only these.")] = [],
        formats: Annotated[Names, Field(description="Those that it was made in, unless given.")] = [],
    ) -> str:
        """Have the server's model change a generated document: add, remove, move or rewrite sections.

        Its files are replaced, and all else in them stays as it is. To change a draft of your own, render it again.
        """
        root, service = self.workspace.root, self.workspace.service
        path = root.files_in().locate(document)
        loaded = await service.pool.slow(load_document, path)
        target = await service.pool.slow(root.output, document, ())
        before = await service.pool.slow(path.read_bytes)
        async with _reporting(context) as emit:
            result = await revise(
                loaded,
                Revision(sections, instruction.strip()),
                service,
                target.store,
                formats=formats or None,
                stem=target.stem,
                emit=emit,
                files_in=root.files_in,
            )
        await target.store.put(f"before-revision/{content_hash(before)[:12]}.json", before)
        return await service.pool.slow(_delivered, result, target, ())


@asynccontextmanager
async def _reporting(context: Context[Any, Any]) -> AsyncIterator[Emit]:
    reached = -_LEAST_STEP

    async def report(event: Event) -> None:
        nonlocal reached
        if isinstance(event, Progress):
            reached = max(event.progress, reached + _LEAST_STEP)
            await context.report_progress(reached, 100, event.message)

    async with relay(report) as tell:
        yield tell


def _delivered(result: Result, target: Output, inputs: Collection[Path]) -> str:
    if result.nothing_succeeded:
        raise GenerationError(f"Every section failed, so no file was written. The first: {result.errors[0]}")
    names, kept = target.save(result.files_with_json(), inputs)
    lines = [*remarks("wrote", names), *remarks("edit", result.edits), *remarks("failed", result.errors)]
    lines += ["Call again to retry only the failed sections."] if result.errors else []
    lines += filter(None, [changes_among(result.claims)])
    return "\n".join([*lines, *remarks("warning", [*kept, *result.warnings]), f"Used: {result.usage}"])
