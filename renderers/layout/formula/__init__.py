"""A formula as outlines, laid out by the measures of an OpenType maths font.

The font is ziamath's, but not the layout, whose time doubles with each level and whose brackets can outgrow the page.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from docgen.renderers.layout.formula.boxes import Segment
from docgen.renderers.layout.formula.setting import Style, set_row
from docgen.text.latex import parse


@dataclass(frozen=True)
class Formula:
    """In ems, from the left end of the baseline, with y downwards."""

    width: float
    ascent: float
    descent: float
    segments: Sequence[Segment]
    """To be filled by the non-zero rule, since they overlap."""


@lru_cache(256)
def formula(latex: str, display: bool) -> Formula:
    """Raises `ValueError` if `latex.check` does, or if no font has one of its characters. Threads may share it."""
    box = set_row(parse(latex), Style(display))
    return Formula(max(box.width, 0), max(box.ascent, 0), max(box.descent, 0), tuple(box.segments()))
