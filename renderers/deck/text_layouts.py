"""The layouts of a slide that has only text. Each gives None where it does not suit the text or cannot hold it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from docgen.renderers.book.blocks import Card, Cards, Panel, Step, Steps
from docgen.renderers.deck.content import Draft, Prose, SlideParagraph
from docgen.renderers.deck.design import accent_on
from docgen.renderers.deck.model import SMALLEST_TYPE, Equation, Group, Item, Line, Slot, Text
from docgen.renderers.deck.page import Composed, Page, in_zone, snug
from docgen.renderers.deck.prose import Setter, largest_setter
from docgen.renderers.deck.stacking import Stack, stacked
from docgen.renderers.deck.stage import Stage, flush
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part
from docgen.text.inline import Spans, cut, literal, plain

TextLayout = Callable[[Draft, Stage], Composed | None]

PAGED_TYPE = 18
"""Text that needs smaller type than this takes more slides."""
_LONGEST_STATEMENT, _LONGEST_POINT = 220, 170  # characters
_MOST_POINTS_AS_CARDS = 6
_FEWEST_IN_TWO_COLUMNS = 7


def layouts_for(draft: Draft, stage: Stage) -> Sequence[TextLayout]:
    """Those that are equally good, the likeliest first. `running_text` holds what none of them does."""
    paragraphs, kinds = draft.paragraphs, {paragraph.kind for paragraph in draft.paragraphs}
    if stage.book.genre.picture_pages or any(isinstance(piece, Prose) and piece.size for piece in draft.pieces):
        return ()
    if "quote" in kinds and kinds <= {"quote", "attribution"}:
        return (quotation,)
    if len(paragraphs) <= 1 and kinds <= {"plain", "bullet"} and not any(one.is_task for one in paragraphs):
        return (statement, large_sentence)
    if paragraphs[0].kind == "equation" and {paragraph.kind for paragraph in paragraphs[1:]} == {"bullet"}:
        return (equation_with_terms,)
    if kinds != {"bullet"}:
        return ()
    if draft.role:
        return (beside_title, partial(as_panel, as_rows=True))
    has_leads = all(_lead(paragraph.spans)[0] for paragraph in paragraphs)
    return (as_panel, beside_title) if has_leads else (beside_title, as_panel)


def statement(draft: Draft, stage: Stage) -> Composed | None:
    """The title is the slide, and one sentence may stand under it."""
    texts = [paragraph.spans for paragraph in draft.paragraphs]
    if draft.continues or sum(len(plain(spans)) for spans in texts) > _LONGEST_STATEMENT:
        return None
    if not (page := Page.if_offered(draft, "statement", stage)) or not page.title:
        return None
    zones = page.layout.zones
    title, top = snug(page.title, stage), zones["title"].frame.y
    below = [snug(in_zone(zones["body"], "body", [stage.line(s, 24, zones["body"].color)]), stage) for s in texts]
    mark = title.frame._replace(width=72, height=4 if stage.theme.filled else 1.5)
    shift = {"start": float(stage.book.rtl), "center": 0.5, "end": 1}[title.align] * (title.frame.width - mark.width)
    dash = _ornament(mark._replace(x=mark.x + shift), accent_on(page.layout.ground, stage.colors))
    parts: list[Item] = [title, dash, *below]
    stacks = [Stack([replace(one, frame=one.frame._replace(y=top))], one.frame.height) for one in parts]
    whole, frame = stacked(*stacks, gap=22), page.frame("body")
    room = frame._replace(y=top, height=frame.y + frame.height - top)
    placed, *others = whole.centred_in(room)
    assert isinstance(placed, Text)
    return Composed(page, others, "statement", placed) if whole.height <= room.height else None


def _ornament(frame: Frame, color: str) -> Group:
    bar = Box(frame=frame._replace(x=0, y=0), fill=color)
    return Group(frame=frame, name="Accent", drawing=Drawing(frame.width, frame.height, [bar]))


def with_bar(lines: Sequence[Line], frame: Frame, stage: Stage, slot: Slot | None) -> Stack:
    """Text that stands out, behind a bar of its own height."""
    room = stage.indented(frame, lines[0].size * 0.6 + 8)
    text = snug(
        Text(frame=room, lines=flush(lines), slot=slot, anchor="middle", marker_color=stage.colors.accent), stage
    )
    weight = 4 if stage.theme.filled else 1.5
    bar = Frame(frame.x + (frame.width - weight) * stage.book.rtl, frame.y, weight, text.frame.height)
    return Stack([text, _ornament(bar, stage.colors.accent)], text.frame.height)


def large_sentence(draft: Draft, stage: Stage) -> Composed | None:
    page = Page(draft, "content", stage)
    if not draft.paragraphs:
        return None if draft.title else page.composed([], "empty")
    spans, body = draft.paragraphs[0].spans, page.body
    frame = body._replace(x=body.x + body.width * 0.06, width=body.width * 0.88)
    for size in stage.sizes(40, 26) if len(plain(spans)) <= 2 * _LONGEST_STATEMENT else ():
        stack = with_bar([stage.line(spans, size, stage.colors.heading)], frame, stage, "body")
        if stack.height <= frame.height * 0.62:
            return page.composed(stack.centred_in(frame), "sentence")
    return None


def quotation(draft: Draft, stage: Stage) -> Composed | None:
    from docgen.renderers.layout.icons import icon

    page, colors = Page(draft, "content", stage), stage.colors
    body, side = page.body, 56 * page.body.height / 362
    frame = body._replace(x=body.x + body.width * 0.06, width=body.width * 0.88)
    room = stage.indented(frame, side + stage.gutter)
    if not Setter(stage, 20).fits(draft.paragraphs, room):
        return None
    sign: Part = icon("quote", Frame(0, 0, side, side), colors.accent)
    corner = Frame(frame.x + (frame.width - side) * stage.book.rtl, frame.y, side, side)
    for size in stage.sizes(36, 20):
        lines = [
            stage.line(one.spans, max(size * 0.6, 16), colors.muted)._replace(space_before=size * 0.7)
            if one.kind == "attribution"
            else stage.line(one.spans, size, colors.heading, display=True)._replace(space_before=size * 0.5)
            for one in draft.paragraphs
        ]
        text = snug(Text(frame=room, lines=flush(lines), name="Quotation", slot="body"), stage)
        if text.frame.height <= frame.height * 0.8:
            mark = Group(frame=corner, name="Quotation mark", drawing=Drawing(side, side, [sign]))
            return page.composed(Stack([text, mark], text.frame.height).centred_in(frame), "quotation")
    return None


def equation_with_terms(draft: Draft, stage: Stage) -> Composed | None:
    page, (equation, *terms) = Page.on(draft, "two", stage), draft.paragraphs
    left, right = stage.columns(page.body, 0.5, 0.5)
    shown, setter = (
        Setter(stage, 42 * stage.scale).stack([equation], left, None),
        largest_setter(terms, right, stage, 24, 18),
    )
    if not setter or any(isinstance(item, Equation) and item.size < setter.size for item in shown.items):
        return None
    return page.composed([*shown.centred_in(left), *setter.stack(terms, right, "second").centred_in(right)], "equation")


def beside_title(draft: Draft, stage: Stage) -> Composed | None:
    """Points in large type, with the title on a panel."""
    if not draft.title or draft.continues or not (page := Page.if_offered(draft, "side", stage)):
        return None
    frame = page.frame("body")
    if not (setter := largest_setter(draft.paragraphs, frame._replace(height=frame.height * 0.9), stage, 30, 20)):
        return None
    return page.composed(_filling(setter.stack(draft.paragraphs, frame, "body"), frame), "side")


def _filling(stack: Stack, frame: Frame) -> list[Item]:
    """A lone text keeps the whole of its placeholder, so that there is room to add to it."""
    if len(stack.items) == 1 and isinstance(text := stack.items[0], Text):
        return [replace(text, frame=frame, anchor="top" if stack.height > frame.height * 0.85 else "middle")]
    return stack.centred_in(frame)


def as_panel(draft: Draft, stage: Stage, *, as_rows: bool = False) -> Composed | None:
    """Short points as cards, or as steps if they are numbered."""
    from docgen.renderers.deck.panels import placed_panel

    points = draft.paragraphs
    are_simple = all(len(plain(one.spans)) <= _LONGEST_POINT and not (one.depth or one.is_task) for one in points)
    numbers = [point.number for point in points]
    if len(points) > _MOST_POINTS_AS_CARDS or not are_simple or (any(numbers) and not all(numbers)):
        return None
    leads = [_lead(point.spans) for point in points]
    leads = leads if all(title for title, _ in leads) else [((), point.spans) for point in points]
    panel: Panel = Cards(tuple(Card(title, text, None) for title, text in leads), ())
    if all(numbers):
        panel = Steps(tuple(Step(literal(str(n)), *lead) for n, lead in zip(numbers, leads, strict=True)), False, ())
    page = Page.on(draft, "title_only", stage)
    group = placed_panel(panel, page.body, stage, as_rows=as_rows and all(numbers))
    return page.composed(Stack([group], group.frame.height).centred_in(page.body), "tiles") if group else None


def _lead(spans: Spans) -> tuple[Spans, Spans]:
    """The bold words that a point opens with, and the rest, if that can be read by itself."""
    text, length = plain(spans), len(spans[0].text) if spans and spans[0].bold else 0
    if not length or not (found := re.compile(r"(?:(?<=[.:!?])|\s*[.:–—])\s+").match(text, length)):
        return (), spans
    return cut(spans, 0, len(text[:length].rstrip(".:"))), cut(spans, found.end())


def running_text(draft: Draft, stage: Stage) -> Composed | None:
    page, paragraphs = Page(draft, "content", stage), draft.paragraphs
    if size := next((piece.size for piece in draft.pieces if isinstance(piece, Prose)), None):
        stack = Setter(stage, size).stack(paragraphs, page.body, "body")
        return page.composed(_filling(stack, page.body), "text") if stack.height <= page.body.height + 0.01 else None
    smallest = SMALLEST_TYPE if draft.is_tight else PAGED_TYPE
    is_brief = sum(len(plain(paragraph.spans)) for paragraph in paragraphs) <= _LONGEST_STATEMENT
    setter = largest_setter(paragraphs, page.body, stage, 28 if is_brief else 22, smallest)
    if halved := _in_two_columns(draft, stage, setter.size if setter else smallest):
        return halved
    return page.composed(_filling(setter.stack(paragraphs, page.body, "body"), page.body), "text") if setter else None


def _in_two_columns(draft: Draft, stage: Stage, smallest: float) -> Composed | None:
    """Many short points, or points under headings of their own."""
    paragraphs = draft.paragraphs
    headed = [at for at, paragraph in enumerate(paragraphs) if at and paragraph.kind == "heading"]
    are_points = len(paragraphs) >= _FEWEST_IN_TWO_COLUMNS and all(one.kind == "bullet" for one in paragraphs)
    starts = [at for at, one in enumerate(paragraphs) if at and not one.depth] if are_points else headed
    if not starts or not (are_points or paragraphs[0].kind == "heading"):
        return None
    middle = min(starts, key=lambda at: abs(at - (len(paragraphs) + 0.5) / 2))
    page = Page.on(draft, "two", stage)
    halves: list[Sequence[SlideParagraph]] = [paragraphs[:middle], paragraphs[middle:]]
    frames = stage.columns(page.body, 0.5, 0.5)
    setters = [largest_setter(half, frames[0], stage, 24, smallest / stage.scale) for half in halves]
    if not (setters[0] and setters[1]):
        return None
    setter = min(setters[0], setters[1], key=lambda one: (one.size, one.gap))
    slots: tuple[Slot, Slot] = ("body", "second")
    stacks = [setter.stack(*column) for column in zip(halves, frames, slots, strict=True)]
    both = Stack([*stacks[0].items, *stacks[1].items], max(stack.height for stack in stacks))
    return page.composed(both.centred_in(page.body), "columns") if both.height <= page.body.height else None
