"""From settings to models, each with its price, its limits and its lane."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

import anyio

from docgen.calls import ModelCall, Reply
from docgen.errors import InputError
from docgen.llm import thinking
from docgen.llm.servers.providers import COMPATIBLE, FLAGS, Role, provider_of
from docgen.roles.transport import ChatModel, ImageModel
from docgen.runs.budget import Spend
from docgen.runs.limits import Lane
from docgen.runs.store import Store
from docgen.settings import DEFAULT_MODELS, Endpoint, Price, Settings

if TYPE_CHECKING:
    from docgen.llm.servers.catalogue import Catalogue

Transport = TypeVar("Transport")

# Prompts grow with the context, and so does the bill. Only a size that the user gave goes beyond this.
_MOST_CONTEXT_USED = 128_000
_CACHE_WRITE_SURCHARGE = 1.25


@dataclass(frozen=True)
class Window:
    """A model's context size, and who says so."""

    tokens: int = COMPATIBLE.context
    source: Literal["user", "server", "library", "guess"] = "guess"


@dataclass
class Model(Generic[Transport]):
    transport: Transport
    name: str
    role: Role
    lane: Lane
    endpoint: Endpoint | None = None
    """As the user gave it. None for a host's own model."""
    is_default: bool = False
    """Whether docgen chose it, and so may choose another in a later version."""
    price: Price | None = None
    window: Window = field(default_factory=Window)
    may_trim: bool = True
    reads_weights: bool = False
    headroom: int = 0
    """Learnt: the tokens that a reply gets for reasoning, on top of its own."""
    lacks_pictures: str = ""
    """Learnt: why a chat model cannot see them, or an image model cannot make them."""
    is_looked_for: bool = False
    """Learnt: whether an image model's endpoint was tried, or a chat model's sight."""
    looking: anyio.Lock = field(default_factory=anyio.Lock)

    @property
    def context(self) -> int:
        """What prompts are sized for."""
        return self.window.tokens if self.window.source == "user" else min(self.window.tokens, _MOST_CONTEXT_USED)

    @property
    def usual_thinking(self) -> int:
        return self.headroom // 8

    @property
    def title(self) -> str:
        return f'{self.role} "{self.name}"'

    @property
    def flag(self) -> str:
        return FLAGS[self.role]

    @property
    def identity(self) -> str:
        return f"{self.endpoint.address} {self.name}" if self.endpoint else self.name

    def estimate(self, call: ModelCall[Reply], size: int = 0, material: int = 0) -> Spend:
        """What one such call usually takes, with so many tokens of material."""
        return self.spend(call.instructions + material, call.usual.at(size) + self.usual_thinking)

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
    catalogues: dict[tuple[str, object], "Catalogue"] = field(default_factory=dict)

    def catalogue_of(self, endpoint: Endpoint) -> "Catalogue":
        return self.catalogues[endpoint.base_url, endpoint.api_key]

    async def close(self) -> None:
        with anyio.CancelScope(shield=True):
            for catalogue in self.catalogues.values():
                await catalogue.server.client.close()


async def connect(settings: Settings, shared: Store | None = None) -> Models:
    """With `shared`, the limits per minute hold across all processes that use that store."""
    models = Models()
    text = Lane("text", settings.concurrency, settings.requests_per_minute, shared)
    pictures = Lane("pictures", settings.picture_concurrency, settings.pictures_per_minute, shared)
    writer, judge, painter = settings.writer, settings.judge, settings.painter
    try:
        if writer is not None:
            models.writer = await _chat_model(writer, "writer", text, models)
        if judge is not None:
            models.judge = await _chat_model(judge, "judge", text, models)
        elif models.writer:
            models.judge = await _default_judge(models.writer, models)
        if isinstance(writer, Endpoint):
            painter = painter or writer.naming(None)
        if isinstance(painter, Endpoint):
            models.painter = await _image_model(painter, pictures, models)
        elif isinstance(painter, ImageModel):
            models.painter = _hosts_own(painter, "painter", pictures)
    except BaseException:
        await models.close()
        raise
    return models


async def _catalogue(endpoint: Endpoint, models: Models) -> "Catalogue":
    def start() -> "Catalogue":
        from docgen.llm.servers import catalogue, chat, connection, images  # noqa: F401  (off the event loop)

        return catalogue.Catalogue(connection.Server(endpoint))

    if provider_of(endpoint).needs_key and endpoint.api_key is None:
        raise InputError(f"{endpoint.address} needs a key. Set OPENAI_API_KEY.")
    key = (endpoint.base_url, endpoint.api_key)
    if key not in models.catalogues:
        models.catalogues[key] = await anyio.to_thread.run_sync(start)
    return models.catalogues[key]


async def _default_judge(writer: Model[ChatModel], models: Models) -> Model[ChatModel]:
    if not (writer.endpoint and writer.endpoint.is_openai):
        return writer
    unnamed = writer.endpoint.naming(None)
    if provider_of(unnamed).names_deployments:  # the writer's is the only one known to exist
        return replace(writer, endpoint=unnamed, is_default=True)
    return await _chat_model(unnamed, "judge", writer.lane, models)


async def _chat_model(given: Endpoint | ChatModel, role: Role, lane: Lane, models: Models) -> Model[ChatModel]:
    if not isinstance(given, Endpoint):
        return _hosts_own(given, role, lane)
    catalogue = await _catalogue(given, models)
    from docgen.llm.servers.chat import OpenAIChat

    server, provider = catalogue.server, catalogue.server.provider
    name = given.model or _deployment_in(server.url.path)
    is_default = name is None and provider.has_default_models
    name = name or (DEFAULT_MODELS[role] if is_default else await catalogue.only_model(role))
    served, published = await catalogue.served(name), await anyio.to_thread.run_sync(catalogue.published, name)
    windows = (
        Window(given.context or 0, "user"),
        Window(served.context or 0, "server"),
        Window(published.context or 0, "library"),
        Window(provider.context, "guess"),
    )
    return Model(
        OpenAIChat(server, name, role), name, role, lane, given,
        is_default=is_default,
        price=given.price or served.price or published.price,
        window=next(window for window in windows if window.tokens),
        may_trim=provider.may_trim,
        reads_weights=given.prompt_syntax == "weights",
        headroom=thinking.USUAL_ROOM if provider.thinks else 0,
    )  # fmt: skip


def _deployment_in(path: str) -> str | None:
    """Azure's older URLs name the model."""
    return found[1] if (found := re.search("/deployments/([^/]+)$", path)) else None


async def _image_model(given: Endpoint, lane: Lane, models: Models) -> Model[ImageModel]:
    catalogue, name = await _catalogue(given, models), given.model or DEFAULT_MODELS["painter"]
    from docgen.llm.servers.images import OpenAIImages

    price = given.price
    if price is None and (
        given.model or catalogue.server.provider.has_default_models
    ):  # else nothing says that this server charges for it
        price = (await anyio.to_thread.run_sync(catalogue.published, name)).price
    return Model(
        OpenAIImages(catalogue.server, name, named_by_user=given.model is not None), name, "painter", lane, given,
        is_default=given.model is None,
        price=price,
        reads_weights=given.prompt_syntax == "weights",
    )  # fmt: skip


def _hosts_own(transport: Transport, role: Role, lane: Lane) -> Model[Transport]:
    """It may describe itself with the attributes `name`, `price` and `context`."""
    name = str(getattr(transport, "name", type(transport).__qualname__))
    price, context = getattr(transport, "price", None), getattr(transport, "context", None)
    model = Model(transport, name, role, lane, price=price if isinstance(price, Price) else None)
    return replace(model, window=Window(context, "user")) if isinstance(context, int) else model
