"""What sets one sort of document apart, for the planner, the writers and the page."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Genre:
    name: str
    theme: str
    """For a brief that names none."""
    asked_for_by: str = ""
    """A pattern that finds a request for it in a prompt."""
    guidance: str = ""
    """What the planner is told."""
    words_per_page: int = 430
    cites: bool = True
    """Whether its text cites the sources and is checked against them."""
    has_refrains: bool = False
    """Whether it repeats itself on purpose."""
    picture_pages: bool = False
    """Whether each page is one picture with its text."""
