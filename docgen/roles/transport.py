"""The two narrow interfaces behind which any model can stand."""

from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, runtime_checkable

from docgen.document import without_surrogates


@dataclass(frozen=True)
class ImagePart:
    data: bytes = field(repr=False)
    mime_type: str = "image/png"


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    parts: tuple[str | ImagePart, ...]

    @property
    def text(self) -> str:
        return "\n".join(part for part in self.parts if isinstance(part, str))


@dataclass(frozen=True)
class ChatRequest:
    """The reply should be JSON that fits `schema`, which the messages also describe in words."""

    messages: tuple[Message, ...]
    name: str
    schema: dict[str, Any]
    max_tokens: int
    temperature: float | None = None


@dataclass(frozen=True)
class ChatReply:
    text: str
    truncated: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int = 0
    """Those of the output that the model spent on thinking."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", without_surrogates(self.text))


@dataclass(frozen=True)
class ImageRequest:
    prompt: str
    width: int
    height: int
    references: tuple[ImagePart, ...] = ()
    original: ImagePart | None = None
    """A picture to edit, as `changes` says. A model that cannot edit ignores both, since `prompt` is whole."""
    changes: str = ""


@dataclass(frozen=True)
class ImageReply:
    data: bytes = field(repr=False)
    input_tokens: int | None = None
    output_tokens: int | None = None


@runtime_checkable
class ChatModel(Protocol):
    """Makes one attempt and raises `ModelError` if it fails; docgen does the retrying."""

    async def complete(self, request: ChatRequest) -> ChatReply: ...


@runtime_checkable
class ImageModel(Protocol):
    async def paint(self, request: ImageRequest) -> ImageReply: ...
