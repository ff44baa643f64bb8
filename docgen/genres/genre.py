"""What sets one sort of document apart, for the planner, the writers and the page."""

from dataclasses import dataclass
from typing import Literal

Medium = Literal["scenes", "drawings"]
"""What makes the pictures where no image model does."""


@dataclass(frozen=True, kw_only=True)
class Genre:
    name: str
    theme: str
    """For a brief that names none."""
    purpose: str
    """What the planner is told to choose it for."""
    guidance: str = ""
    """How the planner is told to build it."""
    asked_for_by: str = ""
    """A pattern that finds a request for it in a prompt, where no model plans."""
    is_sent: bool = False
    """Whether it goes to someone as a matter of record: it is written in one piece, and may invent no particulars."""
    words_per_page: int = 470
    cites: bool = True
    """Whether its text cites the sources and is checked against them."""
    has_refrains: bool = False
    """Whether it repeats itself on purpose."""
    picture_pages: bool = False
    """Whether each page is one picture with its text. Such pages need a cover, which shows a picture too."""
    medium: Medium = "drawings"
    """Unless a planner chooses."""
    has_slides: bool = False
    """Whether it is slides in PDF and HTML too."""
    cover: Literal["always", "if_long", "never"] = "if_long"
    """Without a cover, the title heads the first page."""
    has_contents: bool = True
    """Whether a table of contents, or an agenda slide, may follow the cover."""
    has_running_heads: bool = True
    """Whether a page repeats the title at its head, and a slide says that it continues the one before."""
    has_letterhead: bool = False
    """Whether its opening fields are a letter's addresses, its title is the subject line, and it is signed."""
    may_be_posted: bool = False
    """Whether two addresses without titles, at its start, make a letterhead and the address for a window envelope."""
    has_totals: bool = False
    """Whether labelled amounts that follow a table are its totals."""
    is_calculated: bool = False
    """Whether a model may type no sum in it. In XLSX its tables stand on the page, and not behind links."""
    marks_inputs: bool = False
    """Whether XLSX shades the cells that its formulas start from."""
    timelines_run_down: bool = False
    """As in a CV. If not, a brief one runs across the page."""
    numbers_captions: bool = True
    """If not, they are numbered only in a document that refers to one."""
    heading_scale: tuple[float, ...] = (1.85, 1.35, 1.12, 1.0)
    """Per level, in sizes of the body type. The last serves all deeper levels."""
    informal: bool = False
    """Whether it is set like a story: a centred title, no rules, italic captions, close headings, large slide text."""

    @property
    def hyphenates(self) -> bool:
        """A child who learns to read is spared divided words, and so are the names and terms of a letter."""
        return not (self.picture_pages or self.is_sent)

    def heading_size(self, level: int, body_size: float) -> float:
        """To the half point, as Word stores sizes."""
        return round(body_size * self.heading_scale[min(level, len(self.heading_scale)) - 1] * 2) / 2
