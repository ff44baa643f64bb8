"""Which way text runs (https://www.unicode.org/reports/tr9/)."""

import re
import unicodedata

from docgen.text.labels import primary

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LANGUAGES = {"ar", "he", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug"}
_RESOLVABLE = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"}


def language_is_rtl(language: str) -> bool:
    return primary(language) in _LANGUAGES


def has_rtl(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def is_rtl(text: str, in_rtl_document: bool) -> bool:
    """The first letter decides, except that a Latin name may open a sentence of an RTL document."""
    if not has_rtl(text):
        return in_rtl_document and not any(c.isalpha() for c in text)
    return in_rtl_document or has_rtl(next((c for c in text if c.isalpha()), ""))


def embedding_levels(text: str, rtl: bool) -> list[int]:
    """One level per character; the odd ones run from right to left."""
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = int(rtl), "R" if rtl else "L"
    algorithm.get_embedding_levels("".join(map(_stand_in, text)), storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in storage["chars"]]


def _stand_in(character: str) -> str:
    # python-bidi deletes joiners and refuses isolates; a combining mark takes its neighbour's level.
    return character if unicodedata.bidirectional(character) in _RESOLVABLE else "\u0300"


def directional_runs(text: str, rtl: bool) -> list[tuple[str, bool]]:
    """The text in reading order, cut wherever its direction changes."""
    if not has_rtl(text):
        return [(text, False)]
    runs: list[tuple[str, bool]] = []
    for character, level in zip(text, embedding_levels(text, rtl), strict=True):
        if runs and runs[-1][1] == bool(level % 2):
            runs[-1] = (runs[-1][0] + character, runs[-1][1])
        else:
            runs.append((character, bool(level % 2)))
    return runs
