"""What a server's error means, by its status, its codes and its words, and what the user can do about it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from docgen.errors import Fault, ModelError
from docgen.llm.servers.providers import FLAGS, Provider, Role
from docgen.llm.servers.waits import wait_in

Cause = Literal[
    "network", "route", "key", "credit", "model", "access", "throttled", "overflow", "blocked", "busy", "request"
]

_LONGEST_QUOTE, _LONGEST_READ = 400, 20_000  # characters
WEB_PAGE = "a web page, not an API"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


_MONEY_CODE = _any_of("insufficient_(quota|funds|credit|balance)", "billing", "credit", "spend_limit", "budget")
_MONEY_WORDS = _any_of(
    "credit balance", r"(insufficient|out of|no more|not enough) \w* ?(credit|funds|balance)", "spend(ing)? (limit|cap)"
)
_OVERFLOW = _any_of(
    "context[_ ](length|size|window)", "too many tokens", "(prompt|input) is too long", "maximum context",
    "exceed_context", "input token count.{0,40}exceeds",
)  # fmt: skip
_BLOCKED = _any_of("moderation", "content_(policy|filter)", "safety system", "flagged")
_BAD_KEY = _any_of("api.key.{0,12}(not valid|invalid|expired)", "(invalid|incorrect|valid|missing).api.key")
_RESTRICTED = _any_of("verif", "region", "country", "location", "access to", "allowed to", "entitle")
_ABSENT = _any_of(
    "not.?found", "(not|n't) exist", "unknown", "no such", "not a valid", "invalid.model", "unsupported.model",
    "not (available|loaded)", "no (models?|endpoints)", "decommission", "deprecated", "retired", "shut down",
)  # fmt: skip
_PARAMETER = _any_of(
    r"\b(image_url|parameter|temperature|max_\w*tokens|response_format|json_\w+|size|prompt|messages)\b"
)
_NO_ROUTE = _any_of(
    r"(unexpected|unknown|invalid|unsupported|no such|no) (api )?(endpoint|route|path|url|method)\b",
    r"\b(endpoint|route|path|url|method|operation)\b.{0,60}not.?(found|allowed|supported|implemented|exist)",
    "OperationNotSupported", "not implemented", "cannot post", r"^\W*(404\W*)?(page )?not found",
)  # fmt: skip
_THROTTLED = _any_of("rate.?limit", "too many requests", "resource.exhausted")


class DiagnosedError(ModelError):
    """A fault whose cause is known."""

    def __init__(self, message: str, fault: Fault, cause: Cause, retry_after: float | None = None) -> None:
        super().__init__(message, fault, retry_after)
        self.cause = cause


@dataclass
class Refusal(Exception):
    """A server's error as it came. Whoever sent the request learns from it, or has it `explained`."""

    status: int | None
    """None for an error that came with status 200 and has no number of its own."""
    body: Any
    headers: Mapping[str, str]
    key: str
    model: str = ""

    @cached_property
    def _error(self) -> dict[str, Any]:
        error = error_in(self.body) or self.body
        if isinstance(error, dict):
            return error
        # Beside a message, a web framework's "error" is only the name of the status.
        return {"message": (isinstance(self.body, dict) and self.body.get("message")) or error}

    @cached_property
    def details(self) -> str:
        return json.dumps(self.body, default=str)[:_LONGEST_READ]

    @cached_property
    def codes(self) -> str:
        return " ".join(str(self._error.get(name) or "") for name in ("code", "type", "status"))

    @cached_property
    def words(self) -> str:
        error = self._error
        words = str(error.get("message") or error.get("detail") or error or "")
        # OpenRouter says only "Provider returned error", and keeps the provider's words here.
        if isinstance(metadata := error.get("metadata"), dict) and metadata.get("raw"):
            words += f": {metadata['raw']}"
        return words[:_LONGEST_READ]

    @property
    def quote(self) -> str:
        """The status and the server's own words, fit for a message."""
        words = self.words.replace(self.key, "[key]") if len(self.key) > 3 else self.words
        words = re.sub(r"\bsk-[\w*-]{6,}", "[key]", words)
        words = " ".join("".join(letter if letter.isprintable() else " " for letter in words).split())
        return ": ".join(str(part) for part in (self.status, words[:_LONGEST_QUOTE].rstrip(".")) if part)

    @cached_property
    def wait(self) -> float | None:
        return wait_in(self.headers, self.details)

    def names(self, parameter: str) -> bool:
        return self.cause == "request" and bool(re.search(rf"\b{parameter}\b", self.details))

    @cached_property
    def cause(self) -> Cause:
        status, said = self.status, f"{self.words} {self.codes}"
        if status == 402 or self._is_out_of_money():
            return "credit"
        if status == 429 or (status is None and _THROTTLED.search(said)):
            # A single request above the limit per minute will never pass.
            return "overflow" if "request too large" in said.lower() else "throttled"
        if status in (400, 403) and _BLOCKED.search(self.details):
            return "blocked"
        if status in (401, 403):
            signs = (status == 403, bool(_RESTRICTED.search(said)), self._is_about_the_model())
            return "access" if sum(signs) >= 2 else "key"
        if _BAD_KEY.search(said):
            return "key"
        if status == 413 or _OVERFLOW.search(self.details):
            return "overflow"
        if status in (408, 409) or (status and status >= 500 and status != 501):
            return "busy"
        is_of_a_parameter = status in (400, 422) and _PARAMETER.search(self.words)
        if status in (405, 501) or self.words.startswith(WEB_PAGE):
            return "route"
        if _NO_ROUTE.search(said) and not is_of_a_parameter:
            return "route"
        if status == 404:
            return "model" if self._is_about_the_model() else "route"
        if self._error.get("param") == "model" or (
            self._is_about_the_model() and _ABSENT.search(said) and not is_of_a_parameter
        ):
            return "model"
        return "request" if status else "busy"

    def _is_about_the_model(self) -> bool:
        said = f"{self.words} {self.codes}"
        is_named = self.model and re.search(rf"(?<![\w-]){re.escape(self.model)}(?![\w-])", said)
        return bool(is_named or re.search("model|deployment", said, re.I))

    def _is_out_of_money(self) -> bool:
        """A passing limit may mention billing too, so a 429 is judged by its code, or else by its lack of a wait."""
        if self.status not in (400, 403, 429, None):
            return False
        if _MONEY_CODE.search(self.codes) or re.search(r'"quotaId": "\w*PerDay', self.details):
            return True
        if self.status == 429:
            return self.wait is None and not _THROTTLED.search(self.codes) and bool(_MONEY_WORDS.search(self.words))
        return bool(_MONEY_WORDS.search(self.words) or "billing" in self.words.lower())

    def explained(self, role: Role, provider: Provider) -> DiagnosedError:
        quote, flag = self.quote, FLAGS[role]
        plain = f"the server answered {quote}"
        pace = "--pictures-per-minute" if role == "painter" else "--requests-per-minute or --concurrency"
        wanted = "the name of one of your deployments" if provider.names_deployments else "one that it has"
        explanations: dict[Cause, tuple[Fault, str]] = {
            "route": ("fatal", f"The server does not have this path ({quote}). Check --base-url; most end in /v1."),
            "key": ("fatal", f"The server refused the API key ({quote}). Check OPENAI_API_KEY."),
            "credit": (
                "fatal",
                f"The account's quota is used up ({quote}). Add credit or wait for more quota, then run the same "
                "command to go on.",
            ),
            "model": ("fatal", f"The server does not have this model ({quote}). Give {flag} {wanted}."),
            "access": ("fatal", f"The account may not use it ({quote}). Get access, or name another with {flag}."),
            "throttled": ("throttled", f"{plain}; slow down with {pace}"),
            "overflow": ("overflow", f"{plain}; give the model's size with --context"),
            "blocked": ("refused", f"the request was blocked ({quote})"),
            "busy": ("transient", plain),
            "request": ("invalid", f"{plain}; another model, named with {flag}, may take the request"),
        }
        fault, message = explanations[self.cause]
        return DiagnosedError(message, fault, self.cause, self.wait)


def error_in(body: Any) -> Any:
    """Gemini wraps its error in a list, and OpenRouter may put one in place of a choice."""
    body = body[0] if isinstance(body, list) and body else body
    if not isinstance(body, dict):
        return None
    return body.get("error") or (error_in(body["choices"]) if isinstance(body.get("choices"), list) else None)
