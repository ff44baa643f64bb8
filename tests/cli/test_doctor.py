import json

import pytest

from docgen.renderers.layout import fonts
from tests.builders import free_port
from tests.stand_in import Raw, error, said


@pytest.fixture
def doctor(cli, server):
    """The exit status, and the status and message of each check by its role and subject."""

    def run(*options):
        status, out, _ = cli("doctor", "--base-url", server.url, "--json", *options)
        parts = json.loads(out)["parts"]
        return status, {(p["role"], c["subject"]): f"{c['status']}: {c['message']}" for p in parts for c in p["checks"]}

    return run


def test_each_role_is_tried_once_and_nothing_is_written(cli, server, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "top-secret")
    options = ("--model", "gpt-6.1-terra", "--picture-price", "0.04")
    status, out, err = cli("doctor", "--base-url", server.url, *options)
    assert (status, err) == (0, "") and "top-secret" not in out and not list(tmp_path.iterdir())
    assert [request.module for request in server.requests] == ["try_text", "try_vision", "paint"]
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[:2] == [f"writer: gpt-6.1-terra at {server.url}", "ok key accepted"]
    assert {
        "ok structured output the server takes a JSON schema",
        "ok context 1,050,000 tokens, says the price library; prompts are sized for 128,000",
        "ok price $1 in and $5 out for a million tokens",
        "ok vision it named the colour of a picture",
        "ok price $0.04 for a picture",
    } < set(lines)
    assert lines[-1].startswith("Used: 3 calls")


def test_with_no_model_it_says_how_to_set_one_and_which_fonts_are_missing(cli, monkeypatch):
    monkeypatch.setattr(fonts, "fallback", lambda letter, *_: letter != "한")
    status, out, _ = cli("doctor")
    assert status == 0 and "OPENAI_API_KEY" in out and "ray-traced" in out
    assert "For Korean in a PDF, install Noto Sans CJK" in out
    assert cli("doctor", "--strict")[0] == 3


@pytest.mark.parametrize(
    ("reply", "subject", "words"),
    [
        (error(401, "Wrong key"), "key", "Wrong key"),
        (error(429, "Pay", code="insufficient_quota"), "key", "Add credit"),
        (error(400, "stand-in is not a valid model ID"), "model", "--model"),
        (error(500, "Out of memory"), "model", "Out of memory"),
        (Raw(200, {"error": "Unexpected endpoint or method"}), "server", "--base-url"),
        (said("Certainly, I am ready."), "structured output", "no usable reply"),
    ],
)
def test_writer_that_does_not_work_is_status_1_with_the_cause(reply, subject, words, doctor, server):
    server.on["try_text"] = lambda _: reply
    status, checks = doctor("--image-model", "scenes")
    assert status == 1 and checks["writer", subject].startswith("failed") and words in checks["writer", subject]
    assert ("fonts", "scripts") in checks and len(server.requests) <= 2


def test_server_that_is_down_or_has_several_models_is_a_failed_check(doctor, server):
    status, checks = doctor("--base-url", f"http://127.0.0.1:{free_port()}/v1")
    assert status == 1 and "Cannot reach" in checks["writer", "server"]
    server.models = ["a", "b"]
    status, checks = doctor()
    assert status == 1 and "--model: a, b" in checks["writer", "settings"]


def test_what_a_plain_server_lacks_is_a_warning_unless_it_was_asked_for(doctor, server):
    def plain(request):
        if request.module == "paint":
            return error(404, "File Not Found")
        if request.body.get("response_format", {}).get("type") == "json_schema":
            return error(400, "This response_format is unavailable")
        return error(500, "image input is not supported") if request.pictures else {"text": "ready"}

    server.on["*"] = plain
    status, checks = doctor()
    subjects = [("writer", "structured output"), ("writer", "context"), ("writer", "price")]
    assert status == 0 and "only JSON mode" in checks[subjects[0]]
    assert all(checks[key].startswith("warning") for key in [*subjects, ("judge", "vision"), ("painter", "pictures")])
    for flag, key in (("--judge-model", ("judge", "vision")), ("--image-model", ("painter", "pictures"))):
        status, checks = doctor(flag, "named")
        assert status == 3 and checks[key].startswith("failed") and flag in checks[key]


def test_model_that_is_sent_a_picture_and_ignores_it_does_not_pass(doctor, server):
    server.on["try_vision"] = lambda _: {"text": "blue"}
    assert doctor()[1]["judge", "vision"].startswith('warning: It took a green picture for "blue"')


def test_context_of_a_model_that_the_call_loaded_is_reported(doctor, server):
    server.models = [{"id": "small:latest", "owned_by": "library"}]
    loaded = Raw(200, {"models": [{"name": "small:latest", "context_length": 4096}]})
    server.on["try_text"] = lambda _: server.pages.update({"/api/ps": loaded})
    assert doctor("--model", "small")[1]["writer", "context"].endswith("give --context 4096")
