"""Slides."""

from typing import NamedTuple

from docgen.genres.genre import Genre


class Capacity(NamedTuple):
    rows: int
    columns: int
    key_figures: int
    panels: int
    """Cards or steps."""
    points: int
    words: int
    words_of_text: int
    """Running text is set large."""


SLIDE = Capacity(rows=10, columns=6, key_figures=5, panels=6, points=8, words=110, words_of_text=40)

_SLIDES = (
    r"(?:(?:slide|pitch|board|sales|investor) ?deck|slides|slide ?show|presentation|powerpoint"
    r"|\w*präsentation|folien(?:satz)?|deck(?=$|\s*[^\w\s]| (?:on|about|of|for|from|with|in|to|that)\b))\b(?! skills)"
)
# Any word but one that points at a source or starts a topic, as in "summarise these slides".
_QUALITY = r"(?:(?!(?:th(?:is|e|ese)|our|my|attached|on|about|of|from|for|diese\w*|über|zu[mr]?)\b)[\w'’-]+,? )"

DECK = Genre(
    name="deck",
    theme="report",
    purpose="a presentation",
    guidance="Each slide is a title that states its message, and one brief block that shows it.",
    asked_for_by=rf"(?:^\s*{_QUALITY}{{0,6}}|(?:\b(?:as|into|in|als)\b |\(){_QUALITY}{{0,3}}){_SLIDES}",
    has_slides=True,
    numbers_captions=False,
)
