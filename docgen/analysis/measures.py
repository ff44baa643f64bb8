"""What a column is for, judged by its header and its values. It decides what may be added up unasked."""

import re
from decimal import Decimal
from typing import Literal

from docgen.analysis.profile import ColumnProfile

Role = Literal["text", "period", "id", "rate", "amount", "figure"]
"""An amount adds up, a rate does not, and of a figure it is not known."""

MEASURES: tuple[Role, ...] = ("rate", "amount", "figure")


def _any_word(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.I)


_PERIOD = re.compile(
    r"^(?:\w+ )?(?:years?|yr|fy|quarters?|months?|weeks?|day|date|period|\w*jahr|quartal|monat|woche|\w*datum"
    r"|année|mois|trimestre|año|mes|anno|mese)$",
    re.I,
)
_ID = re.compile(r"(?:^|\s)(?:ids?|no|nr|num|number|\w*nummer|key|code|zip|plz|sku|ean|isbn|phone|#)$|^id\b", re.I)
_RATE = _any_word(
    r"rates?|ratio|\w*quote|per|pro|je|pct|percent\w*|prozent|share|anteil|index|score|rating|rank|level|age|alter"
    r"|average|avg|mean|median|durchschnitt\w*|prices?|\w*preis|prix|precio|unit cost|\w*kurs|temp\w*"
    r"|lat|latitude|lon|lng|longitude|density|speed|min|max"
)
_AMOUNT = _any_word(
    r"sales|revenues?|turnover|income|amounts?|total|profit|costs?|spend\w*|expenses?|budget|actuals?|freight|fees?"
    r"|tax|value|paid|payments?|quantity|qty|units|volume|hours|count|\w*umsatz|\w*betrag|\w*kosten|gewinn|menge"
    r"|anzahl|stunden|montant|ventes|importe|ventas"
)
_YEARS = range(1900, 2101)
_FEWEST_FOR_A_CODE = 30  # rows, before a few small numbers are taken for codes


def spaced(header: str) -> str:
    """ "shipCountry" and "ship_country" as two words."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", header).split())


def names_a_period(header: str) -> bool:
    return _PERIOD.match(spaced(header)) is not None and not _RATE.search(spaced(header))


def names_an_amount(header: str) -> bool:
    return _AMOUNT.search(spaced(header)) is not None


def role_of(profile: ColumnProfile, row_count: int) -> Role:
    column, least, greatest = profile.column, profile.least, profile.greatest
    words = spaced(column.name).rstrip(".")
    if column.type in ("date", "timestamp"):
        return "period"
    if column.type == "text" or not (
        isinstance(least, int | float | Decimal) and isinstance(greatest, int | float | Decimal)
    ):
        return "period" if names_a_period(words) else "text"
    is_whole, is_named_amount = column.type == "integer", names_an_amount(words)
    if column.is_percent or "%" in words:
        return "rate"
    if column.currency:
        return "rate" if _RATE.search(words) else "amount"
    are_years = is_whole and least in _YEARS and greatest in _YEARS
    if (is_whole and names_a_period(words)) or (are_years and not is_named_amount):
        return "period"
    if _ID.search(words) and (is_whole or not is_named_amount):
        return "id"
    if _RATE.search(words):
        return "rate"
    if is_named_amount:
        return "amount"
    if not is_whole:
        return "rate" if least >= -1 and greatest <= 1 else "figure"
    is_dense = row_count >= _FEWEST_FOR_A_CODE and int(greatest) - int(least) + 1 == profile.distinct
    return "id" if is_dense and profile.distinct == row_count else "figure"
