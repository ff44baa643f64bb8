"""The length and the number of pictures that a prompt asks for in words: a guess, for where no model plans.

A missed count costs little and a wrong one much, so one is taken only where it describes the document to be made.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from docgen.brief import FEWEST_WORDS, MOST_PAGES, MOST_PICTURES, MOST_SLIDES, MOST_WORDS, Brief

MAKING = (
    r"(?:please |bitte )?"
    r"(?:write|create|make|draft|prepare|produce|generate|give|i need|i want|schreibe?|erstelle|verfasse)"
    r"(?: me| mir| bitte)*"
)
"""A pattern for the words with which a request asks for its document."""

NUMBER_WORDS = {
    word: number
    for words in (
        "no one two three four five six seven eight nine ten eleven twelve",
        "ohne einem zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split())
} | {"an": 1, "a": 1, "without": 0, "keine": 0, "einer": 1, "ein": 1}
_FIGURE = r"\d{1,3}(?:[,.]\d{3})+|\d{1,6}"
_NUMBER = rf"\b(?<!\d[.,])(?:(?:{_FIGURE}) ?(?:-|–|to|bis) ?)?(?P<number>{_FIGURE}|{'|'.join(NUMBER_WORDS)})"
_ADJECTIVE = r"(?: (?P<adjective>[\w-]+))??"
_UNITS = {
    "illustrations": rf"{_ADJECTIVE} (?P<unit>illustration(?:s|en)?|pictures?|images?|drawings?|bild(?:ern?)?)",
    "words": r"[ -](?P<unit>words?|wörtern?|worten?)",
    "pages": r"[ -]?(?P<unit>pages?|pager|seiten?|seitige[rnms]?)",
    "slides": r"[ -](?P<unit>slides?|folien)",
}
_LIMITS = {
    "illustrations": (0, MOST_PICTURES),
    "words": (FEWEST_WORDS, MOST_WORDS),
    "pages": (1, MOST_PAGES),
    "slides": (2, MOST_SLIDES),
}

_ROUGHLY = (
    r"(?:about|around|roughly|approx\w*\.?|exactly|only|just|under|up to|at (?:most|least)|(?:no more|less) than"
    r"|max\w*\.?|etwa|ca\.|circa|rund|ungefähr|genau|nur|höchstens|mindestens|bis zu)"
)
_OPENING = rf"(?:^|[.,;:!?(\n–—]|\b{MAKING} )\s*"
_JOINING = r"\b(?:in|on|to|into|of|with|within|and|be|use|add|draw|includ(?:e|ing)|auf|aus|von|mit|und) "
# "in about| two pages"
_BEFORE_AMOUNT = re.compile(
    rf"(?:{_OPENING}|(?={_JOINING}|\b{_ROUGHLY} ))(?P<lead>(?:{_JOINING})?(?:{_ROUGHLY} )?)$", re.I
)
# "Write a short| 30-page report", "as a| 2-page memo"
_BEFORE_ATTRIBUTE = re.compile(
    rf"(?:{_OPENING}|\b(?:as|in|into|als|zu) )(?:(?:an?|eine?[nmr]?) (?:\w+,? ){{0,2}})?$", re.I
)
# "this contract of| 200 pages", "the contract (|200 pages)"
_OF_SOMETHING_KNOWN = re.compile(r"\b(?:the|this|my|our|den|die|das|diese[ns]?) (?:[\w-]+ ){1,2}(?:of |von |\()$", re.I)
_OF_SOMETHING_ELSE = re.compile(r" (?:each|per|pro|je)\b", re.I)
# A noun after "image" would make it a compound, as in "an image classifier".
_PHRASE_ENDS = re.compile(
    r"\s*(?:$|[^\w\s-])| (?:of|on|in|at|to|for|and|or|with|about|that|which|please|\w+ing"
    r"|von|vom|auf|im|für|und|mit|über|zu[mr]?)\b",
    re.I,
)


@dataclass(frozen=True)
class _StatedCount:
    key: str
    """The brief's key that it stands for."""
    number: int
    start: int
    """In the prompt, with the words that lead up to it: "of about 1,800 words"."""
    end: int


def with_lengths_from_prompt(brief: Brief) -> Brief:
    """Reads "a 30-page report with five pictures". The brief's own keys win."""
    keys = [] if brief.words or brief.pages or brief.slides else ["words", "pages", "slides"]
    if brief.illustrations is None and all(entry.content_type != "image" for entry in brief.outline):
        keys.append("illustrations")
    counts = reversed(list(_counts_in(brief.prompt)))
    return brief.model_copy(update={count.key: count.number for count in counts if count.key in keys})


def without_lengths(prompt: str) -> str:
    """What is left says what the document is about."""
    for count in sorted(_counts_in(prompt), key=lambda count: -count.start):
        if not prompt[: count.end].lower().endswith("pager"):  # "a one-pager" names the document too
            prompt = prompt[: count.start].rstrip(" ") + prompt[count.end :].removeprefix(" long")
    return re.sub(r" ?\([\s,]*\)", "", prompt).strip()


def _counts_in(prompt: str) -> Iterator[_StatedCount]:
    for key, unit in _UNITS.items():
        least, most = _LIMITS[key]
        for match in re.finditer(rf"{_NUMBER}{unit}\b", prompt, re.I):
            start = _start_of_pictures(match) if key == "illustrations" else _start_of_length(match)
            number = _number(match["number"])
            if start is not None and least <= number <= most and not _OF_SOMETHING_ELSE.match(prompt, match.end()):
                yield _StatedCount(key, number, start, match.end())


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text)) if text[0].isdigit() else NUMBER_WORDS[text.casefold()]


def _start_of_length(match: re.Match[str]) -> int | None:
    prompt, unit = match.string, match["unit"].lower()
    if match["number"].lower() in ("a", "an") or re.match(r" of (?!text|prose)", prompt[match.end() :]):
        return None
    is_plural = unit.endswith(("s", "n")) and not unit.startswith("seitig")
    if not is_plural and _before(match, _BEFORE_ATTRIBUTE):
        return match.start()
    is_amount = is_plural or _number(match["number"]) == 1
    return _start_of_amount(match) if is_amount else None


def _start_of_pictures(match: re.Match[str]) -> int | None:
    is_one = _number(match["number"]) == 1
    if is_one and not _PHRASE_ENDS.match(match.string, match.end()):
        return None
    adjective = match["adjective"] or ""
    if match["unit"].lower().startswith("image") and adjective and (is_one or not adjective.islower()):
        return None  # a Docker image, a disk image
    start = _start_of_amount(match)
    if start is None and _number(match["number"]) == 0:
        return match.start()
    return start


def _start_of_amount(match: re.Match[str]) -> int | None:
    lead = _before(match, _BEFORE_AMOUNT)
    if not lead or _before(match, _OF_SOMETHING_KNOWN):
        return None
    return lead.start("lead")


def _before(match: re.Match[str], pattern: re.Pattern[str]) -> re.Match[str] | None:
    return pattern.search(match.string, max(0, match.start() - 80), match.start())
