"""Where a chart is drawn. It measures labels, knows what room is taken, and records the choices that were made."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from docgen.renderers.layout.charts.scale import Scale
from docgen.renderers.layout.drawing import Box, Connector, Frame, Outline, Part, Passage, Point, Segment, Surface
from docgen.text.inline import literal

Align = Literal["left", "center", "right"]
Side = Literal["above", "below", "left", "right", "inside"]

LINE = 1.2
"""The height of a label, in sizes of its type."""
_LONGEST_TEXT = 200  # characters; no label shows more
_SLACK = 1.03  # a label never wraps in its box, even in a slightly wider font
_APART = 0.25  # ems between labels on one line


class Text(NamedTuple):
    words: str
    color: str
    bold: bool = False
    scale: float = 1


@dataclass
class Choices:
    size: float
    height: float = 0
    frame: Frame = field(default_factory=lambda: Frame(0, 0, 0, 0))
    """Of the plot, without its axes."""
    scale: Scale | None = None
    second_scale: Scale | None = None
    """Of a combo's line, or along the foot of a scatter."""
    shows_values: bool = True
    """Whether the axis of values is shown."""
    lies_down: bool = False
    stride: int = 1
    """Every so many categories have a label."""
    is_crowded: bool = False
    """Whether names are left out that a reader cannot supply."""
    has_legend: bool = False
    labels: dict[tuple[int, int], Side] = field(default_factory=dict)
    """By series and category."""
    lifts: dict[tuple[int, int], float] = field(default_factory=dict)
    """How far a label was moved down from its bar, or up."""
    label_scale: float = 1
    shows_sums: bool = False
    """Whether each stack has its total at its end."""
    keyed_category: int | None = None
    """The one whose labels name their series, in place of a legend."""
    end_names: dict[int, float] = field(default_factory=dict)
    """By series: how far below the end of its line its name stands."""


class Canvas:
    def __init__(self, surface: Surface, *, fills: bool = False) -> None:
        self.surface, self.fills = surface, fills
        self.size, self.width, self.colors = surface.size, surface.width, surface.theme.colors
        self.line = self.size * LINE
        self.height = 0.0
        self.choices = Choices(self.size)
        self._shapes: list[Part] = []
        self._labels: list[Box] = []
        self._solids: list[Frame] = []
        self._strokes: list[tuple[Point, Point]] = []

    @property
    def parts(self) -> list[Part]:
        return [*self._shapes, *self._labels]

    def plot_height(self, around: float, ratio: float = 0.38) -> float:
        """`around` is what the legend and the labels take."""
        left = self.surface.height - around
        usual = min(max(self.width * ratio, self.size * 14), self.size * 26)
        return max(left if self.fills else min(usual, left), self.size * 8)

    def span(self, words: str, bold: bool = False) -> float:
        type = self.surface.type_of(Passage((), self.size, "", bold))
        return self.surface.typesetter.lines(literal(words), type, 1e9)[0].width * _SLACK if words else 0

    def widest(self, texts: Iterable[str], bold: bool = False) -> float:
        return max((self.span(words[:_LONGEST_TEXT], bold) for words in set(texts)), default=0)

    def shortened(self, words: str, room: float, bold: bool = False) -> str:
        """The mark of a partial period stays."""
        if len(words) <= _LONGEST_TEXT and self.span(words, bold) <= room:
            return words
        end = "…*" if words.endswith("*") else "…"
        lengths = range(1, min(len(words), _LONGEST_TEXT))
        kept = bisect_right(lengths, room, key=lambda length: self.span(words[:length].rstrip() + end, bold))
        return words[:kept].rstrip() + end

    def wrapped(self, words: str, room: float, most_lines: int, bold: bool = False) -> list[str]:
        """A word that is too long is cut short, and so is the last line."""
        type = self.surface.type_of(Passage((), self.size, "", bold))
        ends = self.surface.typesetter.line_ends(literal(words[:_LONGEST_TEXT]), type, max(room / _SLACK, 1))
        starts = [0]
        for end in ends[: min(most_lines, len(ends)) - 1]:
            if _is_inside_word(words, end):
                break
            starts.append(end)
        lines = (words[start:end].strip() for start, end in pairwise([*starts, len(words)]))
        return [self.shortened(line, room, bold) for line in lines]

    def frame_of(self, text: Text, x: float, y: float, align: Align) -> Frame:
        """`y` is the middle of the line."""
        width, height = self.span(text.words, text.bold) * text.scale, self.line * text.scale
        return Frame(x - width * {"left": 0, "center": 0.5, "right": 1}[align], y - height / 2, width, height)

    def is_free(self, frame: Frame, *, of_marks: bool = True) -> bool:
        """Of labels, of the canvas's edges and, unless told otherwise, of bars, lines and dots."""
        if frame.x < -0.01 or frame.y < -0.01 or frame.x + frame.width > self.width + 0.01:
            return False
        gap = self.size * _APART
        padded = frame._replace(x=frame.x - gap, width=frame.width + 2 * gap)
        if any(_overlap(padded, label.frame) for label in self._labels):
            return False
        return not of_marks or not (
            any(_overlap(frame, solid) for solid in self._solids)
            or any(_crosses(start, end, padded) for start, end in self._strokes)
        )

    def write(self, text: Text, x: float, y: float, align: Align, *, backed: bool = False) -> None:
        """With `backed`, no grid line strikes through it."""
        if text.words:
            passage = Passage(literal(text.words), self.size * text.scale, text.color, text.bold)
            frame, fill = self.frame_of(text, x, y, align), self.colors.paper if backed else None
            self._labels.append(Box(frame=frame, text=[passage], align=align, anchor="middle", fill=fill))
            self.height = max(self.height, frame.y + frame.height)

    def write_beside(
        self, text: Text, point: Point, sides: Iterable[Side], gap: float, within: Frame, *, covers: bool = False
    ) -> Side | None:
        """On the first side that is free, if any is. It may stand a line above the plot, but never on its axes."""
        (x, y), half = point, self.line * text.scale / 2
        reach = self.frame_of(text, x, y, "center").width / 2
        middle = min(max(x, within.x + reach), self.width - reach)  # near an edge it moves inwards
        spots: dict[Side, tuple[float, float, Align]] = {
            "above": (middle, y - gap - half, "center"),
            "below": (middle, y + gap + half, "center"),
            "left": (x - gap * 1.3, y, "right"),
            "right": (x + gap * 1.3, y, "left"),
        }
        for side in sides:
            frame = self.frame_of(text, *spots[side])
            is_within = frame.x >= within.x - 0.01 and frame.y + frame.height <= within.y + within.height
            if is_within and self.is_free(frame, of_marks=not covers):
                self.write(text, *spots[side], backed=self.choices.shows_values)
                return side
        return None

    def bar(self, frame: Frame, color: str, *, edged: bool = False) -> None:
        edge = self.colors.paper if edged and min(frame.width, frame.height) > self.size / 4 else None
        self._shapes.append(Box(frame=frame, fill=color, stroke=edge, stroke_width=self.size * 0.06))
        self._solids.append(frame)

    def dot(self, point: Point, radius: float, color: str, *, hollow: bool = False) -> None:
        frame = Frame(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius)
        fill, edge = (self.colors.paper, color) if hollow else (color, self.colors.paper)
        width = self.size * (0.14 if hollow else 0.06)
        self._shapes.append(Box(frame=frame, form="ellipse", fill=fill, stroke=edge, stroke_width=width))
        self._solids.append(frame)

    def rule(self, points: Sequence[Point], color: str) -> None:
        """A grid line, or a leader."""
        self._shapes.append(Connector(points=points, color=color, width=self.size * 0.07, arrow_at_end=False))

    def stroke(self, points: Sequence[Point], color: str, width: float, *, dashed: bool = False) -> None:
        if dashed:
            self._shapes.append(Connector(points=points, color=color, width=width, dashed=True, arrow_at_end=False))
        else:
            self._shapes.append(
                Outline(frame=_around(points), segments=_path(points), stroke=color, stroke_width=width)
            )
        self._strokes += pairwise(points)

    def area(self, points: Sequence[Point], color: str, *, edged: bool = False) -> None:
        segments: list[Segment] = [*_path(points), ("Z", ())]
        edge, width = self.colors.paper if edged else None, self.size * 0.12
        self._shapes.append(
            Outline(frame=_around(points), segments=segments, fill=color, stroke=edge, stroke_width=width)
        )


def spread(wanted: Sequence[float], height: float, top: float, bottom: float) -> list[float]:
    """Middles for labels of one height, in the same order and as near to those wanted as they can be."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    runs: list[tuple[float, int]] = []  # of labels that touch: the middle of the first, and how many
    for index in order:
        runs.append((wanted[index], 1))
        while len(runs) > 1 and runs[-2][0] + runs[-2][1] * height > runs[-1][0]:
            (second, more), (first, count) = runs.pop(), runs.pop()
            runs.append(((first * count + (second - count * height) * more) / (count + more), count + more))
    middles = [first + place * height for first, count in runs for place in range(count)]
    placed = {
        index: max(min(middle, bottom - (len(order) - rank - 0.5) * height), top + (rank + 0.5) * height)
        for rank, (index, middle) in enumerate(zip(order, middles, strict=True))
    }
    return [placed[index] for index in range(len(wanted))]


def _is_inside_word(words: str, offset: int) -> bool:
    """Scripts without spaces may break anywhere."""
    return all(letter.isalnum() and letter < "\u0e00" for letter in words[offset - 1 : offset + 1])


def _path(points: Sequence[Point]) -> list[Segment]:
    return [("L" if index else "M", [point]) for index, point in enumerate(points)]


def _around(points: Sequence[Point]) -> Frame:
    xs, ys = zip(*points, strict=True)
    return Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _overlap(one: Frame, other: Frame) -> bool:
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    return across > 0.01 and min(one.y + one.height, other.y + other.height) - max(one.y, other.y) > 0.01


def _crosses(start: Point, end: Point, frame: Frame) -> bool:
    """The stretch runs to the right."""
    left, right = max(start[0], frame.x), min(end[0], frame.x + frame.width)
    if left >= right:
        return False
    slope = (end[1] - start[1]) / (end[0] - start[0])
    ys = [start[1] + slope * (x - start[0]) for x in (left, right)]
    return min(ys) < frame.y + frame.height and max(ys) > frame.y
