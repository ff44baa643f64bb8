"""The length and the number of pictures that a prompt asks for in words."""

import re

from docgen.brief import MOST_PICTURES, Brief

_NUMBER_WORDS = {
    word: number
    for words in (
        "no one two three four five six seven eight nine ten eleven twelve",
        "ohne einem zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split())
} | {"an": 1, "a": 1, "without": 0, "einer": 1}
_NUMBER = r"\d{1,3}(?:[,.]\d{3})+|\d{1,6}|" + "|".join(_NUMBER_WORDS)
_NOUNS = {
    "illustrations": r"illustrations?|pictures?(?! book)|images?|drawings?|bilde?r?n?|illustrationen",
    "words": r"words?|wörtern?|worten?",
    "pages": r"pages?|pager|seiten|seitige[rnms]?",
    "slides": r"slides?|folien",
}
_LIMITS = {"illustrations": (0, MOST_PICTURES), "words": (10, 500_000), "pages": (1, 1500), "slides": (2, 500)}


def with_lengths_from_prompt(brief: Brief) -> Brief:
    """Reads "a 30-page report with five pictures". The brief's own keys win."""
    keys = [] if brief.words or brief.pages or brief.slides else ["words", "pages", "slides"]
    if brief.illustrations is None and all(entry.content_type != "image" for entry in brief.outline):
        keys.append("illustrations")
    counts = {key: count for key in keys if (count := _count_of(key, brief.prompt)) is not None}
    return brief.model_copy(update=counts)


def _count_of(key: str, prompt: str) -> int | None:
    between = r"(?: [\w-]+)?? " if key == "illustrations" else "[ -]"
    match = re.search(rf"\b({_NUMBER}){between}(?:{_NOUNS[key]})\b(?! (?:of sources|each|per|pro)\b)", prompt, re.I)
    if not match or (key != "illustrations" and match[1].lower() in ("a", "an", "no", "without", "ohne")):
        return None
    count = int(re.sub(r"\D", "", match[1])) if match[1][0].isdigit() else _NUMBER_WORDS[match[1].lower()]
    least, most = _LIMITS[key]
    return count if least <= count <= most else None
