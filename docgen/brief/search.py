"""How hard to search for each picture."""

import math
from typing import Any, Self

from pydantic import (
    Field,
    model_validator,
)

from docgen.brief.fields import Strict
from docgen.errors import suggestion


class Search(Strict):
    """How hard to search for each picture. With no values at all it is `standard`, which is frugal."""

    beam_width: int = Field(default=1, ge=1, le=16)
    batch_size: int = Field(default=2, ge=1, le=32)
    max_iterations: int = Field(default=2, ge=0, le=20)
    alpha: float = Field(default=0.7, ge=0, le=1)
    beta: float = Field(default=0.3, ge=0, le=1)
    good_enough: float = Field(default=90, ge=0, le=101)
    adaptive: bool = False
    refine_both: bool = False
    beams: int = Field(default=1, ge=1, le=8)
    frugal: bool = False
    """Whether a candidate is drawn only if those before it fall short, and an image model refines by editing."""

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str) and data.lower() not in PRESETS:
            raise ValueError(f"should be draft, standard or thorough.{suggestion(data, PRESETS)}")
        if (
            isinstance(data, dict)
            and all(value is None for value in data.values())
            and set(data) <= set(cls.model_fields)
        ):
            return PRESETS["standard"]
        return PRESETS[data.lower()] if isinstance(data, str) else data

    @model_validator(mode="after")
    def _weighs_something(self) -> Self:
        if not self.alpha + self.beta:
            raise ValueError("alpha and beta cannot both be 0")
        return self

    @property
    def most_pictures(self) -> int:
        return self.beams * self.batch_size * (self.max_iterations + 1)

    @property
    def edits(self) -> int:
        """In a frugal search with an image model, one edit takes the place of a WHAT round and a HOW round."""
        return math.ceil(self.max_iterations / 2)


PRESETS: dict[str, dict[str, Any]] = {
    "draft": {"batch_size": 1, "max_iterations": 0},
    "standard": {"frugal": True},
    "thorough": {"beam_width": 3, "batch_size": 9, "max_iterations": 5, "good_enough": 101},
}
