"""Which content goes on which slide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.book.picture_pages import halves, pages_by_chapter
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.model import Grid, Layout, LayoutKind, Slide, SlideParagraph
from docgen.text.inline import Span, Spans, literal, plain

_COMFORTABLE = 20.0
_SMALLEST = 16.0
_SMALLEST_WHEN_MERGED = 14.0
_MOST_BARS_BESIDE_TEXT = 6
_LONGEST_TITLE = 80  # characters


@dataclass
class _Text:
    lines: list[SlideParagraph] = field(default_factory=list)
    notes: list[tuple[Spans, Spans]] = field(default_factory=list)
    """Each with the point whose slide it belongs to."""

    def extend(self, block: Sequence[SlideParagraph]) -> None:
        """A list stays close to the sentence or heading that leads into it."""
        if self.lines and block:
            last, first = self.lines[-1], block[0]
            leads_in = last.kind == "heading" or (last.kind, first.kind) == ("plain", "bullet")
            goes_on = last.kind == first.kind and last.number is None and first.number is None
            block = [first._replace(opens=not leads_in and not goes_on), *block[1:]]
        self.lines += block


@dataclass
class _Topic:
    heading: Heading | None
    content: list[_Text | Figure | Chart | Table] = field(default_factory=list)

    def text(self) -> _Text:
        if not self.content or not isinstance(last := self.content[-1], _Text):
            self.content.append(last := _Text())
        return last

    def add(self, block: Block) -> None:
        if isinstance(block, Figure | Chart | Table):
            self.content.append(block)
        else:
            self.text().extend(_lines(block))


def _lines(block: Heading | Paragraph | List | Code | Quote) -> list[SlideParagraph]:
    match block:
        case Heading():
            return [SlideParagraph(block.spans, "heading")]
        case Paragraph():
            return [SlideParagraph(block.spans, "error" if block.error else "plain")]
        case List():
            return [SlideParagraph(item.spans, "bullet", item.depth, item.number) for item in block.items]
        case Code():
            return [SlideParagraph(literal(block.text.expandtabs(4)), "code")]
        case Quote():
            signed = [SlideParagraph((Span("— "), *block.attribution), "attribution")] if block.attribution else []
            return [*(SlideParagraph(spans, "quote") for spans in block.paragraphs), *signed]
        case _:
            assert_never(block)


def _topics(book: Book) -> list[_Topic]:
    topics = [_Topic(None)]
    for section in book.sections:
        summarised = bool(section.slide_points) and not any(isinstance(b, Heading) for b in section.blocks[:1])
        points = [SlideParagraph(point, "bullet") for point in section.slide_points]
        pending = summarised
        for block in section.blocks:
            if summarised and isinstance(block, Heading | Paragraph | List):
                text = topics[-1].text()
                text.extend(points if pending else [])
                text.notes += [(points[0].spans, line.spans) for line in _lines(block)]
                pending = False
            elif isinstance(block, Heading):
                topics.append(_Topic(block))
            else:
                topics[-1].add(block)
    return topics


def _picture_page_topics(book: Book) -> Iterator[_Topic]:
    """With picture pages the text itself is on the slide, beside its picture."""
    for page in pages_by_chapter(book):
        heading = page.blocks[0] if page.blocks and isinstance(page.blocks[0], Heading) else None
        topic = _Topic(heading, [page.figure] if page.figure else [])
        for block in page.blocks[bool(heading) :]:
            topic.add(block)
        yield topic


@dataclass
class SlidePlanner:
    book: Book
    layouts: Mapping[LayoutKind, Layout]
    fitter: Fitter

    def plan(self) -> list[Slide]:
        book = self.book
        cover = [SlideParagraph(literal(text)) for text in (book.subtitle, book.byline) if text]
        slides = [Slide("title", literal(book.title), cover)]
        title = literal(book.title)
        for topic in _picture_page_topics(book) if book.genre.picture_pages else _topics(book):
            title = topic.heading.spans if topic.heading else title
            if topic.heading and not topic.content:
                slides.append(Slide("section", title))
            slides += self._slides_of(topic, title)
        sources = [SlideParagraph(literal(f"[{ref.number}] {ref.text}")) for ref in book.references]
        for index, page in enumerate(self.fitter.pages(sources, 14, self.layouts["content"].bodies[0].frame)):
            slides.append(Slide("content", book.sources_heading.spans, page, size=14, continues=index > 0))
        while book.slides and len(slides) > book.slides and self._drop_one(slides):
            pass
        while book.slides and len(slides) < book.slides and self._add_one(slides):
            pass
        return [slides[0], *_titled_by_caption(slides)]

    def _slides_of(self, topic: _Topic, title: Spans) -> list[Slide]:
        slides: list[Slide] = []
        for item in topic.content:
            added = self._text_slides(item, title) if isinstance(item, _Text) else self._visual_slides(item, title)
            if slides and added and (joined := self._side_by_side(slides[-1], added[0], item)):
                slides[-1], added = joined, added[1:]
            slides += added
        return slides

    def _visual_slides(self, visual: Figure | Chart | Table, title: Spans) -> list[Slide]:
        if not isinstance(visual, Table):
            return [Slide("content", title, visual=visual)]
        grids = self.fitter.grids(visual, self.layouts["content"].bodies[0].frame)
        return [Slide("content", title, visual=grid, continues=index > 0) for index, grid in enumerate(grids)]

    def _side_by_side(self, first: Slide, second: Slide, item: _Text | Figure | Chart | Table) -> Slide | None:
        """Text stands beside the picture before or after it, and beside a small table or chart that it leads to."""
        if isinstance(first.visual, Figure) or isinstance(item, Figure):
            return self._joined(first, second, _SMALLEST)
        if first.visual or first.continues or "two" not in self.layouts:
            return None
        if isinstance(item, Chart) and len(item.categories) * len(item.series) <= _MOST_BARS_BESIDE_TEXT:
            return self._joined(first, second, _COMFORTABLE)
        half = self.layouts["two"].bodies[1].frame
        if isinstance(item, Table) and (grid := self.fitter.whole_grid(item, half)):
            size = self.fitter.size_that_fits(first.lines, self.layouts["two"].bodies[0], _COMFORTABLE)
            return replace(first, layout="two", visual=grid, size=size) if size else None
        return None

    def _text_slides(self, text: _Text, title: Spans) -> list[Slide]:
        zone = self.layouts["content"].bodies[0]
        fitting = self.fitter.size_that_fits(text.lines, zone, max(zone.size - 4, _SMALLEST))
        size = fitting or min(max(zone.size - 4, _SMALLEST), zone.size)
        pages = [text.lines] if fitting else list(self.fitter.pages(text.lines, size, zone.frame))
        slides = [Slide("content", title, page, size=size, continues=index > 0) for index, page in enumerate(pages)]
        for owner, note in text.notes:
            holders = (slide for slide in slides if any(line.spans is owner for line in slide.lines))
            next(holders, slides[0]).notes.append(note)
        return slides

    def _joined(self, first: Slide, second: Slide, smallest: float) -> Slide | None:
        """One slide with the content of both, if that fits."""
        visual = first.visual or second.visual
        if (first.visual and second.visual) or isinstance(visual, Grid) or (visual and "two" not in self.layouts):
            return None
        renamed = [SlideParagraph(second.title, "heading")] if second.title != first.title else []
        lines = first.lines + renamed + second.lines
        layout: LayoutKind = "two" if visual else "content"
        size = self.fitter.size_that_fits(lines, self.layouts[layout].bodies[0], smallest)
        return (
            replace(first, layout=layout, lines=lines, visual=visual, notes=first.notes + second.notes, size=size)
            if size
            else None
        )

    def _drop_one(self, slides: list[Slide]) -> bool:
        """First a divider goes, then two slides become one, then text moves to the notes. Nothing is lost."""
        for index in range(len(slides) - 2, 0, -1):
            if slides[index].layout == "section":
                slides[index + 1].notes[:0] = [slides[index].title, *slides[index].notes]
                del slides[index]
                return True
        pairs = sorted(
            range(1, len(slides) - 1),
            key=lambda i: (
                slides[i].title != slides[i + 1].title,
                _length(slides[i]) + _length(slides[i + 1]),
            ),
        )
        is_source_list = [slide.title == self.book.sources_heading.spans for slide in slides]
        for index in pairs:
            if not is_source_list[index + 1] and (
                joined := self._joined(slides[index], slides[index + 1], _SMALLEST_WHEN_MERGED)
            ):
                slides[index : index + 2] = [joined]
                return True
        texts = [index for index in range(1, len(slides)) if not slides[index].visual]
        if not texts:
            return False
        index = min(
            texts,
            key=lambda i: (
                not (slides[i].continues or is_source_list[i]),
                slides[i].title != slides[i - 1].title,
                -i,
            ),
        )
        gone = slides.pop(index)
        heading = [gone.title] if gone.title != slides[index - 1].title else []
        slides[index - 1].notes += [*heading, *(line.spans for line in gone.lines), *gone.notes]
        return True

    def _add_one(self, slides: list[Slide]) -> bool:
        """A list of the topics comes first; after it the fullest slide is divided."""
        agenda = literal(self.book.labels.contents)
        top = min((heading.level for heading in self.book.contents), default=1)
        topics = [
            SlideParagraph(literal(h.text), "bullet")
            for h in self.book.contents
            if h.level == top and h.anchor != "sources"
        ]
        wanted = len(topics) > 2 and slides[1].title != agenda
        if wanted and (size := self.fitter.size_that_fits(topics, self.layouts["content"].bodies[0], _SMALLEST)):
            slides.insert(1, Slide("content", agenda, topics, size=size))
            return True
        for index in sorted(range(1, len(slides)), key=lambda i: -_length(slides[i])):
            slide, lines = slides[index], slides[index].lines
            if len(lines) == 1 and lines[0].kind == "plain" and not slide.visual:
                lines = [lines[0]._replace(spans=half) for half in halves(lines[0].spans)]
            if slide.visual and lines:
                visual = slide.visual.table if isinstance(slide.visual, Grid) else slide.visual
                alone = self._visual_slides(visual, slide.title)
                parts = [replace(slide, layout="content", visual=None), *alone]
            elif len(lines) > 1 and slide.title != agenda:
                middle = (len(lines) + 1) // 2
                parts = [
                    replace(slide, lines=lines[:middle]),
                    replace(slide, lines=lines[middle:], notes=[], continues=True),
                ]
            else:
                continue
            slides[index : index + 1] = parts
            return True
        return False


def _titled_by_caption(slides: Sequence[Slide]) -> Iterator[Slide]:
    """A table or chart alone on its slides says what it shows, rather than repeat the title of the slide before."""
    retitled = False
    for before, slide in pairwise(slides):
        caption = slide.visual.caption.spans if isinstance(slide.visual, Chart | Grid) and not slide.lines else ()
        repeats = retitled if slide.continues else slide.title == before.title
        retitled = repeats and 0 < len(plain(caption)) <= _LONGEST_TITLE
        yield replace(slide, title=caption) if retitled else slide


def _length(slide: Slide) -> int:
    return sum(len(plain(line.spans)) for line in slide.lines)


def citations(slide: Slide) -> Sequence[int]:
    caption = slide.visual.caption.spans if slide.visual else ()
    cells = [c.spans for row in slide.visual.table.all_rows for c in row] if isinstance(slide.visual, Grid) else []
    texts = [slide.title, caption, *cells, *(line.spans for line in slide.lines), *slide.notes]
    return sorted({span.reference for spans in texts for span in spans if span.reference})
