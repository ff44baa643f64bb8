"""Which models a client uses, and within which limits."""

import os
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from docgen.brief.search import Search
from docgen.files.data import Data
from docgen.roles.transport import ChatModel, ImageModel
from docgen.roles.verdict import PictureJudge

OPENAI_URL = "https://api.openai.com/v1"
DEFAULT_MODELS = {"writer": "gpt-6.1-terra", "judge": "gpt-6-luna", "painter": "gpt-image-2.5-flare"}
DEFAULT_MAX_COST = 10.0


class _Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, arbitrary_types_allowed=True, hide_input_in_errors=True, defer_build=True
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise Data(None, type(self).__name__).explain(error, type(self)) from None


class Price(_Settings):
    """US dollars: per million tokens in and out, and per picture."""

    input: float = Field(default=0, ge=0)
    output: float = Field(default=0, ge=0)
    picture: float = Field(default=0, ge=0)


class Endpoint(_Settings):
    """A model on OpenAI or on a compatible server. The key is sent to this endpoint and no other."""

    model: str | None = None
    base_url: str = OPENAI_URL
    api_key: SecretStr | None = None
    context: int | None = Field(default=None, ge=512)
    price: Price | None = None
    prompt_syntax: Literal["sentences", "weights"] = "sentences"

    @field_validator("base_url")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("should look like http://localhost:11434/v1")
        return url.strip().rstrip("/")

    @field_validator("api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("holds a character that no key has; copy it again")
        return SecretStr(text) if text else None

    @property
    def is_openai(self) -> bool:
        return (urlsplit(self.base_url).hostname or "").endswith(("api.openai.com", ".openai.azure.com"))

    @property
    def address(self) -> str:
        """The URL without any password or query, fit for a message."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def naming(self, model: str | None) -> "Endpoint":
        """Another model on the same server."""
        return Endpoint(model=model, base_url=self.base_url, api_key=self.api_key)


class Settings(_Settings):
    """With no `writer`, the built-in engine serves. docs/library.md describes each field."""

    writer: Endpoint | ChatModel | None = None
    judge: Endpoint | ChatModel | None = None
    painter: Endpoint | ImageModel | Literal["scenes", "drawings"] | None = None
    judges: tuple[Literal["vision", "pixels"] | PictureJudge, ...] = ()
    search: Search | None = None
    seed: int = 0
    tuned: Path | None = None
    prompts: Path | None = None

    concurrency: int = Field(default=10, ge=1, le=1000)
    picture_concurrency: int = Field(default=4, ge=1, le=1000)
    requests_per_minute: float | None = Field(default=None, gt=0)
    pictures_per_minute: float | None = Field(default=None, gt=0)
    timeout: float = Field(default=300, gt=0)
    retries: int = Field(default=7, ge=0, le=50)
    retry_delay: float = Field(default=0.25, ge=0)

    max_cost: float | None = Field(default=None, ge=0)
    max_calls: int | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    max_pictures: int | None = Field(default=None, ge=0)
    deadline: float | None = Field(default=None, gt=0)

    run_folder: Path | None = None
    fresh: bool = False

    @model_validator(mode="after")
    def _drawings_have_a_writer(self) -> Self:
        if self.painter == "drawings" and self.writer is None:
            raise ValueError('painter="drawings" needs a writer, since a text model draws them')
        return self

    @classmethod
    def from_environment(cls, **values: Any) -> Self:
        """The writer is the server that `OPENAI_API_KEY` and `OPENAI_BASE_URL` name, if either is set."""
        return cls(**{"writer": environment_endpoint(), **values})


def environment_endpoint(base_url: str | None = None, **values: Any) -> Endpoint | None:
    key, url = os.environ.get("OPENAI_API_KEY"), base_url or os.environ.get("OPENAI_BASE_URL")
    return Endpoint(base_url=url or OPENAI_URL, api_key=SecretStr(key or ""), **values) if key or url else None
