"""How many words and pictures a brief's length came to, and how they were shared out."""

import math

from docgen.runs.release1.brief import Brief
from docgen.runs.release1.elements import length_of, strings_in
from docgen.runs.release1.shapes import PROSE_TYPES, Plan, Section
from docgen.text import prose

_PAGE, _STORY_PAGE, _SLIDE, _PICTURE, _TITLE = 430, 65, 90, 200, 130  # the words that each holds or displaces
_USUAL_WORDS = {
    "paragraph": 150, "bullet_list": 60, "numbered_list": 60, "table": 50, "chart": 20, "quote": 25, "code_block": 40,
}  # fmt: skip
_SHORTEST, _LONGEST_LIST = 10, 250


def pictures_wanted(brief: Brief, picture_book: bool) -> int | None:
    if brief.illustrations is None and picture_book and brief.pages and not brief.outline:
        return max(brief.pages - 1, 1)
    return brief.illustrations


def words_wanted(brief: Brief, picture_book: bool) -> int | None:
    if brief.words or not (brief.pages or brief.slides):
        return brief.words
    if brief.pages and picture_book:
        words = max(brief.pages - 1, 1) * _STORY_PAGE
    elif brief.pages:
        room = brief.pages * _PAGE - (2 * _PAGE if brief.pages > 2 else _TITLE)
        words = max(room - (brief.illustrations or 0) * _PICTURE, room // 3)
    else:
        words = ((brief.slides or 2) - 1) * _SLIDE
    return words * (2 if prose.counts_characters(brief.language) else 1)


def share_words(sections: list[Section], total: int | None, picture_book: bool) -> None:
    usual = _USUAL_WORDS | ({"paragraph": _STORY_PAGE} if picture_book else {})
    written = [section for section in sections if section.is_written]
    for section in written:
        if not section.binding and (section.content_type not in PROSE_TYPES or section.words < 20):
            section.words = usual.get(section.content_type, 0)
    free = [section for section in written if section.content_type in PROSE_TYPES and not section.binding]
    if total and free:
        planned = sum((s.words if s.is_written else length_of(s.given)) + prose.length(s.caption) for s in sections)
        _scale(free, max(total - planned + _words_in(free), total / 5))


def _words_in(sections: list[Section]) -> int:
    return sum(section.words for section in sections)


def _scale(sections: list[Section], total: float) -> None:
    scale = total / _words_in(sections)
    paragraphs = [section for section in sections if section.content_type == "paragraph"]
    lists = [section for section in sections if section.content_type != "paragraph"]
    for section in lists:
        section.words = max(round(min(section.words * scale, _LONGEST_LIST if paragraphs else math.inf)), _SHORTEST)
    rest, planned = total - _words_in(lists), _words_in(paragraphs)
    for section in paragraphs:
        section.words = max(round(section.words * rest / planned), _SHORTEST)
    for section in sections:
        section.binding = True


def with_pictures(sections: list[Section], count: int | None, plan: Plan) -> list[Section]:
    """Exactly `count` drawn pictures: surplus ones go, and missing ones are made from the hints."""
    drawn = [index for index, section in enumerate(sections) if section.is_drawn]
    if count is None or count == len(drawn):
        return sections
    if count < len(drawn):
        dropped = set(drawn) - set(_evenly(drawn, count))
        return [section for index, section in enumerate(sections) if index not in dropped]
    texts = [index for index, s in enumerate(sections) if s.content_type in PROSE_TYPES] or [len(sections) - 1]
    bare = [index for index in texts if index - 1 not in drawn]
    places = _evenly(bare if len(bare) >= count - len(drawn) else texts, count - len(drawn))
    result = []
    for index, section in enumerate(sections):
        subject = section.generation_hint or prose.shortened(" ".join(strings_in(section.given)), 60) or plan.prompt
        added = [Section(content_type="image", image_prompt=subject) for _ in range(places.count(index))]
        result += [*added, section] if plan.picture_book else [section, *added]
    return result


def _evenly(items: list[int], count: int) -> list[int]:
    return [items[int((n + 0.5) * len(items) / count)] for n in range(count)]
