"""The smallest real call for each role, and what it shows."""

import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any, Literal

from docgen.calls import ModelCall, Tokens
from docgen.errors import DocgenError, ModelError
from docgen.llm.asker import Asker, Question
from docgen.llm.models import Model, Models
from docgen.llm.painter import Painter
from docgen.llm.prompting import Prompts
from docgen.llm.servers.chat import OpenAIChat
from docgen.llm.servers.providers import JsonMode
from docgen.llm.servers.refusals import DiagnosedError
from docgen.llm.sight import COLOUR, TRY_VISION, Word, swatch
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt
from docgen.roles.transport import ChatModel, ImageModel, ImagePart
from docgen.runs.run import Run

Status = Literal["ok", "warning", "failed"]


@dataclass(frozen=True)
class Check:
    subject: str
    status: Status
    message: str


TRY_TEXT = ModelCall(prompt="try_text", reply=Word, limit=Tokens(100), usual=Tokens(10), most_asks=2)

_SMALLEST_PICTURE = (1024, 640)  # the fewest pixels that OpenAI takes
_SMALL_CONTEXT = 8192
_SUBJECTS = {"network": "server", "route": "server", "key": "key", "credit": "key"}
_SOURCES = {"user": "as given", "server": "says the server", "library": "says the price library"}
_JSON: dict[JsonMode, tuple[Status, str]] = {
    "bounded_schema": ("ok", "the server takes a JSON schema"),
    "schema": ("ok", "the server takes a JSON schema"),
    "object": ("warning", "the server takes no schema, only JSON mode, so more replies may be asked for again"),
    "text": ("warning", "the server takes no schema and has no JSON mode, so more replies may be asked for again"),
}


@dataclass(frozen=True)
class Doctor:
    models: Models
    run: Run

    async def examine_chat(self, model: Model[ChatModel]) -> AsyncIterator[Check]:
        started, unreadable = time.monotonic(), None
        try:
            await self._ask(model, TRY_TEXT)
        except DocgenError as error:
            if not isinstance(error, ModelError) or error.__cause__:  # the call itself failed, not just its reply
                yield _failure(error, "model")
                return
            unreadable = Check("structured output", "failed", str(error))
        yield _key(model)
        thinks = f"; its replies get {model.headroom:,} tokens to think" if model.headroom else ""
        yield Check("model", "ok", f"answered in {time.monotonic() - started:.1f} s{thinks}")
        if unreadable:
            yield unreadable
        elif isinstance(model.transport, OpenAIChat):
            yield Check("structured output", *_JSON[model.transport.quirks.json_mode])
        yield await self._context(model)
        yield _price(model)

    async def examine_vision(self, model: Model[ChatModel]) -> Check:
        advice = "Name a vision model with --judge-model, or pictures go unchecked."
        try:
            seen = await self._ask(model, TRY_VISION, swatch())
        except DocgenError as error:
            was_named = model.role == "judge" and not model.is_default
            return Check("vision", "failed" if was_named else "warning", f"{_sentence(error)} {advice}")
        if COLOUR in seen.lower():
            return Check("vision", "ok", "it named the colour of a picture")
        return Check("vision", "warning", f'It took a {COLOUR} picture for "{seen[:40]}". {advice}')

    async def examine_painter(self, model: Model[ImageModel]) -> AsyncIterator[Check]:
        task, started = PictureTask(id="doctor", prompt="A green apple", size=_SMALLEST_PICTURE), time.monotonic()
        try:
            await Painter(model, self.run, None, None).draw(task, task.prompt, Attempt(task.id))
        except DocgenError as error:
            if model.lacks_pictures and model.is_default:
                yield Check("pictures", "warning", f"They will be drawings or ray-traced scenes. {_sentence(error)}")
            elif model.lacks_pictures:
                yield Check("pictures", "failed", f"{_sentence(error)} The option is --image-model.")
            else:
                yield _failure(error, "pictures")
            return
        yield Check("pictures", "ok", f"painted one in {time.monotonic() - started:.1f} s")
        yield _price(model)

    async def _ask(self, model: Model[ChatModel], call: ModelCall[Word], *shown: ImagePart) -> str:
        question = Question(call, f"doctor/{model.role}", {}, read=lambda reply: reply.text, attachments=shown)
        return await Asker(model, Prompts(), self.run).ask(question)

    async def _context(self, model: Model[ChatModel]) -> Check:
        window = model.window
        # A local server knows only once the model is loaded, as it now is.
        served = model.endpoint and (await self.models.catalogue_of(model.endpoint).served(model.name)).context
        if served and (window.source == "guess" or served < window.tokens):
            advice = f"docgen took it for {window.tokens:,}; give --context {served}"
            return Check("context", "warning", f"{served:,} tokens, says the server, but {advice}")
        if window.source == "guess":
            advice = "; give the real size with --context" if model.role == "writer" else ""
            return Check("context", "warning", f"unknown, so {window.tokens:,} tokens are assumed{advice}")
        size = f"{window.tokens:,} tokens, {_SOURCES[window.source]}"
        if window.tokens < _SMALL_CONTEXT:
            return Check("context", "warning", f"{size}; little of the sources will fit a prompt")
        used = f"; prompts are sized for {model.context:,}" if model.context < window.tokens else ""
        return Check("context", "ok", size + used)


def _key(model: Model[Any]) -> Check:
    return Check("key", "ok", "accepted" if model.endpoint and model.endpoint.api_key else "none is needed")


def _price(model: Model[Any]) -> Check:
    if (price := model.price) is None:
        flag = {"writer": "; give it with --price", "painter": "; give it with --picture-price"}.get(model.role, "")
        return Check("price", "warning", f"unknown, so the cap on cost does not cover it{flag}")
    if price.picture:
        return Check("price", "ok", f"${price.picture:g} for a picture")
    return Check("price", "ok", f"${price.input:g} in and ${price.output:g} out for a million tokens")


def _failure(error: DocgenError, otherwise: str) -> Check:
    return Check(subject_of(error, otherwise), "failed", _sentence(error))


def subject_of(error: DocgenError, otherwise: str) -> str:
    cause = error.__cause__
    return _SUBJECTS.get(cause.cause, otherwise) if isinstance(cause, DiagnosedError) else otherwise


def _sentence(error: DocgenError) -> str:
    """Without the role and the model that the gate put before it, since they head the list."""
    message = str(error.__cause__ or error).rstrip(".")
    return f"{message[:1].upper()}{message[1:]}."
