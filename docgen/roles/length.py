"""How long a document is asked to be, and how many words and pictures that comes to."""

from typing import Self

from pydantic import BaseModel

from docgen.brief import Brief
from docgen.genres.genre import Genre
from docgen.kinds import KINDS
from docgen.renderers.book import MOST_PAGES_WITHOUT_COVER
from docgen.text import prose

_WORDS_PER_SLIDE = 90
_WORDS_DISPLACED_BY_TITLE = 130  # where it heads the first page; with a short list of sources
_FRONT_PAGES = 2


class Length(BaseModel):
    words: int | None = None
    pages: int | None = None
    slides: int | None = None
    pictures: int | None = None

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(words=brief.words, pages=brief.pages, slides=brief.slides, pictures=brief.illustrations)

    def over(self, other: "Length") -> "Length":
        """With what it leaves open taken from `other`. Words, pages and slides are one wish."""
        extent = self if self.words or self.pages or self.slides else other
        return extent.model_copy(update={"pictures": other.pictures if self.pictures is None else self.pictures})

    def in_pictures(self, genre: Genre) -> int | None:
        """None leaves it to the planner."""
        if self.pictures is None and genre.picture_pages and self.pages:
            return max(self.pages - 1, 1)
        return self.pictures

    def in_words(self, genre: Genre, language: str, *, displaced: int | None = None) -> int | None:
        """`displaced` is the room that is not text. Before there is a plan, only the pictures are known."""
        if self.words or not (self.pages or self.slides):
            return self.words
        if self.pages and genre.picture_pages:
            words = max(self.pages - 1, 1) * genre.words_per_page
        elif self.pages:
            has_cover = self.pages > MOST_PAGES_WITHOUT_COVER and genre.cover != "never"
            room = self.pages * genre.words_per_page
            room -= _FRONT_PAGES * genre.words_per_page if has_cover else _WORDS_DISPLACED_BY_TITLE
            displaced = (self.pictures or 0) * KINDS["image"].room if displaced is None else displaced
            words = max(room - displaced, room // 3)
        else:
            words = ((self.slides or 2) - 1) * _WORDS_PER_SLIDE
        return words * prose.units_per_word(language)
