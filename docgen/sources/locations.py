"""Where a passage, a table or a figure stands in its source, in the words of a citation."""

import re

from docgen.sources.model import Passage, SourceFigure, SourceTable
from docgen.text.labels import labels_for

_DIVISIONS = (
    "part|item|note|article|section|chapter|clause|schedule|annex|appendix|exhibit|title|§"
    "|teil|kapitel|abschnitt|artikel|anlage|anhang|partie|chapitre|annexe|parte|capítulo|artículo|anexo"
)
_LABEL = re.compile(
    rf"(?P<word>(?i:{_DIVISIONS})) ?(?P<number>\d{{1,3}}(?:\.\d+)*[A-Za-z]?|(?<= )(?:[IVX]+|[A-Z]))(?=[.:]?(?: |$))"
)
_DECIMAL = re.compile(r"(\d\d?(?:\.\d\d?)*)[.)]? (?=[^\W\d])")
_SMALL_WORDS = frozenset("a an and as at by for from in of on or the to with und der des von de du et la".split())


def series_of(heading: str) -> str:
    """What "Item 1A. Risks" shares with "Item 2", or "2.1 Scope" with "3.4". Empty if it has no number."""
    if label := _LABEL.match(heading):
        return label["word"].casefold() + "." * label["number"].count(".")
    return "0" + "." * number[1].count(".") if (number := _DECIMAL.match(heading)) else ""


def location_of(found: Passage | SourceTable | SourceFigure, language: str) -> str:
    labels = labels_for(language)
    if found.page or found.slide:
        location = f"{labels.page} {found.page}" if found.page else f"{labels.slide} {found.slide}"
    elif isinstance(found, SourceFigure):
        location = ""
    elif isinstance(found, Passage) and found.range:
        sheet, _, rows = found.range.rpartition("!")
        location = ", ".join(filter(None, (sheet, f"{labels.row} {'–'.join(dict.fromkeys(rows.split(':')))}")))
    else:
        location = _section(found.headings) if found.headings else found.range
    return f"{location} (OCR)".strip() if isinstance(found, Passage) and found.is_ocr else location


def _section(headings: tuple[str, ...]) -> str:
    """Such as "Note 10", or "Item 1, Competition" for a heading that has no number of its own."""
    innermost = _without_shouting(headings[-1])
    for heading in reversed(headings):
        if label := _LABEL.match(heading):
            short = f"{label['word'].capitalize()} {label['number']}"
            is_said = heading.casefold().endswith(innermost.casefold())
            return short if is_said else f"{short}, {innermost}"
    return innermost


def _without_shouting(heading: str) -> str:
    """A short word alone, or one with a digit or no vowel, may be an abbreviation."""
    if not heading.isupper() or len(heading) < 7:
        return heading

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0].lower() in _SMALL_WORDS:
            return word[0].lower()
        is_abbreviation = word[0].isascii() and (re.search(r"\d", word[0]) or not re.search("[AEIOUY]", word[0]))
        return word[0] if is_abbreviation or len(word[0]) < 3 else word[0].capitalize()

    return re.sub(r"\w[\w'’]*", cased, heading)
