"""How hard to search for each picture."""

from typing import Any, Self

from pydantic import (
    Field,
    model_validator,
)

from docgen.brief.fields import Strict
from docgen.errors import suggestion


class Search(Strict):
    """How hard to search for each picture. Values that are left out are those of `standard`."""

    beam_width: int = Field(default=1, ge=1, le=16)
    batch_size: int = Field(default=2, ge=1, le=32)
    max_iterations: int = Field(default=2, ge=0, le=20)
    alpha: float = Field(default=0.7, ge=0, le=1)
    beta: float = Field(default=0.3, ge=0, le=1)
    good_enough: float = Field(default=90, ge=0, le=101)
    adaptive: bool = False
    refine_both: bool = False
    beams: int = Field(default=1, ge=1, le=8)

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str) and data.lower() not in PRESETS:
            raise ValueError(f"should be draft, standard or thorough.{suggestion(data, PRESETS)}")
        return PRESETS[data.lower()] if isinstance(data, str) else data

    @model_validator(mode="after")
    def _weighs_something(self) -> Self:
        if not self.alpha + self.beta:
            raise ValueError("alpha and beta cannot both be 0")
        return self

    @property
    def most_pictures(self) -> int:
        return self.beams * self.batch_size * (self.max_iterations + 1)


PRESETS: dict[str, dict[str, Any]] = {
    "draft": {"batch_size": 1, "max_iterations": 0},
    "standard": {},
    "thorough": {"beam_width": 3, "batch_size": 9, "max_iterations": 5, "good_enough": 101},
}
