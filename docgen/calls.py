"""How a call to a model is declared."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

R = TypeVar("R", bound="Reply")


class Derailed(ValueError):
    """The reply ran into nonsense. A model that is shown it again, or given more room, only carries it on."""


class Reply(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


def bounded(default: Any = ..., **bounds: Any) -> Any:
    """Bounds that stop a weak model from looping, on servers that enforce them. They are not checked here."""
    return Field(default, json_schema_extra=bounds)
