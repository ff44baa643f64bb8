"""How a document's words are shared out among its sections, and how large its pictures are."""

import math
from collections.abc import Sequence

from docgen.brief import Brief
from docgen.genres.deck import SLIDE
from docgen.genres.genre import Genre
from docgen.renderers.themes import Theme
from docgen.roles.length import Length
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.text import prose

SHORT_PART = 60  # words; what was planned shorter, such as a sign-off, is never stretched
_SHORTEST, _LONGEST_LIST = 10, 250  # words
_PRINT_DPI = 216
_FEWEST_SOURCE_TOKENS, _SOURCE_TOKENS_PER_WORD = 3500, 10


def length_of(plan: Plan, brief: Brief) -> Length:
    return plan.length or Length.of(brief)


def room_for_passages(words: int, size_of_sources: int, most: int) -> int:
    """In tokens. Sources that fit are shown whole, which a provider caches; of others, a short text needs less."""
    needed = max(_FEWEST_SOURCE_TOKENS, most // 3) + _SOURCE_TOKENS_PER_WORD * words
    return most if size_of_sources <= most else min(needed, most)


def picture_size(theme: Theme, genre: Genre) -> tuple[int, int]:
    """In the frame's shape, and in the multiples of 16 that image APIs ask for."""
    if not genre.picture_pages:
        return 1536, 1024
    width = min(max(theme.page.width / 72 * _PRINT_DPI, 1536), 2560)
    return math.ceil(width / 16) * 16, round(width / theme.page.picture_ratio / 16) * 16


def share_words(sections: Sequence[PlannedSection], length: Length, plan: Plan) -> None:
    """Scales the planned lengths of the prose so that the whole has its length. The user's stay, and a slide's."""
    genre, written = plan.genre, [section for section in sections if section.is_written and not section.passages]
    prose_to_write = [s for s in written if s.content_kind.is_prose and not s.binding and not s.text]
    free = _free_to_scale(prose_to_write)
    for section in written:
        fills_a_page = genre.picture_pages and section.content_type == "paragraph"
        usual = genre.words_per_page if fills_a_page else section.content_kind.usual_words
        usual = min(usual, SLIDE.words_of_text) if genre.has_slides else usual
        section.words = prose.length(section.text) or section.words or usual * prose.units_per_word(plan.language)
    total = length.in_words(genre, plan.language, displaced=sum(section.content_kind.room for section in sections))
    if genre.has_slides or not (total and free):
        return
    planned = sum(section.words for section in free)
    share = max(total - sum(map(_planned_words, sections)) + planned, total / 5)
    is_ceiling = not length.words and (length.pages == 1 or not length.pages)
    _scale(free, min(share, planned) if is_ceiling else share)
    for section in free:
        section.binding = bool(length.words)


def _free_to_scale(sections: Sequence[PlannedSection]) -> list[PlannedSection]:
    """Short parts stay short. A length of 0 says nothing, and where all are short, the longer ones carry the rest."""
    longest = max((section.words for section in sections), default=0)
    substantial = [section for section in sections if not 0 < section.words < SHORT_PART]
    return substantial or [section for section in sections if section.words * 2 > longest]


def _planned_words(section: PlannedSection) -> int:
    """A planner may put a chapter's length on its heading, or give a picture one; those are not written."""
    words = section.words if section.is_written else prose.length(section.given_text)
    return words * section.content_kind.has_words + prose.length(section.caption)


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
