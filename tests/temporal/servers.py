"""A Temporal development server and workers, each a process of its own."""

import asyncio
import socket
import subprocess
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager

from tests.builders import free_port, start_docgen


@contextmanager
def temporal_server(program, **limits):
    port = free_port()
    command = [program, *f"server start-dev --headless --ip 127.0.0.1 --port {port} --log-level never".split()]
    command += [f"--dynamic-config-value=limit.historyCount.{name}={value}" for name, value in limits.items()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            time.sleep(1)
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def workers(count, address, store, queue, model_url, *options):
    arguments = (
        "worker",
        "--temporal",
        address,
        "--store",
        store,
        "--task-queue",
        queue,
        "--base-url",
        model_url,
        *options,
    )
    with ExitStack() as stack:
        processes = []
        for _ in range(count):
            processes.append(
                stack.enter_context(
                    start_docgen(*arguments, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
                )
            )
            stack.callback(processes[-1].kill)
        for process in processes:
            assert "Serving" in (line := process.stderr.readline()), line
            threading.Thread(target=process.stderr.read, daemon=True).start()  # a full pipe would block the worker
        yield processes


async def on_temporal(brief, address, store, settings, formats=()):
    """One document, with a worker in this process."""
    from docgen.temporal import Cluster

    cluster = await Cluster.connect(address, store, settings, task_queue=uuid.uuid4().hex)
    worker = asyncio.create_task(cluster.serve())
    try:
        return await asyncio.wait_for((await cluster.submit(brief, formats=formats)).result(), 200)
    finally:
        worker.cancel()
        await asyncio.gather(worker, return_exceptions=True)
