"""The pipeline's own steps as activities. Each loads what it needs from the store and leaves its result there."""

from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import anyio
from pydantic import TypeAdapter
from temporalio import activity
from temporalio.exceptions import ApplicationError

from docgen.errors import DocgenError
from docgen.pipeline import build as pipeline
from docgen.pipeline import estimate
from docgen.pipeline.content.generator import run_step
from docgen.pipeline.content.graph import Work
from docgen.pipeline.content.section import fill
from docgen.pipeline.service import Service
from docgen.roles.skeleton import Content, Skeleton
from docgen.runs.budget import SharedLedger
from docgen.runs.journal import Journal
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.runs.tasks import gather, task_group
from docgen.sources.library import Library
from docgen.temporal.jobs import StoredJob, load_job, save_result
from docgen.temporal.messages import FINISH, PLAN, STEP, Graph, StepTicket

_REMEMBERED_JOBS = 32
_HEARTBEAT = 0.3  # seconds; cancellation reaches an activity only through its heartbeat
_CONTENTS = TypeAdapter(dict[str, Content])


@dataclass
class _Loaded:
    """What does not change during a job, kept so that a worker reads and indexes it once."""

    lock: anyio.Lock = field(default_factory=anyio.Lock)
    job: StoredJob | None = None
    ledger: SharedLedger | None = None
    library: Library | None = None
    work: Work | None = None


class Activities:
    def __init__(self, service: Service, store: Store) -> None:
        self.service, self.store = service, store
        self._jobs: OrderedDict[str, _Loaded] = OrderedDict()

    @asynccontextmanager
    async def _running(self, id: str) -> AsyncIterator[tuple[StoredJob, Library, Run]]:
        async def beat() -> None:
            while True:
                activity.heartbeat()
                await anyio.sleep(_HEARTBEAT)

        try:
            async with task_group() as tasks:
                tasks.start_soon(beat)
                yield await self._load(id)
                tasks.cancel_scope.cancel()
        except DocgenError as error:
            raise ApplicationError(str(error), type=type(error).__name__, non_retryable=True) from None

    async def _load(self, id: str) -> tuple[StoredJob, Library, Run]:
        loaded = self._jobs.setdefault(id, _Loaded())
        self._jobs.move_to_end(id)
        while len(self._jobs) > _REMEMBERED_JOBS:
            self._jobs.popitem(last=False)
        async with loaded.lock:
            job = loaded.job = loaded.job or await anyio.to_thread.run_sync(load_job, id, self.store)
            loaded.ledger = loaded.ledger or SharedLedger(self.store, f"jobs/{id}/ledger")
            run = self.service.new_run(Journal(self.store, job.epoch), caps=job.caps, ledger=loaded.ledger)
            run.seed, run.deadline = job.seed, float("inf")
            if loaded.library is None:
                loaded.library = await self.service.start(job.order, run)
            else:
                await self.service.cast_roles(run, job.order.prompts)
            return job, loaded.library, run

    async def _work(self, id: str, job: StoredJob, library: Library) -> Work:
        loaded = self._jobs.setdefault(id, _Loaded())
        async with loaded.lock:
            if loaded.work is None:
                skeleton = Skeleton.model_validate_json(await self.store.get(f"jobs/{id}/skeleton.json") or b"")
                loaded.work = Work(job.order, skeleton, library)
            return loaded.work.afresh()

    async def _recall(self, id: str, work: Work, needs: Iterable[str], run: Run) -> None:
        async def one(step: str) -> dict[str, Content]:
            data = await self.store.get(f"jobs/{id}/steps/{step}.json")
            if data is None and step in work.sections and work.sections[step].needs_no_work:
                return {step: await fill(work.sections[step], work, run)}
            return _CONTENTS.validate_json(data) if data else {}

        for contents in await gather(partial(one, step) for step in needs):
            work.finished |= contents

    @activity.defn(name=PLAN)
    async def plan(self, id: str) -> Graph:
        async with self._running(id) as (job, library, run):
            await self.service.admit(job.order, library, run, job.max_cost)
            work = await pipeline.plan(job.order, library, run)
            await estimate.earmark_sections(work, run)
            await self.store.put(f"jobs/{id}/skeleton.json", work.skeleton.model_dump_json().encode())
            waits_for = await run.pool.slow(work.waits_for)
            numbers = {step: number for number, step in enumerate(waits_for)}
            given = [numbers[own] for own, section in work.sections.items() if section.needs_no_work]
            return Graph([[numbers[need] for need in needs] for needs in waits_for.values()], given, len(work.reviews))

    @activity.defn(name=STEP)
    async def step(self, ticket: StepTicket) -> None:
        async with self._running(ticket.job) as (job, library, run):
            work = await self._work(ticket.job, job, library)
            step = [*work.sections, *work.reviews][ticket.step]
            await self._recall(ticket.job, work, work.reads(step), run)
            await self.store.put(
                f"jobs/{ticket.job}/steps/{step}.json", _CONTENTS.dump_json(await run_step(step, work, run))
            )

    @activity.defn(name=FINISH)
    async def finish(self, id: str) -> int:
        self._jobs.pop(id, None)  # reading the sources again brings their warnings into this run
        async with self._running(id) as (job, library, run):
            work = await self._work(id, job, library)
            await self._recall(id, work, [*work.sections, *work.reviews], run)
            result = await pipeline.finish(work, run)
            await run.pool.slow(save_result, id, result, self.store)
            self._jobs.pop(id, None)
            return len(result.errors)
