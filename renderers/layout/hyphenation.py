"""Where a word may be divided at the end of a line."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyphen import Pyphen  # type: ignore[import-untyped]

_SHORTEST_PART = 3  # letters


def syllable_starts(word: str, language: str) -> list[int]:
    """None in a language without a dictionary, and none in an acronym or a name like "PowerPoint"."""
    if not word[1:].islower() or len(word.lower()) != len(word) or not (dictionary := _dictionary(language)):
        return []
    # A division that carries data would change the word's spelling.
    return [int(position) for position in dictionary.positions(word) if not position.data]


@cache
def _dictionary(language: str) -> "Pyphen | None":
    import pyphen

    name = pyphen.language_fallback({"en": "en_US", "no": "nb"}.get(language.lower(), language))
    return pyphen.Pyphen(lang=name, left=_SHORTEST_PART, right=_SHORTEST_PART) if name else None
