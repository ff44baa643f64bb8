"""OpenAI and compatible servers. What a server refuses is learnt from the refusal, never from a model's name."""

import base64
import email.utils
import json
import re
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

import httpx2
import openai

from docgen.errors import Fault, ModelError
from docgen.roles.transport import ChatReply, ChatRequest, ImagePart, ImageReply, ImageRequest, Message
from docgen.settings import Endpoint

_OUT_OF_MONEY = re.compile(r"insufficient_quota|billing|credit_balance|spend_limit")
_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)|too many tokens|prompt is too long|maximum context|exceed_context", re.I
)
_BLIND = re.compile(r"image[ _](input|url|content)|multimodal|vision|support\w* images?", re.I)
_BLOCKED = re.compile(r"moderation|content_(policy|filter)|safety system|flagged", re.I)
_NO_MODEL = re.compile(
    r"model_not_found|model\b.{0,80}(not found|does not exist|unknown)|(unknown|invalid|no such) model", re.I
)
_SCHEMA = re.compile(r"response_format|json_schema|json_object|schema|grammar", re.I)
_JSON_MODES = ("bounded_schema", "schema", "object", "text")


class Server:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._key = endpoint.api_key.get_secret_value() if endpoint.api_key else ""
        self.client = openai.AsyncOpenAI(
            api_key=self._key or "none",
            admin_api_key="",
            webhook_secret="",
            base_url=endpoint.base_url,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=10),
        )
        # The SDK fills these from the environment, where they were meant for another endpoint.
        self.client.organization = self.client.project = None
        self.client._custom_headers = {}
        # Each is imported on first use, which should not happen on the event loop.
        self.chat, self.images = (
            self.client.chat.completions.with_raw_response,
            self.client.images.with_raw_response,
        )
        self.models = self.client.models.with_raw_response

    async def model_names(self) -> list[str]:
        async with self.translating():
            body = self.body_of(await self.models.list())
        return sorted(str(model["id"]) for model in body.get("data") or () if isinstance(model, dict) and "id" in model)

    def body_of(self, response: Any) -> dict[str, Any]:
        try:
            body = json.loads(response.http_response.content)
        except ValueError:
            if response.http_response.content.lstrip()[:15].lower().startswith((b"<!doctype", b"<html")):
                raise ModelError(
                    f"{self.endpoint.address} answers with a web page, not an API. Does it end in /v1?",
                    "fatal",
                ) from None
            raise ModelError("the server's reply is not JSON") from None
        if not isinstance(body, dict):
            raise ModelError("the server's reply is not a JSON object")
        if error := body.get("error"):  # OpenRouter sends errors with status 200
            code = error.get("code") if isinstance(error, dict) else None
            raise Refusal(code if isinstance(code, int) else 500, body, {}, self._key)
        return body

    @asynccontextmanager
    async def translating(self) -> AsyncIterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise Refusal(error.status_code, error.body, error.response.headers, self._key) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise ModelError(f"Cannot reach {self.endpoint.address}.", "unreachable") from None
            raise ModelError("the connection was dropped") from None


class Refusal(ModelError):
    """An HTTP error, with the fault that its status and words suggest."""

    def __init__(self, status: int, body: Any, headers: Mapping[str, str], key: str) -> None:
        body = body[0] if isinstance(body, list) and body else body  # Gemini wraps it in a list
        body = body.get("error", body) if isinstance(body, dict) else body
        said = str((body.get("message") or body.get("detail") or body) if isinstance(body, dict) else body)
        self.status, self.details = status, json.dumps(body, default=str)
        said = re.sub(r"\bsk-[\w*-]{6,}", "[key]", said.replace(key, "[key]") if len(key) > 3 else said)
        self.said = " ".join(said.split())[:300].rstrip(".")
        message, fault = self._classify()
        super().__init__(message, fault, _retry_after(headers))

    def _classify(self) -> tuple[str, Fault]:
        status, details, plain = self.status, self.details, f"the server answered {self.status}: {self.said}"
        if status == 402 or (
            status in (400, 403, 429) and _OUT_OF_MONEY.search(details) and "rate_limit" not in details
        ):
            return (
                f"The account's quota is used up ({self.said}). Add credit, then run the same command to go on.",
                "fatal",
            )
        if status in (400, 403) and _BLOCKED.search(details):
            return f"the request was blocked: {self.said}", "refused"
        if status in (401, 403) or re.search("api.key.{0,12}(not valid|invalid)", details, re.I):
            return f"The server refused the API key ({self.said}). Check OPENAI_API_KEY.", "fatal"
        if status == 429:
            return plain, "throttled"
        if status == 413 or _OVERFLOW.search(details):
            return plain, "overflow"
        if status == 404 or (status < 500 and _NO_MODEL.search(details)):
            return (
                f"The server does not have this model or path ({self.said}). Check "
                "--model, and that the base URL ends in /v1.",
                "fatal",
            )
        return plain, "transient" if status >= 500 or status in (408, 409) else "invalid"

    def names(self, *words: str) -> bool:
        return self.status in (400, 422) and any(re.search(rf"\b{word}\b", self.details) for word in words)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", value := headers.get(name, "").strip()):
            return float(value) * scale
    date = email.utils.parsedate_tz(headers.get("retry-after", ""))
    return max(email.utils.mktime_tz(date) - time.time(), 0) if date else None


@dataclass(frozen=True)
class _Quirks:
    limit_name: str
    json_mode: int
    temperature: bool = True
    limit_renamed: bool = False


class OpenAIChat:
    def __init__(self, server: Server, model: str) -> None:
        self.server, self.model = server, model
        official = server.endpoint.is_openai
        self._quirks = _Quirks("max_completion_tokens" if official else "max_tokens", int(official))

    async def complete(self, request: ChatRequest) -> ChatReply:
        quirks = self._quirks
        options: dict[str, Any] = {quirks.limit_name: request.max_tokens}
        if quirks.temperature and request.temperature is not None:
            options["temperature"] = request.temperature
        mode = _JSON_MODES[quirks.json_mode]
        if mode.endswith("schema"):
            schema = request.schema if mode == "bounded_schema" else _without_bounds(request.schema)
            options["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": request.name, "strict": True, "schema": schema},
            }
        elif mode == "object":
            options["response_format"] = {"type": "json_object"}
        # As extra body, these skip the SDK's walk through its type annotations, which holds up the event loop.
        options["messages"] = [_wire(message) for message in request.messages]
        try:
            async with self.server.translating():
                body = self.server.body_of(
                    await self.server.chat.create(model=self.model, messages=[], extra_body=options)
                )
        except Refusal as refusal:
            raise self._learn(refusal, quirks, request) from None
        return _chat_reply(body)

    def _learn(self, refusal: Refusal, used: _Quirks, request: ChatRequest) -> ModelError:
        sent_pictures = any(isinstance(part, ImagePart) for message in request.messages for part in message.parts)
        if sent_pictures and refusal.status in (400, 404, 422, 500) and _BLIND.search(refusal.details):
            return ModelError(f"{self.model} does not take pictures", "unsupported")
        if refusal.fault != "invalid":
            return refusal
        if used.temperature and refusal.names("temperature"):
            self._quirks = replace(self._quirks, temperature=False)
        elif (
            not used.limit_renamed
            and refusal.names(used.limit_name)
            and not re.search("too large|at most|less than", refusal.said)
        ):
            other = "max_tokens" if used.limit_name != "max_tokens" else "max_completion_tokens"
            self._quirks = replace(self._quirks, limit_name=other, limit_renamed=True)
        elif used.json_mode + 1 < len(_JSON_MODES) and _SCHEMA.search(refusal.details):
            self._quirks = replace(self._quirks, json_mode=max(self._quirks.json_mode, used.json_mode + 1))
        elif refusal.names(used.limit_name):
            return ModelError(str(refusal), "overflow")
        else:
            return refusal
        return ModelError(str(refusal), "adapted")


def _wire(message: Message) -> dict[str, Any]:
    if all(isinstance(part, str) for part in message.parts):
        return {"role": message.role, "content": message.text}
    parts = [
        {"type": "text", "text": part}
        if isinstance(part, str)
        else {
            "type": "image_url",
            "image_url": {"url": f"data:{part.mime_type};base64,{base64.b64encode(part.data).decode()}"},
        }
        for part in message.parts
    ]
    return {"role": message.role, "content": parts}


def _without_bounds(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_bounds(value)
        for key, value in schema.items()
        if key not in ("minItems", "maxItems", "minLength", "maxLength")
    }


def _count(body: dict[str, Any], key: str) -> int | None:
    value = body["usage"].get(key) if isinstance(body.get("usage"), dict) else None
    return value if isinstance(value, int) else None


def _chat_reply(body: dict[str, Any]) -> ChatReply:
    try:
        choice = body["choices"][0]
        message, finish = choice["message"], choice.get("finish_reason")
        content = message.get("content") or ""
        text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
    except (LookupError, TypeError, AttributeError):
        raise ModelError("the server's reply holds no message") from None
    if message.get("refusal") or finish == "content_filter":
        raise ModelError(f"the model refused: {message.get('refusal') or 'its reply was filtered'}", "refused")
    if finish == "error":
        raise ModelError("the server broke off its reply")
    return ChatReply(text, finish == "length", _count(body, "prompt_tokens"), _count(body, "completion_tokens"))


class OpenAIImages:
    def __init__(self, server: Server, model: str, named_by_user: bool) -> None:
        self.server, self.model, self._named_by_user = server, model, named_by_user
        self._sizes_refused = 0
        self._takes_references = True

    async def paint(self, request: ImageRequest) -> ImageReply:
        refused, references = self._sizes_refused, request.references if self._takes_references else ()
        standard = "1536x1024" if request.width > request.height else "1024x1536"
        if request.width == request.height:
            standard = "1024x1024"
        size = (f"{request.width}x{request.height}", standard, None)[refused]
        options: dict[str, Any] = {
            "model": self.model,
            "prompt": request.prompt[:32_000],
            **({"size": size} if size else {}),
        }
        try:
            async with self.server.translating():
                if references:
                    files = [
                        (f"reference-{n}.{part.mime_type[6:]}", part.data, part.mime_type)
                        for n, part in enumerate(references)
                    ]
                    body = self.server.body_of(await self.server.images.edit(image=files, **options))
                else:
                    body = self.server.body_of(await self.server.images.generate(**options))
        except Refusal as refusal:
            absent = refusal.status in (404, 405, 501) or bool(_NO_MODEL.search(refusal.details))
            if size and refusal.fault == "invalid" and refusal.names("size"):
                self._sizes_refused = max(self._sizes_refused, refused + 1)
            elif references and (absent or refusal.fault == "invalid"):
                self._takes_references = False
            elif absent and self._named_by_user and _NO_MODEL.search(refusal.details):
                raise ModelError(
                    f'The server has no image model "{self.model}". Check --image-model.', "fatal"
                ) from None
            elif absent or (refusal.status == 403 and refusal.fault == "fatal" and not self._named_by_user):
                raise ModelError(
                    f"{self.server.endpoint.address} has no image endpoint for {self.model}", "unsupported"
                ) from None
            else:
                raise
            raise ModelError(str(refusal), "adapted") from None
        try:
            data = base64.b64decode(body["data"][0]["b64_json"])
        except (LookupError, TypeError, ValueError):
            raise ModelError("the reply holds no picture in base64 (a URL is never fetched)", "invalid") from None
        return ImageReply(data, _count(body, "input_tokens"), _count(body, "output_tokens"))
