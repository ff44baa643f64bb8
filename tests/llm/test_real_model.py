"""The protocol, against llama.cpp's server. The model is SmolLM2-135M-Instruct, and what it says does not matter.

A proxy records the traffic, because docgen works around a refused schema in silence. It also shortens prompts and
replies, so that neither the outcome nor the time depends on the model or on the wording of a prompt.
"""

import json
import os
import subprocess
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer

import anyio
import pytest

import docgen
from tests.builders import free_port, program

pytestmark = [pytest.mark.real_model, pytest.mark.anyio]

MODEL_NAME = "listed-by-the-server"
CHAT = "/v1/chat/completions"
MOST_SECONDS = 120  # for one test
MOST_CHARACTERS = 40  # of one message
MOST_TOKENS = 500  # of one reply; the server's own limit, -n, gives way to a request's
SHORT_SENTENCE = r"^[A-Z][a-z]{2,6} [a-z]{3,6}\.$"


@dataclass(frozen=True)
class Exchange:
    path: str
    request: dict | None
    status: int
    reply: dict


def exchange_with(server, path, request=None):
    body = json.dumps(request).encode() if request else None
    try:
        response = urllib.request.urlopen(
            urllib.request.Request(server + path, body, {"Content-Type": "application/json"}), timeout=MOST_SECONDS
        )
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return Exchange(path, request, response.status, json.load(response))


def narrowed(schema):
    """The same keys and types, with room for only a few tokens in each value."""
    if "enum" in schema:
        return schema | {"enum": ["paragraph"]} if "paragraph" in schema["enum"] else schema
    match schema.get("type"):
        case "object":
            return schema | {"properties": {key: narrowed(value) for key, value in schema["properties"].items()}}
        case "array":
            count = schema.get("minItems") or 1
            return schema | {"items": narrowed(schema["items"]), "minItems": count, "maxItems": count}
        case "string":
            return {"type": "string", "pattern": SHORT_SENTENCE}
        case "integer" | "number":
            return {"type": "integer", "minimum": 1, "maximum": 3}
        case _:
            return schema


class Proxy(HTTPServer):
    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), ProxyHandler)
        self.upstream, self.exchanges = upstream, []
        self.cut_off = set()  # the calls whose replies end after one token

    @property
    def chats(self):
        return [exchange for exchange in self.exchanges if exchange.path == CHAT]

    def chat(self, request):
        """The server gets docgen's own schema first, for one token, and a refusal of it is passed on."""
        messages = [message | {"content": message["content"][:MOST_CHARACTERS]} for message in request["messages"]]
        request = request | {"messages": messages}
        first = exchange_with(self.upstream, CHAT, request | {"max_tokens": 1})
        described = request.get("response_format", {}).get("json_schema")
        if first.status != 200 or not described or described["name"] in self.cut_off:
            return first
        described["schema"] = narrowed(described["schema"])
        return exchange_with(self.upstream, CHAT, request | {"max_tokens": MOST_TOKENS})


class ProxyHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(exchange_with(self.server.upstream, self.path))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        proxy = self.server
        self.answer(proxy.chat(request) if self.path == CHAT else exchange_with(proxy.upstream, self.path, request))

    def answer(self, exchange):
        self.server.exchanges.append(exchange)
        self.send_response(exchange.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(exchange.reply).encode())


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    model, port = os.environ.get("DOCGEN_TEST_MODEL"), free_port()
    if not model:
        pytest.skip("DOCGEN_TEST_MODEL does not name a GGUF file; .ci/smol_to_gguf.py makes one")
    # One thread, because several wait for each other when a core is busy.
    options = f"-c 2048 -np 1 -t 1 -fa off --seed 1 --alias {MODEL_NAME} --host 127.0.0.1 --port {port}".split()
    address, log_path = f"http://127.0.0.1:{port}", tmp_path_factory.mktemp("llama") / "log"
    with (
        log_path.open("w") as log,
        subprocess.Popen([program("llama-server"), "-m", model, *options], stderr=log) as process,
    ):
        try:
            for _ in range(120):
                with suppress(OSError):
                    urllib.request.urlopen(f"{address}/health", timeout=5).close()
                    break
                time.sleep(0.25)
            else:
                pytest.fail(f"llama-server did not start:\n{log_path.read_text()[-2000:]}")
            yield address
        finally:
            process.kill()


@pytest.fixture
def proxy(llama):
    with Proxy(llama) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
async def client(proxy):
    writer = docgen.Endpoint(base_url=f"http://127.0.0.1:{proxy.server_port}/v1")
    async with docgen.Client(docgen.Settings(writer=writer, concurrency=1, max_calls=30)) as opened:
        yield opened


def accepted_schemas(proxy):
    """Their names. Fails if a call was refused or went without a schema."""
    assert [chat.reply for chat in proxy.chats if chat.status != 200] == []
    return {chat.request["response_format"]["json_schema"]["name"] for chat in proxy.chats}


async def test_model_that_the_server_lists_plans_a_document(client, proxy):
    with anyio.fail_after(MOST_SECONDS):
        brief = await client.plan({"prompt": "A note on foxes", "illustrations": 0})
    assert {chat.request["model"] for chat in proxy.chats} == {MODEL_NAME}
    assert "plan" in accepted_schemas(proxy)
    assert brief.title == json.loads(proxy.chats[-1].reply["choices"][0]["message"]["content"])["title"]
    assert "paragraph" in [entry.content_type for entry in brief.outline]


async def test_every_kind_of_section_is_written_and_its_tokens_are_counted(client, proxy):
    kinds = ["paragraph", "bullet_list", "table", "chart", "quote", "code_block"]
    with anyio.fail_after(MOST_SECONDS):
        result = await client.generate({"title": "Foxes", "outline": [{kind: "What foxes eat"} for kind in kinds]})
    assert len(accepted_schemas(proxy)) >= len(kinds)
    assert result.errors == []
    assert [section.content_type for section in result.document.sections if section.elements] == kinds
    counts = [chat.reply["usage"] for chat in proxy.chats]
    assert result.usage.calls == len(counts)
    assert result.usage.input_tokens == sum(count["prompt_tokens"] for count in counts)
    assert result.usage.output_tokens == sum(count["completion_tokens"] for count in counts)


def test_doctor_finds_the_context_and_that_the_model_neither_sees_nor_paints(llama, cli):
    status, out, _ = cli("doctor", "--base-url", f"{llama}/v1", "--json")
    checks = {(p["role"], c["subject"]): c for p in json.loads(out)["parts"] for c in p["checks"]}
    assert status == 0 and checks["writer", "structured output"]["status"] == "ok"
    assert checks["writer", "context"]["message"].startswith("2,048 tokens, says the server")
    assert "does not take pictures" in checks["judge", "vision"]["message"]
    assert "no image endpoint" in checks["painter", "pictures"]["message"]


async def test_picture_is_a_scene_because_the_server_has_no_image_endpoint(client, proxy):
    proxy.cut_off = {"draw", "design_scene", "light_scene"}  # they are long, and the kit of props steps in
    with anyio.fail_after(MOST_SECONDS):
        result = await client.generate({"title": "Foxes", "outline": [{"image": "A fox"}], "search": "draft"})
    assert [exchange.status for exchange in proxy.exchanges if "/images/" in exchange.path] == [404]
    (with_picture,) = (chat for chat in proxy.chats if "image_url" in json.dumps(chat.request["messages"]))
    assert with_picture.status != 200 and not any("cannot see" in warning.message for warning in result.warnings)
    proxy.exchanges.remove(with_picture)
    assert {"draw", "design_scene"} <= set(accepted_schemas(proxy))
    assert any("no image endpoint" in warning.message for warning in result.warnings)
    assert result.errors == [] and result.document.sections[0].elements[0].base64_data
