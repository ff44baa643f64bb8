"""Particulars that the user did not give. A writer marks their place, and the reader must see it."""

import re
from collections.abc import Callable
from functools import cache

from docgen.kinds.kind import Draft
from docgen.text.markdown.patterns import VERBATIM

_BLANK = re.compile(rf"\[\[(?P<what>[^\[\]\n]{{1,80}})\]\]|{VERBATIM.pattern}", re.S)
# What nobody can work out: a mail or web address, and a long number that is neither a date nor an amount.
_IDENTIFIER = re.compile(
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\bwww\.[\w-]+(?:\.[\w-]+)+"
    r"|(?<![\w+.,/-])(?!(?:\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}|\d{4}-\d{4}|\d{1,3}(?: \d{3})+)(?![ -]?\d))"
    r"(?:\+|\b[A-Z]{2})?\d(?:[ -]?\d){7,}(?![.,]?\d)"
)


def plain_blanks(text: str) -> tuple[str, list[str]]:
    """For a title, which has no markup. Also returns what is missing."""
    missing = [blank["what"] for blank in _BLANK.finditer(text) if blank["what"]]
    return _BLANK.sub(lambda blank: f"[{blank['what']}]" if blank["what"] else blank[0], text), missing


def with_visible_blanks(draft: Draft) -> tuple[Draft, list[str]]:
    missing: dict[str, None] = {}

    def shown(blank: re.Match[str]) -> str:
        if not blank["what"]:
            return blank[0]
        missing[blank["what"].strip()] = None
        is_bold = blank.string.count("**", 0, blank.start()) % 2
        return "{1}\\[{0}\\]{1}".format(blank["what"].strip(), "" if is_bold else "**")

    return draft.with_text(lambda text: _BLANK.sub(shown, text)), list(missing)


def without_invented_identifiers(draft: Draft, given: Callable[[], str]) -> tuple[Draft, list[str]]:
    """Each becomes a blank. `given` is all that the user supplied, and is read only if there is one to look for."""
    invented: dict[str, None] = {}
    known = cache(lambda: _squeezed(given()))

    def checked(identifier: re.Match[str]) -> str:
        if _squeezed(identifier[0]) in known():
            return identifier[0]
        invented[identifier[0]] = None
        return "[[…]]"

    return draft.with_text(lambda text: _IDENTIFIER.sub(checked, text)), list(invented)


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
