"""The pipeline's own steps as activities. Each loads what it needs from the store and leaves its result there."""

import json
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial

import anyio
from pydantic import BaseModel, JsonValue
from temporalio import activity
from temporalio.exceptions import ApplicationError

from docgen.errors import DocgenError, GenerationError
from docgen.pipeline.content.finished import recall_finished
from docgen.pipeline.content.generator import begin_content, end_content, run_step
from docgen.pipeline.content.section import fill
from docgen.pipeline.contents import Contents
from docgen.pipeline.delivery import render_files
from docgen.pipeline.estimate import check_affordable, estimate_document
from docgen.pipeline.graph import SectionGraph
from docgen.pipeline.integrator import integrate
from docgen.pipeline.job import Job, keep_frame, start_job
from docgen.pipeline.service import Service
from docgen.pipeline.sheets import settle_sheets
from docgen.pipeline.structure.generator import generate_structure
from docgen.roles.skeleton import Content, Skeleton
from docgen.runs.budget import Budget, SharedLedger
from docgen.runs.journal import Journal
from docgen.runs.sharing import on_behalf_of
from docgen.runs.tasks import gather, task_group
from docgen.temporal.jobs import StoredJob, load_job, save_job, save_result
from docgen.temporal.messages import FINISH, PLAN, STEP, Graph, StepTicket

_REMEMBERED_JOBS = 32
_HEARTBEAT = 0.3  # seconds; cancellation reaches an activity only through its heartbeat


class _Kept(BaseModel):
    """What earlier runs had finished when the job began."""

    finished: dict[str, JsonValue] = {}
    reviewed: set[str] = set()


@dataclass
class _Loaded:
    """What does not change during a job, kept so that a worker reads and indexes it once."""

    lock: anyio.Lock = field(default_factory=anyio.Lock)
    started: tuple[StoredJob, Job, SharedLedger] | None = None
    contents: Contents | None = None


class Activities:
    def __init__(self, service: Service, journal: Journal) -> None:
        self._service, self._journal, self._store = service, journal, journal.store
        self._jobs: OrderedDict[str, _Loaded] = OrderedDict()

    @activity.defn(name=PLAN)
    async def plan(self, id: str) -> Graph:
        async with self._running(id) as (stored, job):
            await keep_frame(job)
            check_affordable((await estimate_document(job)).likely, stored.max_cost, job.models)
            if stored.deadline:
                job.run.deadline = anyio.current_time() + stored.deadline - time.time()
            if (settled := await settle_sheets(job)) is not job:
                self._jobs.pop(id, None)  # so that its steps read the sources again
                job = settled
            contents = await begin_content(await generate_structure(job), job)
            job.inputs.notices += job.run.notices
            await save_job(id, stored, self._store)
            await job.run.journal.record(
                f"jobs/{id}/kept.json", {"finished": contents.finished, "reviewed": contents.reviewed}
            )
            await job.run.journal.record(f"jobs/{id}/skeleton.json", contents.skeleton)
            return await job.run.pool.slow(_numbered, contents)

    @activity.defn(name=STEP)
    async def step(self, ticket: StepTicket) -> None:
        async with self._running(ticket.job) as (_, job):
            contents = await self._contents(ticket.job, job)
            await self._take(ticket.job, [*contents.sections, *contents.graph.reviews][ticket.step], contents, job)

    @activity.defn(name=FINISH)
    async def finish(self, id: str) -> int:
        async with self._running(id) as (_, job):
            contents = await self._contents(id, job)
            await self._recall(id, [*contents.sections, *contents.graph.reviews], contents, job)
            await end_content(contents, job)
            result = await render_files(await integrate(contents, job), contents, job)
            await job.run.pool.slow(save_result, id, result, self._store)
            self._jobs.pop(id, None)
            return len(result.errors)

    @asynccontextmanager
    async def _running(self, id: str) -> AsyncIterator[tuple[StoredJob, Job]]:
        async def beat() -> None:
            while True:
                activity.heartbeat()
                await anyio.sleep(_HEARTBEAT)

        try:
            async with task_group() as tasks:
                tasks.start_soon(beat)
                with on_behalf_of(id):
                    stored, job = await self._load(id)
                    async with job.run.accounting():
                        yield stored, job
                tasks.cancel_scope.cancel()
        except DocgenError as error:
            usage = [asdict(error.usage)] if isinstance(error, GenerationError) and error.usage else []
            raise ApplicationError(str(error), *usage, type=type(error).__name__, non_retryable=True) from None

    async def _load(self, id: str) -> tuple[StoredJob, Job]:
        """Each activity gets a run of its own, on the job's one ledger."""
        loaded = self._jobs.setdefault(id, _Loaded())
        self._jobs.move_to_end(id)
        while len(self._jobs) > _REMEMBERED_JOBS:
            self._jobs.popitem(last=False)
        async with loaded.lock:
            if loaded.started is None:
                stored = await anyio.to_thread.run_sync(load_job, id, self._store)
                job = await start_job(stored.inputs, self._service, self._service.new_run(self._journal))
                loaded.started = stored, job, SharedLedger(self._store, f"jobs/{id}/ledger")
        stored, job, ledger = loaded.started
        run = self._service.new_run(replace(self._journal, epoch=stored.epoch), budget=Budget(stored.caps, ledger))
        return stored, replace(job, run=replace(run, seed=stored.seed, deadline=float("inf")))

    async def _contents(self, id: str, job: Job) -> Contents:
        loaded = self._jobs.setdefault(id, _Loaded())
        async with loaded.lock:
            if loaded.contents is None:
                loaded.contents = await self._begun(id, job)
            return loaded.contents.copy()

    async def _begun(self, id: str, job: Job) -> Contents:
        """As the plan left it. What is damaged comes from the journal again."""
        recall = job.run.journal.recall
        skeleton = await recall(f"jobs/{id}/skeleton.json", Skeleton.model_validate_json) or await generate_structure(
            job
        )
        contents = Contents(SectionGraph(skeleton, job.inputs.brief.parallel))
        if (kept := await recall(f"jobs/{id}/kept.json", _Kept.model_validate_json)) is None:
            return await recall_finished(skeleton, job)
        return Contents(contents.graph, contents.read(kept.finished), kept.reviewed)

    async def _take(self, id: str, step: str, contents: Contents, job: Job) -> dict[str, Content]:
        await self._recall(id, contents.graph.reads(step), contents, job)
        changed = await run_step(step, contents, job)
        await job.run.journal.record(f"jobs/{id}/steps/{step}.json", changed)
        return changed

    async def _recall(self, id: str, steps: Sequence[str], contents: Contents, job: Job) -> None:
        async def result_of(step: str) -> dict[str, Content] | None:
            damaged: list[str] = []
            changed = await job.run.journal.recall(
                f"jobs/{id}/steps/{step}.json",
                lambda data: contents.read(json.loads(data)),
                lambda: damaged.append(step),
            )
            if damaged:
                return await self._take(id, step, await self._contents(id, job), job)
            if (section := contents.sections.get(step)) and section.is_settled:
                return {step: await fill(section, contents, job)}
            return changed

        for step, changed in zip(steps, await gather(partial(result_of, step) for step in steps), strict=True):
            if changed is not None:
                contents.add(step, changed)


def _numbered(contents: Contents) -> Graph:
    waits_for = contents.graph.waits_for()
    numbers = {step: number for number, step in enumerate(waits_for)}
    given = {id for id, section in contents.sections.items() if section.is_settled}
    return Graph(
        waits_for=[[numbers[need] for need in needs] for needs in waits_for.values()],
        given=[number for step, number in numbers.items() if step in given or contents.has(step)],
        reviews=len(contents.graph.reviews),
    )
