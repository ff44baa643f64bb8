"""One planned slide, written into its layout's placeholders."""

import copy
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE

from docgen.renderers import columns
from docgen.renderers.book import Book, Chart, Figure
from docgen.renderers.inline import Span, Spans, literal
from docgen.renderers.job import Job
from docgen.renderers.ooxml import NAMESPACES, Element, emu
from docgen.renderers.picture_book import cover_picture
from docgen.renderers.slides.deck import Deck, Slot
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.markup import A, C, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.model import (
    CAPTION_SIZE,
    CELL_PADDING,
    CODE_SCALE,
    INDENT,
    SPACE_BEFORE,
    Frame,
    Grid,
    Layout,
    Line,
    Slide,
    Visual,
    Zone,
)
from docgen.renderers.slides.plan import citations

_TABLE_URI = "http://schemas.openxmlformats.org/drawingml/2006/table"
_PLAIN_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_SLIDE_NUMBER_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"
_COVER_PICTURE = Frame(440, 70, 480, 400)


class SlideWriter:
    def __init__(self, slide: Slide, layout: Layout, deck: Deck, fitter: Fitter, book: Book, job: Job) -> None:
        self.slide, self.layout, self.deck = slide, layout, deck
        self.fitter, self.book, self.job = fitter, book, job
        self.mould = deck.moulds[slide.layout]
        self.part = deck.add_slide(slide.layout)
        self.ids = count(2)

    def write(self, number: int) -> None:
        slide, book = self.slide, self.book
        shapes = [self._title()]
        bodies = list(zip(self.mould.bodies, self.layout.bodies, strict=True))
        notes = list(slide.notes)
        if slide.lines and bodies:
            shapes.append(self._text(*bodies.pop(0)))
        else:
            notes[:0] = [line.spans for line in slide.lines]
        if slide.visual:
            shapes += self._visual(slide.visual, bodies[0][0], bodies[0][1].frame)
        if slide.layout != "title":
            shapes += self._furniture(number)
        elif self.job.theme.picture_book and "pptx" not in self.job.templates and (picture := cover_picture(book)):
            frame = _COVER_PICTURE._replace(x=40) if book.rtl else _COVER_PICTURE
            frame = _centred(frame, *picture.fit(frame.width, frame.height))
            shapes.append(picture_shape(next(self.ids), self.deck.picture(self.part, picture), frame, book.title))
        self.part._element.cSld.spTree.extend(shapes)
        notes += [literal(f"[{cited}] {book.references[cited - 1].text}") for cited in citations(slide)]
        if notes:
            self.deck.add_notes(self.part, (self._paragraph(_spelt_out(spans)) for spans in notes))

    def _runs(self, spans: Spans, size: float | None, color: str | None) -> Iterator[Element]:
        for span in spans:
            for index, text in enumerate(span.text.split("\n")):
                link = span.link and self.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                properties = A(
                    "rPr",
                    fill(color) if color else None,
                    A("latin", typeface=self.job.theme.fonts.code.name) if span.code else None,
                    A("hlinkClick", r_id=link) if link else None,
                    lang=self.book.language, sz=size and round(size * 100), b=span.bold or None,
                    i=span.italic or None, baseline=30_000 if span.reference else None,
                )  # fmt: skip
                if index:
                    yield A("br", A("rPr", sz=size and round(size * 100)))
                if text:
                    yield A("r", properties, A("t", text))

    def _paragraph(
        self,
        spans: Spans,
        size: float | None = None,
        color: str | None = None,
        format: Sequence[Element] = (),
        **attributes: object,
    ) -> Element:
        if self.book.reads_rtl(spans) and "rtl" not in attributes:
            attributes = {"algn": "r", **attributes, "rtl": True}
        end = A("endParaRPr", sz=round(size * 100)) if size and not spans else None
        return A(
            "p",
            A("pPr", *format, **attributes) if format or attributes else None,
            *self._runs(spans, size, color),
            end,
        )

    def _title(self) -> Element:
        spans = self.slide.title
        if self.slide.continues and not self.job.theme.picture_book:
            spans = (*spans, Span(f" ({self.book.labels.continued})"))
        size = self.fitter.title_size(spans, self.layout.title)
        body = P("txBody", A("bodyPr"), self._paragraph(spans, size if size != self.layout.title.size else None))
        assert self.mould.title
        return text_shape(next(self.ids), "Title", self.mould.title.claim(), [], body)

    def _text(self, slot: Slot, zone: Zone) -> Element:
        lines = self.slide.lines
        size = self.slide.size or self.fitter.size_that_fits(lines, zone, 8) or 8
        starts: dict[int, int] = {}
        paragraphs = []
        for line in lines:
            # Paragraphs count on while their startAt is the same.
            ordered = line.kind == "bullet" and line.number is not None
            starts = {
                d: n
                for d, n in starts.items()
                if line.kind == "bullet" and (d < line.depth or (d == line.depth and ordered and line.number != 1))
            }
            start = starts.setdefault(line.depth, line.number) if line.number is not None else None
            paragraphs.append(self._line(line, size, size == zone.size, start))
        body = P("txBody", A("bodyPr", A("normAutofit")), *paragraphs)
        return text_shape(next(self.ids), "Text", slot.claim(), [], body)

    def _line(self, line: Line, size: float, inherited: bool, start: int | None) -> Element:
        colors = self.job.theme.colors
        own_size = size * CODE_SCALE if line.kind == "code" else None if inherited else size
        format = [] if inherited else [A("spcBef", A("spcPts", val=round(size * SPACE_BEFORE * 100)))]
        if line.kind == "bullet":
            if start is not None:
                scheme = "alphaLcPeriod" if line.depth % 2 else "arabicPeriod"
                format += [
                    A("buFont", typeface="+mn-lt"),
                    A("buAutoNum", type=scheme, startAt=start if start > 1 else None),
                ]
            return self._paragraph(line.spans, own_size, None, format, lvl=line.depth or None)
        restyled = {"heading": {"bold": True}, "quote": {"italic": True}, "code": {"code": True}}.get(line.kind, {})
        spans = tuple(span._replace(**restyled) for span in line.spans)  # type: ignore[arg-type]
        color = {"heading": "tx2", "quote": "tx2", "attribution": colors.muted, "error": colors.error}.get(line.kind)
        margin = emu(INDENT) if line.kind in ("quote", "attribution") else 0
        direction = {"rtl": False, "algn": "l"} if line.kind == "code" else {}
        return self._paragraph(spans, own_size, color, [*format, A("buNone")], marL=margin, indent=0, **direction)

    def _visual(self, visual: Visual, slot: Slot, frame: Frame) -> list[Element]:
        caption_height = min(self.fitter.caption_height(visual.caption, frame.width), frame.height / 2)
        room = frame._replace(height=frame.height - caption_height)
        # Only a placeholder for any content may hold more than text.
        claim = slot.claim() if slot.type == "obj" else None
        if isinstance(visual, Grid):
            room = room._replace(y=frame.y + caption_height, height=sum(visual.heights))
            label = self._caption(visual, frame._replace(height=caption_height), {})
            return [*label, self._graphic("Table", _TABLE_URI, self._table(visual), room, "", claim)]
        if isinstance(visual, Chart):
            chart = C("chart", r_id=self.deck.chart(self.part, visual, self.job))
            shape = self._graphic("Chart", NAMESPACES["c"], chart, room, visual.description, claim)
        elif visual.picture:
            room = _centred(room, *visual.picture.fit(room.width, room.height, least_dpi=40))
            shape = picture_shape(next(self.ids), self.deck.picture(self.part, visual.picture), room, visual.alt, claim)
        else:
            shape = self._placeholder(visual, room)
        below = frame._replace(y=room.y + room.height + 4, height=caption_height - 4)
        return [shape, *self._caption(visual, below, {"algn": "ctr"})]

    def _box(self, name: str, spans: Spans, geometry: list[Element], anchor: str, alignment: dict[str, Any]) -> Element:
        text = self._paragraph(spans, CAPTION_SIZE, self.job.theme.colors.muted, **alignment)
        return text_shape(
            next(self.ids), name, None, geometry, P("txBody", A("bodyPr", wrap="square", anchor=anchor), text)
        )

    def _caption(self, visual: Visual, frame: Frame, alignment: dict[str, Any]) -> list[Element]:
        return (
            [self._box("Caption", visual.caption.full, [position(frame), rectangle()], "t", alignment)]
            if visual.caption
            else []
        )

    def _placeholder(self, figure: Figure, frame: Frame) -> Element:
        text = literal(self.book.placeholder_text(figure)[:400])
        return self._box("Missing picture", text, [position(frame), rectangle(), fill("bg2")], "ctr", {"algn": "ctr"})

    def _graphic(self, name: str, uri: str, content: Element, frame: Frame, alt: str, claim: Element) -> Element:
        identity = P("cNvPr", id=next(self.ids), name=name, descr=alt or None)
        return P(
            "graphicFrame",
            P("nvGraphicFramePr", identity, P("cNvGraphicFramePr"), P("nvPr", claim)),
            position(frame, P),
            A("graphic", A("graphicData", content, uri=uri)),
        )

    def _table(self, grid: Grid) -> Element:
        table, theme, rtl = grid.table, self.job.theme, self.book.table_reads_rtl(grid.table)
        properties = A("tblPr", A("tableStyleId", _PLAIN_TABLE_STYLE), firstRow=bool(table.header), bandRow=True)
        order = -1 if rtl else 1  # only PowerPoint honours a table's own rtl flag
        element = A("tbl", properties, A("tblGrid", *(A("gridCol", w=emu(w)) for w in grid.band.widths[::order])))
        across, down = emu(grid.size * columns.PADDING), emu(grid.size * CELL_PADDING)
        for index, (row, height) in enumerate(zip(table.all_rows, grid.heights, strict=True), -bool(table.header)):
            heading = index < 0
            shade = ("tx2" if heading else "bg2" if index % 2 else None) if theme.filled else None
            rule = A("lnB", fill("tx2" if heading else theme.colors.rule), w=12_700 if heading else 6350)
            format = A("tcPr", rule, fill(shade) if shade else None, marL=across, marR=across, marT=down, marB=down)
            element.append(line := A("tr", h=emu(height)))
            for column in grid.band.columns[::order]:
                spans = tuple(span._replace(bold=True) for span in row[column].spans) if heading else row[column].spans
                side = "r" if table.numeric[column] != rtl else "l"
                text = self._paragraph(spans, grid.size, "bg1" if heading and shade else None, algn=side)
                line.append(A("tc", A("txBody", A("bodyPr"), text), copy.copy(format)))
        return element

    def _furniture(self, number: int) -> Iterator[Element]:
        for slot in self.mould.furniture:
            if slot.type == "sldNum":
                content = A("fld", A("t", str(number)), id=_SLIDE_NUMBER_FIELD, type="slidenum")
            elif slot.text:
                content = A("r", A("t", slot.text))
            else:
                continue
            body = P("txBody", A("bodyPr"), A("p", content))
            yield text_shape(next(self.ids), slot.name, slot.claim(), [], body)


def _centred(frame: Frame, width: float, height: float) -> Frame:
    return Frame(frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2, width, height)


def _spelt_out(spans: Spans) -> Spans:
    """Notes are read, not clicked."""
    return tuple(s._replace(text=f"{s.text} ({s.link})", link=None) if s.link else s for s in spans)
