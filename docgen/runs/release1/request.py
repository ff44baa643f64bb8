"""What the caller knows of a run: all that went into the release's keys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

_DEFAULT_NAMES = {"writer": "gpt-6.1-terra", "judge": "gpt-6-luna", "painter": "gpt-image-2.5-flare"}

Role = Literal["writer", "judge", "painter"]


@dataclass(frozen=True)
class UsedModel:
    address: str
    """Empty for a host's own model."""
    name: str | None
    """None if the default for its role applied. A name that the server supplied counts as given."""
    context: int | None
    """As the user gave it."""
    is_openai: bool
    reads_weights: bool

    @property
    def context_size(self) -> int:
        return self.context or (128_000 if self.is_openai else 8192)

    def identity(self, role: Role) -> str:
        name = _DEFAULT_NAMES[role] if self.name is None else self.name
        return f"{self.address} {name}" if self.address else name


@dataclass(frozen=True, kw_only=True)
class Request:
    read: Callable[[str], bytes | None]
    """A file of the run folder, by its relative name."""
    list_blobs: Callable[[], Iterable[str]] = tuple
    """The file names in `blobs/`. Without them, a run whose last review write failed passes for an unfinished one."""
    epoch: str
    seed: int
    brief: dict[str, Any]
    """As the user gave it, dumped without its defaults."""
    stem: str | None
    picture_book: bool
    picture_size: tuple[int, int]
    search: dict[str, Any]
    sources: list[dict[str, Any]]
    """Each with `name`, `sha256` and `background`."""
    pictures: list[str]
    """The names of the picture files in the outline and among the sources."""
    prompts: dict[str, Any]
    """The user's `replacements` of templates, and the tuned `modules`."""
    writer: UsedModel | None
    judge: UsedModel | None
    painter: UsedModel | None
    judges: list[str]
    rank: Callable[[list[str], str], Callable[[str], list[int]]]
    """From texts and their language to a BM25 search that returns their indexes, best first."""
    extract: Callable[[int], dict[str, Any]]
    """Reads `sources[n]` again, if the release's extract of it is lost."""
    number_in: Callable[[str], tuple[float, bool] | None]
    """The number in a filter's text, and whether it is a percentage."""
