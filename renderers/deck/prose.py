"""Running text in a frame, with the callouts and equations among it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from docgen.renderers.deck.content import Boxed, SlideParagraph, Typeset
from docgen.renderers.deck.model import SMALLEST_TYPE, Equation, Group, Item, Line, Slot, Text
from docgen.renderers.deck.stacking import Stack
from docgen.renderers.deck.stage import Stage, flush
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.themes.colors import legible_on
from docgen.text.inline import literal

# In sizes of the type.
USUAL_GAP = 0.5
_HANG, _HANG_OF_NUMBER = 1.15, 1.6
_CODE = 0.8
_CALLOUT_START, _CALLOUT_END, _CALLOUT_DOWN = 2.7, 0.9, 0.8
_CALLOUT_ICON = 1.15
_EQUATION, _BESIDE_EQUATION = 1.3, 2.5

_BAR = 4.0
_AIR_AROUND_MATHS = 1.15  # PowerPoint sets it in another font


@dataclass(frozen=True)
class Setter:
    stage: Stage
    size: float
    gap: float = USUAL_GAP
    """Between paragraphs, in sizes of the type."""

    def space(self, paragraph: SlideParagraph) -> float:
        return self.size * (self.gap if not paragraph.depth else min(self.gap, USUAL_GAP)) * (1 + paragraph.opens)

    def line(self, paragraph: SlideParagraph) -> Line:
        colors, kind, size, spans = self.stage.colors, paragraph.kind, self.size, paragraph.spans
        if kind == "code":
            size = max(size * _CODE, SMALLEST_TYPE)
        elif kind == "quote":
            spans = tuple(span._replace(italic=True) for span in spans)
        inks = {"heading": colors.heading, "quote": colors.heading, "attribution": colors.muted, "error": colors.error}
        line = self.stage.line(spans, size, inks.get(kind, colors.text), bold=kind == "heading")
        line = line._replace(space_before=self.space(paragraph), is_code=kind == "code")
        if kind != "bullet":
            return line._replace(indent=size * _HANG * (kind in ("quote", "attribution")))
        hang = size * (_HANG if paragraph.number is None and not paragraph.is_task else _HANG_OF_NUMBER)
        indent = hang + size * _HANG_OF_NUMBER * min(paragraph.depth, 5)
        return line._replace(
            marker=paragraph.marker, hang=hang, indent=indent, depth=paragraph.depth, number=paragraph.number
        )

    def height(self, paragraph: SlideParagraph, frame: Frame) -> float:
        """With the space above it."""
        if not paragraph.inset:
            return self.stage.height([self.line(paragraph)], frame.width)
        return self.space(paragraph) + self._inset(paragraph.inset, frame).height

    def fits(self, paragraphs: Sequence[SlideParagraph], frame: Frame) -> bool:
        room = frame.height + (self.space(paragraphs[0]) if paragraphs else 0)
        if sum(len(span.text) for one in paragraphs for span in one.spans) > self.most_characters(frame):
            return False
        return all(used <= room for used in accumulate(self.height(paragraph, frame) for paragraph in paragraphs))

    def most_characters(self, frame: Frame) -> int:
        """More than the frame can hold, so that a long text need not be measured."""
        return int(frame.width * frame.height / self.size**2 * 6)

    def stack(self, paragraphs: Sequence[SlideParagraph], frame: Frame, slot: Slot | None) -> Stack:
        """Its first text takes the slot."""
        items, top = list[Item](), 0.0
        for _, group in groupby(enumerate(paragraphs), key=lambda entry: entry[0] if entry[1].inset else None):
            stretch = [paragraph for _, paragraph in group]
            top += self.space(stretch[0]) if items else 0
            if inset := stretch[0].inset:
                part = self._inset(inset, frame)
            else:
                part, slot = self._text(flush(list(map(self.line, stretch))), frame, slot), None
            items += part.lowered(top)
            top += part.height
        return Stack(items, top)

    def _text(self, lines: Sequence[Line], frame: Frame, slot: Slot | None) -> Stack:
        frame = frame._replace(height=self.stage.height(lines, frame.width))
        return Stack([Text(frame=frame, lines=lines, slot=slot, marker_color=self.stage.colors.accent)], frame.height)

    def _inset(self, inset: Boxed | Typeset, frame: Frame) -> Stack:
        return self._callout(inset, frame) if isinstance(inset, Boxed) else self._equation(inset, frame)

    def inside_callout(self, frame: Frame) -> Frame:
        start, end, down = (self.size * margin for margin in (_CALLOUT_START, _CALLOUT_END, _CALLOUT_DOWN))
        return Frame(end if self.stage.book.rtl else start, down, frame.width - start - end, frame.height - 2 * down)

    def _callout(self, callout: Boxed, frame: Frame) -> Stack:
        from docgen.renderers.layout.callouts import callout_look
        from docgen.renderers.layout.icons import icon

        book, look, inside = self.stage.book, callout_look(callout.kind, self.stage.colors), self.inside_callout(frame)
        lines = [
            line._replace(color=legible_on(look.fill, look.accent if one.kind == "heading" else line.color))
            for one, line in zip(callout.paragraphs, map(self.line, callout.paragraphs), strict=True)
        ]
        texts = [item for item in self._text(flush(lines), inside, None).items if isinstance(item, Text)]
        height, side = texts[0].frame.height + 2 * inside.y, self.size * _CALLOUT_ICON
        parts: list[Part] = [
            Box(frame=Frame(0, 0, frame.width, height), fill=look.fill),
            Box(frame=Frame(0, 0, _BAR, height), fill=look.accent),
            icon(look.icon, Frame((_BAR + self.size * _CALLOUT_START - side) / 2, inside.y, side, side), look.accent),
        ]
        name = getattr(book.labels, callout.kind)
        drawing = Drawing(frame.width, height, parts, name)
        drawing = mirrored(drawing) if book.rtl else drawing
        return Stack([Group(frame=frame._replace(height=height), name=name, drawing=drawing, texts=texts)], height)

    def _equation(self, typeset: Typeset, frame: Frame) -> Stack:
        (equation, formula), stage = typeset, self.stage
        margin = self.size * _BESIDE_EQUATION if equation.number else 0
        ems, room = max(formula.ascent + formula.descent, 1) * _AIR_AROUND_MATHS, frame.width - 2 * margin
        size = min(self.size * _EQUATION, room / max(formula.width * _AIR_AROUND_MATHS, 1), frame.height * 0.8 / ems)
        height = max(size * ems, self.size * 1.3)
        place = Frame(frame.x + margin, frame.y, room, height)
        items: list[Item] = [
            Equation(frame=place, latex=equation.latex, formula=formula, size=size, color=stage.colors.text)
        ]
        if equation.number:
            beside = place._replace(x=frame.x if stage.book.rtl else place.x + room, width=margin)
            number = stage.line(literal(f"({equation.number})"), self.size, stage.colors.text)
            items.append(Text(frame=beside, lines=[number], name="Number", align="end", anchor="middle"))
        return Stack(items, height)


def largest_setter(
    paragraphs: Sequence[SlideParagraph], frame: Frame, stage: Stage, largest: float, smallest: float
) -> Setter | None:
    """A list that leaves room is spaced more widely."""
    setters = (Setter(stage, size) for size in stage.sizes(largest, smallest))
    if not (setter := next((setter for setter in setters if setter.fits(paragraphs, frame)), None)):
        return None
    wider = (replace(setter, gap=gap) for gap in (1.1, 0.8) if len(paragraphs) > 1)
    return next((one for one in wider if one.fits(paragraphs, frame._replace(height=frame.height * 0.92))), setter)
