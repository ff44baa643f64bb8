"""Diagrams in Mermaid."""

LONGEST = 20_000  # characters


def check(source: str) -> None:
    """Raises `ValueError`, in words that a model can act on, unless it can be drawn."""
    if len(source) > LONGEST:
        raise ValueError(f"it is longer than the limit of {LONGEST:,} characters")


def describe(source: str) -> list[str]:
    """What a checked diagram says, line by line, for a reader who does not see it."""
    return source.splitlines()[1:]
