"""How a call to a model is declared: its prompt, its reply, the tokens it may take and those it usually does."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator


class Reply(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


R = TypeVar("R", bound=Reply, covariant=True)


def bounded(default: Any = ..., **bounds: Any) -> Any:
    """Bounds that stop a weak model from looping, on servers that enforce them. They are not checked here."""
    return Field(default, json_schema_extra=bounds)


class Tokens(NamedTuple):
    fixed: int
    each: float = 0
    """For each unit of a call's size, such as a word to write or a section to plan."""

    def at(self, size: int) -> int:
        return self.fixed + int(self.each * size)


@dataclass(frozen=True, kw_only=True)
class ModelCall(Generic[R]):
    prompt: str
    """The template in `prompts/`. Users replace and tune it by this name."""
    reply: type[R]
    limit: Tokens
    usual: Tokens
    """The reply's tokens, for the estimate."""
    instructions: int = 450
    """The prompt's tokens without its material, for the estimate."""
    temperature: float | None = None
    most_asks: int = 5
