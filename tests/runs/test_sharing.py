import anyio
import pytest

import docgen
from docgen.runs.sharing import Turns, WorkTurns, on_behalf_of
from tests.builders import outline

pytestmark = pytest.mark.anyio


class Queue:
    """Takes turns by name, and holds each until it is let go."""

    def __init__(self, turns, tasks):
        self.turns, self.tasks, self.started, self.ends = turns, tasks, [], {}

    async def join(self, *names, priority=0):
        for name in names:
            self.ends[name] = anyio.CancelScope()
            self.tasks.start_soon(self._hold, name, priority)
        await anyio.wait_all_tasks_blocked()

    async def end(self, *names):
        for name in names:
            self.ends[name].cancel()
            await anyio.wait_all_tasks_blocked()

    async def _hold(self, name, priority):
        with self.ends[name], on_behalf_of(name[0]):
            async with self.turns.turn(priority):
                self.started.append(name)
                await anyio.sleep_forever()


async def test_the_next_turn_goes_to_the_request_that_holds_fewest():
    async with anyio.create_task_group() as tasks:
        queue = Queue(Turns(2), tasks)
        await queue.join("a1", "a2", "a3", "a4")
        await queue.join("b1", "b2", priority=9)
        await queue.end("a1", "a2", "b1")
        assert queue.started == ["a1", "a2", "b1", "a3", "b2"]
        tasks.cancel_scope.cancel()


async def test_requests_alternate_and_priority_orders_each():
    async with anyio.create_task_group() as tasks:
        queue = Queue(turns := Turns(1), tasks)
        await queue.join("a1", "a2", "b1", "b2", "c1", priority=1)
        await queue.join("a0")
        await queue.end("c1", "a1", "a0", "b1", "a2", "b2")
        assert queue.started == ["a1", "a0", "b1", "a2", "b2"]
    assert not turns._shares


async def test_a_newcomer_passes_long_work_and_a_busy_request_does_not():
    async with anyio.create_task_group() as tasks:
        queue = Queue(WorkTurns(1), tasks)
        await queue.join("a1", "a2", "b1", "c1", "c2")
        with anyio.fail_after(30):
            while len(queue.started) < 3:
                await anyio.sleep(0.01)
        assert queue.started == ["a1", "b1", "c1"]
        tasks.cancel_scope.cancel()


@pytest.mark.parametrize("limits", [{}, {"requests_per_minute": 600}])
async def test_a_small_document_is_not_queued_behind_a_large_one(server, limits):
    server.delay = 0.05
    settings = docgen.Settings(writer=docgen.Endpoint(base_url=server.url, model="m"), concurrency=2, **limits)
    async with docgen.Client(settings) as client, anyio.create_task_group() as tasks:
        tasks.start_soon(client.generate, outline(300))
        while len(server.requests) < 10:
            await anyio.sleep(0.01)
        assert not (await client.generate(outline(2, "Small"))).errors
        assert len(server.requests) < 200
        tasks.cancel_scope.cancel()
