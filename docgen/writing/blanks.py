"""Particulars that the user did not give. A writer marks their place, and the reader must see it."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from docgen.kinds.kind import Draft
from docgen.text.markdown.patterns import VERBATIM

_WHAT = r"[^\[\]\n]{1,80}"
# A rewrite may copy a blank as it is shown.
_BLANK = re.compile(rf"(?:\[\[|\*\*\\\[)(?P<what>{_WHAT})(?:\]\]|\\\]\*\*)|{VERBATIM.pattern}", re.S)
_ADDRESS = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\b(?:https?://|www\.)[^\s<>()\[\]*]*[\w/]"
_IBAN = r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b"
_PHONE = r"(?<![\w.,:/-])(?!\d\d-\d\d-\d{4})(?:\+\d|\(\d|0[1-9])(?:[ ()-]{0,2}\d){7,}"
_ACCOUNT = r"(?<![\w.,])\d{8,}(?<!00)(?![.,]?\d)"  # a round number is an amount
# What nobody can work out from other facts. A link goes whole.
_IDENTIFIER = re.compile(
    rf"\[{_WHAT}\]\((?:mailto:|tel:)?(?P<linked>(?!#)[^\s)]+)\)|{_ADDRESS}|{_IBAN}|{_PHONE}|{_ACCOUNT}"
)


def reminder(missing: Iterable[str]) -> str:
    return f"Fill in before you send it: {'; '.join(missing)}."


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
        bold = "" if blank.string.count("**", 0, blank.start()) % 2 else "**"
        return rf"{bold}\[{blank['what'].strip()}\]{bold}"

    return draft.with_text(lambda text: _BLANK.sub(shown, text)), list(missing)


def without_invented_identifiers(draft: Draft, given: Callable[[], str]) -> tuple[Draft, list[str]]:
    """Each becomes a blank. `given` is all that the user supplied, and is read only if there is one to look for."""
    invented: dict[str, None] = {}
    known = cache(lambda: _squeezed(given()))

    def checked(identifier: re.Match[str]) -> str:
        value = identifier["linked"] or identifier[0]
        if _squeezed(re.sub(r"^https?://", "", value)) in known():
            return identifier[0]
        invented[value] = None
        return "[[…]]"

    return draft.with_text(lambda text: _IDENTIFIER.sub(checked, text)), list(invented)


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
