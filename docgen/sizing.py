"""How many words and pictures a brief's length comes to, and how they are shared out."""

import math
from collections.abc import Sequence

from docgen import text as prose
from docgen.brief import Brief
from docgen.renderers.themes import Theme
from docgen.skeleton import PROSE_TYPES, PlannedSection

_WORDS_PER_PAGE, _WORDS_PER_STORY_PAGE, _WORDS_PER_SLIDE = 430, 65, 90
_WORDS_DISPLACED_BY_PICTURE = 200
_FRONT_PAGES = 2
_CHARACTERS_PER_WORD = 2
_USUAL_WORDS = {
    "paragraph": 150,
    "bullet_list": 60,
    "numbered_list": 60,
    "table": 50,
    "chart": 20,
    "quote": 25,
    "code_block": 40,
}
_PRINT_DPI = 216


def pictures_wanted(brief: Brief, picture_book: bool) -> int | None:
    """None leaves it to the planner."""
    if brief.illustrations is None and picture_book and brief.pages and not brief.outline:
        return max(brief.pages - 1, 1)
    return brief.illustrations


def words_wanted(brief: Brief, picture_book: bool) -> int | None:
    if brief.words or not (brief.pages or brief.slides):
        return brief.words
    if brief.pages and picture_book:
        words = max(brief.pages - 1, 1) * _WORDS_PER_STORY_PAGE
    elif brief.pages:
        room = max(brief.pages - _FRONT_PAGES, 1) * _WORDS_PER_PAGE
        words = max(room - (brief.illustrations or 0) * _WORDS_DISPLACED_BY_PICTURE, room // 3)
    else:
        words = ((brief.slides or 2) - 1) * _WORDS_PER_SLIDE
    return words * (_CHARACTERS_PER_WORD if prose.counts_characters(brief.language or "") else 1)


def picture_size(theme: Theme) -> tuple[int, int]:
    """In the frame's shape, and in the multiples of 16 that image APIs ask for."""
    width = min(max(theme.page.width / 72 * _PRINT_DPI, 1536), 2560) if theme.picture_book else 1536
    return math.ceil(width / 16) * 16, round(width / theme.picture_ratio / 16) * 16


def share_words(sections: Sequence[PlannedSection], total: int | None, picture_book: bool) -> None:
    """Scales the planned lengths of the prose so that the whole comes to `total`. A length that the user gave stays."""
    written = [section for section in sections if section.is_written and not section.passages]
    for section in written:
        usual = (
            _WORDS_PER_STORY_PAGE
            if picture_book and section.content_type == "paragraph"
            else _USUAL_WORDS[section.content_type]
        )
        plausible = section.binding or (section.content_type in PROSE_TYPES and section.words >= 20)
        section.words = section.words if plausible else usual
    free = [section for section in written if section.content_type in PROSE_TYPES and not section.binding]
    if total and free:
        fixed = sum(
            s.words + sum(map(prose.length, prose.strings_in(s.given))) + prose.length(s.caption) for s in sections
        )
        planned = sum(section.words for section in free)
        scale = max(total - (fixed - planned), total / 5) / planned
        for section in free:
            section.words, section.binding = max(round(section.words * scale), 10), True
