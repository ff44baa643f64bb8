import base64
import json
import subprocess
import sys
import time
from importlib.metadata import entry_points

import anyio
import pytest

import docgen
from docgen.gateway import PARAMETERS_SCHEMA, generate_document
from tests.builders import outline
from tests.stand_in import error, prose

pytestmark = pytest.mark.anyio


def attached(name, data, mime_type=""):
    return {"documentName": name, "mimeType": mime_type, "documentData": base64.b64encode(data).decode()}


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
    assert [file["documentName"] for file in reply["documents"]] == ["a-planned-title.docx", "a-planned-title.txt"]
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


def test_loading_leaves_the_host_its_collector_and_its_finders():
    script = (
        "import asyncio, gc, sys, docgen.gateway; finders = list(sys.meta_path); "
        "reply = asyncio.run(docgen.gateway.generate_document({'outline': [{'heading': 'A'}], 'resultType': 'txt'})); "
        "print(reply['error'], gc.isenabled(), gc.get_freeze_count() > 10_000, sys.meta_path == finders)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["None", *["True"] * 3]
