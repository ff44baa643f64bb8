"""The wording of a finished document, and the news that it is held against."""

from collections.abc import Sequence
from dataclasses import dataclass

JsonPath = tuple[str | int, ...]
"""The keys that lead to a value in the document's JSON."""


@dataclass(frozen=True, kw_only=True)
class Difference:
    """An answer or a passage, before and now. One of the two is empty if it is new, or gone."""

    title: str
    old: str
    new: str
    passage: str = ""
    """The id by which the new text is cited."""
    is_table: bool = False


@dataclass(frozen=True, kw_only=True)
class Line:
    """A sentence, a label or a typed figure: the least that can be replaced."""

    place: JsonPath
    start: int = 0
    """Within the text at that place."""
    text: str
    section: str | None = None
    role: str = ""
    """Such as "heading" or "caption". Running text has none."""
    is_number: bool = False


@dataclass(frozen=True)
class Batch:
    lines: Sequence[Line]
    differences: Sequence[Difference]


@dataclass(frozen=True)
class Rewording:
    replacements: dict[Line, str]
    """An empty text drops its line."""
    calculations: list[str]
    """Behind the figures in them that code worked out."""
