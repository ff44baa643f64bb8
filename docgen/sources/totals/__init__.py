"""Telling the rows that add up others from the rows that are data: by arithmetic first, by their label second."""

from collections.abc import Collection
from dataclasses import dataclass, field

from docgen.sources.totals.entries import Entry, Sign, read_labels
from docgen.sources.totals.reconcile import Doubt, doubts, unconfirmed
from docgen.sources.totals.search import Search

__all__ = ["Entry", "find_totals"]


@dataclass
class Totals:
    doubts: list[Doubt] = field(default_factory=list)
    breakdown_ends: set[int] = field(default_factory=set)
    """The rows after which the same total is broken down in another way."""


def find_totals(entries: list[Entry], headers: list[str], stated: Collection[int] | None = None) -> Totals:
    """Sets `is_total` of each row that would be counted twice. `stated` rows settle what arithmetic only guesses."""
    read_labels(entries)
    told = [entry for entry in entries if entry.row.number in (stated or ())]
    for entry in told:
        entry.sign, entry.row.is_total = Sign.NAMED, True
    counted = [entry for entry in entries if entry.figures and (entry.sign or not entry.row.is_total)]
    search = Search(counted)
    outermost = search.outermost(counted)
    hinted = [entry for entry in counted if Sign.NONE < entry.sign < Sign.NAMED and not entry.has_sum_formula]
    if len(hinted) > 5 and sum(bool(entry.parts) for entry in hinted) * 3 < len(hinted):
        # A brand such as "Total Care", or a label that is often missing: the few sums that fit are chance.
        for entry in hinted:
            entry.sign = Sign.NONE
        for entry in counted:
            entry.parts, entry.row.is_total, entry.is_guess = (), entry.sign == Sign.NAMED, False
        outermost = search.outermost(counted)
    ends = search.breakdown_ends(outermost)
    for entry in counted:
        if entry.is_guess and stated is not None:
            entry.parts, entry.row.is_total, entry.is_guess = (), False, False
    found = list(doubts(counted, headers, search.units))
    return Totals([*found, *unconfirmed(told, found)], ends)
