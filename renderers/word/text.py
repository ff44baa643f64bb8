"""Paragraphs, runs, fields and drawings."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.office.ooxml import NAMESPACES, Element, emu
from docgen.renderers.word.markup import PIC, WP, A, W, twips
from docgen.renderers.word.package import Package
from docgen.renderers.word.styles import Styles
from docgen.text.direction import directional_runs
from docgen.text.inline import Span, Spans

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CONTROL = re.compile("([\n\t])")


def _spaced(tag: str, text: str) -> Element:
    element = W(tag, text)
    element.set(_SPACE, "preserve")
    return element


def _run_content(piece: str) -> Element:
    if piece == "\n":
        return W("br")
    return W("tab") if piece == "\t" else _spaced("t", piece)


def _character_style(span: Span) -> str | None:
    if span.link:
        return "Hyperlink"
    return "Inline Code" if span.code else None


def field_start(instruction: str) -> list[Element]:
    parts = (
        W("fldChar", fldCharType="begin"),
        _spaced("instrText", f" {instruction} "),
        W("fldChar", fldCharType="separate"),
    )
    return [W("r", part) for part in parts]


def field_end() -> Element:
    return W("r", W("fldChar", fldCharType="end"))


class ParagraphWriter:
    def __init__(self, book: Book, package: Package, styles: Styles) -> None:
        self.book, self.package, self.styles = book, package, styles
        self._ids = count(1000)  # clear of the drawings in a template's headers
        self._noted: set[int] = set()

    def paragraph(
        self,
        style: str,
        spans: Spans = (),
        *,
        content: list[Element] | None = None,
        keep_next: bool = False,
        numbering: tuple[int, int] | None = None,
        align: str | None = None,
        before: float | None = None,
        after: float | None = None,
        rtl: bool | None = None,
    ) -> Element:
        """`content` takes the place of the spans' own runs."""
        rtl = self.book.reads_rtl(spans) if rtl is None else rtl
        properties = W(
            "pPr",
            W("pStyle", val=self.styles.id(style)),
            W("keepNext") if keep_next else None,
            W("numPr", W("ilvl", val=numbering[0]), W("numId", val=numbering[1])) if numbering else None,
            W("bidi") if rtl else None,
            W("spacing", before=before and twips(before), after=after and twips(after)) if before or after else None,
            W("jc", val=align) if align else None,
        )
        return W("p", properties, *(self.runs(spans, rtl) if content is None else content))

    def runs(self, spans: Spans, rtl: bool = False) -> Iterator[Element]:
        for link, group in groupby(spans, key=lambda span: span.link):
            runs = [run for span in group for run in self._runs_of(span, rtl)]
            yield from [W("hyperlink", *runs, r_id=self.package.link(link))] if link else runs

    def _runs_of(self, span: Span, rtl: bool) -> Iterator[Element]:
        if span.reference:
            yield from self._citation(span.reference)
            return
        style = _character_style(span)
        for text, reversed in directional_runs(span.text, rtl):
            properties = [
                *([W("rStyle", val=self.styles.id(style))] if style else ()),
                *([W("b"), W("bCs")] if span.bold else ()),
                *([W("i"), W("iCs")] if span.italic else ()),
                *([W("rtl")] if reversed else ()),
            ]
            pieces = (_run_content(piece) for piece in _CONTROL.split(text) if piece)
            yield W("r", W("rPr", *properties) if properties else None, *pieces)

    def _citation(self, number: int) -> Iterator[Element]:
        """A source gets one footnote; citing it again refers to that one, as Word's cross-references do."""

        def raised(content: Element) -> Element:
            return W("r", W("rPr", W("rStyle", val=self.styles.id("footnote reference"))), content)

        yield raised(_spaced("t", "\u200a"))  # two marks in a row must not read as one number
        if number in self._noted:
            yield from [
                *field_start(rf"NOTEREF _Ref_note_{number} \f \h"),
                raised(W("t", str(number))),
                field_end(),
            ]
            return
        self._noted.add(number)
        text = (Span(" " + self.book.references[number - 1].text),)
        note = self.paragraph("footnote text", text, content=[raised(W("footnoteRef")), *self.runs(text)])
        mark = raised(W("footnoteReference", id=self.package.add_footnote(note)))
        yield from self.bookmarked(f"_Ref_note_{number}", [mark])

    def bookmarked(self, name: str, content: list[Element]) -> list[Element]:
        id = next(self._ids)
        return [W("bookmarkStart", id=id, name=name), *content, W("bookmarkEnd", id=id)]

    def drawing(self, kind: str, graphic: Element, size: tuple[float, float], alt: str) -> Element:
        id = next(self._ids)
        inline = WP(
            "inline",
            WP("extent", cx=emu(size[0]), cy=emu(size[1])),
            WP("docPr", id=id, name=f"{'Chart' if kind == 'c' else 'Picture'} {id}", descr=alt),
            WP("cNvGraphicFramePr", A("graphicFrameLocks", noChangeAspect=kind == "pic")),
            A("graphic", A("graphicData", graphic, uri=NAMESPACES[kind])),
            distT=0, distB=0, distL=0, distR=0,
        )  # fmt: skip
        return W("r", W("drawing", inline))

    def picture(self, picture: Picture, size: tuple[float, float], alt: str) -> Element:
        frame = A("xfrm", A("off", x=0, y=0), A("ext", cx=emu(size[0]), cy=emu(size[1])))
        graphic = PIC(
            "pic",
            PIC("nvPicPr", PIC("cNvPr", id=0, name=f"image.{picture.extension}", descr=alt), PIC("cNvPicPr")),
            PIC("blipFill", A("blip", r_embed=self.package.picture(picture)), A("stretch", A("fillRect"))),
            PIC("spPr", frame, A("prstGeom", A("avLst"), prst="rect")),
        )
        return self.drawing("pic", graphic, size, alt)
