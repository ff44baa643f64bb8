"""Where a block stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from docgen.files.pictures import Picture
from docgen.renderers.book.blocks import Block
from docgen.renderers.office.ooxml import Element

_NARROWEST = 120  # points


@dataclass(frozen=True, kw_only=True)
class Place:
    """The text area of a page, or a part of it inside a list, a quotation or a callout. Lengths are in points."""

    width: float
    """What the indent leaves."""
    height: float
    rtl: bool
    indent: float = 0
    """From the edge of the page's text or of the cell, on the side where lines start."""
    style: str = "Normal"
    """Of a plain paragraph."""
    depth: int = 0
    """How many blocks it is inside."""
    is_in_cell: bool = False
    picture_height: float | None = None
    """On a page of a picture book, the room that its text leaves."""

    def indented(self, by: float, *, style: str, rtl: bool) -> "Place":
        by = min(by, max(self.width - _NARROWEST, 0))
        return replace(self, width=self.width - by, indent=self.indent + by, style=style, rtl=rtl, depth=self.depth + 1)

    def in_cell(self, padding: float, *, style: str, rtl: bool) -> "Place":
        width = self.width - 2 * padding
        return replace(self, width=width, indent=0, style=style, rtl=rtl, depth=self.depth + 1, is_in_cell=True)

    def fit(self, picture: Picture) -> tuple[float, float]:
        if self.picture_height:
            return picture.fit(self.width, self.picture_height, least_dpi=0)
        return picture.fit(self.width, self.height * 0.6, least_dpi=72)

    @property
    def chart_height(self) -> float:
        """The most that one may take."""
        return self.height * 0.85

    @property
    def has_room_for_frame(self) -> bool:
        return self.width > _NARROWEST


WriteBlocks = Callable[[Sequence[Block], Place], list[Element]]
