"""The genres, one file each."""

import re

from docgen.genres.article import ARTICLE
from docgen.genres.deck import DECK
from docgen.genres.genre import Genre
from docgen.genres.invoice import INVOICE
from docgen.genres.letter import LETTER
from docgen.genres.picture_book import PICTURE_BOOK
from docgen.genres.report import REPORT
from docgen.genres.workbook import WORKBOOK

GENRES = {genre.name: genre for genre in (REPORT, ARTICLE, LETTER, INVOICE, DECK, WORKBOOK, PICTURE_BOOK)}


def known_genre(name: str) -> str:
    if name not in GENRES:
        raise ValueError(f"should be one of {', '.join(GENRES)}")
    return name


def genre_asked_for(prompt: str) -> Genre:
    """A bedtime story as slides is a picture book."""
    named = (
        genre
        for genre in reversed(GENRES.values())
        if genre.asked_for_by and re.search(genre.asked_for_by, prompt, re.I)
    )
    return next(named, REPORT)
