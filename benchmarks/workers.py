"""Throughput of 1, 2 and 4 Temporal workers on a slow model. Needs `temporal` on the PATH."""

import tempfile

import anyio

import docgen
from benchmarks.harness import loopback_model, stopwatch
from docgen.temporal import Cluster
from tests.builders import outline
from tests.temporal.servers import temporal_server, workers

DELAY, CONCURRENCY, SECTIONS, DOCUMENTS_PER_WORKER = 2.0, 5, 25, 2


async def measure(count: int, address: str, url: str, store: str) -> None:
    queue = f"queue-{count}"
    with workers(count, address, store, queue, url, "--concurrency", CONCURRENCY):
        cluster = await Cluster.connect(address, store, docgen.Settings(), task_queue=queue)
        await (await cluster.submit(outline(CONCURRENCY * count * 2, f"Warm{count}"))).result()
        with stopwatch() as elapsed:
            briefs = [outline(SECTIONS, f"Run{count}doc{number}") for number in range(DOCUMENTS_PER_WORKER * count)]
            results = [await submission.result() for submission in [await cluster.submit(brief) for brief in briefs]]
    assert not any(result.errors for result in results)
    rate, ideal = len(briefs) * SECTIONS / elapsed[0], count * CONCURRENCY / DELAY
    print(f"{count} workers: {rate:.1f} sections a second, {rate / ideal:.0%} of the ideal {ideal:g}", flush=True)


if __name__ == "__main__":
    with temporal_server("temporal") as server, loopback_model(DELAY) as model, tempfile.TemporaryDirectory() as folder:
        for number in (1, 2, 4):
            anyio.run(measure, number, server, model, folder)
