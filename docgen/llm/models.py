"""From settings to models, each with its price, its limits and its lane."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

import anyio

from docgen.calls import ModelCall, Reply
from docgen.errors import GenerationError, InputError, ModelError
from docgen.roles.transport import ChatModel, ImageModel
from docgen.runs.budget import Spend
from docgen.runs.limits import Lane
from docgen.runs.store import Store
from docgen.settings import DEFAULT_MODELS, Endpoint, Price, Settings

if TYPE_CHECKING:
    from docgen.llm.openai_server import Server

Transport = TypeVar("Transport")

_HOSTED_CONTEXT, _LOCAL_CONTEXT = 128_000, 8192
_REASONING_TOKENS = 4000  # they count against the reply's limit
_CACHE_WRITE_SURCHARGE = 1.25


@dataclass
class Model(Generic[Transport]):
    transport: Transport
    name: str
    lane: Lane
    endpoint: Endpoint | None = None
    """As the user gave it. None for a host's own model."""
    is_default: bool = False
    """Whether docgen chose it, and so may choose another in a later version."""
    price: Price | None = None
    context: int = _LOCAL_CONTEXT
    headroom: int = 0
    reads_weights: bool = False
    lacks_pictures: bool = False
    """Learnt: a chat model cannot see them, or an image model's endpoint is not there."""

    @property
    def identity(self) -> str:
        return f"{self.endpoint.address} {self.name}" if self.endpoint else self.name

    def estimate(self, call: ModelCall[Reply], size: int = 0, material: int = 0) -> Spend:
        """What one such call usually takes, with so many tokens of material."""
        return self.spend(call.instructions + material, call.usual.at(size) + self.headroom // 8)

    def spend(self, input_tokens: int, output_tokens: int, pictures: int = 0) -> Spend:
        price = self.price or Price()
        cost = (input_tokens * price.input + output_tokens * price.output) / 1e6 + pictures * price.picture
        return Spend(
            calls=1,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            pictures=pictures,
            cost=cost,
            unpriced=int(self.price is None),
        )

    def worst_case(self, input_tokens: int, output_tokens: int, pictures: int = 0) -> Spend:
        return self.spend(math.ceil(input_tokens * _CACHE_WRITE_SURCHARGE), output_tokens, pictures)


@dataclass
class Models:
    writer: Model[ChatModel] | None = None
    judge: Model[ChatModel] | None = None
    painter: Model[ImageModel] | None = None
    servers: dict[tuple[str, object], "Server"] = field(default_factory=dict)

    async def close(self) -> None:
        with anyio.CancelScope(shield=True):
            for server in self.servers.values():
                await server.client.close()


async def connect(settings: Settings, shared: Store | None = None) -> Models:
    """With `shared`, the limits per minute hold across all processes that use that store."""
    models = Models()
    text = Lane("text", settings.concurrency, settings.requests_per_minute, shared)
    pictures = Lane("pictures", settings.picture_concurrency, settings.pictures_per_minute, shared)
    writer, judge, painter = settings.writer, settings.judge, settings.painter
    try:
        if writer is not None:
            models.writer = await _chat_model(writer, "writer", text, models)
        if isinstance(writer, Endpoint):
            judge = judge or (writer.naming(None) if writer.is_openai else None)
            painter = painter or writer.naming(None)
        models.judge = await _chat_model(judge, "judge", text, models) if judge is not None else models.writer
        if isinstance(painter, Endpoint):
            server, name = await _server(painter, models), painter.model or DEFAULT_MODELS["painter"]
            from docgen.llm.openai_server import OpenAIImages

            models.painter = await _bound(
                OpenAIImages(server, name, painter.model is not None),
                painter,
                name,
                pictures,
                is_default=painter.model is None,
            )
            if painter.model is None and not painter.is_openai:  # nothing says that this server charges for it
                models.painter.price = painter.price
        elif isinstance(painter, ImageModel):
            models.painter = _hosts_own(painter, pictures)
    except BaseException:
        await models.close()
        raise
    return models


async def _server(endpoint: Endpoint, models: Models) -> "Server":
    def start() -> "Server":
        from docgen.llm.openai_server import Server

        return Server(endpoint)

    if endpoint.is_openai and endpoint.api_key is None:
        raise InputError(f"{endpoint.address} needs a key. Set OPENAI_API_KEY.")
    key = (endpoint.base_url, endpoint.api_key)
    if key not in models.servers:
        models.servers[key] = await anyio.to_thread.run_sync(start)
    return models.servers[key]


async def _chat_model(given: Endpoint | ChatModel, role: str, lane: Lane, models: Models) -> Model[ChatModel]:
    if not isinstance(given, Endpoint):
        return _hosts_own(given, lane)
    server = await _server(given, models)
    name = given.model or (DEFAULT_MODELS[role] if given.is_openai else await _only_model(server))
    from docgen.llm.openai_server import OpenAIChat

    return await _bound(OpenAIChat(server, name), given, name, lane, is_default=given.model is None and given.is_openai)


async def _only_model(server: "Server") -> str:
    address = server.endpoint.address
    try:
        with anyio.fail_after(30):
            names = await server.model_names()
    except TimeoutError:
        raise GenerationError(f"{address} did not list its models within 30 seconds. Name one with --model.") from None
    except ModelError as error:
        cause = (
            str(error)
            if error.fault in ("fatal", "unreachable")
            else f"{address} did not list its models ({error}). Name one with --model."
        )
        raise GenerationError(cause) from None
    if len(names) != 1:
        listed = ", ".join(names[:40]) + (", …" if len(names) > 40 else "")
        raise InputError(
            f"{address} serves {len(names)} models. Choose one with --model: {listed}"
            if names
            else f"{address} serves no model."
        )
    return names[0]


async def _bound(
    transport: Transport, endpoint: Endpoint, name: str, lane: Lane, *, is_default: bool
) -> Model[Transport]:
    return Model(
        transport, name, lane, endpoint,
        is_default=is_default,
        price=endpoint.price or await anyio.to_thread.run_sync(_listed_price, endpoint, name),
        context=endpoint.context or (_HOSTED_CONTEXT if endpoint.is_openai else _LOCAL_CONTEXT),
        headroom=_REASONING_TOKENS if endpoint.is_openai else 0,
        reads_weights=endpoint.prompt_syntax == "weights",
    )  # fmt: skip


def _hosts_own(transport: Transport, lane: Lane) -> Model[Transport]:
    """It may describe itself with the attributes `name`, `price` and `context`."""
    name = str(getattr(transport, "name", type(transport).__qualname__))
    price, context = getattr(transport, "price", None), getattr(transport, "context", None)
    return Model(
        transport, name, lane,
        price=price if isinstance(price, Price) else None,
        context=context if isinstance(context, int) else _LOCAL_CONTEXT,
    )  # fmt: skip


def _listed_price(endpoint: Endpoint, name: str) -> Price | None:
    import genai_prices

    # A proxy that serves one of OpenAI's models under its name is taken to charge OpenAI's price.
    for provider in ({"provider_api_url": endpoint.address}, {"provider_id": "openai"}):
        try:
            tokens = genai_prices.Usage(input_tokens=10_000, output_tokens=10_000)
            listed = genai_prices.calc_price(tokens, name, **provider)  # type: ignore[call-overload]
        except LookupError:
            continue
        return Price(input=float(listed.input_price) * 100, output=float(listed.output_price) * 100)
    return None
