"""The library: a client for services, and functions for everyone else."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import anyio

from docgen.runs.processes import Processes

if TYPE_CHECKING:
    from docgen.brief import Brief
    from docgen.document import Document
    from docgen.llm.prompting import Tuned
    from docgen.pipeline.check import Sources
    from docgen.pipeline.drafts import DraftSource
    from docgen.pipeline.service import Service
    from docgen.runs.events import Event, Progress
    from docgen.runs.result import CheckResult, Result
    from docgen.settings import Settings
    from docgen.tuning.examples import Examples, Metric, Target
    from docgen.usage import Estimate

    BriefSource = Brief | dict[str, Any] | str | Path

T = TypeVar("T")
Formats = str | Sequence[str]


def _load_service(settings: "Settings | None", processes: Processes) -> "Service":
    from docgen.pipeline import build, check, revision  # noqa: F401  (so that no later import holds up the event loop)
    from docgen.pipeline.refresh import steps  # noqa: F401
    from docgen.pipeline.service import Service
    from docgen.runs.pool import WorkerPool
    from docgen.settings import Settings

    return Service(settings or Settings.from_environment(), pool=WorkerPool(processes))


async def _load_brief(brief: "BriefSource", service: "Service") -> "Brief":
    from docgen.brief import Brief

    return await service.pool.slow(Brief.load, brief)


class Client:
    """All documents of one client share its limits; two clients share nothing.

    Without settings it reads `OPENAI_API_KEY` and `OPENAI_BASE_URL`. With them it reads neither.
    """

    def __init__(self, settings: "Settings | None" = None) -> None:
        self._settings = settings
        self._loaded: Service | None = None
        self._loading = anyio.Lock()
        self._processes = Processes()

    async def __aenter__(self) -> Self:
        await self._service()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        if self._loaded:
            await self._loaded.close()

    async def _service(self) -> "Service":
        # Importing the pipeline takes most of a second, which the caller's event loop should not feel.
        async with self._loading:
            self._loaded = self._loaded or await anyio.to_thread.run_sync(
                _load_service, self._settings, self._processes
            )
        return self._loaded

    @asynccontextmanager
    async def _serving(self, *, stranger: bool = False) -> "AsyncIterator[Service]":
        service = await self._service()
        with service.pool.serving(stranger=stranger):
            yield service

    async def _generate(
        self, brief: "BriefSource", formats: Formats, embed: bool, emit: "Callable[[Event], None]"
    ) -> "Result":
        async with self._serving() as service:
            from docgen.pipeline.build import build
            from docgen.pipeline.inputs import files_of

            files = files_of(loaded := await _load_brief(brief, service))
            store = service.default_store()
            result = await build(loaded, service, store, files=files, formats=formats, embed=embed, emit=emit)
            return replace(result, _inputs=frozenset(files.opened))

    async def generate(
        self,
        brief: "BriefSource",
        *,
        formats: Formats = (),
        embed: bool = False,
        on_progress: "Callable[[Progress], Any] | None" = None,
    ) -> "Result":
        """`on_progress` may be sync or async. A sync one is called in a thread of its own."""
        await self._service()  # which loads, off the event loop, what is imported next
        from docgen.runs.events import Progress, relay

        async with relay(on_progress) as tell:
            return await self._generate(
                brief, formats, embed, lambda event: tell(event) if isinstance(event, Progress) else None
            )

    async def stream(
        self, brief: "BriefSource", *, formats: Formats = (), embed: bool = False
    ) -> "AsyncIterator[Event]":
        """Progress, the skeleton and each section as it finishes; last comes `Finished`. Closing it cancels the run."""
        await self._service()  # which loads, off the event loop, what is imported next
        from docgen.runs.events import Finished

        events: asyncio.Queue[Event | None] = asyncio.Queue()
        # A task of its own, because a task group may not be held open across a yield.
        task = asyncio.create_task(self._generate(brief, formats, embed, events.put_nowait))
        task.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            yield Finished(task.result())
        finally:
            task.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.gather(task, return_exceptions=True)

    async def plan(self, brief: "BriefSource") -> "Brief":
        """The same brief with the planned skeleton as its outline."""
        async with self._serving() as service:
            from docgen.pipeline.build import plan

            return (await plan(await _load_brief(brief, service), service, service.default_store())).brief

    async def estimate(self, brief: "BriefSource") -> "Estimate":
        """The worst case, with the `likely` one beside it. Reads the sources and calls no model."""
        async with self._serving() as service:
            from docgen.pipeline.build import estimate

            return (await estimate(await _load_brief(brief, service), service)).usage

    async def revise(
        self,
        document: "Document | dict[str, Any] | str | Path",
        section: str | Sequence[str] | None = None,
        instruction: str = "",
        *,
        pick: str | None = None,
        formats: Formats | None = None,
    ) -> "Result":
        """Rewrites or redraws the sections with these ids or headings, or with none, edits the whole document.

        `pick` chooses another candidate of a picture.
        """
        async with self._serving() as service:
            from docgen.pipeline.revision import Revision, revise
            from docgen.renderers.rendering import load_document

            loaded = await service.pool.slow(load_document, document)
            revision = Revision([section] if isinstance(section, str) else section or (), instruction.strip(), pick)
            return await revise(loaded, revision, service, service.default_store(), formats=formats)

    async def check(self, draft: "DraftSource", sources: "Sources") -> "CheckResult":
        """Holds each sentence of a file or a document against files, folders or patterns. Nothing is changed."""
        async with self._serving() as service:
            from docgen.pipeline.check import check_draft

            return await check_draft(draft, sources, service, service.default_store())

    async def refresh(
        self,
        document: "Document | dict[str, Any] | str | Path",
        sources: "Sources" = (),
        *,
        formats: Formats | None = None,
    ) -> "Result":
        """The same document on new data: its sources as they are now, or these files in their place."""
        async with self._serving() as service:
            from docgen.pipeline.refresh.steps import Refresh, refresh
            from docgen.renderers.rendering import load_document

            asked = Refresh(
                document=await service.pool.slow(load_document, document),
                sources=[str(sources)] if isinstance(sources, str | Path) else list(map(str, sources)),
                near=Path(document).parent if isinstance(document, str | Path) else None,
                formats=formats,
            )
            return await refresh(asked, service, service.default_store())

    async def tune(
        self,
        examples: "Examples",
        *,
        target: "Target" = "pictures",
        steps: int = 3,
        metric: "Metric | None" = None,
    ) -> "Tuned":
        """Learns rules and demonstrations for the prompts. docs/tuning.md describes the method."""
        async with self._serving() as service:
            from docgen.tuning.steps import tune

            store = service.default_store()
            return (await tune(service, examples, store, target=target, steps=steps, metric=metric))[0]


async def agenerate(
    brief: "BriefSource",
    *,
    formats: Formats = (),
    embed: bool = False,
    settings: "Settings | None" = None,
    on_progress: "Callable[[Progress], Any] | None" = None,
) -> "Result":
    """One document, from a path, a dict or a `Brief`."""
    async with Client(settings) as client:
        return await client.generate(brief, formats=formats, embed=embed, on_progress=on_progress)


def generate(
    brief: "BriefSource",
    *,
    formats: Formats = (),
    embed: bool = False,
    settings: "Settings | None" = None,
    on_progress: "Callable[[Progress], Any] | None" = None,
) -> "Result":
    """`agenerate` for code that does not await. It also works where a loop is running, as in a notebook."""
    return _run_in_own_loop(
        lambda: agenerate(brief, formats=formats, embed=embed, settings=settings, on_progress=on_progress)
    )


def check(draft: "DraftSource", sources: "Sources", *, settings: "Settings | None" = None) -> "CheckResult":
    """`Client.check` for code that does not await."""

    async def start() -> "CheckResult":
        async with Client(settings) as client:
            return await client.check(draft, sources)

    return _run_in_own_loop(start)


def refresh(
    document: "Document | dict[str, Any] | str | Path",
    sources: "Sources" = (),
    *,
    formats: Formats | None = None,
    settings: "Settings | None" = None,
) -> "Result":
    """`Client.refresh` for code that does not await."""

    async def start() -> "Result":
        async with Client(settings) as client:
            return await client.refresh(document, sources, formats=formats)

    return _run_in_own_loop(start)


def _run_in_own_loop(start: Callable[[], Awaitable[T]]) -> T:
    outcome: Future[T] = Future()
    interrupted = threading.Event()

    async def main() -> None:
        task = asyncio.ensure_future(start())
        while not (await asyncio.wait([task], timeout=0.1))[0]:
            if interrupted.is_set():
                task.cancel()
        try:
            outcome.set_result(task.result())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=lambda: asyncio.run(main()), name="docgen")
    thread.start()
    try:
        return outcome.result()
    finally:
        interrupted.set()
        thread.join()
