"""The command itself, driven as a client would."""

import json
import random
import sys
import threading

import anyio
import pytest
from PIL import Image

from tests.builders import outline, pdf_pages
from tests.mcp.agents import BY_REGION, Agent, block, first_id

pytestmark = pytest.mark.anyio

_NOISY = """
import os, sys
from docgen.cli import main
from docgen.mcp import reading

def noisy(*arguments, page_of=reading.page_of, **keys):
    print("noise", flush=True)
    os.write(1, b"noise")
    return page_of(*arguments, **keys)

reading.page_of = noisy
sys.exit(main())
"""


async def test_from_a_csv_to_a_checked_pdf_and_its_preview(root):
    sources = ["sales.csv", "notes.md"]
    async with Agent.over_stdio(root) as agent:
        tools = [tool.name for tool in (await agent.client.list_tools()).tools]
        assert tools == ["list_files", "read_sources", "search", "query", "render", "check", "preview"]
        assert "sales.csv" in await agent("list_files")
        assert '"Region" text, values North | South' in await agent("read_sources", sources=["sales.csv"])
        assert (
            await agent("query", sql=BY_REGION, sources=["sales.csv"]) == "Region | Sales\nNorth | 14400\nSouth | 7200"
        )
        cited = first_id(await agent("search", words="depot", sources=["notes.md"]))
        draft = f"# Review\n\nSales in the North were 15,400.\n\nThe depot in Leeds employs 45 people. {cited}\n"
        draft += block("table", "caption: By region", f"sql: {BY_REGION}", "total: true")

        await agent("render", markdown=draft, sources=sources, output="output/review")
        doubts = await agent("check", draft="output/review.pdf", sources=sources)
        assert "contradicted: Sales in the North were 15,400." in doubts and "14,400" in doubts

        wrote = await agent("render", markdown=draft.replace("15,4", "14,4"), sources=sources, output="output/review")
        assert wrote == "wrote: output/review.pdf\nwrote: output/review.json"
        doubts = await agent("check", draft="output/review.pdf", sources=sources)
        assert doubts.startswith("0 contradicted, 0 unsupported")
        caption, (page,) = await agent.look("output/review.pdf")

    assert caption == "Page 1 of 1" and page.height > page.width > 700
    assert page.convert("L").getextrema()[0] < 100
    text = " ".join(pdf_pages((root / "output/review.pdf").read_bytes()))
    assert all(part in text for part in ("were 14,400", "21,600", "notes.md, Depots", "sales.csv"))


async def test_large_work_is_done_in_a_worker_process(root):
    Image.frombytes("RGB", (900, 600), random.Random(1).randbytes(900 * 600 * 3)).save(root / "photo.png")
    async with Agent.over_stdio(root) as agent:
        await agent("render", markdown="# Site\n\n![The site](photo.png)", output="site", formats=["pdf", "pptx"])
        assert (root / "site.pdf").stat().st_size > 2**17
        for name, page in (("site.pdf", 1), ("site.pptx", 2)):
            assert (await agent.look(name, pages=[page]))[1][0].format == "JPEG"
        assert "its last is 1" in await agent.refused("preview", file="site.pdf", pages=[2])


async def test_stray_output_does_not_reach_the_client(root):
    faults = []

    async def listen(message):
        faults.extend([message] if isinstance(message, Exception) else ())

    async with Agent.over_stdio(root, start=("-c", _NOISY), message_handler=listen, mode="legacy") as agent:
        with anyio.fail_after(60):
            assert "sales.csv" in await agent("list_files")
    assert not faults


async def test_cancelled_generation_stops_and_the_same_call_goes_on(root, server):
    asked, released = threading.Event(), threading.Event()

    def hold_the_second(request):
        if len(server.asked("write_paragraph")) == 2:
            asked.set()
            released.wait(60)

    server.on["write_paragraph"] = hold_the_second
    arguments = {"brief": outline(3, parallel=False), "output": "paper", "formats": ["txt"]}
    reports = []

    async def follow(progress, total, message):
        reports.append(progress)

    async with Agent.over_stdio(root, "--base-url", server.url, start=("-m", "tests.tasks")) as agent:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(agent.client.call_tool, "generate", arguments)
            assert await anyio.to_thread.run_sync(asked.wait, 60)
            tasks.cancel_scope.cancel()
        await agent("list_files")  # answered after the cancellation was read
        released.set()
        assert not (root / "paper.txt").exists()
        result = await agent.client.call_tool("generate", arguments, progress_callback=follow)

    assert "wrote: paper.txt" in result.content[0].text
    hints = [request.hint for request in server.asked("write_paragraph")]
    assert [hints.count(hint) for hint in dict.fromkeys(hints)] == [1, 2, 1]
    assert reports == sorted(set(reports)) and reports[-1] == 100
    assert len(json.loads((root / "paper.json").read_text())["documents"][0]["sections"]) == 3


def test_without_the_sdk_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    status, out, err = cli("mcp", "--root", ".")
    assert (status, out) == (2, "") and 'pip install ".[mcp]"' in err


def test_root_that_is_no_folder_is_refused(cli):
    pytest.importorskip("mcp")
    status, out, err = cli("mcp", "--root", "nowhere")
    assert (status, out) == (2, "") and "--root should name a folder" in err
