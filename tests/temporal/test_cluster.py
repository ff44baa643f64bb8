import base64
import io
import threading
import uuid
from collections import Counter
from pathlib import Path

import anyio
import pytest
import yaml
from PIL import Image

import docgen
from docgen.files.pictures import from_base64
from tests.builders import outline, texts
from tests.stand_in import error, png
from tests.temporal.servers import workers

pytest.importorskip("temporalio", reason='the extra "temporal" is not installed')
pytestmark = [pytest.mark.temporal, pytest.mark.anyio]


@pytest.fixture
def site(address, server, tmp_path):
    class Site:
        queue, store = uuid.uuid4().hex, tmp_path / "store"

        def workers(self, count, *options):
            return workers(count, address, self.store, self.queue, server.url, *options)

        async def cluster(self, **settings):
            from docgen.temporal import Cluster

            return await Cluster.connect(address, self.store, docgen.Settings(**settings), task_queue=self.queue)

    return Site()


async def until(condition):
    with anyio.fail_after(120):
        while not condition():
            await anyio.sleep(0.02)


async def test_twenty_illustrated_documents_complete_while_a_worker_is_killed(site, server):
    server.delay = 0.05
    with site.workers(2) as (victim, _), anyio.fail_after(400):
        cluster = await site.cluster()
        briefs = [
            {"prompt": f"Tale {n}", "outline": [{"image": f"View {n}"}, *outline(4, f"Doc{n}")["outline"]]}
            for n in range(20)
        ]
        submissions = [await cluster.submit(brief, formats="docx") for brief in briefs]
        await until(lambda: len(server.asked("paint")) >= 30)
        victim.kill()
        results = [await submission.result() for submission in submissions]
    assert all(
        result.errors == [] and len(texts(result)) == 4 and result.files[0].data[:2] == b"PK" for result in results
    )
    # A search that is taken over replays its journal: only what was in flight is bought again.
    assert len(server.asked("paint")) <= 20 * 3 + 4
    assert len(server.asked("write_paragraph")) <= 20 * 4 + 10


async def test_five_hundred_sections_with_fifty_megabytes_of_pictures_complete(site, server):
    server.on["paint"] = lambda request: png(size=(1024, 860), noise_seed=request.text)
    entries = [*outline(480)["outline"], *({"image": f"View {n}"} for n in range(20))]
    with site.workers(2), anyio.fail_after(600):
        submission = await (await site.cluster()).submit({"outline": entries, "search": "draft"}, formats="html")
        result = await submission.result()
        assert await submission.progress() == docgen.Progress("Document generated with 0 errors", 100, "integration")
    pictures = [
        section.elements[0].base64_data for section in result.document.sections if section.content_type == "image"
    ]
    assert len(result.document.sections) == 500 and sum(len(base64.b64decode(picture)) for picture in pictures) > 50e6
    assert result.usage.calls == len(server.requests)


async def test_rate_limit_and_caps_hold_across_workers(site, server):
    with site.workers(2, "--requests-per-minute", 600), anyio.fail_after(200):
        result = await (await (await site.cluster(max_calls=40)).submit(outline(50))).result()
    assert len(server.requests) == 40 and len(result.errors) == 10
    assert server.requests[-1].at - server.requests[0].at >= 3.5
    assert max(Counter(request.hint for request in server.requests).values()) == 1


async def test_run_can_be_queried_cancelled_cut_short_or_stopped_by_a_wrong_key(site, server):
    release = threading.Event()
    server.on["*"] = lambda request: (
        error(401, "no")
        if "Key" in request.hint
        else release.wait(100) and None
        if request.hint.endswith(" 1")
        else None
    )
    with site.workers(1), anyio.fail_after(200):
        cluster = await site.cluster()
        submission = await cluster.submit(outline(2))
        while (progress := await submission.progress()).progress <= 33:
            await anyio.sleep(0.1)
        assert progress.message == "Generating content for section 1/2..."
        await submission.cancel()
        with pytest.raises(docgen.GenerationError, match="cancelled"):
            await submission.result()
        late = await (await (await site.cluster(deadline=5)).submit(outline(2, "Other"))).result()
        assert [error.section for error in late.errors] == ["other-1"]
        with pytest.raises(docgen.GenerationError, match="API key"):
            await (await cluster.submit(outline(1, "Key"))).result()
    release.set()


def test_submit_waits_and_writes_the_files(site, address, cli):
    for name in "ab":
        Path(f"{name}.yaml").write_text(yaml.safe_dump(outline(2, name)))
    with site.workers(1):
        status, out, _ = cli(
            "submit",
            "a.yaml",
            "b.yaml",
            "--temporal",
            address,
            "--store",
            site.store,
            "--task-queue",
            site.queue,
            "--wait",
            "-f",
            "md",
        )
    assert (status, [Path(line).name for line in out.split()]) == (0, ["a.md", "a.json", "b.md", "b.json"])


def test_any_fsspec_url_can_be_the_store():
    from docgen.runs.store import open_store

    store = open_store(f"memory://{uuid.uuid4().hex}")
    assert (store.create("a/b", b"1"), store.create("a/b", b"2"), store.read("a/b"), store.read("c")) == (
        True,
        False,
        b"1",
        None,
    )
    assert store.read_blob(store.save_blob(b"picture")) == b"picture"


async def test_worker_makes_drawings_in_the_documents_theme(site, server):
    with site.workers(1, "--image-model", "drawings"), anyio.fail_after(120):
        brief = {"outline": [{"image": "A heat pump"}], "search": "draft", "theme": "midnight"}
        result = await (await (await site.cluster()).submit(brief, formats="html")).result()
    picture = from_base64(result.document.sections[0].elements[0].base64_data)
    assert picture.is_drawing and len(server.asked("draw")) == 1
    assert max(Image.open(io.BytesIO(picture.data)).getpixel((0, 0))) < 99
