"""What a designer would notice on a slide. The layouts avoid all of it where they can, and the rest is a warning."""

from collections.abc import Iterator
from itertools import combinations

from docgen.renderers.deck.exhibits import smallest_type
from docgen.renderers.deck.model import Group, Image, Item, Layout, Slide, Text
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Box, Frame, Part
from docgen.renderers.themes.colors import LARGE_TEXT_CONTRAST, contrast

_TOLERANCE = 1.0  # points
_LEGIBLE = 10  # points
_LEAST_HEIGHT = 0.12  # of the body
_SPARSE_BY_DESIGN = ("cover", "cover_picture", "section", "statement", "side")


def faults_of(slide: Slide, stage: Stage) -> Iterator[str]:
    design, layout = stage.design, stage.design.layouts[slide.layout]
    edges = Frame(0, 0, design.width, design.height)
    for item in slide.items:
        if not _holds(edges, item.frame) or (isinstance(item, Text) and _overflows(item, stage)):
            yield "has more text than it can hold; shorten it"
        if isinstance(item, Group) and smallest_type(item.drawing) < _LEGIBLE:
            yield "has a diagram too large to be read; divide it"
        if any(contrast(ink, ground) < LARGE_TEXT_CONTRAST for ink, ground in _inks(item, layout, stage)):
            yield "has text that is too faint on its ground; change the theme's colours"
    frames = [item.frame for item in slide.items if not (isinstance(item, Image) and item.is_backdrop)]
    if any(_overlap(*pair) for pair in combinations([*frames, *filter(None, [layout.logo])], 2)):
        yield "has parts that overlap; check the placeholders of the template"
    body = [frame for frame in frames if _overlap(frame, stage.body)]
    height = max((f.y + f.height for f in body), default=0) - min((f.y for f in body), default=0)
    if slide.layout not in _SPARSE_BY_DESIGN and slide.title and height < stage.body.height * _LEAST_HEIGHT:
        yield "is nearly empty; add to it, or join it with another"


def _overflows(text: Text, stage: Stage) -> bool:
    across, down = text.insets
    return stage.height(text.lines, text.frame.width - 2 * across) > text.frame.height - 2 * down + _TOLERANCE


def _holds(outer: Frame, inner: Frame) -> bool:
    return all(
        outer[start] - _TOLERANCE <= inner[start]
        and inner[start] + inner[start + 2] <= outer[start] + outer[start + 2] + _TOLERANCE
        for start in (0, 1)
    )


def _overlap(one: Frame, other: Frame) -> bool:
    return all(
        min(one[start] + one[start + 2], other[start] + other[start + 2]) - max(one[start], other[start]) > _TOLERANCE
        for start in (0, 1)
    )


def _ground(frame: Frame, parts: list[Part], below: str) -> str:
    filled = (
        part.fill for part in reversed(parts) if isinstance(part, Box) and part.fill and _holds(part.frame, frame)
    )
    return next(filled, below)


def _inks(item: Item, layout: Layout, stage: Stage) -> Iterator[tuple[str, str]]:
    """Each colour of text, with the colour under it. What a placeholder hands down is its template's business."""
    ground = _ground(item.frame, list(layout.art), layout.ground)
    if isinstance(item, Text):
        is_inherited = "pptx" in stage.job.templates and item.slot
        yield from ((line.color, item.fill or ground) for line in item.lines if not is_inherited)
    elif isinstance(item, Group):
        parts = list(item.drawing.parts)
        for at, box in enumerate(parts):
            if isinstance(box, Box) and box.text:
                yield from ((one.color, _ground(box.frame, parts[: at + 1], ground)) for one in box.text)
        for text in item.texts:
            yield from ((line.color, _ground(text.frame, parts, ground)) for line in text.lines)
