"""One server, reached through the `openai` client."""

import json
import re
from collections.abc import Awaitable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai

from docgen.errors import ModelError
from docgen.llm.servers import network
from docgen.llm.servers.providers import provider_of
from docgen.llm.servers.refusals import WEB_PAGE, Refusal, error_in
from docgen.settings import Endpoint

LARGEST_REPLY = 64 * 2**20  # bytes; several times a large picture in base64


async def _read_within_limit(response: httpx2.Response) -> None:
    """The client would read a body of any size, and unpack it too."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > LARGEST_REPLY:
            raise ModelError(f"the server's reply is larger than the limit of {LARGEST_REPLY >> 20} MB", "invalid")
    response._content = bytes(body)


class Server:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint, self.provider = endpoint, provider_of(endpoint)
        self._key = endpoint.api_key.get_secret_value() if endpoint.api_key else ""
        url = urlsplit(endpoint.base_url)
        # Consoles show the URL of a route, and the client would append its own route to a query.
        path = re.sub("/(chat/completions|images/generations|responses)$", "", url.path.rstrip("/"))
        self.url = url._replace(path=path or self.provider.path, query="", fragment="")
        try:
            self.client = openai.AsyncOpenAI(
                api_key=self._key or "none",
                admin_api_key="",
                webhook_secret="",
                base_url=self.url.geturl(),
                default_query=dict(parse_qsl(url.query)),
                max_retries=0,
                timeout=httpx2.Timeout(None, connect=10),
            )
        except (OSError, ValueError, httpx2.InvalidURL) as error:
            raise network.bad_setting(error) from None
        # The SDK fills these from the environment, where they were meant for another endpoint.
        self.client.organization = self.client.project = None
        header = self.provider.key_header
        self.client._custom_headers = {header: self._key} if header and self._key else {}
        self.client._client.event_hooks["response"].append(_read_within_limit)
        # Each is imported on first use, which should not happen on the event loop.
        self.chat, self.images = (
            self.client.chat.completions.with_raw_response,
            self.client.images.with_raw_response,
        )

    async def get(self, path: str) -> dict[str, Any]:
        """A path that starts with a slash is the host's, and any other the API's."""
        target = self.url._replace(path=path).geturl() if path.startswith("/") else path
        return await self.answer_to(self.client.get(target, cast_to=httpx2.Response))

    async def answer_to(self, request: Awaitable[Any], model: str = "") -> dict[str, Any]:
        """Raises `Refusal` for the server's error, and `ModelError` if there is no answer to read."""
        try:
            response = await request
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, ModelError):
                raise error.__cause__ from None
            raise network.failed_connection(error, self.endpoint.address) from None
        return self._body_of(getattr(response, "http_response", response), model)

    def _body_of(self, response: httpx2.Response, model: str) -> dict[str, Any]:
        status: int | None = None if response.is_success else response.status_code
        try:
            body = json.loads(response.content)
        except (ValueError, RecursionError):
            body = response.content[:2000].decode(errors="replace")
            if body.lstrip().lower().startswith(("<!doctype", "<html")):
                title = re.search("<title>([^<]*)", body, re.I)
                body = WEB_PAGE + (f': "{title[1].strip()}"' if title else "")
                raise Refusal(status, body, response.headers, self._key) from None
            if not status:
                raise ModelError("the server's reply is not JSON") from None
        if status or (error := error_in(body)):  # OpenRouter and LM Studio send errors with status 200
            raise Refusal(status or _status_in(error), body, response.headers, self._key, model)
        if not isinstance(body, dict):
            raise ModelError("the server's reply is not a JSON object")
        return body


def _status_in(error: Any) -> int | None:
    stated = (str(error.get(name)) for name in ("code", "status", "status_code")) if isinstance(error, dict) else ()
    return next((int(code) for code in stated if re.fullmatch("[45][0-9][0-9]", code)), None)
