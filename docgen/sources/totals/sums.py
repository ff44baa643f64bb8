"""Whether a row's figures are the sums of other rows', and how unlikely that is to be chance."""

from collections.abc import Sequence
from math import log10
from typing import NamedTuple

Figures = dict[int, float]
"""A row's numbers, by column."""

_MOST_DECIMALS = 6
MOST_ROUNDING = 0.02  # of the total; beyond it, small numbers would agree with anything


class Comparison(NamedTuple):
    agreeing: int
    """How many columns add up."""
    differing: dict[int, float]
    """Our sum for each column that neither adds up nor could be a mean or a rate."""
    evidence: float
    """In digits: chance gives such an agreement about once in 10 to this power."""


def last_digit(values: Sequence[float]) -> float:
    """What the last printed digit of a column is worth."""
    places = max((len(f"{value:.{_MOST_DECIMALS}f}".rstrip("0").partition(".")[2]) for value in values), default=0)
    return 10.0**-places


def rounding(unit: float, parts: int) -> float:
    """How far the sum of rounded parts can be from their rounded total."""
    return unit * (parts + 1) / 2


def compare(total: Figures, parts: Sequence[Figures], units: Figures) -> Comparison:
    agreeing, evidence, differing, seen = 0, 0.0, {}, set()
    for column, printed in total.items():
        values = [part[column] for part in parts if column in part]
        if not values or not (printed or any(values)):
            continue
        unit, ours = units[column], sum(values)
        off, allowed = abs(printed - ours), rounding(unit, len(values))
        if off <= min(allowed, abs(printed) * MOST_ROUNDING) + 1e-9:
            agreeing += 1
            # A figure that is merely repeated, in the one part or in another column, proves nothing.
            if printed not in seen and (len(parts) == 1 or sum(map(bool, values)) > 1):
                digits = len(str(round(abs(printed) / unit)).rstrip("0"))
                evidence += max(digits - 0.5 - log10(1 + 4 * off / unit), 0)
            seen.add(printed)
        elif min(values) <= printed <= max(values):
            evidence -= 0 if min(values) == max(values) else 1
        elif off > allowed or unit == 1:
            differing[column] = ours
            evidence -= 2
    return Comparison(agreeing, differing, evidence)
