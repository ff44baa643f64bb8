"""The slides that frame a talk: its cover, its agenda and its dividers."""

from dataclasses import replace

from docgen.renderers.book.blocks import Figure
from docgen.renderers.deck.content import Draft
from docgen.renderers.deck.model import Item, Line, Zone
from docgen.renderers.deck.page import Composed, Page, balanced, fitted_line, in_zone
from docgen.renderers.deck.pictures import bleeding, inside
from docgen.renderers.deck.stage import Stage, flush
from docgen.text.inline import Spans

_MOST_CROP_ON_A_COVER = 0.55
_BYLINE = 0.75  # of the subtitle's size


def cover(draft: Draft, stage: Stage) -> Composed:
    figure = next((piece for piece in draft.pieces if isinstance(piece, Figure)), None)
    page, items = Page(draft, "cover_picture" if figure else "cover", stage), list[Item]()
    texts = [paragraph.spans for paragraph in draft.paragraphs]
    if texts and (zone := page.layout.zones.get("body")):
        text = in_zone(zone, "body", _under_title(texts, zone, stage))
        items.append(text if "pptx" in stage.job.templates else balanced(text, stage))
    else:
        page = replace(page, draft=replace(draft, notes=(*texts, *draft.notes)))
    if figure:
        frame = page.layout.zones["picture"].frame
        may_crop = not stage.book.genre.picture_pages
        items.append((may_crop and bleeding(figure, frame, _MOST_CROP_ON_A_COVER)) or inside(figure, frame))
    return page.composed(items, "cover")


def _under_title(texts: list[Spans], zone: Zone, stage: Stage) -> list[Line]:
    """The subtitle, and in smaller type the byline."""
    first, *others = texts
    size, frame = min(zone.size, 24 * stage.scale), zone.inside
    strip = replace(zone, frame=frame._replace(height=frame.height * 0.35), insets=(0, 0))
    small = [
        fitted_line(spans, strip, max(size * _BYLINE, 14), stage)._replace(space_before=size * 0.6) for spans in others
    ]
    room = replace(strip, frame=frame._replace(height=frame.height - stage.height(small, frame.width)))
    return flush([fitted_line(first, room, size, stage), *small])


def divider(draft: Draft, stage: Stage) -> Composed:
    """Its one paragraph is its number."""
    page = Page(draft, "section", stage)
    zone = page.layout.zones.get("body")
    lines = (
        [fitted_line(one.spans, zone, zone.size, stage) for one in draft.paragraphs] if zone and zone.display else []
    )
    return page.composed([in_zone(zone, "body", lines)] if zone and lines else [], "section")
