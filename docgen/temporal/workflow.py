"""A document as a workflow. It only schedules; the activities do what the local path does."""

import asyncio
import contextlib
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy

with workflow.unsafe.imports_passed_through():
    from docgen.pipeline.build import MERGING, PLANNING, closing_message
    from docgen.pipeline.content.generator import progress_of
    from docgen.pipeline.content.graph import Schedule
    from docgen.runs.events import CONTENT_ENDS, Progress
    from docgen.temporal.messages import FINISH, PLAN, STEP, Graph, StepTicket, Ticket

HEARTBEAT_TIMEOUT = timedelta(seconds=10)
_MOST_PENDING = 200  # Temporal allows 2,000 activities at once
# The gate retries calls. This retries only the loss of a worker, and the journal keeps that from costing twice.
_RETRY = RetryPolicy(maximum_attempts=5, maximum_interval=timedelta(seconds=10))


async def _activity(name: str, argument: Any, result_type: type[Any] | None = None) -> Any:
    return await workflow.execute_activity(
        name, argument, result_type=result_type, retry_policy=_RETRY,
        start_to_close_timeout=timedelta(hours=12), heartbeat_timeout=HEARTBEAT_TIMEOUT,
    )  # fmt: skip


@workflow.defn(name="docgen.document")
class DocumentWorkflow:
    def __init__(self) -> None:
        self._progress = Progress(PLANNING, 0, "structure")

    @workflow.query
    def progress(self) -> Progress:
        return self._progress

    @workflow.run
    async def run(self, ticket: Ticket) -> int:
        """Returns the number of failed sections."""
        started = workflow.time()
        graph: Graph = await _activity(PLAN, ticket.job, Graph)
        remaining = ticket.deadline and max(ticket.deadline - (workflow.time() - started), 0.001)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._fill(ticket.job, graph), remaining)
        self._progress = Progress(MERGING, CONTENT_ENDS, "integration")
        errors: int = await _activity(FINISH, ticket.job, int)
        self._progress = Progress(closing_message(errors), 100, "integration")
        return errors

    async def _fill(self, job: str, graph: Graph) -> None:
        schedule = Schedule(dict(enumerate(graph.waits_for)))
        ready, given, total, done = schedule.start(), set(graph.given), len(graph.waits_for) - graph.reviews, 0
        running: dict[asyncio.Task[Any], int] = {}
        try:
            while ready or running:
                finished = [step for step in ready if step in given]
                ready = [step for step in ready if step not in given]
                while ready and len(running) < _MOST_PENDING:
                    step = ready.pop(0)
                    running[asyncio.create_task(_activity(STEP, StepTicket(job, step)))] = step
                if not finished:
                    for task in (await workflow.wait(running, return_when=asyncio.FIRST_COMPLETED))[0]:
                        task.result()
                        finished.append(running.pop(task))
                for step in finished:
                    ready += schedule.finish(step)
                    done += step < total
                message, share = progress_of(done, total)
                self._progress = Progress(message, int(share), "content")
        finally:
            for task in running:
                task.cancel()
