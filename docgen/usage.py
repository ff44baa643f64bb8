"""What a run used, or is expected to."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Usage:
    """`cost` is in US dollars, and None if a model with no known price was used."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    pictures: int = 0
    """Those that an image model was paid for. Drawings and scenes are not among them."""
    cost: float | None = 0.0
    replayed: int = 0
    """Calls and sections that came from the journal and cost nothing."""

    @property
    def _painted(self) -> str:
        return f", {self.pictures} pictures" if self.pictures else ""

    def __str__(self) -> str:
        replayed = f"; {self.replayed} replayed from the journal" if self.replayed else ""
        tokens = f"{self.input_tokens:,} tokens in, {self.output_tokens:,} out"
        return f"{self.calls} calls, {tokens}{self._painted}, {_dollars(self.cost)}{replayed}"


@dataclass(frozen=True)
class Estimate(Usage):
    """Its own figures are those of the worst case, in which every search runs to its end."""

    likely: Usage = field(default_factory=Usage)

    def __str__(self) -> str:
        worst, likely = super().__str__(), self.likely
        if likely.calls == self.calls:
            return worst
        return f"{worst} (worst case); likely {likely.calls} calls{likely._painted}, {_dollars(likely.cost)}"


def _dollars(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:.2f}"
