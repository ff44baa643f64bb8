"""A story for children: a cover, then one picture with its text on each page."""

from docgen.genres.genre import Genre

PICTURE_BOOK = Genre(
    name="picture_book",
    theme="storybook",
    asked_for_by=r"bedtime|picture book|children['’]s (story|book)|fairy tale|gute-?nacht|bilderbuch|kindergeschichte",
    guidance="It is a picture book: every page is one image followed by one paragraph.",
    words_per_page=65,
    cites=False,
    has_refrains=True,
    picture_pages=True,
    cover="always",
    has_contents=False,
    has_running_heads=False,
    numbers_captions=False,
    heading_scale=(1.3, 1.15, 1.0),
    informal=True,
)
