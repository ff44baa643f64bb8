"""The format of a result's column, where none is given."""

import re
from collections.abc import Sequence

from docgen.analysis.measures import spaced
from docgen.analysis.units import Unit
from docgen.document import NumberFormat

_PERCENTAGE = re.compile(r"%|\b(?:percent\w*|pct|shares?|margins?|discount|prozent|anteil|marge|rabatt)\b", re.I)
_MAY_BE_ONE = re.compile(r"\b(?:rates?|growth|change|yoy|return|yield|wachstum|veränderung|\w*quote)\b", re.I)
_LARGEST_RATIO = 50  # more than 5,000% is rather a multiple


def inferred_format(header: str, unit: Unit, values: Sequence[float]) -> NumberFormat | None:
    """None for figures that are shown as the source has them."""
    largest, words = max(map(abs, values), default=0), spaced(header)
    if unit.kind == "hundredths":
        return NumberFormat(decimals=1)
    is_named = _PERCENTAGE.search(words) or (unit.kind == "ratio" and _MAY_BE_ONE.search(words))
    is_fraction = largest <= (_LARGEST_RATIO if unit.kind == "ratio" else 1) and any(value % 1 for value in values)
    is_share = unit.kind == "ratio" and unit.adds_up
    if unit.kind == "percent" or is_share or (is_named and is_fraction and not unit.currency):
        return NumberFormat(style="percent")
    if unit.currency:
        return NumberFormat(style="currency", currency=unit.currency)
    return None if unit.summary == "raw" else NumberFormat()


def names_a_percentage(header: str) -> bool:
    return bool(_PERCENTAGE.search(spaced(header)) or _MAY_BE_ONE.search(spaced(header)))
