"""Strips onto pages, and footnotes under the strips that mark them."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from docgen.renderers.book.floats import UNNOTICED_GAP
from docgen.renderers.pdf import floats
from docgen.renderers.pdf.marks import Strip, stack_height

Room = Callable[[int, bool], float]
"""The height free on the page with this index, upright or landscape."""
NotesOf = Callable[[Sequence[Strip], Collection[int]], dict[int, list[Strip]]]
"""By number, the footnotes that some strips mark, but for those that have been shown."""

ABOVE_NOTES = 18  # points between the text and its footnotes, where their rule is drawn
_LONGEST_UNBROKEN_NOTE = 4  # lines
_FEWEST_NOTE_LINES = 2  # on each side of a break


@dataclass
class Page:
    landscape: bool
    free: float
    strips: list[Strip] = field(default_factory=list)
    notes: list[Strip] = field(default_factory=list)

    def height_of(self, strips: Sequence[Strip]) -> float:
        return stack_height(strips) + (strips[0].space_before if self.strips else 0)

    def height_of_notes(self, notes: Sequence[Strip]) -> float:
        if not notes:
            return 0
        return stack_height(notes) + (notes[0].space_before if self.notes else ABOVE_NOTES)

    def add(self, strips: Sequence[Strip]) -> None:
        self.free -= self.height_of(strips)
        self.strips += strips

    def take_off(self, last: Sequence[Strip]) -> None:
        if last:
            self.free += self.height_of(last)
            del self.strips[-len(last) :]

    def add_notes(self, notes: Sequence[Strip], least: int = 0) -> list[Strip]:
        """As many as fit. Returns the rest."""
        count, free = 0, self.free - (0 if self.notes else ABOVE_NOTES - notes[0].space_before)
        while count < len(notes) and (free := free - notes[count].space_before - notes[count].height) > -0.01:
            count += 1
        if count < len(notes):
            count = max(min(count, len(notes) - _FEWEST_NOTE_LINES), least)
        self.free -= self.height_of_notes(notes[:count])
        self.notes += notes[:count]
        return list(notes[count:])


def paginate(strips: Sequence[Strip], room: Room, notes_of: NotesOf = lambda *_: {}) -> list[Page]:
    pager = _Pager(room, notes_of)
    groups = deque(_kept_together(strips))
    while groups:
        group = groups.popleft()
        turned = any(strip.landscape for strip in group)
        if not turned and (displaced := pager.make_room(group, groups)):
            groups.extendleft(reversed(list(_kept_together(displaced))))
        # What no page could hold in one piece has to break somewhere after all.
        notes = _least_of(notes_of(group, pager.shown))
        whole = stack_height(group) + stack_height(notes) <= room(len(pager.pages), turned) * 0.92
        for part in [group] if whole else [[strip] for strip in group]:
            pager.place(part, turned)
    while pager.run_on:
        pager.add_page_of_notes()
    return pager.pages


class _Pager:
    def __init__(self, room: Room, notes_of: NotesOf) -> None:
        self.room, self.notes_of = room, notes_of
        self.pages: list[Page] = []
        self.shown: set[int] = set()
        self.run_on: list[Strip] = []
        """The lines of footnotes for which their own page had no room."""

    def place(self, part: Sequence[Strip], turned: bool) -> None:
        called = self.notes_of(part, self.shown)
        self.shown.update(called)
        least = _least_of(called)
        if not self._squeezed_in(part, least, turned):
            head = [part[0].table_head] if part[0].table_head else []
            while self.run_on and (
                stack_height([*head, *part, *self.run_on, *least]) + ABOVE_NOTES > self.room(len(self.pages), turned)
            ):
                self.add_page_of_notes()
            self._add_page(turned).add([*head, *part])
        if notes := [*self.run_on, *(strip for note in called.values() for strip in note)]:
            self.run_on = self.pages[-1].add_notes(notes)

    def make_room(self, exhibit: Sequence[Strip], following: deque[list[Strip]]) -> list[Strip]:
        """For an exhibit that does not fit, takes the page's last paragraphs off it and returns them.

        Failing that, it fills the gap with the next paragraphs.
        """
        page = self.pages[-1] if self.pages else None
        if not (page and page.strips and floats.floats(exhibit, page.strips[-1])) or page.landscape or self.run_on:
            return []
        lack = page.height_of(exhibit) - max(strip.most_shrink for strip in exhibit) - page.free
        if lack <= 0 or self.notes_of(exhibit, self.shown):
            return []

        def movable(*, past_its_mention: bool) -> list[Strip]:
            ends = floats.last_paragraphs(page.strips, exhibit[0], past_its_mention=past_its_mention)
            text = next((text for text in ends if page.height_of(text) >= lack), [])
            return [] if self.notes_of(text, ()) else text  # their footnotes are set already

        text = movable(past_its_mention=False)
        if not text and page.free > self.room(len(self.pages) - 1, False) * UNNOTICED_GAP:
            if self._filled_from(following):
                return []
            text = movable(past_its_mention=True)
        page.take_off(text)
        return [replace(text[0], space_before=text[0].space_before * 2), *text[1:]] if text else []

    def _filled_from(self, following: deque[list[Strip]]) -> bool:
        page = self.pages[-1]
        count = floats.count_next_paragraphs(
            following, fits=lambda text: page.height_of(text) <= page.free and not self.notes_of(text, self.shown)
        )
        if count:
            first, *rest = [strip for _ in range(count) for strip in following.popleft()]
            page.add([replace(first, space_before=first.space_before / 2), *rest])
            if following:  # it now comes after the exhibit
                after = following[0][0]
                following[0][0] = replace(after, space_before=max(after.space_before, first.space_before))
        return count > 0

    def add_page_of_notes(self) -> None:
        self.run_on = self._add_page(False).add_notes(self.run_on, least=1)

    def _add_page(self, landscape: bool) -> Page:
        self.pages.append(Page(landscape, self.room(len(self.pages), landscape)))
        return self.pages[-1]

    def _squeezed_in(self, part: Sequence[Strip], notes: Sequence[Strip], turned: bool) -> bool:
        """Whether the last page took the part, if need be with its graphic a little smaller."""
        if not self.pages or self.pages[-1].landscape != turned or self.run_on or part[0].opens_page:
            return False
        page, elastic = self.pages[-1], max(part, key=lambda strip: strip.most_shrink)
        excess = page.height_of(part) + page.height_of_notes(notes) - page.free
        if excess > elastic.most_shrink:
            return False
        page.add([strip.shrunk(excess) if strip is elastic else strip for strip in part] if excess > 0 else part)
        return True


def _least_of(notes: dict[int, list[Strip]]) -> list[Strip]:
    """What must stand on the page of the marks: all but the end of the last note, if that is a long one."""
    if not notes:
        return []
    *earlier, last = notes.values()
    opening = last if len(last) <= _LONGEST_UNBROKEN_NOTE else last[:_FEWEST_NOTE_LINES]
    return [strip for note in (*earlier, opening) for strip in note]


def _kept_together(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        group.append(strip)
        if not strip.keep_with_next:
            yield group
            group = []
    if group:
        yield group
