"""A letter that fits a window envelope."""

from docgen.genres.genre import Genre

LETTER = Genre(
    name="letter",
    theme="report",
    purpose="a letter to a person or a firm, such as an offer, a notice, a complaint or an application",
    guidance="The title is its subject line, which the body does not repeat, and the date is today's "
    "unless the request gives one. It has no headings. "
    "Start with one fields section without titles: the sender's name and address, then the recipient's, then, "
    "if there are references, a group of labelled values. Then the salutation and the body. Then a paragraph "
    'with the id "sign-off": the closing phrase, and the name and role on lines of their own. Enclosures may follow.',
    is_sent=True,
    cites=False,
    cover="never",
    has_contents=False,
    has_running_heads=False,
    has_letterhead=True,
    numbers_captions=False,
)
