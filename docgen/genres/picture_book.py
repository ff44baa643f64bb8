"""A story for children: a cover, then one picture with its text on each page."""

from docgen.genres.genre import Genre

PICTURE_BOOK = Genre(
    name="picture_book",
    theme="storybook",
    asked_for_by=r"bedtime|picture book|children['’]s (story|book)|fairy tale|gute-?nacht|bilderbuch|kindergeschichte",
    purpose="a story for young children",
    guidance="It has no headings. Every page is one image followed by one paragraph of 30 to 70 words, with a new "
    "line for each speaker. Start with an "
    'image for the cover, with the id "cover", unless so few pictures are asked for that the story needs them all.',
    words_per_page=65,
    cites=False,
    has_refrains=True,
    picture_pages=True,
    medium="scenes",
    cover="always",
    has_contents=False,
    has_running_heads=False,
    numbers_captions=False,
    heading_scale=(1.3, 1.15, 1.0),
    informal=True,
)
