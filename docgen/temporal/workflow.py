"""A document as a workflow. It only schedules; the activities do what the local path does.

Jobs in flight replay their history through this code, so a change to what it schedules needs `workflow.patched`.
"""

import asyncio
import contextlib
from dataclasses import replace
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy

with workflow.unsafe.imports_passed_through():
    from docgen.runs import progress
    from docgen.runs.events import Progress
    from docgen.runs.schedule import Schedule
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


def _history_is_long() -> bool:
    return workflow.info().is_continue_as_new_suggested() and workflow.patched("continue-as-new")


@workflow.defn(name="docgen.document")
class DocumentWorkflow:
    def __init__(self) -> None:
        self._progress = progress.PLANNING

    @workflow.query
    def progress(self) -> Progress:
        return self._progress

    @workflow.run
    async def run(self, ticket: Ticket) -> int:
        """Returns the number of failed sections."""
        started = workflow.time()

        def remaining() -> float | None:
            return ticket.deadline and max(ticket.deadline - (workflow.time() - started), 0.001)

        graph: Graph = ticket.graph or await _activity(PLAN, ticket.job, Graph)
        with contextlib.suppress(TimeoutError):
            done = await asyncio.wait_for(self._fill(ticket.job, graph), remaining())
            if len(done) < len(graph.waits_for):
                workflow.continue_as_new(Ticket(ticket.job, remaining(), replace(graph, given=done)))
        self._progress = progress.MERGING
        errors: int = await _activity(FINISH, ticket.job, int)
        self._progress = progress.finished(errors)
        return errors

    async def _fill(self, job: str, graph: Graph) -> list[int]:
        """The steps that are done: all of them, unless the history has grown long."""
        schedule = Schedule(dict(enumerate(graph.waits_for)))
        ready, done, sections = schedule.start(), set(graph.given), len(graph.waits_for) - graph.reviews
        running: dict[asyncio.Task[Any], int] = {}
        filled, may_start = 0, True
        try:
            while running or (ready and may_start):
                finished = [step for step in ready if step in done]
                ready = [step for step in ready if step not in done]
                while may_start and ready and len(running) < _MOST_PENDING:
                    step = ready.pop(0)
                    running[asyncio.create_task(_activity(STEP, StepTicket(job, step)))] = step
                if not finished:
                    for task in (await workflow.wait(running, return_when=asyncio.FIRST_COMPLETED))[0]:
                        task.result()
                        finished.append(running.pop(task))
                    may_start = may_start and not _history_is_long()
                for step in finished:
                    ready += schedule.finish(step)
                    filled += step < sections
                done.update(finished)
                self._progress = progress.filled(filled, sections)
        finally:
            for task in running:
                task.cancel()
        return sorted(done)
