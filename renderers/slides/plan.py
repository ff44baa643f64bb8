"""Which content goes on which slide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from docgen.renderers.book import MOST_PAGES_WITHOUT_COVER, Book
from docgen.renderers.book.blocks import Chart, Figure, Table
from docgen.renderers.book.picture_pages import halves
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.model import Drawn, Grid, Layout, LayoutKind, Slide, SlideParagraph
from docgen.renderers.slides.paging import pages
from docgen.renderers.slides.topics import Exhibit, Text, Topic
from docgen.text.inline import Spans, literal, plain

_COMFORTABLE = 20.0
_INTRODUCTION = 18.0
_SMALLEST = 16.0
_SMALLEST_WHEN_MERGED = 14.0
_MOST_BARS_BESIDE_TEXT = 6
_LONGEST_TITLE = 80  # characters


@dataclass
class SlidePlanner:
    book: Book
    layouts: Mapping[LayoutKind, Layout]
    fitter: Fitter

    def plan(self, topics: Sequence[Topic]) -> list[Slide]:
        book = self.book
        cover = [SlideParagraph(literal(text)) for text in (book.subtitle, book.byline) if text]
        title = literal(book.title) if book.shows_title or book.genre.has_letterhead else ()
        slides = [Slide("title", title, cover)] if title or cover else []
        for topic in topics:
            title = topic.heading.spans if topic.heading else title
            added = self._slides_of(topic, title)
            if topic.heading:
                added = added or [Slide("section", title)]
                added[0].anchors.append(topic.heading.anchor)
            slides += added
        sources = [SlideParagraph(literal(f"[{ref.number}] {ref.text}")) for ref in book.references]
        for index, page in enumerate(pages(self.fitter, sources, 14, self.layouts["content"].bodies[0].frame)):
            slides.append(Slide("content", book.sources_heading.spans, page, size=14, continues=index > 0))
        slides = slides or [Slide("content", title)]
        while book.slides and len(slides) > book.slides and self._drop_one(slides):
            pass
        while book.slides and len(slides) < book.slides and self._add_one(slides):
            pass
        return [slides[0], *_titled_by_caption(slides)]

    def _slides_of(self, topic: Topic, title: Spans) -> list[Slide]:
        slides: list[Slide] = []
        for item in topic.content:
            added = self._text_slides(item, title) if isinstance(item, Text) else self._visual_slides(item, title)
            if slides and added and (joined := self._side_by_side(slides[-1], added[0], item)):
                slides[-1], added = joined, added[1:]
            slides += added
        return slides

    def _visual_slides(self, visual: Exhibit, title: Spans) -> list[Slide]:
        if not isinstance(visual, Table):
            return [Slide("content", title, visual=visual)]
        grids = self.fitter.grids(visual, self.layouts["content"].bodies[0].frame)
        return [Slide("content", title, visual=grid, continues=index > 0) for index, grid in enumerate(grids)]

    def _side_by_side(self, first: Slide, second: Slide, item: Text | Exhibit) -> Slide | None:
        """Text stands beside the picture before or after it, and with a small exhibit that it leads to."""
        if isinstance(first.visual, Figure) or isinstance(item, Figure):
            return self._joined(first, second, _SMALLEST)
        if isinstance(item, Drawn) and not first.has_exhibit:
            return self._joined(first, second, _INTRODUCTION)
        if first.visual or first.continues or "two" not in self.layouts:
            return None
        if isinstance(item, Chart) and len(item.categories) * len(item.series) <= _MOST_BARS_BESIDE_TEXT:
            return self._joined(first, second, _COMFORTABLE)
        half = self.layouts["two"].bodies[1].frame
        if isinstance(item, Table) and (grid := self.fitter.whole_grid(item, half)):
            size = self.fitter.size_that_fits(first.lines, self.layouts["two"].bodies[0], _COMFORTABLE)
            return replace(first, layout="two", visual=grid, size=size) if size else None
        return None

    def _text_slides(self, text: Text, title: Spans) -> list[Slide]:
        zone = self.layouts["content"].bodies[0]
        smallest = max(zone.size - 4, _SMALLEST)
        if any(line.inset for line in text.lines):  # a template's large type would dwarf them, or drive them off
            smallest = min(smallest, _COMFORTABLE)
        fitting = self.fitter.size_that_fits(text.lines, zone, smallest)
        size = fitting or min(smallest, zone.size)
        parts = [text.lines] if fitting else list(pages(self.fitter, text.lines, size, zone.frame))
        slides = [Slide("content", title, part, size=size, continues=index > 0) for index, part in enumerate(parts)]
        for owner, note in text.notes:
            holders = (slide for slide in slides if any(line.spans is owner for line in slide.lines))
            holder = next(holders, slides[0])
            holder.notes.append(note.in_notes)
            holder.anchors += filter(None, [note.anchor])
        return slides

    def _joined(self, first: Slide, second: Slide, smallest: float) -> Slide | None:
        """One slide with the content of both, if that fits."""
        first, second = self._with_wide_diagram_as_line(first), self._with_wide_diagram_as_line(second)
        visual = first.visual or second.visual
        if (first.visual and second.visual) or isinstance(visual, Grid) or (visual and "two" not in self.layouts):
            return None
        renamed = [SlideParagraph(second.title, "heading")] if second.title != first.title else []
        lines = first.lines + renamed + second.lines
        layout: LayoutKind = "two" if visual else "content"
        if not (size := self.fitter.size_that_fits(lines, self.layouts[layout].bodies[0], smallest)):
            return None
        notes, anchors = first.notes + second.notes, first.anchors + second.anchors
        return replace(first, layout=layout, lines=lines, visual=visual, notes=notes, size=size, anchors=anchors)

    def _with_wide_diagram_as_line(self, slide: Slide) -> Slide:
        """One that cannot stand beside a text may still stand below it."""
        two = self.layouts.get("two")
        if not isinstance(slide.visual, Drawn) or (two and self.fitter.holds(slide.visual, two.bodies[1].frame)):
            return slide
        return replace(slide, lines=[slide.visual.as_line()], visual=None)

    def _drop_one(self, slides: list[Slide]) -> bool:
        """First a divider goes, then two slides become one, then text moves to the notes. Nothing is lost."""
        start = _start_of_content(slides)
        for index in reversed(range(start, len(slides) - 1)):
            if slides[index].layout == "section":
                slides[index + 1].notes[:0] = [slides[index].title, *slides[index].notes]
                slides[index + 1].anchors += slides[index].anchors
                del slides[index]
                return True
        pairs = sorted(
            range(start, len(slides) - 1),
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
        texts = [index for index in range(1, len(slides)) if not slides[index].has_exhibit]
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
        slides[index - 1].notes += [*heading, *(line.in_notes for line in gone.lines), *gone.notes]
        slides[index - 1].anchors += gone.all_anchors
        return True

    def _add_one(self, slides: list[Slide]) -> bool:
        """A list of the topics comes first; after it the fullest slide is divided."""
        agenda, topics, start = literal(self.book.labels.contents), _agenda(self.book), _start_of_content(slides)
        wanted = len(topics) > 2 and slides[start].title != agenda
        if wanted and (size := self.fitter.size_that_fits(topics, self.layouts["content"].bodies[0], _SMALLEST)):
            slides.insert(start, Slide("content", agenda, topics, size=size))
            return True
        for index in sorted(range(start, len(slides)), key=lambda i: -_length(slides[i])):
            slide, lines = slides[index], slides[index].lines
            if len(lines) == 1 and lines[0].kind == "plain" and not slide.visual:
                lines = [lines[0]._replace(spans=half) for half in halves(lines[0].spans)]
            breaks = [point for point in range(1, len(lines)) if lines[point].kind != "equation"]
            if slide.visual and lines:
                visual = slide.visual.table if isinstance(slide.visual, Grid) else slide.visual
                alone = self._visual_slides(visual, slide.title)
                parts = [replace(slide, layout="content", visual=None), *alone]
            elif breaks and slide.title != agenda:
                middle = min(breaks, key=lambda point: abs(point - (len(lines) + 1) // 2))
                parts = [
                    replace(slide, lines=lines[:middle]),
                    replace(slide, lines=lines[middle:], notes=[], continues=True),
                ]
            else:
                continue
            slides[index : index + 1] = parts
            return True
        return False


def _start_of_content(slides: Sequence[Slide]) -> int:
    return 1 if slides[0].layout == "title" else 0


def _agenda(book: Book) -> list[SlideParagraph]:
    """A deck has a cover however short its text is, so only a number of pages that was asked for rules this out."""
    headings = replace(book, pages=book.pages or MOST_PAGES_WITHOUT_COVER + 1).contents
    top = min((heading.level for heading in headings), default=1)
    return [SlideParagraph(literal(h.text), "bullet") for h in headings if h.level == top and h.anchor != "sources"]


def _titled_by_caption(slides: Sequence[Slide]) -> Iterator[Slide]:
    """A table or chart alone on its slides says what it shows, rather than repeat the title of the slide before."""
    retitled = False
    for before, slide in pairwise(slides):
        caption: Spans = ()
        # A caption that is referred to stays where it is, with its number.
        if isinstance(slide.visual, Chart | Grid | Drawn) and not (slide.lines or slide.visual.caption.anchor):
            caption = slide.visual.caption.spans
        repeats = retitled if slide.continues else slide.title == before.title
        retitled = repeats and 0 < len(plain(caption)) <= _LONGEST_TITLE
        yield replace(slide, title=caption) if retitled else slide


def _length(slide: Slide) -> int:
    return sum(len(plain(line.spans)) for line in slide.lines)
