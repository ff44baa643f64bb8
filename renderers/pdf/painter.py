"""Finished sheets onto a reportlab canvas."""

from collections.abc import Sequence
from functools import cache
from typing import assert_never

from reportlab.pdfbase.pdfdoc import BasicFonts, PDFZCompress
from reportlab.pdfgen.canvas import Canvas

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Heading
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.chart_drawing import Area, Point, Stroke, box
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.shaping import is_simple
from docgen.renderers.layout.typesetting import Piece
from docgen.renderers.pdf.embedding import EmbeddedFont, picture_object
from docgen.renderers.pdf.marks import LinkMark, Mark, PictureMark, Sheet, Shifted, TextMark
from docgen.renderers.themes import ink_on
from docgen.text.inline import Span


@cache
def _rgb(color: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(color))


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        # The stock preamble selects Helvetica, which would be listed as a font that is not embedded.
        self._preamble = ""


class PdfWriter:
    def __init__(self, book: Book, job: RenderJob) -> None:
        self.colors = job.theme.colors
        self.canvas = canvas = _Canvas(None, invariant=True, pageCompression=0, lang=book.language)
        canvas.setTitle(book.title)
        canvas.setAuthor(book.author)
        canvas.setSubject(book.subtitle)
        canvas.setCreator("docgen")
        canvas.setDateFormatter(lambda *_: f"D:{job.time:%Y%m%d%H%M%S}+00'00'")
        canvas.setViewerPreference("DisplayDocTitle", "true")
        canvas.setViewerPreference("Direction", "R2L" if book.rtl else "L2R")
        self.document = canvas._doc
        self.document.defaultStreamFilters = [PDFZCompress]  # its own page compression adds a slow ASCII85 pass
        self.document.ensureMinPdfVersion("transparency")
        self.document.idToObject[BasicFonts].dict.clear()
        self.fonts: dict[Face, EmbeddedFont] = {}
        self.pictures: dict[Picture, str] = {}
        self.open_headings: list[int] = []

    def paint(self, sheets: Sequence[Sheet]) -> bytes:
        for sheet in sheets:
            self.canvas.setPageSize((sheet.width, sheet.height))
            for y, strip in sheet.placed:
                if strip.anchor:
                    self.canvas.bookmarkPage(strip.anchor, fit="XYZ", left=0, top=sheet.height - y + 12)
                if strip.heading:
                    self._bookmark(strip.heading)
            self._draw(sheet.marks, 0, sheet.height)
            self.canvas.showPage()
        for font in self.fonts.values():
            font.embed(self.document)
        data: bytes = self.canvas.getpdfdata()
        return data

    def _bookmark(self, heading: Heading) -> None:
        # An outline may not skip a level, though a document's headings may.
        self.open_headings = [
            *(level for level in self.open_headings if level < heading.level),
            heading.level,
        ]
        self.canvas.addOutlineEntry(heading.text, heading.anchor, len(self.open_headings) - 1)

    def _draw(self, marks: Sequence[Mark], left: float, top: float) -> None:
        for mark in marks:
            match mark:
                case Shifted():
                    self._draw(mark.marks, left + mark.x, top - mark.y)
                case TextMark():
                    self._text(mark, left + mark.x, top - mark.baseline)
                case Area():
                    self.canvas.addLiteral(f"{_rgb(mark.color)} rg {_path(mark.points, left, top)} f")
                case Stroke():
                    self.canvas.addLiteral(
                        f"{_rgb(mark.color)} RG {mark.width:.2f} w {_path(mark.points, left, top)} S"
                    )
                case PictureMark():
                    self._picture(mark, left + mark.x, top - mark.y - mark.height)
                case LinkMark():
                    x, y = left + mark.x, top - mark.y
                    self.canvas.linkAbsolute("", mark.anchor, (x, y - mark.height, x + mark.width, y))
                case _:
                    assert_never(mark)

    def _picture(self, mark: PictureMark, x: float, y: float) -> None:
        if mark.picture not in self.pictures:
            self.pictures[mark.picture] = name = f"picture{len(self.pictures)}"
            self.document.addForm(name, picture_object(mark.picture, self.document))
        self.canvas.saveState()
        self.canvas.transform(mark.width, 0, 0, mark.height, x, y)
        self.canvas.doForm(self.pictures[mark.picture])
        self.canvas.restoreState()

    def _text(self, mark: TextMark, x: float, y: float) -> None:
        on_paper = ink_on(mark.color) == "FFFFFF"
        for piece in mark.line.pieces:
            span, face, size, width = piece.run.span, piece.run.face, piece.size, piece.width
            color = self.colors.accent if on_paper and (span.link or span.reference) else mark.color
            if span.code and on_paper:
                self._draw([box(-1, -size * 0.95, width + 2, size * 1.3, self.colors.tint)], x, y)
            if face not in self.fonts:
                self.fonts[face] = EmbeddedFont(face, f"Face{len(self.fonts)}")
            font = self.fonts[face]
            lacks_bold = (mark.bold or span.bold) and face.weight < 550
            thickened = f"2 Tr {size * 0.03:.2f} w {_rgb(color)} RG" if lacks_bold else "0 Tr"
            baseline = y + size * 0.45 if span.reference else y
            self.canvas.addLiteral(
                f"BT /{font.name} {size:.2f} Tf {_rgb(color)} rg {thickened} {x:.2f} {baseline:.2f} Td "
                f"{_show(font, piece)} ET"
            )
            self._link(span, (x, y - size * 0.3, x + width, baseline + size), color)
            x += width

    def _link(self, span: Span, area: tuple[float, float, float, float], color: str) -> None:
        if span.reference:
            self.canvas.linkAbsolute("", f"source_{span.reference}", area)
        elif span.link:
            self.canvas.linkURL(span.link, area)
            self._draw([Stroke([(area[0], 0), (area[2], 0)], color, 0.4)], 0, area[1] + 1.2)


def _path(points: Sequence[Point], left: float, top: float) -> str:
    return " ".join(f"{left + x:.2f} {top - y:.2f} {'l' if index else 'm'}" for index, (x, y) in enumerate(points))


def _show(font: EmbeddedFont, piece: Piece) -> str:
    # One TJ array cannot say that a glyph is raised or shares its characters.
    if is_simple(piece.text) or all(glyph.text and not glyph.dy for glyph in piece.glyphs):
        return f"[{''.join(map(font.operand, piece.glyphs)).replace('><', '')}] TJ"
    clusters: list[tuple[str, list[str]]] = []
    for glyph in piece.glyphs:
        if glyph.text:
            clusters.append((glyph.text, []))
        shown = f"[{font.operand(glyph)}] TJ"
        clusters[-1][1].append(f"{glyph.dy * piece.size:.2f} Ts {shown} 0 Ts" if glyph.dy else shown)
    return " ".join(
        f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC {' '.join(shown)} EMC"
        if len(shown) > 1
        else shown[0]
        for text, shown in clusters
    )
