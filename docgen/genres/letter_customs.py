"""How a letter opens, by the custom of its language."""

from typing import NamedTuple


class LetterCustom(NamedTuple):
    has_return_line: bool = False
    """The sender's address, set small above the recipient's."""
    date_at_end: bool = True
    """Of its line. If not, it starts at the margin like all else."""
    greets_first: bool = False
    """Whether the salutation comes before the subject line."""
    window_at_end: bool = False
    """Whether the envelope shows the address on the right, so that any references stand on the left."""


_BLOCK_STYLE = LetterCustom(date_at_end=False)
_CUSTOMS = {
    "de": LetterCustom(has_return_line=True),
    "en": _BLOCK_STYLE._replace(greets_first=True),
    "fr": LetterCustom(window_at_end=True),
    "fr-ca": _BLOCK_STYLE,
    **dict.fromkeys(("nl", "sv", "no", "nb", "fi"), _BLOCK_STYLE),
}


def custom_for(language: str) -> LetterCustom:
    tag = language.lower()
    return _CUSTOMS.get(tag) or _CUSTOMS.get(tag.partition("-")[0]) or LetterCustom()
