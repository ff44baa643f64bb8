"""What all documents of one client share: its settings, its models and its workers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import anyio

from docgen.brief import Brief
from docgen.files.attachments import Files
from docgen.llm.models import Models, connect
from docgen.pipeline.inputs import Formats, Inputs, files_of, read_inputs
from docgen.runs.budget import Budget, Caps
from docgen.runs.events import Event
from docgen.runs.gate import Gate
from docgen.runs.journal import Journal, open_journal
from docgen.runs.pool import WorkerPool
from docgen.runs.run import Run
from docgen.runs.store import Store, open_store
from docgen.settings import DEFAULT_MAX_COST, Settings

Emit = Callable[[Event], None]


def caps_of(settings: Settings) -> Caps:
    cost = DEFAULT_MAX_COST if settings.max_cost is None else settings.max_cost
    return Caps(cost, settings.max_calls, settings.max_tokens, settings.max_pictures)


@dataclass
class Service:
    settings: Settings
    shared: Store | None = None
    pool: WorkerPool = field(default_factory=WorkerPool)
    _models: Models | None = None
    _connecting: anyio.Lock = field(default_factory=anyio.Lock)

    async def models(self) -> Models:
        async with self._connecting:
            self._models = self._models or await connect(self.settings, self.shared)
        return self._models

    async def close(self) -> None:
        self.pool.close()
        models, self._models = self._models, None
        if models:
            await models.close()

    def default_store(self) -> Store:
        return open_store(self.settings.run_folder)

    async def read_inputs(
        self, brief: Brief, store: Store, *, files: Files | None = None, formats: Formats = (), embed: bool = False
    ) -> Inputs:
        files = files or files_of(brief)
        return await self.pool.slow(
            partial(read_inputs, brief, files, store, self.settings, formats=formats, embed=embed)
        )

    async def open_journal(self, store: Store, *, may_start_over: bool = True) -> Journal:
        return await anyio.to_thread.run_sync(open_journal, store, self.settings.fresh and may_start_over)

    def new_run(self, journal: Journal, emit: Emit | None = None, budget: Budget | None = None) -> Run:
        settings = self.settings
        gate = Gate(budget or Budget(caps_of(settings)), settings.timeout, settings.retries, settings.retry_delay)
        deadline = anyio.current_time() + (settings.deadline or float("inf"))
        searches = anyio.Semaphore(max(settings.concurrency, 3 * settings.picture_concurrency))
        return Run(
            journal, gate, self.pool, searches, seed=settings.seed, emit=emit or (lambda _: None), deadline=deadline
        )
