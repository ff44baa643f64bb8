"""A Temporal server and a shared store, from the side of a worker and of a submitter."""

import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import anyio
from temporalio import client as temporal
from temporalio.exceptions import ActivityError, ApplicationError, CancelledError
from temporalio.service import RPCError
from temporalio.worker import Worker

from docgen.brief import Brief
from docgen.errors import DocgenError, GenerationError, InputError
from docgen.files.names import slug
from docgen.pipeline.inputs import Formats, Inputs
from docgen.pipeline.service import Service, caps_of
from docgen.runs.events import Progress
from docgen.runs.pool import WorkerPool
from docgen.runs.processes import Processes
from docgen.runs.result import Result
from docgen.runs.store import Store, open_store
from docgen.settings import Settings
from docgen.temporal.activities import Activities
from docgen.temporal.jobs import StoredJob, load_result, save_job
from docgen.temporal.messages import Ticket
from docgen.temporal.workflow import DocumentWorkflow
from docgen.usage import Usage


@dataclass(frozen=True)
class Submission:
    """One document on its way. `id` is also the id of its workflow."""

    id: str
    _handle: "temporal.WorkflowHandle[Any, int]"
    _store: Store

    async def progress(self) -> Progress:
        return await self._handle.query(DocumentWorkflow.progress)

    async def cancel(self) -> None:
        await self._handle.cancel()

    async def result(self) -> Result:
        """Waits for the document."""
        try:
            await self._handle.result()
        except temporal.WorkflowFailureError as failure:
            cause = failure.cause.cause if isinstance(failure.cause, ActivityError) else failure.cause
            if isinstance(cause, ApplicationError):
                raise _as_raised(cause) from None
            raise GenerationError(
                f"{self.id} was cancelled." if isinstance(cause, CancelledError) else f"{self.id} failed: {cause}."
            ) from None
        except RPCError as error:
            raise GenerationError(f"Temporal cannot report on {self.id}: {error.message}.") from None
        return await anyio.to_thread.run_sync(load_result, self.id, self._store)


def _as_raised(cause: ApplicationError) -> DocgenError:
    if cause.type == "InputError":
        return InputError(cause.message)
    error = GenerationError(cause.message)
    error.usage = next((Usage(**usage) for usage in cause.details), None)
    return error


class Cluster:
    """A worker takes its models and limits from `settings`; a submitter, its caps, deadline, seed and prompts."""

    def __init__(
        self,
        client: temporal.Client,
        store: str | Path,
        settings: Settings | None = None,
        *,
        task_queue: str = "docgen",
    ) -> None:
        self._client, self._store, self._task_queue = client, open_store(store), task_queue
        self._service = Service(settings or Settings.from_environment(), self._store, WorkerPool(Processes()))

    @classmethod
    async def connect(
        cls,
        address: str,
        store: str | Path,
        settings: Settings | None = None,
        *,
        namespace: str = "default",
        task_queue: str = "docgen",
    ) -> "Cluster":
        """For TLS or an API key, connect a `temporalio` client yourself and hand it to the constructor."""
        try:
            with anyio.fail_after(20):
                client = await temporal.Client.connect(address, namespace=namespace)
        except (RuntimeError, ValueError, TimeoutError):
            raise GenerationError(
                f"Cannot reach Temporal at {address}. For a local server, run: temporal server start-dev"
            ) from None
        return cls(client, store, settings, task_queue=task_queue)

    async def serve(self) -> None:
        """Works until it is cancelled."""
        journal = await self._service.open_journal(self._store, may_start_over=False)
        await self._service.models()
        activities, settings = Activities(self._service, journal), self._service.settings
        worker = Worker(
            self._client,
            task_queue=self._task_queue,
            workflows=[DocumentWorkflow],
            activities=[activities.plan, activities.step, activities.finish],
            # A worker that took more than it can start would keep them from the others.
            max_concurrent_activities=settings.concurrency + settings.picture_concurrency,
            disable_eager_activity_execution=True,
            max_heartbeat_throttle_interval=timedelta(seconds=0.8),
            sticky_queue_schedule_to_start_timeout=timedelta(seconds=2),
        )
        try:
            await worker.run()
        finally:
            await self._service.close()

    async def submit(
        self,
        brief: Brief | dict[str, Any] | str | Path,
        *,
        formats: str | Sequence[str] = (),
        embed: bool = False,
    ) -> Submission:
        """Checks the brief, copies its files to the store and starts the workflow."""
        return await self._start(await self._read(brief, formats, embed))

    async def _read(self, brief: Brief | dict[str, Any] | str | Path, formats: Formats, embed: bool) -> Inputs:
        loaded = await self._service.pool.slow(Brief.load, brief)
        return await self._service.read_inputs(loaded, self._store, formats=formats, embed=embed)

    async def _start(self, inputs: Inputs) -> Submission:
        settings = self._service.settings
        # Starting over must not disturb the other jobs in the store, so it gets an epoch of its own.
        epoch = uuid.uuid4().hex if settings.fresh else (await self._service.open_journal(self._store)).epoch
        name = slug(inputs.stem or inputs.brief.title or inputs.brief.prompt, length=30)
        id = f"docgen-{name}-{uuid.uuid4().hex[:12]}"
        job = StoredJob(
            inputs=inputs,
            epoch=epoch,
            seed=settings.seed,
            caps=caps_of(settings),
            max_cost=settings.max_cost,
            deadline=settings.deadline and time.time() + settings.deadline,
        )
        await save_job(id, job, self._store)
        try:
            await self._client.start_workflow(
                DocumentWorkflow.run, Ticket(id, settings.deadline), id=id, task_queue=self._task_queue
            )
        except RPCError as error:
            raise GenerationError(f"Temporal did not start the document: {error.message}.") from None
        return self.submission(id)

    def submission(self, id: str) -> Submission:
        """One that was submitted earlier, perhaps by another process."""
        return Submission(id, self._client.get_workflow_handle_for(DocumentWorkflow.run, id), self._store)
