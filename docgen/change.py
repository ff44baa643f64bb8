"""One thing that a refresh changed."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Change:
    """A source's `old` and `new` are file names, an exhibit's are its text, and a dropped sentence has no `new`."""

    kind: Literal["source", "exhibit", "sentence", "highlight"]
    old: str
    new: str
    section: str | None = None
