"""Items that belong together, and their place down a frame."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from docgen.renderers.deck.model import Item, Text
from docgen.renderers.layout.drawing import Frame

_SPARE_ROOM_ABOVE = 0.44  # what stands a little high looks centred


class Stack(NamedTuple):
    """It starts at the top of the frame that it was made for."""

    items: Sequence[Item]
    height: float

    def lowered(self, by: float) -> list[Item]:
        return [replace(item, frame=item.frame._replace(y=item.frame.y + by)) for item in self.items]

    def centred_in(self, frame: Frame) -> list[Item]:
        """A lone text stays centred in a font that needs fewer lines than were measured."""
        items = self.lowered(max(frame.height - self.height, 0) * _SPARE_ROOM_ABOVE)
        return [replace(items[0], anchor="middle")] if len(items) == 1 and isinstance(items[0], Text) else items


def stacked(*stacks: Stack | None, gap: float) -> Stack:
    items, top = list[Item](), 0.0
    for stack in stacks:
        if stack and stack.items:
            items += stack.lowered(top)
            top += stack.height + gap
    return Stack(items, max(top - gap, 0))


def without(frame: Frame, *stacks: Stack | None, gap: float) -> Frame:
    """As much lower as those take, each with its gap."""
    return frame._replace(height=frame.height - sum(stack.height + gap for stack in stacks if stack and stack.items))
