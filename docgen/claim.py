"""A sentence that states a fact, and what came of checking it."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

Verdict = Literal["supported", "contradicted", "unsupported", "unchecked"]
_DOUBTS_FIRST: tuple[Verdict, ...] = ("contradicted", "unsupported", "unchecked", "supported")


class Claim(BaseModel):
    text: str
    """The sentence as a reader sees it, with no markup and no citation."""
    verdict: Verdict = "unchecked"
    evidence: str = ""
    """What a passage says word for word, or the cells with their rows and columns."""
    reason: str = ""
    """Why it failed, or stayed unchecked."""
    source: str = ""
    """Where the evidence stands, such as "notes.pdf, p. 3"."""
    sql: str = ""
    """What computed those cells."""
    checked_by: Literal["code", "model"] | None = None
    section: str = ""
    corrected_from: str = ""
    """The sentence that failed, if this one took its place."""

    @property
    def has_failed(self) -> bool:
        return self.verdict in ("contradicted", "unsupported")

    @property
    def warning(self) -> str:
        fault = "The sources contradict" if self.verdict == "contradicted" else "The sources do not support"
        return f'{fault} "{self.text}"' + (f": {self.reason.rstrip('.')}." if self.reason else "")


def doubts_among(claims: Iterable[Claim]) -> list[Claim]:
    """All that are not supported, the worst first."""
    doubts = (claim for claim in claims if claim.verdict != "supported")
    return sorted(doubts, key=lambda claim: _DOUBTS_FIRST.index(claim.verdict))


def tally(claims: Iterable[Claim]) -> str:
    counts = Counter(claim.verdict for claim in claims)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in _DOUBTS_FIRST)


def changes_among(claims: Iterable[Claim]) -> str:
    """What the check did to the text, as a sentence, or nothing."""
    counts = Counter("corrected" if claim.text else "removed" for claim in claims if claim.corrected_from)
    done = [f"{verb} {count} sentence{'s' * (count > 1)}" for verb, count in sorted(counts.items())]
    return f"The fact check {' and '.join(done)}." if done else ""
