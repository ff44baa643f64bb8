"""Whether the label of a row names a total."""

import re

from docgen.text.labels import labels_for

_GRAND_TOTAL = r"totals?|grand total"
_ANY_TOTAL = (
    rf"{_GRAND_TOTAL}|grand totals|sub-?totals?|sum|summe|gesamt(?:summe|ergebnis)?|zwischensumme|insgesamt|"
    r"sous-total|totale|totaal|razem|итого|всего|合计|合計|小计|小計|총계|합계"
)
_NAMES_TOTAL = re.compile(rf"\W*(?:{_ANY_TOTAL})\W*", re.I)
TOTAL_HINTS = rf"{_ANY_TOTAL}|all|alle|overall"
_HINTS_AT_TOTAL = re.compile(rf"\b(?:{TOTAL_HINTS})\b", re.I)
_NAMES_AVERAGE = re.compile(r"average|mean|durchschnitt|mittelwert", re.I)


def names_total(label: str) -> bool:
    """A total or a subtotal, in a source whose language is not known."""
    return _NAMES_TOTAL.fullmatch(label) is not None


def names_grand_total(label: str, language: str) -> bool:
    """The total of a whole table, in English or in the document's language."""
    word = label.casefold().rstrip(": ")
    return word == labels_for(language).total.casefold() or re.fullmatch(_GRAND_TOTAL, word) is not None


def hints_at_total(label: str) -> bool:
    """Such as "North total", but also "Total Care": only the figures can tell."""
    return _HINTS_AT_TOTAL.search(label) is not None


def names_average(label: str) -> bool:
    return _NAMES_AVERAGE.fullmatch(label) is not None
