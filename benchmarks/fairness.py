"""A small request alone and beside a large one, and a service's memory over many documents."""

import base64
import gc
import statistics
from typing import Any

import anyio
import psutil

import docgen
from benchmarks.concurrency import client_of, outline
from benchmarks.harness import loopback_model, report, stopwatch
from docgen.gateway import generate_document

ROUNDS, DOCUMENTS, WARM_UP = 5, 500, 100
Request = dict[str, Any]


def with_file(request: Request, number: int) -> Request:
    table = f"Region,Sales\nNorth,{number}\nSouth,7\n".encode()
    return request | {"documentList": [{"documentName": "sales.csv", "documentData": base64.b64encode(table).decode()}]}


async def seconds_of(request: Request, client: docgen.Client) -> float:
    with stopwatch() as taken:
        reply = await generate_document(request, client=client)
    assert reply["success"] and not reply["errorCount"], reply["error"]
    return taken[0]


async def beside(label: str, large: Request, smalls: dict[str, Request], client: docgen.Client) -> None:
    async def rounds(small: Request) -> list[float]:
        return [await seconds_of(small, client) for _ in range(ROUNDS)]

    async def run_large() -> None:
        await seconds_of(large, client)
        raise AssertionError("The large request ended before the small ones did.")

    async with client:
        for name, small in smalls.items():
            alone = statistics.median(await rounds(small))
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(run_large)
                await anyio.sleep(1)
                worst = max(await rounds(small))
                tasks.cancel_scope.cancel()
            report(f"{name} ({alone:.2f} s alone) beside {label}, worst s", worst, round(max(3 * alone, alone + 1), 2))


async def fairness(url: str) -> None:
    given = {"outline": [{"paragraph": {"text": "Hello there."}}]}
    free = {"given text": given | {"resultType": "txt"}, "a file to DOCX": with_file({"prompt": "A report"}, 1)}
    written = {"one written section": outline(1, "Small") | {"resultType": "docx"}, "given text": free["given text"]}
    await beside("400 sections", outline(400) | {"resultType": "txt"}, written, client_of(url))
    pictures = {"outline": [{"image": f"a fox {number}"} for number in range(200)], "search": "thorough"}
    free |= {"one picture": {"outline": [{"image": "an owl"}], "resultType": "html", "search": "draft"}}
    await beside("200 pictures", pictures, free, docgen.Client(docgen.Settings()))


def megabytes() -> float:
    """Of the service and its workers."""
    gc.collect()
    service = psutil.Process()
    workers = [child for child in service.children() if child.cmdline()[-1].endswith("worker.py")]
    return sum(process.memory_info().rss for process in (service, *workers)) / 2**20


async def memory(url: str) -> None:
    async with client_of(url) as client:
        for number in range(DOCUMENTS):
            request = outline(3, f"Case {number}") | {"resultType": ["docx", "pdf"]}
            await seconds_of(with_file(request, number) if number % 5 == 0 else request, client)
            if number + 1 == WARM_UP:
                early = megabytes()
        report(f"memory after {DOCUMENTS} documents over the {early:.0f} MB after {WARM_UP}", megabytes() / early, 1.05)


if __name__ == "__main__":
    for benchmark, delay in ((fairness, 0.5), (memory, 0)):
        with loopback_model(delay) as address:
            anyio.run(benchmark, address)
