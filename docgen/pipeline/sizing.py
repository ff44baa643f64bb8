"""How many words and pictures a brief's length comes to, and how they are shared out."""

import math
from collections.abc import Sequence

from docgen.brief import Brief
from docgen.genres.genre import Genre
from docgen.renderers.book import MOST_PAGES_WITHOUT_COVER
from docgen.renderers.themes import Theme
from docgen.roles.skeleton import PlannedSection
from docgen.text import prose

_WORDS_PER_SLIDE = 90
_WORDS_DISPLACED_BY_PICTURE = 200
_WORDS_DISPLACED_BY_TITLE = 130  # where it heads the first page; with a short list of sources
_FRONT_PAGES = 2
_CHARACTERS_PER_WORD = 2
_SHORTEST, _LONGEST_LIST = 10, 250  # words
_PRINT_DPI = 216


def pictures_wanted(brief: Brief, genre: Genre) -> int | None:
    """None leaves it to the planner."""
    if brief.illustrations is None and genre.picture_pages and brief.pages and not brief.outline:
        return max(brief.pages - 1, 1)
    return brief.illustrations


def words_wanted(brief: Brief, genre: Genre) -> int | None:
    if brief.words or not (brief.pages or brief.slides):
        return brief.words
    if brief.pages and genre.picture_pages:
        words = max(brief.pages - 1, 1) * genre.words_per_page
    elif brief.pages:
        front = (
            _FRONT_PAGES * genre.words_per_page if brief.pages > MOST_PAGES_WITHOUT_COVER else _WORDS_DISPLACED_BY_TITLE
        )
        room = brief.pages * genre.words_per_page - front
        words = max(room - (brief.illustrations or 0) * _WORDS_DISPLACED_BY_PICTURE, room // 3)
    else:
        words = ((brief.slides or 2) - 1) * _WORDS_PER_SLIDE
    return words * (_CHARACTERS_PER_WORD if prose.counts_characters(brief.language or "") else 1)


def picture_size(theme: Theme) -> tuple[int, int]:
    """In the frame's shape, and in the multiples of 16 that image APIs ask for."""
    width = min(max(theme.page.width / 72 * _PRINT_DPI, 1536), 2560) if theme.genre.picture_pages else 1536
    return math.ceil(width / 16) * 16, round(width / theme.picture_ratio / 16) * 16


def share_words(sections: Sequence[PlannedSection], total: int | None, genre: Genre) -> None:
    """Scales the planned lengths of the prose so that the whole comes to `total`. A length that the user gave stays."""
    written = [section for section in sections if section.is_written and not section.passages]
    for section in written:
        fills_a_page = genre.picture_pages and section.content_type == "paragraph"
        usual = genre.words_per_page if fills_a_page else section.content_kind.usual_words
        plausible = section.binding or (section.content_kind.is_prose and section.words >= 20)
        section.words = section.words if plausible else usual
    free = [section for section in written if section.content_kind.is_prose and not section.binding]
    if total and free:
        # A planner may put a chapter's length on its heading, or give a picture one; those are not written.
        fixed = sum(
            (s.words if s.is_written else prose.length(s.given_text)) + prose.length(s.caption) for s in sections
        )
        _scale(free, max(total - fixed + sum(section.words for section in free), total / 5))


def _scale(sections: Sequence[PlannedSection], total: float) -> None:
    """A list cannot be continued or divided as prose can, so what it could not carry goes to the paragraphs."""
    scale = total / sum(section.words for section in sections)
    paragraphs = [section for section in sections if section.content_type == "paragraph"]
    lists = [section for section in sections if section.content_type != "paragraph"]
    for section in lists:
        section.words = max(round(min(section.words * scale, _LONGEST_LIST if paragraphs else math.inf)), _SHORTEST)
    rest, planned = total - sum(section.words for section in lists), sum(section.words for section in paragraphs)
    for section in paragraphs:
        section.words = max(round(section.words * rest / planned), _SHORTEST)
    for section in sections:
        section.binding = True
