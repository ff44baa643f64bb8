"""One planned slide, written into its layout's placeholders."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Caption, Chart, Figure
from docgen.renderers.book.picture_pages import cover_picture
from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import NAMESPACES, Element, emu
from docgen.renderers.slides.deck import Deck, Placeholder
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.markup import A, C, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.model import (
    CAPTION_SIZE,
    CODE_SCALE,
    INDENT,
    Frame,
    Grid,
    Layout,
    Slide,
    SlideParagraph,
    Visual,
    Zone,
)
from docgen.renderers.slides.plan import citations
from docgen.renderers.slides.table import TABLE_URI, table_element
from docgen.renderers.slides.text import TextWriter
from docgen.text.inline import Span, Spans, literal

_SLIDE_NUMBER_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"
_TEXT_INSET = 8.0
_COVER_PICTURE = Frame(440, 70, 480, 400)


class SlideWriter:
    def __init__(self, slide: Slide, layout: Layout, deck: Deck, fitter: Fitter, book: Book, job: RenderJob) -> None:
        self.slide, self.layout, self.deck = slide, layout, deck
        self.fitter, self.book, self.job = fitter, book, job
        self.template_layout = deck.template_layouts[slide.layout]
        self.part = deck.add_slide(slide.layout)
        self.writer = TextWriter(book, job.theme, self.part)
        self.ids = count(2)

    def write(self, number: int) -> None:
        slide, book = self.slide, self.book
        shapes = [self._title()]
        bodies = list(zip(self.template_layout.bodies, self.layout.bodies, strict=True))
        notes = list(slide.notes)
        if slide.lines and bodies:
            shapes.append(self._text(*bodies.pop(0)))
        else:
            notes[:0] = [line.spans for line in slide.lines]
        if slide.visual:
            shapes += self._visual(slide.visual, bodies[0][0], bodies[0][1].frame)
        if slide.layout != "title":
            shapes += self._footers(number)
        elif book.genre.picture_pages and "pptx" not in self.job.templates and (picture := cover_picture(book)):
            frame = _COVER_PICTURE._replace(x=40) if book.rtl else _COVER_PICTURE
            frame = _centred(frame, *picture.fit(frame.width, frame.height))
            shapes.append(picture_shape(next(self.ids), self.deck.picture(self.part, picture), frame, book.title))
            shapes[-1].spPr.append(fill("bg1"))  # shows where the picture is transparent
        self.part._element.cSld.spTree.extend(shapes)
        notes += [literal(f"[{cited}] {book.references[cited - 1].text}") for cited in citations(slide)]
        if notes:
            self.deck.add_notes(self.part, (self.writer.paragraph(_spelt_out(spans)) for spans in notes))

    def _title(self) -> Element:
        spans = self.slide.title
        if self.slide.continues and self.book.genre.has_running_heads:
            spans = (*spans, Span(f" ({self.book.labels.continued})"))
        size = self.fitter.title_size(spans, self.layout.title)
        paragraph = self.writer.paragraph(spans, size if size != self.layout.title.size else None)
        assert self.template_layout.title
        return self.template_layout.title.filled(next(self.ids), "Title", [paragraph])

    def _text(self, placeholder: Placeholder, zone: Zone) -> Element:
        lines = self.slide.lines
        size = self.slide.size or self.fitter.size_that_fits(lines, zone, 8) or 8
        paragraphs = map(partial(self._line, size, size == zone.size), lines, _numbering(lines))
        shape = placeholder.filled(next(self.ids), "Text", paragraphs)
        shape[-1][0].append(A("normAutofit"))  # for when the reader adds to it
        return shape

    def _line(self, size: float, inherited: bool, line: SlideParagraph, numbering: Element) -> Element:
        colors = self.job.theme.colors
        run_size = None if inherited else size
        if line.kind == "code":
            run_size = size * CODE_SCALE
        format = [] if inherited and not line.opens else [A("spcBef", A("spcPts", val=round(size * line.space * 100)))]
        if line.kind == "bullet":
            format += [] if numbering is None else [A("buFont", typeface="+mn-lt"), numbering]
            return self.writer.paragraph(line.spans, run_size, None, format, lvl=line.depth or None)
        restyled = {"heading": {"bold": True}, "quote": {"italic": True}, "code": {"code": True}}.get(line.kind, {})
        spans = tuple(span._replace(**restyled) for span in line.spans)  # type: ignore[arg-type]
        color = {"heading": "tx2", "quote": "tx2", "attribution": colors.muted, "error": colors.error}.get(line.kind)
        margin = emu(INDENT) if line.kind in ("quote", "attribution") else 0
        direction = {"rtl": False, "algn": "l"} if line.kind == "code" else {}
        return self.writer.paragraph(spans, run_size, color, [*format, A("buNone")], marL=margin, indent=0, **direction)

    def _visual(self, visual: Visual, placeholder: Placeholder, frame: Frame) -> list[Element]:
        caption = Caption() if visual.caption.spans is self.slide.title else visual.caption
        caption_height = min(self.fitter.caption_height(caption, frame.width), frame.height / 2)
        room = frame._replace(height=frame.height - caption_height)
        # Only a placeholder for any content may hold more than text.
        reference = placeholder.reference() if placeholder.type == "obj" else None
        if isinstance(visual, Grid):
            if self.slide.lines and self.book.genre.picture_pages:  # where the text beside it is centred too
                frame = _centred(frame, frame.width, caption_height + sum(visual.heights))
            room = room._replace(y=frame.y + caption_height, height=sum(visual.heights))
            label = self._caption(caption, frame._replace(height=caption_height), {})
            return [*label, self._graphic("Table", TABLE_URI, table_element(visual, self.writer), room, "", reference)]
        if isinstance(visual, Chart):
            chart = C("chart", r_id=self.deck.chart(self.part, visual, self.job))
            shape = self._graphic("Chart", NAMESPACES["c"], chart, room, visual.description, reference)
        elif visual.picture:
            room = _centred(room, *visual.picture.fit(room.width, room.height, least_dpi=40))
            if self.slide.lines and not self.book.genre.picture_pages:  # level with the first line beside it
                room = room._replace(y=min(room.y, frame.y + _TEXT_INSET))
            shape = picture_shape(
                next(self.ids), self.deck.picture(self.part, visual.picture), room, visual.alt, reference
            )
        else:
            shape = self._missing_picture(visual, room)
        below = frame._replace(y=room.y + room.height + 4, height=caption_height - 4)
        return [shape, *self._caption(caption, below, {"algn": "ctr"})]

    def _box(self, name: str, spans: Spans, geometry: list[Element], anchor: str, alignment: dict[str, Any]) -> Element:
        text = self.writer.paragraph(spans, CAPTION_SIZE, self.job.theme.colors.muted, **alignment)
        return text_shape(
            next(self.ids), name, None, geometry, P("txBody", A("bodyPr", wrap="square", anchor=anchor), text)
        )

    def _caption(self, caption: Caption, frame: Frame, alignment: dict[str, Any]) -> list[Element]:
        return [self._box("Caption", caption.full, [position(frame), rectangle()], "t", alignment)] if caption else []

    def _missing_picture(self, figure: Figure, frame: Frame) -> Element:
        text = literal(self.book.placeholder_text(figure)[:400])
        return self._box("Missing picture", text, [position(frame), rectangle(), fill("bg2")], "ctr", {"algn": "ctr"})

    def _graphic(self, name: str, uri: str, content: Element, frame: Frame, alt: str, reference: Element) -> Element:
        identity = P("cNvPr", id=next(self.ids), name=name, descr=alt or None)
        return P(
            "graphicFrame",
            P("nvGraphicFramePr", identity, P("cNvGraphicFramePr"), P("nvPr", reference)),
            position(frame, P),
            A("graphic", A("graphicData", content, uri=uri)),
        )

    def _footers(self, number: int) -> Iterator[Element]:
        for placeholder in self.template_layout.footers:
            if placeholder.type == "sldNum":
                content = A("fld", A("t", str(number)), id=_SLIDE_NUMBER_FIELD, type="slidenum")
            elif placeholder.text:
                content = A("r", A("t", placeholder.text))
            else:
                continue
            yield placeholder.filled(next(self.ids), placeholder.name, [A("p", content)])


def _numbering(lines: Sequence[SlideParagraph]) -> Iterator[Element]:
    """Per line, its automatic number or None.

    A text box has no lists, only paragraphs that count on while their scheme and start are the same.
    So a second list can start again only in another scheme: after "1." comes "1)".
    """
    counting: dict[int, tuple[str, int, int]] = {}  # by depth: punctuation, start, and the next number
    for line in lines:
        if line.kind == "bullet":
            counting = {d: state for d, state in counting.items() if d < line.depth + (line.number is not None)}
        else:  # PowerPoint starts again after a plain paragraph, so a list that goes on has to say where
            counting = {depth: (mark, expected, expected) for depth, (mark, _, expected) in counting.items()}
        if line.number is None:
            yield None
            continue
        mark, start, expected = counting.get(line.depth, ("Period", line.number, line.number))
        if line.number != expected:
            mark, start = "ParenR" if mark == "Period" else "Period", line.number
        counting[line.depth] = (mark, start, line.number + 1)
        scheme = ("alphaLc" if line.depth % 2 else "arabic") + mark
        yield A("buAutoNum", type=scheme, startAt=start if start > 1 else None)


def _centred(frame: Frame, width: float, height: float) -> Frame:
    return Frame(frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2, width, height)


def _spelt_out(spans: Spans) -> Spans:
    """Notes are read, not clicked."""
    return tuple(s._replace(text=f"{s.text} ({s.link})", link=None) if s.link else s for s in spans)
