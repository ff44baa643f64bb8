"""A book's blocks as what slides hold: under each heading, stretches of text and the visuals between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import assert_never

from docgen.renderers.book import Book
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
    Item,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Quote,
    Rule,
    Steps,
    Table,
)
from docgen.renderers.book.flat import unnested
from docgen.renderers.book.picture_pages import cover_figure, pages_by_chapter
from docgen.renderers.slides.drafting import Drafter
from docgen.renderers.slides.model import Boxed, Drawn, SlideParagraph
from docgen.text.inline import Span, Spans

Exhibit = Figure | Chart | Table | Drawn


@dataclass
class Text:
    lines: list[SlideParagraph] = field(default_factory=list)
    notes: list[tuple[Spans, SlideParagraph]] = field(default_factory=list)
    """Each with the point whose slide it belongs to."""

    def extend(self, block: Sequence[SlideParagraph]) -> None:
        """A list stays close to the sentence or heading that leads into it, and an equation to its sentence."""
        if self.lines and block:
            last, first = self.lines[-1], block[0]
            leads_in = last.kind == "heading" or (last.kind, first.kind) == ("plain", "bullet")
            goes_on = last.kind == first.kind != "inset" and last.number is None and first.number is None
            is_close = leads_in or goes_on or {last.kind, first.kind} <= {"plain", "equation"}
            block = [first._replace(opens=not is_close), *block[1:]]
        self.lines += block


@dataclass
class Topic:
    heading: Heading | None
    content: list[Text | Exhibit] = field(default_factory=list)

    def text(self) -> Text:
        if not self.content or not isinstance(last := self.content[-1], Text):
            self.content.append(last := Text())
        return last

    def add(self, pieces: Iterable[list[SlideParagraph] | Exhibit]) -> None:
        for piece in pieces:
            if isinstance(piece, list):
                self.text().extend(piece)
            else:
                self.content.append(piece)


def topics_of(book: Book, drafter: Drafter) -> list[Topic]:
    if book.genre.picture_pages:
        return list(_picture_page_topics(book, drafter))
    topics = [Topic(None)]
    for section in book.sections:
        summarised = bool(section.slide_points) and not any(isinstance(b, Heading) for b in section.blocks[:1])
        points = [SlideParagraph(point, "bullet") for point in section.slide_points]
        pending = summarised
        for block in unnested(section.blocks):
            if summarised and isinstance(block, Heading | Paragraph | List):
                text = topics[-1].text()
                text.extend(points if pending else [])
                text.notes += [(points[0].spans, line) for line in _lines(block)]
                pending = False
            elif isinstance(block, Heading):
                topics.append(Topic(block))
            else:
                topics[-1].add(_pieces([block], drafter))
    return topics


def _picture_page_topics(book: Book, drafter: Drafter) -> Iterator[Topic]:
    """With picture pages the text itself is on the slide, beside its picture."""
    if "pptx" in drafter.job.templates and (
        cover := cover_figure(book)
    ):  # a template's title slide has no place for it
        yield Topic(None, [cover])
    for page in pages_by_chapter(book):
        heading = page.blocks[0] if page.blocks and isinstance(page.blocks[0], Heading) else None
        topic = Topic(heading, [page.figure] if page.figure else [])
        topic.add(_pieces(page.blocks[bool(heading) :], drafter))
        yield topic


def _pieces(blocks: Iterable[Block], drafter: Drafter) -> Iterator[list[SlideParagraph] | Exhibit]:
    for block in unnested(blocks):
        match block:
            case Heading() | Paragraph() | List() | Quote():
                yield _lines(block)
            case Code():
                yield [_code_line(block, drafter)]
            case Figure() | Chart() | Table():
                yield block
            case Callout():
                yield from _callout_pieces(block, drafter)
            case KeyFigures() | Cards() | Steps() | Fields():
                lines = [part.as_line() for part in drafter.panel(block)]
                yield from ([line] for line in lines) if lines else _pieces(block.reduced, drafter)
            case LetterOpening():
                yield from _pieces(block.reduced, drafter)
            case Diagram():
                caption = [Paragraph(block.caption.full)] if block.caption else []
                if drawn := drafter.diagram(block):
                    yield drawn
                else:
                    yield [_code_line(Code(block.source, "mermaid"), drafter)._replace(anchor=block.caption.anchor)]
                    yield from _pieces(caption, drafter)
            case Equation():
                typeset = drafter.equation(block)
                line = typeset.as_line() if typeset else _code_line(Code(block.latex, "latex"), drafter)
                yield [line._replace(anchor=block.anchor)]
            case Rule():
                pass
            case _:
                assert_never(block)


def _callout_pieces(callout: Callout, drafter: Drafter) -> Iterator[list[SlideParagraph] | Exhibit]:
    """A shape holds only text, so anything else stands between two boxes."""
    pieces = [[SlideParagraph(callout.title, "heading")], *_pieces(callout.blocks, drafter)]
    for is_text, alike in groupby(
        pieces, key=lambda piece: isinstance(piece, list) and not any(line.inset for line in piece)
    ):
        if is_text:
            (boxed := Topic(None)).add(alike)
            yield [Boxed(callout.kind, tuple(boxed.text().lines)).as_line()]
        else:
            yield from alike


def _lines(block: Heading | Paragraph | List | Quote) -> list[SlideParagraph]:
    match block:
        case Heading():
            return [SlideParagraph(block.spans, "heading", anchor=block.anchor)]
        case Paragraph():
            return [SlideParagraph(block.spans, "error" if block.error else "plain")]
        case List():
            return [_item_line(item) for item in block.items]
        case Quote():
            signed = [SlideParagraph((Span("— "), *block.attribution), "attribution")] if block.attribution else []
            return [*(SlideParagraph(spans, "quote") for spans in block.paragraphs), *signed]
        case _:
            assert_never(block)


def _item_line(item: Item) -> SlideParagraph:
    if item.checked is None:
        return SlideParagraph(item.spans, "bullet", item.depth, item.number)
    return SlideParagraph(item.spans, "bullet", item.depth, box=item.marker)


def _code_line(code: Code, drafter: Drafter) -> SlideParagraph:
    from docgen.renderers.layout.highlight import highlighted

    text = code.text.expandtabs(4)
    return SlideParagraph(highlighted(replace(code, text=text), drafter.job.theme.colors) if text else (), "code")
