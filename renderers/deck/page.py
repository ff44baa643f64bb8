"""A draft on one layout: its title, its foot, and the frames that these leave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from docgen.renderers.deck.content import Draft
from docgen.renderers.deck.foot import Foot, foot_of, speakers_notes
from docgen.renderers.deck.model import Image, Item, Layout, LayoutName, Line, Slide, Slot, Text, Zone
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.layout.line_breaks import line_starts
from docgen.text.inline import Span, Spans, cut, plain

_LARGEST_MESSAGE = 32  # a template's titles are sized for a word or two
_SMALLEST_TITLE, _LEGIBLE_TITLE = 14, 22
_MOST_SHRINKING = 0.25
_LONGEST_TITLE = 400  # characters


class Composed(NamedTuple):
    page: "Page"
    items: Sequence[Item]
    """Without the title and the foot."""
    look: str
    """Neighbours that could differ do not have the same."""
    title: Text | None = None
    """If it does not stand where its layout has it."""

    def slide(self) -> Slide:
        page, draft = self.page, self.page.draft
        title = self.title or page.title
        backdrops = [item for item in self.items if isinstance(item, Image) and item.is_backdrop]
        items = [*backdrops, title, *self.items[len(backdrops) :], page.foot.text]
        notes = speakers_notes(draft, page.foot, page.stage.book)
        if title and title.lines[0].spans != page.words:
            notes.insert(0, draft.title)
        return Slide(
            layout=page.name,
            title=page.words,
            items=[item for item in items if item],
            notes=notes,
            anchors=draft.all_anchors,
        )


@dataclass(frozen=True)
class Page:
    draft: Draft
    name: LayoutName
    stage: Stage

    @classmethod
    def on(cls, draft: Draft, name: LayoutName, stage: Stage) -> "Page":
        """Or on the usual layout, if a template lacks that one."""
        return cls(draft, name if name in stage.design.layouts else "content", stage)

    @classmethod
    def if_offered(cls, draft: Draft, name: LayoutName, stage: Stage) -> "Page | None":
        """None too if its title would be small there."""
        page = cls(draft, name, stage) if name in stage.design.layouts else None
        return page if page and (not page.title or page.title.lines[0].size >= _LEGIBLE_TITLE) else None

    @property
    def layout(self) -> Layout:
        return self.stage.design.layouts[self.name]

    @cached_property
    def foot(self) -> Foot:
        return foot_of(self.draft, self.layout, self.stage)

    def frame(self, slot: Slot) -> Frame:
        """Inside the placeholder's margins, and above the foot."""
        zone = self.layout.zones.get(slot)
        return self.foot.clear(zone.inside if zone else self.stage.body)

    @property
    def body(self) -> Frame:
        return self.foot.clear(self.stage.body)

    @cached_property
    def words(self) -> Spans:
        book, spans = self.stage.book, self.stage.shown(self.draft.title)
        says_so = spans and self.draft.continues and book.genre.has_running_heads
        return (*spans, Span(f" ({book.labels.continued})")) if says_so else spans

    @cached_property
    def title(self) -> Text | None:
        zone = self.layout.zones["title"]
        is_usual = self.name in ("content", "two", "takeaway", "title_only")
        largest = min(zone.size, _LARGEST_MESSAGE * self.stage.scale) if is_usual else zone.size
        if not self.words:
            return None
        line = fitted_line(self.words, zone, largest, self.stage)
        title = in_zone(zone, "title", [_on_two_lines(line, zone, self.stage) if self.name == "cover" else line])
        # How a template aligns its titles is not known.
        return (
            title
            if "pptx" in self.stage.job.templates or zone.fill or self.name == "side"
            else balanced(title, self.stage)
        )

    def composed(self, items: Sequence[Item], look: str) -> Composed:
        return Composed(self, items, look)


def fitted_line(spans: Spans, zone: Zone, largest: float, stage: Stage) -> Line:
    """In the largest type at which the zone holds it and no word is broken. What even the smallest cannot is cut."""
    shown, frame = cut(spans, 0, _LONGEST_TITLE), zone.inside

    def breaks_no_word(ends: list[int]) -> bool:
        return len(ends) == 1 or set(line_starts(plain(shown), stage.book.language)).issuperset(ends[:-1])

    size = largest
    while True:
        line = stage.line(shown, size, zone.color, bold=zone.bold, display=zone.display)
        ends, most = stage.line_ends(line, frame.width), int(frame.height / line.leading + 0.01)
        if size - 2 < _SMALLEST_TITLE:
            break
        if len(ends) <= most and breaks_no_word(ends):
            break
        size -= 2
    if len(ends) <= max(most, 1) and shown == spans:
        return line
    return line._replace(spans=(*cut(shown, 0, max(ends[: max(most, 1)][-1] - 4, 1)), Span("…")))


def _on_two_lines(line: Line, zone: Zone, stage: Stage) -> Line:
    """If somewhat smaller type is enough for that."""
    sizes = (line.size - step for step in range(0, int(line.size * _MOST_SHRINKING) + 1, 2))
    smaller = (line._replace(size=size, leading=line.leading * size / line.size) for size in sizes)
    return next((one for one in smaller if len(stage.line_ends(one, zone.inside.width)) <= 2), line)


def in_zone(zone: Zone, slot: Slot, lines: Sequence[Line]) -> Text:
    return Text(
        frame=zone.frame,
        lines=lines,
        name="Title" if slot == "title" else "Text",
        slot=slot,
        align=zone.align,
        anchor=zone.anchor,
        fill=zone.fill,
        insets=zone.insets,
    )


def snug(text: Text, stage: Stage) -> Text:
    """No taller than its lines."""
    height = stage.height(text.lines, text.frame.width - 2 * text.insets[0]) + 2 * text.insets[1]
    return replace(text, frame=text.frame._replace(height=height))


def balanced(text: Text, stage: Stage) -> Text:
    """Narrowed, so that its last line is not one word. A reader's font may be narrower, and would else break it so."""
    across, frame = text.insets[0], text.frame

    def count_lines(width: float) -> int:
        return sum(len(stage.line_ends(line, width)) for line in text.lines)

    if (count := count_lines(frame.width - 2 * across)) == len(text.lines):
        return text
    widths = (frame.width * share / 20 for share in range(12, 20))
    width = next((w for w in widths if count_lines((w - 2 * across) * 0.97) == count), frame.width)
    shift = 0.5 if text.align == "center" else stage.book.rtl
    return replace(text, frame=frame._replace(x=frame.x + (frame.width - width) * shift, width=width))
