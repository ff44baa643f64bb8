"""Numbers of tokens in a server's JSON, which may hold anything in their place."""

from typing import Any


def count_in(value: Any, *path: str) -> int:
    """0 if the count is missing, or cannot be true."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return int(value) if type(value) in (int, float) and 0 < value < 1e9 else 0
