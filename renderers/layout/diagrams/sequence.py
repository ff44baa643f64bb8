"""A sequence diagram: participants side by side, and their messages from top to bottom."""

from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Literal, assert_never

from docgen.renderers.layout.diagrams.look import Look, Size
from docgen.renderers.layout.diagrams.nodes import node_parts, node_size
from docgen.renderers.layout.diagrams.tips import with_tips
from docgen.renderers.layout.diagrams.transform import cropped
from docgen.renderers.layout.drawing import Box, Connector, Frame, Part, Point
from docgen.text.inline import Span, joined
from docgen.text.mermaid.model import Activation, Exchange, Fragment, Message, Node, Note

# In ems.
_WRAPS = (16, 11, 7.5, 28)
_GAP = 0.55
_BAR = 0.6  # the width of an activation
_LOOP = 1.4  # how far a message to oneself reaches out


def sequence_parts(exchange: Exchange, look: Look) -> list[Part]:
    def scale(parts: list[Part]) -> float:
        drawing = cropped(parts, 0)
        return min(1, look.surface.width / drawing.width, look.surface.height / drawing.height)

    return max((_Sheet(exchange, look, wrap).parts() for wrap in _WRAPS), key=scale)


@dataclass
class _OpenFrame:
    top: float
    headings: list[tuple[float, Fragment]] = field(default_factory=list)
    reach: list[float] = field(default_factory=list)
    """How far to the left and right each thing in it goes."""


class _Sheet:
    """Filled from the top, one event after another."""

    def __init__(self, exchange: Exchange, look: Look, wrap: float) -> None:
        self._exchange, self._look, self._wrap, self._em = exchange, look, wrap, look.em
        self._nodes = [Node("", who.label, "terminal" if who.is_person else "step") for who in exchange.participants]
        sizes = [node_size(node, look, min(wrap * 0.7, 9), vertical=True) for node in self._nodes]
        self._head = Size(max(size.width for size in sizes), max(size.height for size in sizes))
        self._xs = self._columns()
        self._y = self._head.height + 2 * _GAP * self._em
        self._last_arrow = self._y
        self._active: list[list[float]] = [[] for _ in self._nodes]
        self._frames: list[_OpenFrame] = []
        self._bars: list[Box] = []
        self._front: list[Part] = []

    def parts(self) -> list[Part]:
        for event in self._exchange.events:
            match event:
                case Message():
                    self._add_message(event)
                case Note():
                    self._add_note(event)
                case Activation(participant, begins=True):
                    self._active[participant].append(self._last_arrow)
                case Activation(participant):
                    self._end_activation(participant, self._last_arrow)
                case Fragment():
                    self._add_fragment(event)
                case _:
                    assert_never(event)
        for participant, starts in enumerate(self._active):
            while starts:
                self._end_activation(participant, self._y)
        return [*self._teams(), *self._participants(), *reversed(self._bars), *self._front]

    def _size(self, event: Message | Note) -> Size:
        width, height = self._look.measure(self._look.small(event.label), self._wrap)
        return Size(width + self._em, height + 0.6 * self._em) if isinstance(event, Note) else Size(width, height)

    def _columns(self) -> list[float]:
        """A message's label stands between its sender and the next lifeline, so that no line crosses it."""
        em, count = self._em, len(self._nodes)
        needs = [(index, self._head.width + 1.2 * em) for index in range(count - 1)]
        for team in self._exchange.teams:
            width = max(self._head.width, self._look.measure(self._look.title(team.label), 9).width)
            needs += [(index, width + 2 * em) for index in (team.first - 1, team.last)]
        for event in self._exchange.events:
            if isinstance(event, Message):
                room = self._size(event).width + (2 + _LOOP * (event.source == event.target)) * em
                needs.append((event.source - (event.target < event.source), room))
            elif isinstance(event, Note) and event.place != "over":
                needs.append((event.first - (event.place == "left"), self._size(event).width + 2 * em))
            elif isinstance(event, Note) and event.first == event.last:
                needs += [(index, self._size(event).width / 2 + em) for index in (event.first - 1, event.first)]
            elif isinstance(event, Note):
                share = (self._size(event).width - 2 * em) / (event.last - event.first)
                needs += [(index, share) for index in range(event.first, event.last)]
        gaps = (max(room for index, room in needs if index == gap) for gap in range(count - 1))
        return list(accumulate(gaps, initial=0.0))

    def _teams(self) -> list[Part]:
        look, margin, parts = self._look, _GAP * self._em, list[Part]()
        for team in self._exchange.teams:
            text = look.title(team.label)
            left, right = self._xs[team.first], self._xs[team.last]
            title = look.measure(text, 9)
            width = max(right - left + self._head.width, title.width) + 2 * margin
            top = -title.height - 1.5 * margin
            frame = Frame((left + right - width) / 2, top, width, self._head.height + margin - top)
            parts.append(replace(look.panel(frame, depth=1), text=text, insets=(margin, margin), align="center"))
        return parts

    def _participants(self) -> list[Part]:
        look, (width, height), parts = self._look, self._head, list[Part]()
        for number, (node, x) in enumerate(zip(self._nodes, self._xs, strict=True), 1):
            id = f"participant-{number}"
            parts += node_parts(node, id, Frame(x - width / 2, 0, width, height), look)
            lifeline = look.guide([(x, height), (x, self._y + _GAP * self._em)])
            parts.append(replace(lifeline, start=(id, "bottom")))
        return parts

    def _edge_of(self, participant: int, side: int) -> float:
        """Of its lifeline, or of the activations on it."""
        depth = len(self._active[participant])
        return self._xs[participant] + _BAR * self._em / 2 * (min(depth, 3) if side > 0 else -min(depth, 1))

    def _add_message(self, message: Message) -> None:
        em, (width, height) = self._em, self._size(message)
        side = -1 if message.target < message.source else 1
        start = self._edge_of(message.source, side)
        points: list[Point]
        if message.source == message.target:
            top, out, height = self._y + 0.2 * em, start + _LOOP * em, max(height, 1.1 * em)
            points = [(start, top), (out, top), (out, top + height), (start, top + height)]
            frame = Frame(out + 0.35 * em, top, width, height)
        else:
            y = self._y + height + 0.25 * em
            # An activation that it starts is not there yet, but the arrow must stop at it.
            end = self._edge_of(message.target, -side) - side * _BAR * em / 2 * self._activates(message)
            points = [(start, y), (end, y)]
            middle = (self._xs[message.source] + self._xs[message.source + side]) / 2
            frame = Frame(middle - width / 2, self._y, width, height)
        line = Connector(points=points, color=self._look.colors.muted, width=self._look.line, dashed=message.dashed)
        if message.label:
            align: Literal["left", "center"] = "left" if len(points) > 2 else "center"
            self._front.append(Box(frame=frame, text=self._look.small(message.label), align=align, anchor="middle"))
        self._front += with_tips(line, message.tail, message.head, self._look)
        self._cover(frame.x, frame.x + width, self._xs[message.source], self._xs[message.target])
        self._last_arrow = points[-1][1]
        self._y = self._last_arrow + _GAP * em

    def _activates(self, message: Message) -> bool:
        starts = Activation(message.target, begins=True)
        follows = any(one is message and other == starts for one, other in pairwise(self._exchange.events))
        return follows and not self._active[message.target]

    def _add_note(self, note: Note) -> None:
        look, em, (width, height) = self._look, self._em, self._size(note)
        first, last = self._xs[note.first], self._xs[note.last]
        width = max(width, last - first + 2 * em)
        left = {"left": first - em - width, "right": last + em, "over": (first + last - width) / 2}[note.place]
        box = Box(
            frame=Frame(left, self._y + 0.1 * em, width, height),
            fill=look.pale(look.second_accent, 0.82),
            text=look.small(note.label),
            insets=(em / 2, 0),
            align="center",
            anchor="middle",
        )
        self._front.append(box)
        self._cover(left, left + width, first, last)
        self._y += height + (_GAP + 0.1) * em

    def _end_activation(self, participant: int, bottom: float) -> None:
        if starts := self._active[participant]:
            top, look, width = starts.pop(), self._look, _BAR * self._em
            left = self._xs[participant] + (min(len(starts), 2) - 1) * width / 2
            frame = Frame(left, top, width, max(bottom - top, width))
            accent = look.colors.accent
            self._bars.append(Box(frame=frame, fill=look.pale(accent), stroke=accent, stroke_width=0.7 * look.line))

    def _cover(self, *xs: float) -> None:
        if self._frames:
            self._frames[-1].reach += xs

    def _heading(self, fragment: Fragment, x: float, y: float) -> Box:
        look = self._look
        words = joined([(Span(fragment.keyword, bold=True),), fragment.label], "  ")
        text = look.small(words, color=look.colors.accent)
        return Box(frame=Frame(x, y, *look.measure(text, self._wrap + 4)), fill=look.colors.paper, text=text)

    def _add_fragment(self, fragment: Fragment) -> None:
        self._y += 0.15 * self._em
        if fragment.action == "close":
            self._close_frame(self._frames.pop())
        else:
            if fragment.action == "open":
                self._frames.append(_OpenFrame(self._y))
            self._frames[-1].headings.append((self._y, fragment))
            self._y += self._heading(fragment, 0, 0).frame.height
        self._y += _GAP * self._em

    def _close_frame(self, opened: _OpenFrame) -> None:
        look, margin = self._look, 0.9 * self._em
        left = min(opened.reach or self._xs) - margin
        headings = [
            self._heading(fragment, left + margin + _BAR * self._em, y + margin / 4) for y, fragment in opened.headings
        ]
        right = max(max(opened.reach or self._xs), *(box.frame.x + box.frame.width for box in headings)) + margin
        color = look.pale(look.colors.accent, 0.45)
        frame = Frame(left, opened.top, right - left, self._y - opened.top)
        self._front += [replace(look.panel(frame, depth=0), fill=None, stroke=color), *headings]
        self._front += [
            replace(look.guide([(left, y), (right, y)]), color=color, dashed=True) for y, _ in opened.headings[1:]
        ]
        self._cover(left, right)
