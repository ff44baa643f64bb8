import base64
import json
import time
from importlib.metadata import entry_points

import anyio
import pytest

import docgen
from docgen.gateway import PARAMETERS_SCHEMA, generate_document
from tests.builders import outline, texts
from tests.stand_in import error, png, prose

pytestmark = pytest.mark.anyio


def attached(name, data, mime_type=""):
    return {"documentName": name, "mimeType": mime_type, "documentData": base64.b64encode(data).decode()}


@pytest.fixture
async def client(settings):
    async with docgen.Client(settings()) as opened:
        yield opened


def test_every_public_name_exists():
    assert all(getattr(docgen, name) for name in docgen.__all__)


async def test_generate_works_inside_a_running_loop_and_prints_and_writes_nothing(
    settings, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    result = docgen.generate(outline(1, title="A/B"), formats=["md"], settings=settings())
    assert list(tmp_path.iterdir()) == [] and capsys.readouterr() == ("", "")
    assert [path.name for path in result.save("out")] == ["a-b.md", "a-b.json"]


async def test_host_can_bring_its_own_models():
    class Own:
        async def complete(self, request):
            return docgen.ChatReply(json.dumps({"text": f"From {request.name}."}))

        async def paint(self, request):
            return docgen.ImageReply(png())

    brief = {"outline": [{"paragraph": "x"}, {"image": "y"}], "search": "draft"}
    result = await docgen.agenerate(brief, settings=docgen.Settings(writer=Own(), painter=Own()))
    assert texts(result) == ["From write_paragraph."] and result.usage.pictures == 1 and result.usage.cost is None


async def test_stream_gives_the_skeleton_then_each_section_then_the_result(client):
    events = [event async for event in client.stream(outline(3)) if not isinstance(event, docgen.Progress)]
    assert [type(event) for event in events] == [docgen.SkeletonReady, *[docgen.SectionFinished] * 3, docgen.Finished]
    assert (
        sorted((own.section for own in events[1:4]), key=lambda own: own.order) == events[-1].result.document.sections
    )


async def test_library_plans_estimates_and_revises(client):
    assert (await client.estimate(outline(4))).calls == 4
    assert len((await client.plan({"prompt": "About the tides"})).outline) == 3
    first = await client.generate(outline(2))
    second = await client.revise(first.document, "topic-1", "Shorter")
    assert [a == b for a, b in zip(texts(first), texts(second), strict=True)] == [True, False]


async def test_documents_of_one_client_share_its_limit_and_do_not_mix(server, settings):
    server.delay = 0.02
    server.on["write_paragraph"] = lambda request: {"text": f"About {request.hint}."}
    replies = {}

    async def ask(name):
        replies[name] = await generate_document({**outline(3, prefix=name), "resultType": "txt"}, client=client)

    async with docgen.Client(settings(concurrency=4)) as client, anyio.create_task_group() as tasks:
        for number in range(12):
            tasks.start_soon(ask, f"Doc{number}x")
    assert server.most_in_flight <= 4
    for name, reply in replies.items():
        text = base64.b64decode(reply["documents"][0]["documentData"]).decode()
        assert text.count(f"About {name}") == text.count("About") == 3


async def test_gateway_replies_in_plain_json_with_progress(client, server):
    log = []
    parameters = {
        "prompt": "A tale with 2 pictures",
        "resultType": ["docx", "txt"],
        "enableImageIntegration": False,
        "maxSectionLength": 50,
        "parallelGeneration": False,
        "documentList": [attached("notes", b"The key fact.", "text/plain")],
    }
    reply = await generate_document(parameters, chat_log=log.append, client=client)
    assert json.loads(json.dumps(reply)) == reply
    assert (reply["success"], reply["errorCount"], reply["error"]) == (True, 0, None)
    assert [own["documentName"] for own in reply["documents"]] == ["a-planned-title.docx", "a-planned-title.txt"]
    assert server.asked("paint") == [] and server.asked("divide") and "The key fact." in server.requests[-1].text
    assert (
        log[0] == {"message": "Generating structure...", "progress": 0, "phase": "structure"}
        and log[-1]["progress"] == 100
    )
    await generate_document({**outline(1), "progressLogging": False}, chat_log=(silent := []).append, client=client)
    assert silent == []


@pytest.mark.parametrize(
    "parameters",
    [
        {"sources": ["pyproject.toml"]},
        {"sources": ["https://example.invalid/a.pdf"]},
        {"sources": ["*"]},
        {"theme": "theme.yaml"},
        {"templates": ["house.docx"]},
        {"outline": [{"image": {"file": "a.png"}}]},
        {"tuned": "a.json"},
        {"prompts": "prompts"},
        {"base_url": "http://localhost:1"},
        {"max_cost": 1000},
        {"search": {"batch_size": 32, "beams": 8}},
        {"resultType": "exe"},
        {"prompt": ""},
        {"documentList": [attached("../a.txt", b"x")]},
        {"documentList": [{"documentName": "a.txt", "documentData": "%%"}]},
    ],
    ids=str,
)
async def test_gateway_refuses_paths_endpoints_caps_and_nonsense(parameters, client, server):
    reply = await generate_document({"prompt": "x", **parameters}, client=client)
    assert (reply["success"], reply["documents"], server.requests) == (False, [], [])
    assert reply["error"] and "unexpectedly" not in reply["error"]


async def test_gateway_fails_when_every_section_does(client, server):
    server.on["*"] = lambda _: error(400, "no")
    reply = await generate_document({"outline": [{"heading": "H"}, {"paragraph": "x"}]}, client=client)
    assert (reply["success"], reply["errorCount"]) == (False, 1)


@pytest.mark.parametrize("chat_log", [lambda _: 1 / 0, lambda _: anyio.sleep_forever(), lambda _: time.sleep(1.5)])
async def test_bad_chat_log_neither_stalls_nor_fails_the_run(chat_log):
    parameters = {"prompt": "Notes", "resultType": "txt", "documentList": [attached("a.md", prose(0, 20).encode())]}
    with anyio.fail_after(60):
        assert (await generate_document(parameters, chat_log=chat_log))["success"]


def test_action_is_published_with_its_schema():
    (point,) = entry_points(group="gateway.actions", name="ai.generateDocument")
    assert point.load().parameters_schema is PARAMETERS_SCHEMA
    assert PARAMETERS_SCHEMA["properties"].keys() >= {
        "enableImageIntegration",
        "maxSectionLength",
        "parallelGeneration",
        "progressLogging",
    }
