"""A book's blocks as drafts of one piece each, under the title of their heading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import assert_never

from docgen.renderers.book import Section
from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
)
from docgen.renderers.book.flat import unnested
from docgen.renderers.book.picture_pages import pages_by_chapter
from docgen.renderers.deck.content import Boxed, Draft, Grid, Piece, Prose, SlideParagraph, Typeset, following
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.tables import demand_of
from docgen.text.inline import Span, Spans, one_line


@dataclass
class Topic:
    heading: Heading | None
    drafts: list[Draft] = field(default_factory=list)
    """They have no title yet."""

    def add(self, blocks: Sequence[Block], stage: Stage) -> None:
        self.drafts += (Draft(title=(), pieces=(piece,)) for piece in pieces_of(blocks, stage))

    def annotate(self, *, takeaways: Sequence[Spans] = (), notes: Sequence[SlideParagraph] = ()) -> None:
        last = self.drafts.pop() if self.drafts else Draft(title=())
        self.drafts.append(
            replace(
                last,
                takeaways=(*last.takeaways, *takeaways),
                notes=(*last.notes, *(note.in_notes for note in notes)),
                anchors=(*last.anchors, *filter(None, (note.anchor for note in notes))),
            )
        )


def topics_of(stage: Stage) -> list[Topic]:
    if stage.book.genre.picture_pages:
        return list(_picture_page_topics(stage))
    topics, waiting = [Topic(None)], list[Block]()

    def settled() -> Topic:
        topics[-1].add(waiting, stage)
        waiting.clear()
        return topics[-1]

    for section in stage.book.sections:
        blocks = [block for block in unnested(section.blocks) if not (isinstance(block, Figure) and block.is_cover)]
        if section.slide_points and not any(isinstance(block, Heading) for block in blocks[:1]):
            blocks = _summarise(section, blocks, settled())
        for block in blocks:
            if isinstance(block, Heading):
                settled()
                topics.append(Topic(block))
            elif isinstance(block, Paragraph) and block.role == "takeaway":
                settled().annotate(takeaways=[block.spans])
            elif isinstance(block, Paragraph) and block.role == "notes":
                settled().annotate(notes=_paragraphs(block))
            else:
                waiting.append(block)
    settled()
    return topics


def _summarise(section: Section, blocks: Sequence[Block], topic: Topic) -> list[Block]:
    """Its points stand for its text, which goes to the notes. Returns its other blocks."""
    spoken = [b for b in blocks if isinstance(b, Heading | List) or (isinstance(b, Paragraph) and not b.role)]
    if spoken:
        is_ordered = isinstance(spoken[0], List) and spoken[0].items[0].number is not None
        points = (
            SlideParagraph(spans, "bullet", number=n if is_ordered else None, marker=f"{n}." if is_ordered else "•")
            for n, spans in enumerate(section.slide_points, 1)
        )
        topic.drafts.append(Draft(title=(), pieces=(Prose(tuple(points)),)))
        topic.annotate(notes=[paragraph for block in spoken for paragraph in _paragraphs(block)])
    return [block for block in blocks if not any(block is other for other in spoken)]


def _picture_page_topics(stage: Stage) -> Iterator[Topic]:
    """With picture pages the text itself is on the slide, beside its picture."""
    for page in pages_by_chapter(stage.book):
        heading = page.blocks[0] if page.blocks and isinstance(page.blocks[0], Heading) else None
        topic = Topic(heading)
        topic.add([*filter(None, [page.figure]), *page.blocks[bool(heading) :]], stage)
        yield topic


def pieces_of(blocks: Iterable[Block], stage: Stage) -> Iterator[Piece]:
    """Text that runs on is one piece."""
    for is_text, alike in groupby(_pieces(blocks, stage), key=lambda piece: isinstance(piece, Prose)):
        if not is_text:
            yield from alike
            continue
        paragraphs: list[SlideParagraph] = []
        for piece in alike:
            paragraphs += following(paragraphs[-1:], piece.paragraphs) if isinstance(piece, Prose) else ()
        yield Prose(tuple(paragraphs))


def _pieces(blocks: Iterable[Block], stage: Stage) -> Iterator[Piece]:
    for block in unnested(blocks):
        match block:
            case Heading() | Paragraph() | List() | Quote():
                yield from [Prose(tuple(paragraphs))] if (paragraphs := _paragraphs(block)) else ()
            case Code():
                yield Prose((code_paragraph(block, stage),))
            case Table():
                yield Grid(block, demand_of(block, stage), block.numeric)
            case (
                Figure() | Chart() | Diagram() | KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen()
            ):
                yield block
            case Callout():
                yield from _callout_pieces(block, stage)
            case LetterOpening():
                yield from _pieces(block.reduced, stage)
            case Equation():
                yield Prose((_equation(block, stage),))
            case Rule():
                pass
            case _:
                assert_never(block)


def _callout_pieces(callout: Callout, stage: Stage) -> Iterator[Piece]:
    """A shape holds only text, so anything else stands between two boxes."""
    for piece in pieces_of([Heading(callout.title, 1, ""), *callout.blocks], stage):
        if not isinstance(piece, Prose):
            yield piece
            continue
        for is_inset, alike in groupby(piece.paragraphs, key=lambda paragraph: bool(paragraph.inset)):
            stretch = tuple(alike)
            yield Prose(stretch if is_inset else (Boxed(callout.kind, stretch).as_paragraph(),))


def _paragraphs(block: Heading | Paragraph | List | Quote) -> list[SlideParagraph]:
    match block:
        case Heading():
            return [SlideParagraph(block.spans, "heading", anchor=block.anchor or None)]
        case Paragraph():
            return [SlideParagraph(block.spans, "error" if block.error else "plain")]
        case List():
            return [
                SlideParagraph(
                    item.spans, "bullet", item.depth, item.number if item.checked is None else None, item.marker
                )
                for item in block.items
            ]
        case Quote():
            signed = [SlideParagraph((Span("— "), *block.attribution), "attribution")] if block.attribution else []
            return [*(SlideParagraph(spans, "quote") for spans in block.paragraphs), *signed]
        case _:
            assert_never(block)


def code_paragraph(code: Code, stage: Stage) -> SlideParagraph:
    from docgen.renderers.layout.highlight import highlighted

    text = code.text.expandtabs(4)
    return SlideParagraph(highlighted(replace(code, text=text), stage.colors) if text else (), "code")


def _equation(equation: Equation, stage: Stage) -> SlideParagraph:
    from docgen.renderers.layout.formula import formula

    try:
        return Typeset(equation, formula(equation.latex, True)).as_paragraph()
    except ValueError as error:
        stage.job.warn("maths", f'The formula "{one_line(equation.latex)[:60]}" is shown as code: {error}.')
        return code_paragraph(Code(equation.latex, "latex"), stage)._replace(anchor=equation.anchor)
