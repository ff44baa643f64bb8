import base64
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import anyio
import psutil
import pytest

import docgen
from docgen.errors import InputError
from docgen.gateway import generate_document
from docgen.runs.pool import FEW_REQUESTS, WorkerPool
from docgen.runs.processes import Processes, WorkerLost

pytestmark = pytest.mark.anyio
LARGE = b"x" * 2**18


def process_id(_=None):
    print("a library's chatter")
    return os.getpid()


def spin(marker, _):
    marker.with_suffix(".tmp").write_text(str(os.getpid()))
    marker.with_suffix(".tmp").rename(marker)
    sum(range(10**15))  # never lets go of the interpreter


def hoard(_):
    kept = b"x" * 2**28
    time.sleep(60)
    return kept


def crash(_):
    os._exit(1)


def refuse(_):
    raise InputError("a.csv is empty.")


def fail_oddly(_):
    class Local(Exception):
        pass

    raise Local("odd")


@pytest.fixture
def pool():
    yield (pool := WorkerPool(Processes(most_memory=200 * 2**20)))
    pool.close()


@contextmanager
def crowded(pool):
    with ExitStack() as others:
        for _ in range(FEW_REQUESTS):
            others.enter_context(pool.serving())
        yield


async def until(condition):
    with anyio.fail_after(60):
        while not condition():
            await anyio.sleep(0.01)


async def test_only_small_work_that_can_harm_nobody_stays_in_a_thread(pool):
    with pool.serving():
        assert await pool.isolated(process_id, reads_file=True) == os.getpid()
        assert (worker := await pool.isolated(process_id, LARGE)) != os.getpid()
        with crowded(pool):
            assert await pool.isolated(process_id) == worker
    with pool.serving(stranger=True):
        assert await pool.isolated(process_id) == os.getpid()
        assert await pool.isolated(process_id, reads_file=True) == worker
    pool.close()
    assert not psutil.pid_exists(worker)


async def test_cancelling_kills_the_worker(pool, tmp_path):
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(pool.isolated, spin, marker := tmp_path / "id", LARGE)
        await until(marker.exists)
        tasks.cancel_scope.cancel()
    await until(lambda: not psutil.pid_exists(int(marker.read_text())))


@pytest.mark.parametrize(
    ("work", "error", "words"),
    [
        (hoard, WorkerLost, "limit of 200 MB"),
        (crash, WorkerLost, "crashed"),
        (refuse, InputError, "a.csv is empty"),
        (fail_oddly, RuntimeError, "Local.*odd"),
    ],
)
async def test_a_failure_is_named_and_the_pool_goes_on(pool, work, error, words):
    with pytest.raises(error, match=words):
        await pool.isolated(work, LARGE)
    assert await pool.isolated(len, LARGE) == len(LARGE)


async def test_a_worker_that_ended_while_idle_is_replaced(pool):
    psutil.Process(first := await pool.isolated(process_id, LARGE)).kill()
    assert await pool.isolated(process_id, LARGE) not in (first, os.getpid())


async def test_workers_read_and_render_as_threads_do():
    table = base64.b64encode(b"Region,Sales\nNorth,12\nSouth,7\n").decode()
    files = [{"documentName": "sales.csv", "documentData": table}]
    request = {"prompt": "A report", "resultType": ["docx", "pdf", "md"], "documentList": files}
    async with docgen.Client(docgen.Settings()) as client:
        alone = await generate_document(request, client=client)
        with crowded((await client._service()).pool):
            assert await generate_document(request, client=client) == alone
    assert len(alone["documents"]) >= 3


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "notes.txt").write_text("The harbour was rebuilt in 1987.\n\n" * 6000)
    (script := tmp_path / "script.py").write_text(
        "import docgen\nprint('started')\n"
        "result = docgen.generate({'prompt': 'The harbour', 'sources': ['notes.txt']}, formats='txt',"
        " settings=docgen.Settings())\nprint(b'1987' in result.files[0].data)\n"
    )
    ran = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (["started", "True"], "")


def test_the_deadline_stops_reading(tmp_path):
    (source := tmp_path / "long.md").write_text("Some *words* of [text](x).\n\n" * 300_000)
    with pytest.raises(docgen.GenerationError, match="deadline passed before the sources were read"):
        docgen.generate({"prompt": "A report", "sources": [str(source)]}, settings=docgen.Settings(deadline=0.5))


def test_what_the_deadline_leaves_unrendered_comes_as_json(monkeypatch):
    from docgen.renderers import web

    monkeypatch.setattr(web, "write", lambda *_: time.sleep(30))
    brief = {"outline": [{"paragraph": {"text": "Hello there."}}]}
    docgen.generate(brief, formats="txt", settings=docgen.Settings())  # so that imports do not count
    result = docgen.generate(brief, formats=["txt", "html", "md"], settings=docgen.Settings(deadline=2))
    assert [file.name.rpartition(".")[2] for file in result.files] == ["txt", "json"]
    assert "before html, md could be rendered" in str(result.warnings[-1])
