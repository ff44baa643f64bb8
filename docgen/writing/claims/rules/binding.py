"""What one figure was found to rest on."""

from dataclasses import dataclass

from docgen.claim import Verdict


@dataclass(frozen=True)
class Binding:
    verdict: Verdict
    reason: str = ""
    evidence: str = ""
    source: str = ""
    sql: str = ""
    value: float | None = None
    """Unrounded and with its sign, if the figure was found."""
    time: tuple[str, ...] = ()
    """Of its cell."""
    is_derived: bool = False
    is_by_names: bool = False
    """The sentence's words pointed to cells that lack the figure. Among many tables, they may point amiss."""
    is_of_a_change: bool = False
    """They did so for a change or a share, which may as well be one that is only supposed."""
    explained: frozenset[int] = frozenset()
    """The sentence's tokens that the evidence accounts for."""

    @property
    def follows(self) -> bool:
        """From other figures, by arithmetic."""
        return self.is_derived and self.verdict in ("supported", "unchecked")
