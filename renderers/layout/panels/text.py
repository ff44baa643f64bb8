"""The text of panels: how it is set, and how much room it takes."""

from collections.abc import Iterable, Sequence

from docgen.renderers.layout.drawing import Passage, Surface
from docgen.renderers.layout.line_breaks import line_starts
from docgen.text.inline import Spans, cut, plain

SMALL = 0.92
"""The size of a panel's running text, in sizes of the body text."""
_SLACK = 1.03  # PowerPoint's fonts may run wider than those that are measured
_ENDLESS = 1e6
_LONGEST_WORD = 24  # characters; a longer one is an address, and may be broken


def stacked(*passages: Passage) -> list[Passage]:
    """Those that have text, with no space above the first."""
    shown = [passage for passage in passages if passage.spans]
    return [shown[0]._replace(space_before=0), *shown[1:]] if shown else []


def titled(title: Spans, text: Spans, surface: Surface) -> list[Passage]:
    size, colors = surface.size, surface.theme.colors
    return stacked(
        Passage(title, size, colors.heading, bold=True),
        Passage(text, size * SMALL, colors.text, space_before=size * 0.3),
    )


def height_of(text: Sequence[Passage], width: float, surface: Surface) -> float:
    return surface.height_of(text, width / _SLACK)


def unwrapped_width(text: Iterable[Passage], surface: Surface) -> float:
    """The width at which no line has to be broken."""
    lines = (line for p in text for line in surface.typesetter.lines(p.spans, surface.type_of(p), _ENDLESS))
    return max((line.width for line in lines), default=0) * _SLACK**2


def widest_word(text: Iterable[Passage], surface: Surface) -> float:
    words = []
    for passage in text:
        characters = plain(passage.spans)
        starts = line_starts(characters, surface.typesetter.language)
        bounds = zip(starts, [*starts[1:], len(characters)], strict=False)
        words += [passage._replace(spans=cut(passage.spans, a, b)) for a, b in bounds if b - a <= _LONGEST_WORD]
    return unwrapped_width(words, surface)
