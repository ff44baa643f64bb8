"""Which language a text is in."""

import re
from functools import cache
from typing import Any

from docgen.text.labels import LANGUAGES
from docgen.text.prose import words

_SCRIPT_LANGUAGES = {
    "ar": "\u0600-\u06ff", "he": "\u0590-\u05ff", "ja": "\u3040-\u30ff", "ko": "\uac00-\ud7af",
    "zh": "\u4e00-\u9fff", "th": "\u0e00-\u0e7f", "hi": "\u0900-\u097f", "el": "\u0370-\u03ff", "ru": "\u0400-\u04ff",
}  # fmt: skip


def language_by_script(text: str) -> str | None:
    letters = sum(character.isalpha() for character in text)
    for language, block in _SCRIPT_LANGUAGES.items():
        if len(re.findall(f"[{block}]", text)) > letters * (0.15 if language == "ja" else 0.5):
            return language
    return None


_ENGLISH = frozenset("the of and with about for who that how what write report story".split())


def detect_language(text: str) -> str:
    """English, unless the text is plainly something else."""
    sample = words(text[:2000])
    by_script = language_by_script(text[:2000])
    if by_script and by_script != "ru":
        return by_script
    if not by_script and (len(sample) < 3 or sum(word in _ENGLISH for word in sample) >= max(2, len(sample) / 12)):
        return "en"
    language, confidence = _identifier().classify(text[:2000])
    return str(language) if confidence > 0.8 else by_script or "en"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([*LANGUAGES, "da", "fi", "no", "hu", "ro", "id", "bg", "sk", "hr"])
    return identifier
