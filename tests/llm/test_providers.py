"""Each server's ways, imitated on loopback and met with the real `openai` client."""

import json
from dataclasses import replace

import pytest

import docgen
from docgen.llm.servers import providers
from docgen.llm.servers.waits import wait_in
from docgen.pipeline.service import Service
from tests.builders import free_port, kinds, outline, texts
from tests.stand_in import USUAL, Raw, error, png, prose, said

FOX = {"outline": [{"image": "a fox"}]}
NO_DEPLOYMENT = error(404, "The API deployment for this resource does not exist.", code="DeploymentNotFound")
UNVERIFIED = error(403, "Your organization must be verified first.", type="invalid_request_error")
NO_ROUTE = Raw(200, {"error": "Unexpected endpoint or method. (POST /v1/images/generations)"})


def gemini_429(message="", *details):
    words = f"You exceeded your current quota, please check your plan and billing details. {message}"
    return Raw(429, [{"error": {"code": 429, "message": words, "status": "RESOURCE_EXHAUSTED", "details": details}}])


def with_usage(text, usage, finish="stop", **message):
    reply = said(text, finish, **message)
    reply.body["usage"] = usage
    return reply


def painting(server, reply):
    server.on["paint"] = server.on["probe"] = lambda _: reply


def has_a_picture(result):
    return result.errors == [] and bool(result.document.sections[0].elements[0].base64_data)


def warned(result):
    return " ".join(warning.message for warning in result.warnings)


@pytest.fixture
def pose_as(monkeypatch):
    """Loopback passes for one of a provider's hosts."""

    def pose(provider):
        monkeypatch.setattr(providers, "KNOWN", (replace(provider, hosts=("127.0.0.1",)),))
        monkeypatch.setattr(docgen.Endpoint, "is_openai", provider in (providers.OPENAI, providers.AZURE))

    return pose


@pytest.mark.parametrize(
    "reply",
    [
        gemini_429("Please retry in 0.3s."),
        gemini_429("", {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.3s"}),
        error(429, "Try again in 300ms. Upgrade at https://example.com/billing", code="rate_limit_exceeded"),
        Raw(503, {"error": "Busy", "retry_after": 0.3}),
        Raw(200, {"error": {"code": 429, "message": "Rate limited. Please retry after 0.3 seconds."}}),
    ],
)
def test_wait_in_the_body_is_honoured(reply, server, generate):
    server.on["*"] = lambda _: reply if len(server.requests) == 1 else None
    assert generate(outline(2), concurrency=1).errors == []
    assert server.requests[1].at - server.requests[0].at >= 0.3


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ("Please retry in 17.25s.", 17.25),
        ("Please try again in 1m2.5s. Need more?", 62.5),
        ("Wait 2 minutes and 5 seconds", 125),
        ("Please retry after 1 second.", 1),
        ("Your limit resets in 3 hours", 10_800),
        ({"retry_after_ms": 1500}, 1.5),
        ({"retryDelay": {"seconds": 9}}, 9),
        ({"retry-after": "4"}, 4),
        ("Try again with 3 messages or 2 smaller pictures", None),
        ("Limit: 15 requests in 60s", None),
    ],
)
def test_wait_is_read_in_any_unit(body, seconds):
    assert wait_in({}, json.dumps(body)) == seconds


def test_limit_per_minute_that_mentions_billing_is_retried_even_with_no_wait(server, generate):
    server.on["*"] = lambda _: gemini_429() if len(server.requests) == 1 else None
    assert generate(outline(1)).errors == []


@pytest.mark.parametrize(
    ("reply", "words", "advice"),
    [
        (error(400, "acme/large is not a valid model ID", code=400), "not a valid model ID", "--model"),
        (error(400, "Invalid model name passed in"), "Invalid model name", "--model"),
        (error(400, "The model has been decommissioned"), "decommissioned", "--model"),
        (error(422, "Pick another", param="model"), "Pick another", "--model"),
        (Raw(404, {"error": "stand-in was never pulled"}), "never pulled", "--model"),
        (Raw(200, {"error": "No models loaded"}), "No models loaded", "--model"),
        (Raw(404, {"error": "Not Found", "message": "No such model here"}), "No such model here", "--model"),
        (error(401, "This key is not allowed to access model x"), "not allowed", "--model"),
        (NO_DEPLOYMENT, "deployment for this resource", "--model"),
        (error(403, "Project `p` does not have access to it", code="model_not_found"), "Project `p`", "--model"),
        (error(403, "Country, region, or territory not supported"), "territory", "--model"),
        (error(401, "Wrong key"), "Wrong key", "OPENAI_API_KEY"),
        (Raw(403, b"Forbidden"), "Forbidden", "OPENAI_API_KEY"),
        (Raw(400, [{"error": {"message": "Please pass a valid API key"}}]), "pass a valid", "OPENAI_API_KEY"),
        (error(400, "Your credit balance is too low"), "too low", "Add credit"),
        (error(402, "Pay \ud83d\x1b[2J now"), "Pay [2J now", "Add credit"),
        (gemini_429("Retry in 9s.", {"violations": [{"quotaId": "RequestsPerDayPerModel"}]}), "your plan", "quota"),
        (NO_ROUTE, "Unexpected endpoint", "--base-url"),
        (Raw(404, b"<html><title>Lost</title></html>"), "Lost", "--base-url"),
        (error(429, "Try again in 2 hours"), "in 2 hours", "7200 seconds"),
    ],
)
def test_stop_names_the_role_the_model_the_servers_words_and_the_remedy(reply, words, advice, server, generate):
    server.on["*"] = lambda _: reply
    with pytest.raises(docgen.GenerationError) as raised:
        generate(outline(9), concurrency=1)
    assert all(part in str(raised.value) for part in ('writer "stand-in"', words, advice))
    assert ("API_KEY" in str(raised.value)) == ("API_KEY" in advice) and len(server.requests) <= 2


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (error(429, "Slow down"), "Slow down; slow down with --requests-per-minute"),
        (error(400, "Provider returned error", metadata={"raw": "Odd turn"}), "Odd turn"),
        (error(400, "Unknown parameter for this model"), "Unknown parameter"),
        (Raw(200, {"choices": [{"error": {"code": 502, "message": "Upstream fell"}}]}), "502: Upstream fell"),
    ],
)
def test_failed_section_names_the_role_the_model_and_the_servers_words(reply, expected, server, generate):
    server.on["*"] = lambda _: reply
    [failure] = generate(outline(1), retries=1).errors
    assert 'writer "stand-in"' in failure.message and expected in failure.message


def thinker(tokens, style):
    """Reasons for so many tokens, within the limit, before it writes a word."""

    def answer(request):
        limit, text = request.body["max_tokens"], json.dumps(USUAL[request.module](request))
        thought, text = min(tokens, limit), text[: max(limit - tokens, 0) * 4]
        finish, written = "length" if thought + len(text) // 4 >= limit else "stop", len(text) // 4
        usage = {"prompt_tokens": 100, "completion_tokens": written + thought}
        if style == "total":
            usage |= {"completion_tokens": written, "total_tokens": 100 + written + thought}
        elif style == "beside":
            usage |= {"completion_tokens": written, "completion_tokens_details": {"reasoning_tokens": thought}}
        elif style == "tags":
            text = f"<think>{'hmm ' * thought}" + (f"</think>{text}" if text else "")
        elif style == "field":
            return with_usage(text, None, finish, reasoning="hmm " * thought)
        return with_usage(text, usage, finish)

    return answer


@pytest.mark.parametrize("style", ["total", "beside", "tags", "field", "completion"])
def test_room_to_think_is_learnt_once_and_thinking_is_counted(style, server, generate):
    server.on["*"] = thinker(3000, style)
    result = generate(outline(6), concurrency=1)
    assert result.errors == [] and result.usage.calls == 7
    assert len({request.text for request in server.requests}) == 6  # the model is not told off for thinking
    assert result.usage.output_tokens > 6 * 3000


@pytest.mark.anyio
async def test_long_thinker_gets_more_room_and_keeps_it_for_the_next_document(server, client):
    server.on["*"] = thinker(9000, "total")
    assert (await client.generate(outline(1))).errors == []
    assert (await client.generate(outline(4, "Other"))).usage.calls == 4


def test_model_that_never_stops_thinking_fails_with_that_cause(server, generate):
    server.on["*"] = thinker(10**6, "total")
    [failure] = generate(outline(1)).errors
    assert "on reasoning" in failure.message and "--model" in failure.message and len(server.requests) <= 5


def test_room_to_think_stays_inside_a_known_context(server, generate):
    server.models, server.on["*"] = [{"id": "stand-in", "max_model_len": 4096}], thinker(2000, "completion")
    assert generate(outline(2), concurrency=1).errors == []
    assert all(request.body["max_tokens"] + len(request.text) // 4 <= 4096 for request in server.requests)


def test_room_to_think_gives_way_to_a_context_that_was_not_known(server, generate):
    think, too_long = thinker(1500, "total"), error(400, "This model's maximum context length is 4096 tokens")
    server.on["*"] = lambda r: too_long if r.body["max_tokens"] + len(r.text) // 4 > 4096 else think(r)
    result = generate(outline(1))
    assert result.errors == [] and "--context" in warned(result)


def test_hosted_model_has_room_from_its_first_call(server, generate, pose_as):
    pose_as(providers.GEMINI)
    server.on["*"] = thinker(3000, "total")
    assert generate(outline(5), writer=docgen.Endpoint(base_url=server.url, model="m", api_key="k")).usage.calls == 5


def test_limit_on_output_is_learnt_from_its_refusal(server, generate, pose_as):
    pose_as(providers.GEMINI)
    refusal = error(400, "max_tokens is too large: this model supports at most 2048 completion tokens")
    server.on["*"] = lambda request: refusal if request.body["max_tokens"] > 2048 else None
    result = generate(outline(3), concurrency=1, writer=docgen.Endpoint(base_url=server.url, model="m", api_key="k"))
    assert result.errors == [] and result.usage.calls == 4 and "context" not in kinds(result)


def test_hidden_tokens_count_against_the_cap(server, generate):
    server.on["*"] = thinker(3000, "total")
    result = generate(outline(20), max_tokens=20_000, concurrency=1)
    assert 0 < len(texts(result)) - len(result.errors) <= 6 and "--max-tokens" in result.errors[0].message


@pytest.mark.parametrize("count", [0, -5000, None, "many", True, float("nan")])
def test_caps_hold_whatever_usage_a_server_reports(count, server, generate):
    usage = dict.fromkeys(("prompt_tokens", "completion_tokens", "total_tokens"), count)
    server.on["*"] = lambda request: with_usage(json.dumps(USUAL[request.module](request)), usage)
    result = generate(outline(30), max_tokens=6000)
    assert result.errors and 3000 < result.usage.input_tokens + result.usage.output_tokens <= 6000


def test_hosts_own_models_cannot_report_their_way_past_a_cap():
    class Free:
        async def complete(self, request):
            return docgen.ChatReply(json.dumps({"text": prose(request.messages[-1].text, 40)}), False, -9, 0)

        async def paint(self, request):
            return docgen.ImageReply(png(), 0, -9)

    for settings, brief in ((docgen.Settings(writer=Free()), outline(1)), (docgen.Settings(painter=Free()), FOX)):
        usage = docgen.generate(brief, settings=settings).usage
        assert usage.input_tokens > 0 and usage.output_tokens > 0


@pytest.mark.parametrize(
    ("sentence", "times"),
    [
        ("Правительственные организации рассматривают дополнительные предложения.", 200),
        ("सरकारी संगठन अतिरिक्त प्रस्तावों पर विचार कर रहे हैं।", 130),
        ("Governmental organisations considered supplementary recommendations.", 200),
    ],
)
def test_thrifty_tokenizer_is_not_taken_for_a_trimmed_prompt(sentence, times, server, generate):
    brief = outline(1, prompt=f"{sentence} " * times)
    writer = docgen.Endpoint(base_url=server.url, model="stand-in", context=32_000)
    for count in (lambda request: int(len(request.text.split()) * 1.2), lambda _: 2048):
        server.on["*"] = lambda request, count=count: said('{"text": "Fine."}', prompt_tokens=count(request))
        assert generate(brief, writer=writer).usage.calls == 1


async def writer_of(endpoint):
    service = Service(docgen.Settings(writer=endpoint))
    try:
        return (await service.models()).writer
    finally:
        await service.close()


LM_STUDIO = {"max_context_length": 262_144, "loaded_instances": [{"id": "m", "config": {"context_length": 20_000}}]}


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("entry", "pages", "context"),
    [
        ({"max_model_len": 20_000}, {}, 20_000),
        ({"meta": {"n_ctx": 2048, "n_ctx_train": 8192}}, {}, 2048),
        ({"context_length": 40_000, "top_provider": {"context_length": 20_000}}, {}, 20_000),
        ({"context_length": 1_000_000}, {}, 128_000),
        ({"owned_by": "library"}, {"/api/ps": Raw(200, {"models": [{"name": "m", "context_length": 4096}]})}, 4096),
        ({"owned_by": "library"}, {"/api/ps": Raw(200, {"models": []})}, 8192),
        ({"owned_by": "organization_owner"}, {"/api/v1/models": Raw(200, {"models": [LM_STUDIO]})}, 20_000),
        ({"max_model_len": -1, "context_length": "long"}, {}, 8192),
        ({}, {"/v1/models": Raw(500, b"no")}, 8192),
        ({}, {"/v1/models": Raw(200, {"data": 7})}, 8192),
    ],
)
async def test_context_comes_from_the_server(entry, pages, context, server):
    server.models, server.pages = [{"id": "other", "max_model_len": 999}, {"id": "m", **entry}], pages
    assert (await writer_of(docgen.Endpoint(base_url=server.url, model="m"))).context == context


@pytest.mark.anyio
async def test_context_is_the_users_before_the_servers_before_the_librarys(server):
    endpoint = docgen.Endpoint(base_url=server.url, model="claude-haiku-4-5")
    assert (await writer_of(endpoint)).window.tokens == 200_000
    server.models = [{"id": endpoint.model, "context_length": 9000, "pricing": {"prompt": "2e-6", "completion": "0"}}]
    served = await writer_of(endpoint)
    assert (served.context, served.price) == (9000, docgen.Price(input=2))
    assert (await writer_of(endpoint.model_copy(update={"context": 500_000}))).context == 500_000


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        ("https://name.services.ai.azure.com/openai/v1", providers.AZURE),
        ("https://name.cognitiveservices.azure.com", providers.AZURE),
        ("https://NAME.openai.azure.com:443/openai/v1/", providers.AZURE),
        ("https://eu.api.openai.com/v1", providers.OPENAI),
        ("https://notopenrouter.ai/api/v1", providers.COMPATIBLE),
    ],
)
def test_provider_is_known_by_its_host(url, provider):
    assert providers.provider_of(docgen.Endpoint(base_url=url)) == provider


@pytest.mark.anyio
async def test_azure_deployment_writes_and_judges_with_a_large_context(server, generate, pose_as):
    pose_as(providers.AZURE)
    writer = docgen.Endpoint(base_url=server.url.removesuffix("/v1"), model="prod", api_key="secret")
    server.on["*"] = lambda r: None if r.module == "paint" or r.body["model"] == "prod" else NO_DEPLOYMENT
    result = generate(FOX, writer=writer)
    assert has_a_picture(result) and result.warnings == [] and server.asked("judge")
    assert server.requests[0].path == "/openai/v1/chat/completions"
    assert (await writer_of(writer)).context == 128_000


@pytest.mark.parametrize("route", ["", "/chat/completions"])
def test_older_azure_url_keeps_its_query_and_names_the_model(route, server, generate):
    url = server.url.replace("/v1", f"/openai/deployments/prod{route}?api-version=2024-10-21")
    assert generate(outline(1), writer=docgen.Endpoint(base_url=url, api_key="secret")).errors == []
    [request] = server.requests
    assert request.path == "/openai/deployments/prod/chat/completions?api-version=2024-10-21"
    assert (request.body["model"], request.headers["api-key"]) == ("prod", "secret")


@pytest.mark.parametrize("reply", [NO_DEPLOYMENT, error(401, "Wrong key"), error(503, "Down"), None])
def test_judge_that_cannot_be_reached_is_found_before_a_search_is_paid_for(reply, server, generate):
    url = server.url if reply else f"http://127.0.0.1:{free_port()}/v1"
    server.on["*"] = lambda request: reply if request.body["model"] == "eye" else None
    result = generate(FOX, judge=docgen.Endpoint(base_url=url, model="eye"), retries=1)
    assert has_a_picture(result) and len(server.asked("paint")) == 1
    [warning] = result.warnings
    assert 'judge "eye"' in warning.message and "--model" not in warning.message


def test_judge_that_must_wait_for_hours_does_not_hold_up_the_writer(server, generate):
    server.on["list_checks"] = lambda _: error(429, "Try again in 5 hours")
    result = generate(FOX, judge=docgen.Endpoint(base_url=server.url, model="eye"), deadline=120)
    assert has_a_picture(result) and "in 5 hours" in warned(result)


@pytest.mark.parametrize("call", ["judge", "compare"])
def test_judge_that_fails_midway_leaves_the_pictures(call, server, generate):
    server.on[call] = lambda _: NO_DEPLOYMENT
    result = generate(FOX, judge=docgen.Endpoint(base_url=server.url, model="eye"))
    assert has_a_picture(result) and server.asked(call)
    assert call == "compare" or "Give --judge-model" in warned(result)


@pytest.mark.anyio
async def test_judge_is_tried_again_for_the_next_document(server, client):
    server.on["list_checks"] = lambda _: error(402, "Pay")
    assert "Pay" in warned(await client.generate(FOX))
    del server.on["list_checks"]
    assert (await client.generate(FOX)).warnings == [] and len(server.probes) == 1


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (NO_ROUTE, "no image endpoint (Unexpected endpoint"),
        (Raw(200, {"error": {"message": "Nobody here does that"}}), "no image endpoint (Nobody here"),
        (Raw(405, {"detail": "Method Not Allowed"}), "no image endpoint (405"),
        (Raw(200, b"<!DOCTYPE html><p>Chat"), "no image endpoint (a web page"),
        (NO_DEPLOYMENT, "Give --image-model"),
        (UNVERIFIED, "must be verified first). Get access"),
    ],
)
@pytest.mark.usefixtures("small_pictures")
def test_missing_painter_is_found_before_any_prompt_is_bought(reply, expected, server, generate):
    painting(server, reply)
    result = generate(
        {"genre": "picture_book", "outline": [{"image": "a fox"}, {"image": "an owl"}], "search": "draft"}
    )
    assert has_a_picture(result) and expected in warned(result) and "painter" in warned(result)
    judging = ("try_vision", "list_checks", "judge")
    assert {request.module for request in server.requests} == {"cast_scenes", "design_scene", "light_scene", *judging}
    assert len(server.probes) == 1


@pytest.mark.parametrize("reply", [UNVERIFIED, NO_DEPLOYMENT, error(400, "brush is not a valid model ID")])
@pytest.mark.parametrize("is_found_early", [True, False])
def test_named_painter_that_is_refused_stops_the_run_with_its_flag(reply, is_found_early, server, generate):
    server.on["probe" if is_found_early else "paint"] = lambda _: reply
    with pytest.raises(docgen.GenerationError, match=r'painter "brush".*--image-model') as raised:
        generate(FOX, painter=docgen.Endpoint(base_url=server.url, model="brush"))
    assert reply.body["error"]["message"].rstrip(".") in str(raised.value)
    assert bool(server.requests) != is_found_early


@pytest.mark.parametrize(
    "reply",
    [
        Raw(500, b"KeyError"),
        Raw(200, {"error": "A prompt is needed"}),
        Raw(422, {"detail": [{"loc": ["body", "prompt"], "msg": "Field required", "input": {"model": "m"}}]}),
        error(429, "Slow down"),
    ],
)
def test_server_that_only_dislikes_the_probe_still_paints(reply, server, generate):
    server.on["probe"] = lambda _: reply
    result = generate(FOX | {"search": "draft"})
    assert result.warnings == [] and result.usage.pictures == 1 and result.usage.calls == len(server.requests)


def test_base64_is_asked_for_where_it_must_be_until_that_is_refused(server, generate, pose_as):
    pose_as(providers.GEMINI)
    server.on["paint"] = lambda r: error(400, "Unknown name response_format") if "response_format" in r.body else None
    writer = docgen.Endpoint(base_url=server.url, model="m", api_key="k")
    assert has_a_picture(generate(FOX | {"search": "draft"}, writer=writer))
    assert [request.body.get("response_format") for request in server.asked("paint")] == ["b64_json", None]
