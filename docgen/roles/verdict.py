"""What a judge says of one picture."""

from typing import Protocol, runtime_checkable

from pydantic import BaseModel, Field

from docgen.roles.failures import Failure


class Verdict(BaseModel):
    """A judge leaves out the score that it cannot give."""

    alignment: float | None = Field(default=None, ge=0, le=100)
    aesthetic: float | None = Field(default=None, ge=0, le=10)
    what_critique: list[str] = []
    how_critique: str = ""
    failures: list[Failure] = []
    measures: dict[str, float] = {}
    """How far a measured quality is from its aim, for an illustrator that reads no prose."""
    missing: list[str] = []
    """What was asked for and cannot be seen. A winner that has any warns."""
    is_checked: bool = False
    """Whether the picture was searched for each thing that was asked for, so that `missing` is complete."""
    is_partial: bool = False
    """Set by a panel of judges, if one of them lost its verdict."""

    def total(self, alpha: float, beta: float) -> float | None:
        parts = [
            (weight, score * scale)
            for weight, score, scale in ((alpha, self.alignment, 1), (beta, self.aesthetic, 10))
            if score is not None and weight
        ]
        return round(sum(w * score for w, score in parts) / sum(w for w, _ in parts), 2) if parts else None

    @property
    def is_critical(self) -> bool:
        return any(failure.severity == "CRITICAL" for failure in self.failures)


@runtime_checkable
class PictureJudge(Protocol):
    """A judge of your own, such as CLIP. It is given the original prompt and a PNG or JPEG."""

    async def assess(self, prompt: str, picture: bytes) -> Verdict: ...
