"""One planned slide, written into its layout's placeholders."""

from collections.abc import Iterator, Sequence
from itertools import count

from docgen.renderers.book import Note
from docgen.renderers.book.picture_pages import cover_alt, cover_picture
from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import Element
from docgen.renderers.slides.body import BodyWriter
from docgen.renderers.slides.deck import Deck
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.marks import footnote_line, notes_marked_in, source_lines
from docgen.renderers.slides.markup import A, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.maths import with_fallback
from docgen.renderers.slides.model import FOOTNOTE_SHARE, FOOTNOTE_SIZE, Frame, Layout, Slide
from docgen.renderers.slides.text import TextWriter
from docgen.text import latex
from docgen.text.inline import Span

_SLIDE_NUMBER_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"
_COVER_PICTURE = Frame(440, 70, 480, 400)


class SlideWriter:
    def __init__(
        self, slide: Slide, *, layout: Layout, deck: Deck, fitter: Fitter, writer: TextWriter, job: RenderJob
    ) -> None:
        self.slide, self.layout, self.deck = slide, layout, deck
        self.fitter, self.writer, self.job = fitter, writer, job
        self.book, self.part = writer.book, writer.part
        self.template_layout = deck.template_layouts[slide.layout]
        self.ids = count(2)
        self.size = slide.size or 8
        if layout.bodies and not slide.size:
            self.size = fitter.size_that_fits(slide.lines, layout.bodies[0], 8) or 8

    def write(self, number: int) -> None:
        slide, book = self.slide, self.book
        at_foot, foot = self._footnotes_that_fit()
        shapes = [*self._title(), *self._body(foot)]
        if at_foot:
            shapes.append(self._footnotes(at_foot, foot))
        if slide.layout != "title":
            shapes += self._footers(number)
        elif book.genre.picture_pages and "pptx" not in self.job.templates and (picture := cover_picture(book)):
            frame = _COVER_PICTURE._replace(x=40) if book.rtl else _COVER_PICTURE
            frame = frame.centred(*picture.fit(frame.width, frame.height))
            shapes.append(picture_shape(next(self.ids), self.deck.picture(self.part, picture), frame, cover_alt(book)))
            shapes[-1].spPr.append(fill("bg1"))  # shows where the picture is transparent
        self.part._element.cSld.spTree.extend(shapes)
        self._notes(at_foot)

    def _title(self) -> Iterator[Element]:
        if not (spans := self.slide.title):
            return
        if self.slide.continues and self.book.genre.has_running_heads:
            spans = (*spans, Span(f" ({self.book.labels.continued})"))
        size = self.fitter.title_size(spans, self.layout.title)
        paragraph = self.writer.paragraph(spans, size if size != self.layout.title.size else None)
        assert self.template_layout.title
        yield with_fallback(self.template_layout.title.filled(next(self.ids), "Title", [paragraph]))

    def _body(self, foot: Frame | None) -> Iterator[Element]:
        slide = self.slide
        body = BodyWriter(
            slide=slide, deck=self.deck, fitter=self.fitter, writer=self.writer, job=self.job, ids=self.ids
        )
        places = list(zip(self.template_layout.bodies, self.layout.bodies, strict=True))
        if slide.lines and places:
            placeholder, zone = places.pop(0)
            yield from body.text(placeholder, zone, zone.frame.above(foot), self.size)
        if slide.visual:
            placeholder, zone = places[0]
            yield from body.visual(slide.visual, placeholder, zone.frame.above(foot))

    def _footnotes_that_fit(self) -> tuple[list[Note], Frame | None]:
        """With their frame, at the foot of the body."""
        fitting: list[Note] = []
        foot, frames = None, [zone.frame for zone in self.layout.bodies]
        for note in notes_marked_in(self.slide.texts, self.book) if frames else ():
            left, right = min(frame.x for frame in frames), max(frame.x + frame.width for frame in frames)
            top, bottom = min(frame.y for frame in frames), max(frame.y + frame.height for frame in frames)
            height = self.fitter.footnotes_height([*fitting, note], right - left)
            taller = Frame(left, bottom - height, right - left, height)
            if height <= (bottom - top) * FOOTNOTE_SHARE and self._fits([frame.above(taller) for frame in frames]):
                fitting, foot = [*fitting, note], taller
        return fitting, foot

    def _fits(self, frames: Sequence[Frame]) -> bool:
        lines, visual = self.slide.lines, self.slide.visual
        if lines and self.fitter.height(lines, self.size, frames[0]) > frames[0].height:
            return False
        return not visual or self.fitter.holds(visual, frames[bool(lines)])

    def _footnotes(self, notes: Sequence[Note], frame: Frame | None) -> Element:
        assert frame
        muted = self.job.theme.colors.muted
        paragraphs = (self.writer.paragraph(footnote_line(note), FOOTNOTE_SIZE, muted) for note in notes)
        body = P("txBody", A("bodyPr", wrap="square", anchor="b"), *paragraphs)
        return with_fallback(text_shape(next(self.ids), "Footnotes", None, [position(frame), rectangle()], body))

    def _notes(self, at_foot: Sequence[Note]) -> None:
        slide = self.slide
        notes = [*([] if self.layout.bodies else [line.spans for line in slide.lines]), *slide.notes]
        texts = [*slide.texts, *slide.notes]
        footnotes = notes_marked_in(texts, self.book)
        notes += [footnote_line(note) for note in footnotes if note not in at_foot]
        notes += source_lines([*texts, *(note.spans for note in footnotes)], self.book)
        if notes:
            self.deck.add_notes(self.part, (self.writer.paragraph(tuple(map(_spelt_out, spans))) for spans in notes))

    def _footers(self, number: int) -> Iterator[Element]:
        for placeholder in self.template_layout.footers:
            if placeholder.type == "sldNum":
                content = A("fld", A("t", str(number)), id=_SLIDE_NUMBER_FIELD, type="slidenum")
            elif placeholder.text:
                content = A("r", A("t", placeholder.text))
            else:
                continue
            yield placeholder.filled(next(self.ids), placeholder.name, [A("p", content)])


def _spelt_out(span: Span) -> Span:
    """Notes are read, not clicked, and in a pane that shows plain text."""
    if not (span.math or span.link or span.target):
        return span
    text = latex.as_text(span.text) if span.math else span.text
    return span._replace(text=f"{text} ({span.link})" if span.link else text, link=None, target=None, math=False)
