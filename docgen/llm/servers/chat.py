"""Chat completions. A parameter that a model refuses is changed once, for all later calls."""

import base64
import re
from dataclasses import dataclass, replace
from typing import Any, get_args

from docgen.errors import ModelError
from docgen.llm.servers.connection import Server
from docgen.llm.servers.counts import count_in
from docgen.llm.servers.providers import JsonMode, Role
from docgen.llm.servers.refusals import Refusal
from docgen.roles.transport import ChatReply, ChatRequest, ImagePart, Message

_BLIND = re.compile(r"image[ _](input|url|content)|multimodal|vision|support\w* images?", re.I)
_SCHEMA = re.compile(r"response_format|json_schema|json_object|schema|grammar", re.I)
_TOO_LARGE = re.compile(r"too (large|high|big)|at most|less than|maximum|exceed|range|between|<=|>", re.I)
_JSON_MODES: tuple[JsonMode, ...] = get_args(JsonMode)
_CHARACTERS_PER_TOKEN = 3
_LEAST_LIMIT = 256  # a smaller number in an error is not a model's limit on tokens


@dataclass(frozen=True)
class Quirks:
    limit_name: str
    json_mode: JsonMode
    temperature: bool = True
    limit_renamed: bool = False
    most_tokens: int = 10**9


class OpenAIChat:
    def __init__(self, server: Server, model: str, role: Role) -> None:
        self.server, self.model, self.role = server, model, role
        self.quirks = Quirks(server.provider.limit_name, server.provider.json_mode)

    async def complete(self, request: ChatRequest) -> ChatReply:
        quirks = self.quirks
        # As extra body, these skip the SDK's walk through its type annotations, which holds up the event loop.
        options = _options(request, quirks)
        try:
            body = await self.server.answer_to(
                self.server.chat.create(model=self.model, messages=[], extra_body=options), self.model
            )
        except Refusal as refusal:
            raise self._learn(refusal, quirks, request) from None
        return _chat_reply(body)

    def _learn(self, refusal: Refusal, used: Quirks, request: ChatRequest) -> ModelError:
        sent_pictures = any(isinstance(part, ImagePart) for message in request.messages for part in message.parts)
        if sent_pictures and refusal.status in (400, 404, 422, 500, None) and _BLIND.search(refusal.details):
            return ModelError(f"it does not take pictures ({refusal.quote})", "unsupported")
        explained = refusal.explained(self.role, self.server.provider)
        if refusal.cause != "request":
            return explained
        if used.temperature and refusal.names("temperature"):
            self.quirks = replace(self.quirks, temperature=False)
        elif refusal.names(used.limit_name) and _TOO_LARGE.search(refusal.words):
            sent = min(request.max_tokens, used.most_tokens)
            stated = [n for n in map(int, re.findall(r"\b\d{1,9}\b", refusal.words)) if _LEAST_LIMIT <= n < sent]
            if not stated:
                return ModelError(str(explained), "overflow")
            self.quirks = replace(self.quirks, most_tokens=min(max(stated), self.quirks.most_tokens))
        elif refusal.names(used.limit_name) and not used.limit_renamed:
            other = "max_tokens" if used.limit_name != "max_tokens" else "max_completion_tokens"
            self.quirks = replace(self.quirks, limit_name=other, limit_renamed=True)
        elif used.json_mode != "text" and _SCHEMA.search(refusal.details):
            looser = _JSON_MODES[_JSON_MODES.index(used.json_mode) + 1]
            self.quirks = replace(self.quirks, json_mode=max(self.quirks.json_mode, looser, key=_JSON_MODES.index))
        else:
            return explained
        return ModelError(str(explained), "adapted")


def _options(request: ChatRequest, quirks: Quirks) -> dict[str, Any]:
    options: dict[str, Any] = {quirks.limit_name: min(request.max_tokens, quirks.most_tokens)}
    if quirks.temperature and request.temperature is not None:
        options["temperature"] = request.temperature
    if quirks.json_mode.endswith("schema"):
        schema = request.schema if quirks.json_mode == "bounded_schema" else _without_bounds(request.schema)
        options["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": request.name, "strict": True, "schema": schema},
        }
    elif quirks.json_mode == "object":
        options["response_format"] = {"type": "json_object"}
    return options | {"messages": [_wire(message) for message in request.messages]}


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
    read, written, thought = _counts(body.get("usage"))
    if not thought and (shown := message.get("reasoning") or message.get("reasoning_content")):
        thought = len(str(shown)) // _CHARACTERS_PER_TOKEN
    return ChatReply(text, finish in ("length", "max_tokens"), read or None, written or None, thought)


def _counts(usage: Any) -> tuple[int, int, int]:
    """The tokens in, all tokens out, and those of them that were reasoning."""
    read, written = count_in(usage, "prompt_tokens"), count_in(usage, "completion_tokens")
    listed = count_in(usage, "completion_tokens_details", "reasoning_tokens")
    # Gemini counts reasoning in the total alone. Others list it, as part of the completion or beside it.
    unlisted = max(count_in(usage, "total_tokens") - read - written, 0) if read else 0
    beside = unlisted or (listed if listed > written else 0)
    return read, written + beside, listed or unlisted
