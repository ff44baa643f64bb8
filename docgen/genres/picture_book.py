"""A story for children: a cover, then one picture with its text on each page."""

from docgen.genres.genre import Genre

PICTURE_BOOK = Genre(
    name="picture_book",
    theme="storybook",
    asked_for_by=r"bedtime|picture book|children['’]s (story|book)|fairy tale|gute-?nacht|bilderbuch|kindergeschichte",
    purpose="a story for young children",
    guidance="It has no headings. Every page is one image followed by one paragraph of 30 to 70 words, with a new "
    "line for each speaker. Each picture shows the very moment that its page tells, with nobody in it whom the page "
    'leaves out. Start with an image for the cover, with the id "cover" and no paragraph: the hero, large and happy, '
    "with nothing tall behind, as the title stands above. It counts among the pictures that are asked for, so leave "
    "it out if those are fewer than five.",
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
