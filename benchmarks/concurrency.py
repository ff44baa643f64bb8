"""The sliding window against its ideal, and 50 gateway calls at once against the event loop."""

import base64
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing
from multiprocessing import get_context
from typing import Any

import anyio

import docgen
from benchmarks.harness import counts, loopback_model, report, stopwatch
from docgen.gateway import generate_document
from tests.tasks import send_tasks

DELAY, SECTIONS, CONCURRENCY, CALLERS = 0.5, 100, 10, 50


def outline(count: int, prefix: str = "Topic") -> dict[str, Any]:
    """Not the tests' own, whose imports would spoil a cold start."""
    return {"outline": [{"paragraph": f"{prefix} {number}"} for number in range(count)], "language": "en"}


def client_of(url: str) -> docgen.Client:
    return docgen.Client(docgen.Settings(writer=docgen.Endpoint(base_url=url, model="m"), concurrency=CONCURRENCY))


async def window(url: str) -> None:
    async with client_of(url) as client:
        with stopwatch() as first:
            await client.generate(outline(SECTIONS, "Cold"))
        with stopwatch() as second:
            result = await client.generate(outline(SECTIONS))
    assert not result.errors and result.usage.calls == SECTIONS
    ideal = SECTIONS / CONCURRENCY * DELAY
    report("100 sections over the ideal", second[0] / ideal, 1.15)
    print(f"  a client's first document, which also imports the SDK: {first[0] / ideal:.2f}")


async def gateway(url: str) -> None:
    stalls = [0.0]

    async def watch() -> None:
        while True:
            start = time.perf_counter()
            await anyio.sleep(0.005)
            stalls.append(time.perf_counter() - start - 0.005)

    async def call(name: str) -> None:
        reply = await generate_document({**outline(6, name), "resultType": ["docx", "pdf", "json"]}, client=client)
        text = base64.b64decode(reply["documents"][-1]["documentData"]).decode()
        assert reply["success"] and text.count("Point on Caller") == text.count(f"Point on {name}") == 6

    async with aclosing(client_of(url)) as client, anyio.create_task_group() as watching:  # the calls load it
        watching.start_soon(watch)
        async with anyio.create_task_group() as callers:
            for number in range(CALLERS):
                callers.start_soon(call, f"Caller{chr(65 + number // 26)}{chr(65 + number % 26)}")
        watching.cancel_scope.cancel()
    report("50 gateway calls: most requests in flight", counts(url)["most_in_flight"], CONCURRENCY)
    report("50 gateway calls from a cold start: longest stall of the loop, ms", max(stalls) * 1000, 100)


def _run(benchmark: Callable[[str], Awaitable[None]], url: str) -> None:
    send_tasks()
    anyio.run(benchmark, url)


if __name__ == "__main__":
    for benchmark, delay in ((window, DELAY), (gateway, 0.1)):
        with loopback_model(delay) as address, ProcessPoolExecutor(1, get_context("spawn")) as cold:
            cold.submit(_run, benchmark, address).result()
