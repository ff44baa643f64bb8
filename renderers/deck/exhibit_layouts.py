"""The layouts of a slide with exhibits. Each gives None where it does not suit them or cannot hold them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from docgen.renderers.book.blocks import Cards, Chart, Diagram, Figure, KeyFigures, Panel, Steps
from docgen.renderers.deck.content import Draft, Exhibit, Grid, Prose, SlideParagraph
from docgen.renderers.deck.exhibits import CAPTION_GAP, caption_of, placed, placed_caption, smallest_type
from docgen.renderers.deck.model import SMALLEST_TYPE, Group, Item, Slot, Text
from docgen.renderers.deck.page import Composed, Page, snug
from docgen.renderers.deck.pictures import bleeding
from docgen.renderers.deck.prose import largest_setter
from docgen.renderers.deck.stacking import Stack, stacked, without
from docgen.renderers.deck.stage import Stage, flush
from docgen.renderers.deck.text_layouts import with_bar
from docgen.renderers.layout.drawing import Frame
from docgen.text.inline import Spans, plain

ExhibitLayout = Callable[[Draft, Stage], Composed | None]

_GAP, _SMALLEST_WORDS, _TAKEAWAY_TYPE = 18.0, 16, 20
_COLUMNS: tuple[Slot, ...] = ("body", "second")
_MOST_CROP_BEHIND_A_TITLE, _MOST_CROP_BESIDE_TEXT = 0.27, 0.43
_MOST_CATEGORIES_IN_HALF, _MOST_ROWS = 12, 4
_SHARE_OF_TAKEAWAY, _SHARE_OF_TEXT, _SHARE_BESIDE_PICTURE = 0.27, 0.33, 0.42
_SHARE_OF_INTRODUCTION, _SHARE_OF_KEY_FIGURES = 0.3, 0.3


def layouts_for(draft: Draft, stage: Stage) -> Sequence[ExhibitLayout]:
    """In the order in which they are tried."""
    exhibits, has_words = draft.exhibits, bool(draft.paragraphs or draft.takeaways)
    if len(exhibits) != 1:
        return (under_key_figures, side_by_side) if len(exhibits) == 2 and not draft.paragraphs else ()
    match exhibits[0]:
        case Figure() if not stage.book.genre.picture_pages:
            return (picture_beside_text, beside_words, under_words) if has_words else (full_picture, under_words)
        case Grid() as grid if len(grid.table.rows) <= _MOST_ROWS and not draft.paragraphs:
            return (under_words, beside_words) if has_words else (under_words,)
        case Diagram() if has_words:
            return (diagram_with_words,)
        case Chart() | Grid() | Diagram() | Figure():
            return (beside_words, under_words) if has_words else (under_words,)
        case Cards() | Steps() if draft.role == "closing":
            return (rows_beside_title, under_words)
        case _:
            return (under_words,)


def alternatives_for(draft: Draft) -> Sequence[ExhibitLayout]:
    """Those that are equally good, where a neighbour has the same look."""
    from docgen.renderers.deck.panels.cards import is_comparison

    match draft.exhibits:
        case [Cards() as cards] if not is_comparison(cards) and len(cards.items) <= _MOST_ROWS:
            return (under_words, rows_beside_title)
        case [KeyFigures() as figures] if 1 < len(figures.items) <= _MOST_ROWS:
            return (under_words, rows_beside_title)
    return ()


def _caption(exhibit: Exhibit, page: Page) -> Spans:
    """Unless the title says the same."""
    spans = caption_of(exhibit)
    return () if spans and plain(page.stage.shown(spans)) == plain(page.stage.shown(page.draft.title)) else spans


def _look(exhibit: Exhibit, stack: Stack) -> str:
    if isinstance(exhibit, KeyFigures | Cards):
        return "tiles"
    return next((item.name for item in stack.items if isinstance(item, Group)), type(exhibit).__name__)


def _smallest(draft: Draft) -> float:
    return SMALLEST_TYPE if draft.is_tight else _SMALLEST_WORDS


def _text(draft: Draft, frame: Frame, stage: Stage, slot: Slot | None, largest: float) -> Stack | None:
    paragraphs = draft.paragraphs
    if len(paragraphs) == 1 and paragraphs[0].marker == "•":  # one point is no list
        paragraphs = [SlideParagraph(paragraphs[0].spans)]
    setter = largest_setter(paragraphs, frame, stage, largest, _smallest(draft))
    if not setter:
        return None
    code = (setter.line(paragraph) for paragraph in paragraphs if paragraph.kind == "code")
    breaks_code = any(len(stage.line_ends(line, frame.width)) > plain(line.spans).count("\n") + 1 for line in code)
    return None if breaks_code else setter.stack(paragraphs, frame, slot)


def _words_beside(draft: Draft, frame: Frame, stage: Stage, slot: Slot) -> Stack | None:
    """The text, and under it the takeaway behind its bar."""
    for size in stage.sizes(_TAKEAWAY_TYPE, _smallest(draft)):
        lines = [stage.line(spans, size, stage.colors.heading)._replace(space_before=size) for spans in draft.takeaways]
        takeaway = with_bar(lines, frame, stage, None if draft.paragraphs else slot) if lines else None
        if takeaway and takeaway.height > frame.height * (0.6 if size > 18 else 1):
            continue
        text = _text(
            draft, without(frame, takeaway, gap=_GAP * 1.7), stage, slot, 22 if not takeaway else size / stage.scale
        )
        if text or not takeaway:
            return text and stacked(text, takeaway, gap=_GAP * 1.7)
    return None


def _band(draft: Draft, frame: Frame, stage: Stage) -> Stack:
    """The takeaways, across the slide."""
    colors, is_filled = stage.colors, stage.theme.filled
    for size in stage.sizes(_TAKEAWAY_TYPE, _SMALLEST_WORDS) if draft.takeaways else ():
        lines = flush(
            [stage.line(spans, size, colors.heading)._replace(space_before=size / 3) for spans in draft.takeaways]
        )
        stack = with_bar(lines, frame, stage, None)
        if is_filled and stage.theme.card_style != "tinted":
            text = Text(frame=frame, lines=lines, name="Takeaway", anchor="middle", fill=colors.tint, insets=(size, 10))
            stack = Stack([text := snug(text, stage)], text.frame.height)
        if stack.height <= size * 2.6 * len(lines) or size <= _SMALLEST_WORDS * stage.scale:
            return stack
    return Stack([], 0)


def beside_words(draft: Draft, stage: Stage) -> Composed | None:
    """A takeaway follows its exhibit. Text keeps the side that it had."""
    [exhibit] = draft.exhibits
    share = _SHARE_OF_TEXT if draft.paragraphs else _SHARE_OF_TAKEAWAY
    share = _SHARE_BESIDE_PICTURE if stage.book.genre.picture_pages else share
    text_leads = isinstance(draft.pieces[0], Prose) or (isinstance(exhibit, Figure) and stage.book.genre.picture_pages)
    page = Page.on(draft, "two" if draft.paragraphs else "takeaway", stage)
    order = 1 if text_leads else -1
    aside, frame = stage.columns(page.body, *(share, 1 - share)[::order])[::order]
    slots = _COLUMNS[::order]
    if isinstance(exhibit, Grid) and (exhibit.is_part or sum(exhibit.demand.ideal) * _smallest(draft) > frame.width):
        return None
    if not (words := _words_beside(draft, aside, stage, slots[0])):
        return None
    if not (shown := placed(exhibit, frame, stage, slots[1], _caption(exhibit, page))):
        return None
    first, second = (words.centred_in(aside), shown.centred_in(frame))[::order]
    return page.composed([*first, *second], _look(exhibit, shown))


def under_words(draft: Draft, stage: Stage) -> Composed | None:
    """One exhibit across the slide, with a brief text over or under it and its takeaway last."""
    [exhibit] = draft.exhibits
    is_drawn = isinstance(exhibit, Panel | Diagram)
    page = Page.on(draft, "title_only" if is_drawn and not draft.paragraphs else "content", stage)
    body, band = page.body, _band(draft, page.body, stage)
    introduction = body._replace(height=body.height * (0.45 if draft.is_tight else _SHARE_OF_INTRODUCTION))
    if not (text := _text(draft, introduction, stage, "body", 20)):
        return None
    room, gap = without(body, text, band, gap=_GAP * 1.4), _GAP * 1.4
    if not (shown := placed(exhibit, room, stage, None if text.items else "body", _caption(exhibit, page))):
        return None
    whole = stacked(*((text, shown) if isinstance(draft.pieces[0], Prose) else (shown, text)), band, gap=gap)
    is_part = isinstance(exhibit, Grid) and exhibit.is_part
    return page.composed(
        whole.items if is_part and whole.height > body.height / 2 else whole.centred_in(body), _look(exhibit, shown)
    )


def diagram_with_words(draft: Draft, stage: Stage) -> Composed | None:
    """Whichever way leaves it larger."""

    def size(composed: Composed) -> float:
        return min(smallest_type(i.drawing) for i in composed.items if isinstance(i, Group) and i.name == "Diagram")

    return max(filter(None, (beside_words(draft, stage), under_words(draft, stage))), key=size, default=None)


def under_key_figures(draft: Draft, stage: Stage) -> Composed | None:
    figures, exhibit = sorted(draft.exhibits, key=lambda one: not isinstance(one, KeyFigures))
    if not isinstance(figures, KeyFigures) or len(figures.items) < 2 or isinstance(exhibit, Figure):
        return None
    page = Page(draft, "content", stage)
    body = page.body
    if not (strip := placed(figures, body._replace(height=body.height * _SHARE_OF_KEY_FIGURES), stage, None, ())):
        return None
    room = without(body, strip, gap=_GAP)
    frame, aside = stage.columns(room, 1 - _SHARE_OF_TAKEAWAY, _SHARE_OF_TAKEAWAY) if draft.takeaways else (room, room)
    shown, words = (
        placed(exhibit, frame, stage, "body", _caption(exhibit, page)),
        _words_beside(draft, aside, stage, "second"),
    )
    if not (shown and words):
        return None
    lower = frame._replace(height=max(shown.height, words.height))
    both = Stack([*shown.centred_in(lower), *words.centred_in(lower)], lower.height)
    return page.composed(stacked(strip, both, gap=_GAP).centred_in(body), "dashboard")


def side_by_side(draft: Draft, stage: Stage) -> Composed | None:
    """Two charts, tables or pictures. Two parts of one table have their caption once."""
    first, second = draft.exhibits
    if not all(_suits_half(exhibit, draft.is_tight) for exhibit in draft.exhibits):
        return None
    are_parts = [isinstance(exhibit, Grid) and exhibit.is_part for exhibit in draft.exhibits]
    if any(are_parts) and not (all(are_parts) and caption_of(first) == caption_of(second)):
        return None
    page = Page.on(draft, "two", stage)
    body, band = page.body, _band(draft, page.body, stage)
    shared = placed_caption(_caption(first, page) if all(are_parts) else (), body, stage)
    frames = stage.columns(without(without(body, band, gap=_GAP), shared, gap=CAPTION_GAP), 0.5, 0.5)
    items, height = list[Item](), 0.0
    for exhibit, frame, slot in zip(draft.exhibits, frames, _COLUMNS, strict=True):
        if isinstance(exhibit, Grid) and sum(exhibit.demand.ideal) * SMALLEST_TYPE * stage.scale > frame.width:
            return None
        if not (shown := placed(exhibit, frame, stage, slot, () if all(are_parts) else caption_of(exhibit))):
            return None
        items, height = [*items, *shown.items], max(height, shown.height)
    both = stacked(shared, Stack(items, height), gap=CAPTION_GAP)
    return page.composed(stacked(both, band, gap=_GAP).centred_in(body), "two")


def _suits_half(exhibit: Exhibit, is_tight: bool) -> bool:
    if isinstance(exhibit, Chart):
        return is_tight or exhibit.kind in ("line", "area") or len(exhibit.categories) <= _MOST_CATEGORIES_IN_HALF
    return isinstance(exhibit, Grid) or (is_tight and isinstance(exhibit, Figure | Diagram))


def rows_beside_title(draft: Draft, stage: Stage) -> Composed | None:
    """The items of a panel, one under another."""
    from docgen.renderers.deck.panels import placed_panel

    [panel], page = draft.exhibits, Page.if_offered(draft, "side", stage)
    if draft.role == "closing" and isinstance(panel, Steps) and "side" not in stage.design.layouts:
        page = Page.on(draft, "title_only", stage)  # arrows would say that one has to wait for the other
    if not page or not page.title or draft.paragraphs or not isinstance(panel, Panel):
        return None
    frame = page.frame("body")
    band = _band(draft, frame, stage)
    if not (group := placed_panel(panel, without(frame, band, gap=_GAP * 2), stage, as_rows=True)):
        return None
    return page.composed(stacked(Stack([group], group.frame.height), band, gap=_GAP * 2).centred_in(frame), "side")


def full_picture(draft: Draft, stage: Stage) -> Composed | None:
    [figure], page = draft.exhibits, Page.if_offered(draft, "picture", stage)
    if (
        not page
        or not isinstance(figure, Figure)
        or any(span.is_mark for span in (*draft.title, *figure.caption.spans))
    ):
        return None
    if not (image := bleeding(figure, page.layout.zones["picture"].frame, _MOST_CROP_BEHIND_A_TITLE)):
        return None
    items: list[Item] = [replace(image, is_backdrop=True)]
    if caption := _caption(figure, page):
        zone = page.layout.zones["title"]
        line = stage.line(caption, SMALLEST_TYPE, stage.colors.text)
        frame = zone.frame._replace(y=zone.frame.y + zone.frame.height, height=28)
        if len(stage.line_ends(line, zone.inside.width)) > 1:
            return None
        paper, insets = stage.colors.paper, (zone.insets[0], 0)
        items.append(Text(frame=frame, lines=[line], name="Caption", anchor="middle", fill=paper, insets=insets))
    return page.composed(items, "picture")


def picture_beside_text(draft: Draft, stage: Stage) -> Composed | None:
    [figure], page = draft.exhibits, Page.if_offered(draft, "beside", stage)
    if not page or not page.title or not isinstance(figure, Figure):
        return None
    if not (image := bleeding(figure, page.layout.zones["picture"].frame, _MOST_CROP_BESIDE_TEXT)):
        return None
    title, lower = snug(page.title, stage), page.frame("body")
    column = page.layout.zones["title"].frame._replace(height=lower.y + lower.height - title.frame.y)
    head, caption = Stack([title], title.frame.height), placed_caption(_caption(figure, page), column, stage)
    if not (words := _words_beside(draft, without(column, head, caption, gap=_GAP * 1.4), stage, "body")):
        return None
    placed_title, *others = stacked(head, words, caption, gap=_GAP * 1.4).centred_in(column)
    assert isinstance(placed_title, Text)
    return Composed(page, [*others, image], "beside", placed_title)
