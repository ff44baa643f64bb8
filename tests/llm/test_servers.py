import json
import re
from pathlib import Path

import openai
import pytest

import docgen
from docgen.settings import DEFAULT_MODELS
from tests.builders import free_port, kinds, outline, texts
from tests.stand_in import Raw, StandIn, error, prose, said

ONE_PICTURE = {"outline": [{"image": "a fox"}], "search": "draft"}


def replies(*answers):
    """Each in turn, and then the usual one."""
    waiting = list(answers)
    return lambda _: waiting.pop(0) if waiting else None


@pytest.mark.parametrize("name", DEFAULT_MODELS.values())
def test_default_model_is_known_to_the_sdk_and_not_retiring(name):
    types = Path(openai.__file__).parent / "types"
    source = (types / "shared/chat_model.py").read_text() + (types / "image_model.py").read_text()
    assert f'"{name}"' in source
    notes = "\n".join(line for line in source.splitlines() if not re.fullmatch(r'\s*"[\w.-]+",', line))
    assert not re.search(rf"{re.escape(name)}(?![\w.-])[^\n]*(shut|retir|deprecat)", notes, re.I)


def test_refused_parameters_are_learnt_once(server, generate):
    def modern(request):
        for name in ("temperature", "max_tokens"):
            if name in request.body:
                return error(400, f"Unsupported parameter: '{name}'", param=name)

    server.on["*"] = modern
    assert generate({"outline": [{"image": "a fox"}]}, concurrency=1).errors == []
    assert sum(bool(modern(request)) for request in server.requests) == 2
    assert "max_completion_tokens" in server.asked("judge")[-1].body


def test_schema_falls_back_to_json_object_and_to_plain_text(server, generate):
    server.on["*"] = lambda r: (
        Raw(400, [{"error": {"message": "bad response_format"}}]) if "response_format" in r.body else None
    )
    assert len(texts(generate(outline(3), concurrency=1))) == 3
    assert [request.body.get("response_format", {}).get("type") for request in server.requests] == [
        "json_schema"
    ] * 2 + ["json_object"] + [None] * 3


def test_wire_schema_is_flat_closed_and_wholly_required(server, generate):
    generate({"prompt": "About the tides"})
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    entry = schema["properties"]["sections"]["items"]
    assert "$ref" not in json.dumps(schema)
    assert entry["required"] == list(entry["properties"]) and entry["additionalProperties"] is False


@pytest.mark.parametrize(
    "reply",
    [
        '```json\n{"text": "Fine."}\n```',
        "<think>{hm}</think>{'text': 'Fine.',}",
        'so…</think>\nHere: {"text": "Fine."} Bye',
    ],
)
def test_untidy_reply_is_repaired_without_another_call(reply, server, generate):
    server.on["*"] = lambda _: said(reply)
    assert texts(generate(outline(1))) == ["Fine."] and len(server.requests) == 1


def test_bad_reply_is_asked_for_again_with_the_error_shown(server, generate):
    server.on["*"] = replies({"prose": "wrong key"})
    assert generate(outline(1)).errors == []
    assert "text: Field required" in server.requests[1].body["messages"][-1]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        said(""),
        said('{"text": "  "}'),
        said('{"text": "Half a sent'),
        said('{"text": "One whole. And ha', "length"),
        said("", refusal="No."),
        said('{"text": "Partly."}', "content_filter"),
        said("I'm sorry, but I can't help with that."),
        Raw(200, {"choices": []}),
        Raw(200, {"error": {"code": 400, "message": "upstream"}}),
    ],
)
def test_truncated_empty_or_refused_reply_is_never_content(reply, server, generate):
    server.on["*"] = lambda _: reply
    assert generate(outline(1)).document.sections[0].error


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (error(401, "Incorrect API key"), "refused the API key"),
        (error(404, "The model `x` does not exist", code="model_not_found"), "does not have this model"),
        (error(429, "Pay up", type="insufficient_quota"), "quota is used up"),
        (Raw(200, b"<!doctype html><p>Hello"), "web page"),
    ],
)
def test_hopeless_fault_stops_the_run_at_once(reply, message, server, generate):
    server.on["*"] = lambda _: reply
    with pytest.raises(docgen.GenerationError, match=message):
        generate(outline(30), concurrency=2)
    assert len(server.requests) <= 4


def test_server_that_is_not_running_is_named():
    writer = docgen.Endpoint(base_url=f"http://127.0.0.1:{free_port()}/v1", model="x")
    with pytest.raises(docgen.GenerationError, match=r"Cannot reach http://127\.0\.0\.1"):
        docgen.generate(outline(3), settings=docgen.Settings(writer=writer, retry_delay=0))


def test_only_model_is_used_and_several_are_listed(server, generate):
    writer = docgen.Endpoint(base_url=server.url)
    generate(outline(1), writer=writer)
    assert server.requests[0].body["model"] == "stand-in"
    server.models = ["a", "b"]
    with pytest.raises(docgen.InputError, match="--model: a, b"):
        generate(outline(1), writer=writer)


def test_server_without_an_image_endpoint_gets_drawings_with_a_notice(server, generate):
    server.on["paint"] = lambda _: error(404, "File Not Found")
    result = generate(ONE_PICTURE)
    assert result.errors == [] and server.asked("draw")
    assert ["no image endpoint" in warning.message for warning in result.warnings] == [True]


def test_refused_picture_size_falls_back_to_a_standard_one(server, generate):
    server.on["paint"] = lambda r: None if r.body["size"] == "1536x1024" else error(400, "Invalid size", param="size")
    assert generate(ONE_PICTURE | {"theme": "storybook"}).errors == []
    assert [request.body["size"] for request in server.asked("paint")] == ["1792x1344", "1536x1024"]


@pytest.mark.parametrize(
    "too_long",
    [
        lambda _: error(400, "the request exceeds the available context size"),
        lambda _: said('{"text": "Guessed."}', prompt_tokens=600),
    ],
)
def test_refused_or_trimmed_prompt_is_sent_again_smaller(too_long, server, generate, tmp_path):
    (source := tmp_path / "notes.txt").write_text("\n\n".join(f"Topic {prose(n, 60)}" for n in range(60)))
    server.on["*"] = lambda request: too_long(request) if len(request.text) > 5000 else None
    result = generate(outline(1, sources=[source]))
    assert result.errors == [] and texts(result) != ["Guessed."] and "context" in kinds(result)
    assert len(server.requests[-1].text) <= 5000 < len(server.requests[0].text)


def test_prompt_that_happens_to_have_the_size_of_a_context_is_not_taken_for_trimmed(server, generate):
    generate(outline(1, prompt="x"))
    padding = "a" * (4 * 2040 - len(server.requests[0].text))
    assert generate(outline(1, prompt=f"x{padding}")).usage.calls == 1


def test_each_key_goes_to_its_own_endpoint_and_into_no_file(server, generate, monkeypatch, tmp_path):
    for name, value in {"API_KEY": "from-env", "ORG_ID": "from-env", "CUSTOM_HEADERS": "X-Secret: from-env"}.items():
        monkeypatch.setenv(f"OPENAI_{name}", value)
    server.on["write_paragraph"] = lambda _: error(400, "Bad request from writer-secret")
    with StandIn() as other:
        writer = docgen.Endpoint(base_url=server.url, model="w", api_key="writer-secret")
        brief = {"outline": [{"paragraph": "x"}, {"image": "y"}], "search": "draft"}
        result = generate(
            brief, writer=writer, painter=docgen.Endpoint(base_url=other.url, model="p"), run_folder=tmp_path
        )
    assert {request.headers["authorization"] for request in server.requests} == {"Bearer writer-secret"}
    assert "secret" not in str(other.requests[0].headers)
    assert "from-env" not in str([request.headers for request in server.requests + other.requests])
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"writer-secret" not in kept + result.document.to_json().encode() + repr(writer).encode()


def test_user_can_replace_a_template(server, generate, tmp_path):
    (tmp_path / "write_paragraph.jinja").write_text("Rhyme about {{ task.section.generation_hint }} in JSON.")
    generate({"outline": [{"paragraph": "{{ 7 * 7 }}"}]}, prompts=tmp_path)
    assert server.requests[0].text == "Rhyme about {{ 7 * 7 }} in JSON."
    (tmp_path / "write_paragraf.jinja").write_text("x")
    with pytest.raises(docgen.InputError, match=r'Did you mean "write_paragraph\.jinja"'):
        generate(outline(1), prompts=tmp_path)
