"""A model's context size and price: from the user, from its server, or from the `genai-prices` library."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import anyio

from docgen.errors import GenerationError, InputError, ModelError
from docgen.llm.servers.connection import Server
from docgen.llm.servers.counts import count_in
from docgen.llm.servers.providers import CONTEXT_KEYS, FLAGS, LOADED_MODELS, Role
from docgen.llm.servers.refusals import Refusal
from docgen.settings import Price

_SECONDS_FOR_NAMES, _SECONDS_FOR_FACTS = 30, 5
_MOST_LISTED = 40
_LEAST_CONTEXT = 512
_MAKERS = {"claude": "anthropic", "gemini": "google"}


@dataclass(frozen=True)
class Facts:
    context: int | None = None
    price: Price | None = None


@dataclass
class Catalogue:
    server: Server
    _entries: dict[str, dict[str, Any]] | None = field(default=None, init=False)

    async def _list(self) -> dict[str, dict[str, Any]]:
        self._entries = {}  # a server that fails is not asked again for each role
        listed = _objects((await self.server.get("models")).get("data"))
        self._entries = {str(entry["id"]): entry for entry in listed if "id" in entry}
        return self._entries

    async def only_model(self, role: Role) -> str:
        address, flag = self.server.endpoint.address, FLAGS[role]
        try:
            with anyio.fail_after(_SECONDS_FOR_NAMES):
                names = sorted(self._entries or await self._list())
        except TimeoutError:
            raise GenerationError(f"{address} did not list its models in time. Name the {role} with {flag}.") from None
        except (Refusal, ModelError) as error:
            failure = error.explained(role, self.server.provider) if isinstance(error, Refusal) else error
            if failure.fault in ("fatal", "unreachable"):
                raise GenerationError(f"No {role} was found. {failure}") from failure
            raise GenerationError(f"{address} did not list its models ({failure}). Name one with {flag}.") from failure
        if not names:
            raise InputError(f"{address} serves no model.")
        if len(names) > 1:
            listed = ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
            raise InputError(f"{address} serves {len(names)} models. Choose one with {flag}: {listed}")
        return names[0]

    async def served(self, name: str) -> Facts:
        """What the server says of a model. One that says nothing, or fails to, is no worse for it."""
        if self.server.provider.lists_context:
            with anyio.move_on_after(_SECONDS_FOR_FACTS), suppress(Refusal, ModelError):
                entries = await self._list() if self._entries is None else self._entries
                # A server with one model answers to any name.
                only = next(iter(entries.values())) if len(entries) == 1 else {}
                entry = entries.get(name) or entries.get(f"{name}:latest") or only
                return Facts(_context_in(entry) or await self._loaded_context(entry), _price_in(entry))
        return Facts()

    async def _loaded_context(self, entry: dict[str, Any]) -> int | None:
        if not (path := LOADED_MODELS.get(str(entry.get("owned_by")))):
            return None
        models = _objects((await self.server.get(path)).get("models"))
        instances = (instance for model in models for instance in _objects(model.get("loaded_instances", [model])))
        return next((_context_in(i) for i in instances if entry["id"] in (i.get("id"), i.get("name"))), None)

    def published(self, name: str) -> Facts:
        """What the library says. Importing it takes a while."""
        import genai_prices

        # A proxy that serves a maker's model under its name is taken to charge the maker's price.
        maker = _MAKERS.get(name.partition("-")[0], "openai")
        for provider in ({"provider_api_url": self.server.endpoint.address}, {"provider_id": maker}):
            with suppress(LookupError):
                tokens = genai_prices.Usage(input_tokens=10_000, output_tokens=10_000)
                found = genai_prices.calc_price(tokens, name, **provider)  # type: ignore[call-overload]
                # Open weights run with whatever context their host gave them.
                is_self_hosted = "provider_id" in provider and "-oss" in name
                price = Price(input=float(found.input_price) * 100, output=float(found.output_price) * 100)
                return Facts(None if is_self_hosted else found.model.context_window, price)
        return Facts()


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _context_in(entry: dict[str, Any]) -> int | None:
    sizes = (count_in(part, key) for part in (entry, *entry.values()) for key in CONTEXT_KEYS)
    return min((size for size in sizes if size >= _LEAST_CONTEXT), default=None)


def _price_in(entry: dict[str, Any]) -> Price | None:
    """OpenRouter's: dollars for a token, and -1 where they depend on the route."""
    with suppress(LookupError, TypeError, ValueError):
        read, written = (float(entry["pricing"][key]) * 1e6 for key in ("prompt", "completion"))
        if 0 <= read < math.inf and 0 <= written < math.inf:
            return Price(input=read, output=written)
    return None
