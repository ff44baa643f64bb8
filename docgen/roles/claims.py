"""The sentences that are to be checked, and what they are held against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.claim import Claim
from docgen.sources.model import Passage, Value


@dataclass(frozen=True, kw_only=True)
class Cells:
    """A table of the sources, or the answer to a query."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Value]]
    percent: Sequence[bool]
    """Per column: whether its numbers are fractions that are shown as percentages."""
    totals: frozenset[int] = frozenset()
    """The rows that sum up others."""
    source: str = ""
    sql: str = ""


@dataclass(frozen=True, kw_only=True)
class Material:
    """All that the sentences of one section may rest on."""

    language: str
    tables: Sequence[Cells] = ()
    passages: Sequence[Passage] = ()
    """The request is among them, as it may give facts too."""
    places: dict[str, str] = field(default_factory=dict)
    """Of each passage, by its id."""
    calculations: Sequence[str] = ()
    """What code worked out for the writer, such as "67925 = 801140 - 733215"."""


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """The text of one section."""

    section: str
    heading: str
    sentences: Sequence[str]
    """As Markdown, with their citations."""
    material: Material
    before: Mapping[str, str] = field(default_factory=dict)
    """What a sentence follows in its text, where that is not among the sentences: a title, or one left out."""


class Judgement(NamedTuple):
    claim: Claim | None
    """None for opinion or advice."""
    correction: str = ""
    """Of a sentence that failed: what could take its place, which may be nothing."""
    is_by_rules_alone: bool = False
