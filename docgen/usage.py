"""What a run used."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    """`cost` is in US dollars, and None if a model with no known price was used."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    pictures: int = 0
    cost: float | None = 0.0
    replayed: int = 0
    """Calls and sections that came from the journal and cost nothing."""

    def __str__(self) -> str:
        cost = "cost unknown"
        if self.cost is not None:
            cost = f"${self.cost:.4f}" if 0 < self.cost < 0.1 else f"${self.cost:.2f}"
        replayed = f"; {self.replayed} replayed from the journal" if self.replayed else ""
        return (
            f"{self.calls} calls, {self.input_tokens:,} tokens in, {self.output_tokens:,} "
            f"out, {self.pictures} pictures, {cost}{replayed}"
        )
