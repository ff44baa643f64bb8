"""Image generation and editing. A size or a parameter that a model refuses is changed once, for all later calls."""

import base64
import re
from typing import Any

import anyio
import httpx2

from docgen.errors import ModelError
from docgen.llm.servers.connection import Server
from docgen.llm.servers.counts import count_in
from docgen.llm.servers.refusals import DiagnosedError, Refusal
from docgen.roles.transport import ImageReply, ImageRequest

_LONGEST_PROMPT = 32_000
_SECONDS_TO_LOOK = 15
_PASSING = re.compile("overload|busy|unavailable|time.?out|timed out|try again|internal|loading|prompt", re.I)


class OpenAIImages:
    def __init__(self, server: Server, model: str, named_by_user: bool) -> None:
        self.server, self.model, self._named_by_user = server, model, named_by_user
        self._sizes_refused = 0
        self._takes_references = self._takes_edits = True
        self._asks_for_base64 = server.provider.must_ask_for_base64

    async def look_for_endpoint(self) -> None:
        """Costs nothing: the request has no prompt, and a server that can paint says just that.

        Raises what `paint` would, if that is certain.
        """
        request = self.server.client.post("images/generations", cast_to=httpx2.Response, body={"model": self.model})
        try:
            with anyio.move_on_after(_SECONDS_TO_LOOK):
                await self.server.answer_to(request, self.model)
        except Refusal as refusal:
            if (error := self._explained(refusal)).fault in ("fatal", "unsupported"):
                raise error from None
        except DiagnosedError:
            raise
        except ModelError:
            pass  # a dropped connection or a garbled reply says nothing of the endpoint

    async def paint(self, request: ImageRequest) -> ImageReply:
        refused, references = self._sizes_refused, request.references if self._takes_references else ()
        prompt, original = request.prompt, request.original if self._takes_references and self._takes_edits else None
        if original:
            prompt, references = f"{request.changes} {prompt}", (original, *references)
        options: dict[str, Any] = {"model": self.model, "prompt": prompt[:_LONGEST_PROMPT]}
        if size := _sizes_for(request)[refused]:
            options["size"] = size
        if self._asks_for_base64:
            options["response_format"] = "b64_json"
        files = [
            (f"reference-{n}.{part.mime_type[6:]}", part.data, part.mime_type) for n, part in enumerate(references)
        ]
        images = self.server.images
        try:
            sent = images.edit(image=files, **options) if files else images.generate(**options)
            body = await self.server.answer_to(sent, self.model)
        except Refusal as refusal:
            if size and refusal.names("size"):
                self._sizes_refused = max(self._sizes_refused, refused + 1)
            elif "response_format" in options and refusal.names("response_format"):
                self._asks_for_base64 = False
            elif original and refusal.cause in ("model", "request", "overflow"):
                self._takes_edits = False
            elif references and (_lacks_route(refusal) or refusal.cause in ("model", "request")):
                self._takes_references = False
            else:
                raise self._explained(refusal) from None
            raise ModelError(f"the server answered {refusal.quote}", "adapted") from None
        try:
            data = base64.b64decode(body["data"][0]["b64_json"])
        except (LookupError, TypeError, ValueError):
            raise ModelError("the reply holds no picture in base64 (a URL is never fetched)", "invalid") from None
        usage = body.get("usage")
        return ImageReply(data, count_in(usage, "input_tokens") or None, count_in(usage, "output_tokens") or None)

    def _explained(self, refusal: Refusal) -> DiagnosedError:
        """A painter that docgen chose gives way to drawings or scenes. One that the user named stops the run."""
        if _lacks_route(refusal):
            advice = ' Name "drawings" or "scenes" as the image model to do without.' if self._named_by_user else ""
            return DiagnosedError(
                f"The server has no image endpoint ({refusal.quote}).{advice}", "unsupported", "route"
            )
        explained = refusal.explained("painter", self.server.provider)
        is_denied = refusal.cause in ("model", "access") or (refusal.cause == "key" and refusal.status == 403)
        if is_denied and not self._named_by_user:
            explained.fault = "unsupported"
        return explained


def _sizes_for(request: ImageRequest) -> tuple[str, str, None]:
    """In the order in which they are tried: its own, the standard one of its shape, and the server's default."""
    width, height = request.width, request.height
    standard = f"{1536 if width > height else 1024}x{1536 if height > width else 1024}"
    return f"{width}x{height}", standard, None


def _lacks_route(refusal: Refusal) -> bool:
    """An error with status 200 that blames neither the load nor the prompt is a server's way of saying 404."""
    is_bare = refusal.status is None and refusal.cause == "busy"
    return refusal.cause == "route" or (is_bare and not _PASSING.search(refusal.words))
