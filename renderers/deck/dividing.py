"""Spreading what one slide cannot hold over several, and joining what belongs on one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import (
    Cards,
    Chart,
    Code,
    Diagram,
    Fields,
    Figure,
    KeyFigures,
    Questions,
    Specimen,
    Steps,
)
from docgen.renderers.deck.content import Draft, Exhibit, Grid, Piece, Prose, SlideParagraph
from docgen.renderers.deck.exhibits import CAPTION_GAP, caption_of, placed_caption, with_caption
from docgen.renderers.deck.foot import lowest_body
from docgen.renderers.deck.layouts import Composer
from docgen.renderers.deck.paging import even_pages
from docgen.renderers.deck.prose import Setter
from docgen.renderers.deck.stacking import without
from docgen.renderers.deck.table_parts import table_parts
from docgen.renderers.deck.text_layouts import PAGED_TYPE
from docgen.renderers.deck.topics import code_paragraph, pieces_of
from docgen.text.inline import one_line, plain

_LONGEST_CAPTION, _LONGEST_TAKEAWAY = 300, 240  # characters


def divided(draft: Draft, composer: Composer) -> Iterator[Draft]:
    """A draft of one piece as drafts that each fit a slide."""
    if composer.composed(draft):
        yield draft
        return
    piece, stage = draft.pieces[0] if draft.pieces else Prose(()), composer.stage
    if isinstance(piece, Prose):
        paragraphs = piece.followed_by([SlideParagraph(spans) for spans in draft.takeaways]).paragraphs
        setter = Setter(stage, PAGED_TYPE * stage.scale)
        pages = even_pages(setter, paragraphs, lowest_body(draft, stage))
        yield from replace(draft, takeaways=()).spread_over([Prose(page, setter.size) for page in pages])
    elif len(plain(caption := caption_of(piece))) > _LONGEST_CAPTION:
        yield from _each_divided(draft, [with_caption(piece, ()), Prose((SlideParagraph(caption),))], composer)
    elif isinstance(piece, Grid) and _are_brief(draft):
        yield from _table_drafts(draft, piece, composer)
    elif draft.takeaways and (not _are_brief(draft) or composer.composed(replace(draft, takeaways=()))):
        said = Prose(tuple(SlideParagraph(spans) for spans in draft.takeaways))
        yield from _each_divided(replace(draft, takeaways=()), [piece, said], composer)
    else:
        yield from _each_divided(draft, _smaller(piece, composer), composer)


def _are_brief(draft: Draft) -> bool:
    return sum(len(plain(spans)) for spans in draft.takeaways) <= _LONGEST_TAKEAWAY


def _each_divided(draft: Draft, pieces: Iterable[Piece], composer: Composer) -> Iterator[Draft]:
    for part in draft.spread_over(list(pieces) or [Prose(())]):
        yield from divided(part, composer)


def _table_drafts(draft: Draft, grid: Grid, composer: Composer) -> list[Draft]:
    """All parts leave room for the takeaway, which the first shows."""
    stage, frame = composer.stage, lowest_body(draft, composer.stage)
    room = without(frame, placed_caption(caption_of(grid), frame, stage), gap=CAPTION_GAP)
    for reserved in (0.16, 0.3, 0.45) if draft.takeaways else (0,):
        parts = list(table_parts(grid, room._replace(height=room.height - frame.height * reserved), stage))
        if composer.composed((drafts := draft.spread_over(parts))[0]):
            break
    return drafts


def _smaller(exhibit: Exhibit, composer: Composer) -> Iterable[Piece]:
    stage = composer.stage
    match exhibit:
        case KeyFigures() | Cards() | Steps() | Questions() if len(exhibit.items) > 1 and _items_fit(exhibit, composer):
            return halves_of(exhibit)
        case KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen():
            return pieces_of(exhibit.reduced, stage)
        case Diagram():
            stage.job.warn(
                "diagram", f'The diagram "{one_line(exhibit.alt)[:60]}" is shown as code: no slide holds it.'
            )
            code = code_paragraph(Code(exhibit.source, "mermaid"), stage)._replace(anchor=exhibit.caption.anchor)
            return [Prose((code, *(SlideParagraph(spans) for spans in [exhibit.caption.spans] if spans)))]
        case Chart() | Figure() | Grid():  # a template leaves it hardly any room
            stage.job.warn("layout", "An exhibit is left out, as the template's slides have no room for it.")
            return [Prose(tuple(SlideParagraph(spans) for spans in [caption_of(exhibit)] if spans))]
        case _:
            assert_never(exhibit)


def _items_fit(panel: KeyFigures | Cards | Steps | Questions, composer: Composer) -> bool:
    """Only the whole panel can be reduced to text, so a part of it must be sure to fit."""
    alone = (_part(panel, slice(at, at + 1)) for at in range(len(panel.items)))
    return all(composer.composed(Draft(title=(), pieces=(one,))) for one in alone)


def halves_of(panel: KeyFigures | Cards | Steps | Questions) -> list[Piece]:
    middle = (len(panel.items) + 1) // 2
    return [_part(panel, slice(middle)), _part(panel, slice(middle, None))]


def _part(panel: KeyFigures | Cards | Steps | Questions, items: slice) -> Piece:
    return replace(panel, items=panel.items[items])  # type: ignore[arg-type]  # they are of its own kind


def joined(drafts: Iterable[Draft], composer: Composer) -> list[Draft]:
    """Each draft of one topic shares the slide of the one before, if both are comfortable there."""
    slides: list[Draft] = []
    for draft in drafts:
        if slides and not _is_page(slides[-1]) and not _is_page(draft):
            both = slides[-1].joined(draft)
            if composer.composed(both):
                slides[-1] = both
                continue
        slides.append(draft)
    return slides


def _is_page(draft: Draft) -> bool:
    return any(isinstance(piece, Prose) and piece.size for piece in draft.pieces)
