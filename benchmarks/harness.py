"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tests.tasks import send_tasks


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: Sequence[object], repeats: int = 3) -> Cost:
    """The best of several runs of a whole process, and its peak memory."""
    # A child's peak counts the memory of whoever forked it, so a small process does the forking.
    wrapper = (
        "import resource, subprocess, sys, time; start = time.perf_counter(); "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    runs = (subprocess.check_output([sys.executable, "-c", wrapper, *map(str, command)]) for _ in range(repeats))
    return min(Cost(*map(float, output.split())) for output in runs)


@contextmanager
def loopback_model(delay: float) -> Iterator[str]:
    """The tests' stand-in, in a process of its own so that it takes no time from the client's interpreter."""
    send_tasks()
    command = [sys.executable, "-m", "tests.stand_in", str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def counts(url: str) -> dict[str, int]:
    with urllib.request.urlopen(url.removesuffix("/v1") + "/counts") as reply:
        return dict(json.load(reply))


@contextmanager
def stopwatch() -> Iterator[list[float]]:
    """Afterwards the list holds the seconds that passed."""
    elapsed, start = [], time.perf_counter()
    yield elapsed
    elapsed.append(time.perf_counter() - start)


def report(label: str, value: float, target: float, at_least: bool = False) -> None:
    met = value >= target if at_least else value <= target
    print(
        f"{label}: {value:.2f} (target {'≥' if at_least else '≤'} {target:g}) {'met' if met else 'MISSED'}", flush=True
    )
