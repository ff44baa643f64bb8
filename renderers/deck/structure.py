"""What the parts of a planned deck are to a reader: headings, lists, figures and links. PDF and HTML tag them so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from docgen.renderers.deck.model import Align, Deck, Group, Line, Slide, Text, Zone
from docgen.renderers.layout.drawing import LEADING, Box
from docgen.renderers.layout.panels import text_of
from docgen.text.inline import Spans, literal


class NumberedSlide(NamedTuple):
    slide: Slide
    number: int
    level: int
    """Of its title: 0 on the cover, 2 after a divider, and otherwise 1."""
    anchors: Sequence[str]
    """Those that no earlier slide has."""

    @property
    def anchor(self) -> str:
        return f"slide_{self.number}"

    def number_in(self, zone: Zone) -> Text:
        line = Line(literal(str(self.number)), zone.size, zone.color, zone.size * LEADING)
        return Text(frame=zone.frame, lines=[line], align=zone.align, anchor=zone.anchor)


def numbered(deck: Deck) -> Iterator[NumberedSlide]:
    usual, taken = 1, set[str]()
    for number, slide in enumerate(deck.slides, 1):
        level = {"cover": 0, "cover_picture": 0, "section": 1}.get(slide.layout, usual)
        usual = 2 if slide.layout == "section" else usual
        anchors = [anchor for anchor in dict.fromkeys(slide.anchors) if anchor not in taken]
        taken.update(anchors)
        yield NumberedSlide(slide, number, level, anchors)


def linked_within(anchors: frozenset[str], spans: Spans) -> Spans:
    """A reference to something that no slide shows is plain text."""
    return tuple(span._replace(target=None) if span.target and span.target not in anchors else span for span in spans)


@dataclass
class ListItem:
    line: Line
    deeper: list["Line | Listing"] = field(default_factory=list)


@dataclass
class Listing:
    is_numbered: bool
    items: list[ListItem] = field(default_factory=list)


def nested(lines: Sequence[Line]) -> list[Line | Listing]:
    """The lines in their order, with those that have a marker gathered into lists."""
    whole, path = list[Line | Listing](), list[ListItem]()
    for line in lines:
        if not line.marker:
            whole.append(line)
            path.clear()
            continue
        while path and path[-1].line.depth >= line.depth:
            path.pop()
        siblings, is_numbered = path[-1].deeper if path else whole, line.number is not None
        listing = siblings[-1] if siblings else None
        if not (isinstance(listing, Listing) and listing.is_numbered == is_numbered):
            siblings.append(listing := Listing(is_numbered))
        listing.items.append(item := ListItem(line))
        path.append(item)
    return whole


def is_figure(group: Group) -> bool:
    """Whether its alt text is read in place of its words, as a diagram's is. Cards and callouts are read as text."""
    return bool(group.drawing.alt) and not group.texts and group.drawing.alt != text_of(group.drawing)


def texts_of(group: Group, *, rtl: bool) -> Iterator[Text]:
    """Those of its shapes, and then those on top of them."""
    for box in group.drawing.parts:
        if isinstance(box, Box) and box.text:
            lines = [
                Line(one.spans, one.size, one.color, one.size * LEADING, one.space_before, one.bold, one.display)
                for one in box.text
            ]
            text = Text(frame=box.frame, lines=lines, anchor=box.anchor, insets=box.insets, align="center")
            yield text if box.align == "center" else replace(text, align=side_of(box.align, rtl=rtl))
    yield from group.texts


def side_of(side: Literal["left", "right"], *, rtl: bool) -> Align:
    return "start" if (side == "right") == rtl else "end"


def footnote_of(line: Line) -> int | None:
    """Its number, if the line is a footnote: that opens with its own mark."""
    return line.spans[0].note if line.spans else None
