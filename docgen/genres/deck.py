"""Slides."""

from docgen.genres.genre import Genre

DECK = Genre(
    name="deck",
    theme="report",
    purpose="a presentation",
    guidance="Each slide is a heading that states its message, and one brief section that shows it. Prefer key "
    "figures, cards, steps, charts and diagrams to prose. The cover counts as a slide.",
    has_slides=True,
    numbers_captions=False,
)
