import json
import random
import signal
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
import yaml

import docgen
from docgen.runs import store
from docgen.runs.limits import Lane, Pace
from docgen.runs.pool import WorkerPool
from tests.builders import outline, start_docgen, texts
from tests.stand_in import RESET, Raw, error, said

MARKED = {"write_paragraph": lambda request: {"text": f"<{request.hint}>"}}


def journalled(folder):
    entries = (json.loads(json.loads(path.read_text())["text"]) for path in folder.glob("calls/*.json"))
    return {entry["text"].strip("<>") for entry in entries}


@pytest.mark.parametrize("seed", range(10))
def test_killed_run_resumes_and_repeats_only_what_was_in_flight(seed, server, tmp_path, cli):
    rng = random.Random(seed)
    moment, reached = rng.randrange(1, 100), threading.Event()
    server.on = MARKED | {"*": lambda _: reached.set() if len(server.requests) >= moment else None}
    (tmp_path / "doc.yaml").write_text(yaml.safe_dump(outline(100)))
    arguments = (tmp_path / "doc.yaml", "--base-url", server.url, "--model", "m", "-f", "txt", "-o", tmp_path, "-q")
    with start_docgen(*arguments) as process:
        assert reached.wait(120)
        time.sleep(rng.random() * 0.01)
        process.kill()
    time.sleep(0.1)  # for what was already on the wire
    kept, before = journalled(tmp_path / "doc.run"), len(server.requests)
    assert cli(*arguments)[0] == 0
    assert kept.isdisjoint(request.hint for request in server.requests[before:])
    assert len(server.requests) <= 100 + 10
    assert all(f"<Topic {number}>" in (tmp_path / "doc.txt").read_text() for number in range(100))


@pytest.fixture
def interruptible():
    """A shell's background jobs ignore Ctrl-C, and their children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_cleanly_and_keeps_what_is_finished(server, tmp_path, interruptible):
    stuck, release = threading.Event(), threading.Event()
    server.on = MARKED | {"*": lambda r: (stuck.set(), release.wait(60), None)[-1] if r.hint == "Topic 5" else None}
    (tmp_path / "doc.yaml").write_text(yaml.safe_dump(outline(6, parallel=False)))
    with start_docgen(
        tmp_path / "doc.yaml", "--base-url", server.url, "-o", tmp_path, stderr=subprocess.PIPE, text=True
    ) as process:
        assert stuck.wait(120)
        process.send_signal(signal.SIGINT)
        message = process.communicate(timeout=30)[1]
    release.set()
    assert process.returncode == 130 and "Traceback" not in message
    assert len(journalled(tmp_path / "doc.run")) == 5


def test_hundred_sections_complete_with_three_calls_in_ten_failing(server, generate):
    tries = Counter()

    def flaky(request):
        tries[request.hint] += 1
        rng = random.Random(f"{request.hint} {tries[request.hint]}")
        if rng.random() < 0.3:
            fault = rng.choice(
                [
                    error(429, "slow", {"retry-after-ms": 5}),
                    error(500, "oops"),
                    RESET,
                    "hang",
                    said('{"text": "bro'),
                    Raw(200, b'{"cho'),
                ]
            )
            return time.sleep(3) or RESET if fault == "hang" else fault

    server.on["*"] = flaky
    result = generate(outline(100), timeout=2)
    assert result.errors == [] and len(texts(result)) == 100
    assert len(server.requests) > 125


def test_faults_are_retried_in_one_layer_only(server, generate):
    server.on["*"] = lambda _: error(500, "oops")
    assert len(generate(outline(1), retries=3).errors) == 1
    assert len(server.requests) == 4


def test_retry_after_is_honoured(server, generate):
    server.on["*"] = lambda _: error(429, "slow", {"Retry-After": "0.4"}) if len(server.requests) == 1 else None
    generate(outline(2), concurrency=1)
    assert server.requests[1].at - server.requests[0].at >= 0.4


def test_lane_narrows_once_per_burst_and_recovers():
    lane, started = Lane("text", 8, None), time.monotonic()
    lane.pushed_back(started)
    lane.pushed_back(started)
    assert lane.width == 4
    for _ in range(20):
        lane.succeeded()
    assert lane.width == 8


def test_server_that_queues_gets_fewer_at_once(server, generate):
    one_at_a_time, crowd = threading.Lock(), []

    def queueing(_):
        crowd.append(server.in_flight)
        with one_at_a_time:
            time.sleep(0.1)

    server.on["*"] = queueing
    assert generate(outline(30), timeout=1.2).errors == []
    assert min(crowd[12:25]) <= 6 < max(crowd)


def test_exhausted_quota_can_be_resumed(server, generate, tmp_path):
    server.on["*"] = lambda _: error(429, "Pay", code="insufficient_quota") if len(server.requests) == 4 else None
    with pytest.raises(docgen.GenerationError) as raised:
        generate(outline(6, parallel=False), run_folder=tmp_path)
    assert raised.value.usage.calls == 4
    assert generate(outline(6, parallel=False), run_folder=tmp_path).usage.calls == 3


def test_full_disk_stops_the_run_and_it_goes_on_afterwards(generate, tmp_path, monkeypatch):
    real, written = store.write_atomically, []

    def filling(path, data):
        if len(written) == 7:  # the frame, the plan, and two and a half sections
            raise OSError(28, "No space left on device")
        written.append(real(path, data))

    with monkeypatch.context() as patch, pytest.raises(docgen.GenerationError, match="No space left"):
        patch.setattr(store, "write_atomically", filling)
        generate(outline(6, parallel=False), run_folder=tmp_path)
    assert generate(outline(6, parallel=False), run_folder=tmp_path).usage.calls == 3


def test_rejected_reply_is_not_replayed_and_its_repair_is_not_bought_twice(server, generate, tmp_path):
    server.on["*"] = lambda _: said("nonsense") if len(server.requests) == 1 else None
    first = generate(outline(1), run_folder=tmp_path)
    for path in tmp_path.glob("sections/*"):
        path.write_text('{"cut sho')
    assert texts(generate(outline(1), run_folder=tmp_path)) == texts(first) and len(server.requests) == 2


def test_two_runs_in_one_folder_do_not_harm_each_other(server, generate, tmp_path):
    server.on = MARKED
    briefs = [outline(20, prefix=prefix) for prefix in ("A", "A", "B")]
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda brief: generate(brief, run_folder=tmp_path), briefs))
    assert [texts(result) for result in results] == [[f"<{prefix} {n}>" for n in range(20)] for prefix in "AAB"]
    assert generate(briefs[2], run_folder=tmp_path).usage.calls == 0


def test_run_folder_of_a_newer_version_is_refused(generate, tmp_path):
    (tmp_path / "run.json").write_text('{"format_version": 2, "epoch": ""}')
    with pytest.raises(docgen.InputError, match="newer docgen"):
        generate(outline(1), run_folder=tmp_path)


@pytest.mark.anyio
async def test_cancelling_stops_the_ray_tracer():
    from docgen.scenes import composer, reading, schema, studio

    scene = schema.Scene(layout=composer.sample_layout(reading.read("a fox in a forest"), random.Random(0)))
    started, ended, outcome = threading.Event(), threading.Event(), []

    def draw(checkpoint):
        started.set()
        try:
            outcome.append(studio.draw(scene, {}, (3000, 2000), checkpoint))
        finally:
            ended.set()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(WorkerPool().stoppable, draw)
        await anyio.to_thread.run_sync(started.wait)
        tasks.cancel_scope.cancel()
    assert ended.wait(60) and outcome == []


@pytest.mark.anyio
async def test_pace_holds_between_lanes_that_share_a_store(tmp_path):
    paces = [Pace("text", 1200, store.FolderStore(tmp_path)) for _ in range(3)]
    start = time.time()
    async with anyio.create_task_group() as tasks:
        for pace in paces * 4:
            tasks.start_soon(pace.wait_for_turn)
    assert time.time() - start >= 11 * 0.05
