"""A brief with the release's defaults, and what the release read from its prompt."""

import re
from typing import Any

from docgen.runs.release1.shapes import Plan, Query, Section, Shape
from docgen.text.languages import detect_language

_NUMBER_WORDS = {
    word: number
    for words in (
        "no one two three four five six seven eight nine ten eleven twelve",
        "ohne einem zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split())
} | {"an": 1, "a": 1, "without": 0, "einer": 1}
_NUMBER = r"\d{1,3}(?:[,.]\d{3})+|\d{1,6}|" + "|".join(_NUMBER_WORDS)
_WISHES = {  # what follows the number, and its least and greatest value
    "illustrations": (
        r"(?: [\w-]+)?? (?:illustrations?|pictures?(?! book)|images?|drawings?|bilde?r?n?|illustrationen)", 0, 500,
    ),
    "words": (r"[ -](?:words?|wörtern?|worten?)", 10, 500_000),
    "pages": (r"[ -](?:pages?|pager|seiten|seitige[rnms]?)", 1, 1500),
    "slides": (r"[ -](?:slides?|folien)", 2, 500),
}  # fmt: skip


class Entry(Shape):
    content_type: str
    hint: str = ""
    id: str | None = None
    words: int | None = None
    depends_on: list[str] = []
    caption: str = ""
    file: str | None = None
    query: Query | None = None
    kind: str | None = None
    given: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        return str((self.given or {}).get("text", ""))

    def planned(self) -> Section:
        return Section(
            **self.model_dump(exclude={"hint", "id", "words"}),
            id=self.id or "",
            generation_hint=self.text if self.content_type == "heading" else self.hint,
            image_prompt=self.hint if self.content_type == "image" else "",
            words=self.words or 0,
            binding=self.words is not None,
            from_user=True,
        )


class Brief(Shape):
    """Only the keys that bear on the content."""

    prompt: str = ""
    title: str = ""
    language: str = ""
    audience: str = ""
    voice: str = ""
    terms: list[str] = []
    words: int | None = None
    pages: int | None = None
    slides: int | None = None
    illustrations: int | None = None
    style: str = ""
    cast: dict[str, str] = {}
    outline: list[Entry] = []
    max_section_length: int = 500
    parallel: bool = True


def read_brief(given: dict[str, Any]) -> Brief:
    brief = Brief.model_validate(given)
    unstated = [] if brief.words or brief.pages or brief.slides else ["words", "pages", "slides"]
    if brief.illustrations is None and all(entry.content_type != "image" for entry in brief.outline):
        unstated.append("illustrations")
    sample = brief.prompt or " ".join([brief.title, *(entry.hint or entry.text for entry in brief.outline[:30])])
    wishes = {key: _wish(key, brief.prompt) for key in unstated}
    return brief.model_copy(update={**wishes, "language": brief.language or detect_language(sample)})


def _wish(key: str, prompt: str) -> int | None:
    nouns, least, most = _WISHES[key]
    match = re.search(rf"\b({_NUMBER}){nouns}\b(?! (?:of sources|each|per|pro)\b)", prompt, re.I)
    if not match or (key != "illustrations" and match[1].lower() in ("a", "an", "no", "without", "ohne")):
        return None
    number = int(re.sub(r"\D", "", match[1])) if match[1][0].isdigit() else _NUMBER_WORDS.get(match[1].lower(), -1)
    return number if least <= number <= most else None


def plan_of(brief: Brief, stem: str | None, picture_book: bool) -> Plan:
    opening = re.split(r"[.,;:!?\n。]| with \w+ (?:illustrations|pictures)", brief.prompt)[0]
    opening = re.sub(r"^(please )?(write|create|make|draft|prepare)( me)? ", "", opening, flags=re.I)
    heading = next((entry.text for entry in brief.outline if entry.content_type == "heading" and entry.given), "")
    title = " ".join(opening.split()[:12])[:120] or heading or (stem or "").replace("-", " ")
    return Plan(
        **brief.model_dump(include={"prompt", "language", "audience", "voice", "terms", "cast", "style"}),
        title=brief.title or title[:1].upper() + title[1:],
        picture_book=picture_book,
    )
