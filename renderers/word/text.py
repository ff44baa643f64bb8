"""Paragraphs and their runs: links, cross-references, formulas and the marks of footnotes."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Chart, Diagram, Equation, Figure, Heading, Table, walk
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W, bookmark_of, field, shade, spaced, twips
from docgen.renderers.word.package import Package
from docgen.renderers.word.place import Place
from docgen.renderers.word.styles import Styles
from docgen.text.direction import directional_runs
from docgen.text.inline import Span, Spans, literal

_CONTROL = re.compile("([\n\t])")


class Indent(NamedTuple):
    """In points. What is None is the style's."""

    start: float | None = None
    end: float | None = None
    hanging: float | None = None


class ParagraphWriter:
    """Must be given text in the order of the document, which is how Word numbers footnotes."""

    def __init__(self, book: Book, package: Package, styles: Styles) -> None:
        self.book, self.package, self.styles = book, package, styles
        self._footnote_numbers: dict[Span, int] = {}
        self._unwritten_notes: deque[Span] = deque()
        self._in_footnote = False

    def paragraph(
        self,
        style: str,
        spans: Spans = (),
        *,
        content: list[Element] | None = None,
        place: Place | None = None,
        indent: Indent | None = None,
        keep_next: bool = False,
        numbering: tuple[int, int] | None = None,
        align: str | None = None,
        before: float | None = None,
        after: float | None = None,
        rtl: bool | None = None,
    ) -> Element:
        """`content` takes the place of the spans' own runs."""
        rtl = self.book.reads_rtl(spans) if rtl is None else rtl
        if place and place.indent:
            start, end = self.styles.indents(style)
            indent = Indent(start + place.indent) if rtl == place.rtl else Indent(start, end + place.indent)
        properties = W(
            "pPr",
            W("pStyle", val=self.styles.id(style)),
            W("keepNext") if keep_next else None,
            W("numPr", W("ilvl", val=numbering[0]), W("numId", val=numbering[1])) if numbering else None,
            W("bidi", val=rtl) if rtl or self.book.rtl else None,
            None if before is None and after is None else W("spacing", **_lengths(before=before, after=after)),
            W("ind", **_lengths(left=indent.start, right=indent.end, hanging=indent.hanging)) if indent else None,
            W("jc", val=align) if align else None,
        )
        return W("p", properties, *(self.runs(spans, rtl) if content is None else content))

    def line_to_write_on(self, style: str, width: float, label: Sequence[Element] = (), *, rtl: bool) -> Element:
        """A tab's leader, since Word would merge the borders of several paragraphs into one."""
        paragraph = self.paragraph(style, content=[*label, W("r", W("tab"))], rtl=rtl)
        paragraph[0].insert(1, W("tabs", W("tab", val="right", leader="underscore", pos=twips(width - 1))))
        return paragraph

    def runs(self, spans: Spans, rtl: bool = False, style: str | None = None) -> Iterator[Element]:
        """`style` is for the spans that call for none themselves."""
        for (link, target), group in groupby(spans, key=lambda span: (span.link, span.target)):
            if link:
                id = self.package.link(link, in_footnote=self._in_footnote)
                yield W("hyperlink", *self._unlinked_runs(group, rtl, "Hyperlink"), r_id=id)
            elif target:
                yield from self._reference(target, group, rtl)
            else:
                yield from self._unlinked_runs(group, rtl, style)

    def styled_run(self, style: str, content: Element) -> Element:
        return W("r", W("rPr", W("rStyle", val=self.styles.id(style))), content)

    def bookmarked(self, anchor: str | None, content: Iterable[Element]) -> list[Element]:
        if anchor is None:
            return list(content)
        id = self.package.new_id()
        return [W("bookmarkStart", id=id, name=bookmark_of(anchor)), *content, W("bookmarkEnd", id=id)]

    def _unlinked_runs(self, spans: Iterable[Span], rtl: bool, style: str | None) -> Iterator[Element]:
        follows_mark = False
        for span in spans:
            if span.is_mark:
                yield from self._marks(span, follows_mark)
            elif span.math:
                from docgen.renderers.office.equations import omml

                yield omml(span.text, False)
            else:
                yield from self._text_runs(span, rtl, style)
            follows_mark = span.is_mark

    def _text_runs(self, span: Span, rtl: bool, style: str | None) -> Iterator[Element]:
        if span.code:
            style = "Code Link" if style == "Hyperlink" else "Inline Code"
        for text, reversed in directional_runs(span.text.replace("§ ", "§\xa0"), rtl):
            properties = [
                *([W("rStyle", val=self.styles.id(style))] if style else ()),
                *([W("b"), W("bCs")] if span.bold else ()),
                *([W("i"), W("iCs")] if span.italic else ()),
                *([W("strike")] if span.strike else ()),
                *([W("color", val=span.color), shade(span.fill)] if span.fill and span.color else ()),
                *([W("rtl")] if reversed else ()),
            ]
            pieces = (_run_content(piece) for piece in _CONTROL.split(text) if piece)
            yield W("r", W("rPr", *properties) if properties else None, *pieces)

    @cached_property
    def _targets(self) -> dict[str | None, Block]:
        return {_anchor_of(block): block for block in walk(self.book.blocks)}

    def _reference(self, anchor: str, spans: Iterable[Span], rtl: bool) -> Iterator[Element]:
        target = self._targets.get(anchor)  # None for a heading that has become the title
        for names_target, group in groupby(spans, key=lambda span: span.names_target):
            if names_target and target:
                yield from (run for span in group for run in self._name_of(target, span, anchor, rtl))
            else:
                bookmark = bookmark_of(anchor) if target else "_top"
                yield W("hyperlink", *self._unlinked_runs(group, rtl, "Hyperlink"), anchor=bookmark)

    def _name_of(self, target: Block, span: Span, anchor: str, rtl: bool) -> Iterator[Element]:
        if not isinstance(target, Heading):  # only the number is the field, so that an update keeps the two on one line
            label = span.text.rstrip("0123456789")
            yield from self._text_runs(span._replace(text=re.sub(" $", "\xa0", label)), rtl, None)
            span = span._replace(text=span.text.removeprefix(label))
        yield from field(rf"REF {bookmark_of(anchor)} \h \* MERGEFORMAT", *self._text_runs(span, rtl, None))

    def _marks(self, mark: Span, follows_mark: bool) -> Iterator[Element]:
        """A source or a note gets one footnote, and a later mark refers to that.

        Word has no footnote inside another, so the real mark of such a one follows the outer mark in the text.
        """
        mark = Span("", reference=mark.reference, note=mark.note)
        if is_first := mark not in self._footnote_numbers:
            self._footnote_numbers[mark] = len(self._footnote_numbers) + 1
            self._unwritten_notes.append(mark)
        if follows_mark:
            yield self._raised(W("t", ","))
        if self._in_footnote or not is_first:
            number = self._footnote_numbers[mark]
            yield from field(rf"NOTEREF {bookmark_of(f'note_{number}')} \f \h", self._raised(W("t", str(number))))
            return
        while self._unwritten_notes:
            yield from self._footnote(self._unwritten_notes.popleft())
            yield from [self._raised(W("t", ","))] if self._unwritten_notes else ()

    def _footnote(self, mark: Span) -> list[Element]:
        if mark.reference:
            spans = literal(self.book.references[mark.reference - 1].text)
        else:
            spans = next(note.spans for note in self.book.notes if note.number == mark.note)
        rtl = self.book.rtl or self.book.reads_rtl(spans)
        self._in_footnote = True
        content = [self._raised(W("footnoteRef")), *self.runs((Span(" "), *spans), rtl)]
        self._in_footnote = False
        id = self.package.footnotes.add([self.paragraph("footnote text", content=content, rtl=rtl)])
        return self.bookmarked(f"note_{self._footnote_numbers[mark]}", [self._raised(W("footnoteReference", id=id))])

    def _raised(self, content: Element) -> Element:
        return self.styled_run("footnote reference", content)


def _lengths(**points: float | None) -> dict[str, int]:
    return {name: twips(length) for name, length in points.items() if length is not None}


def _run_content(piece: str) -> Element:
    if piece == "\n":
        return W("br")
    return W("tab") if piece == "\t" else spaced("t", piece)


def _anchor_of(block: Block) -> str | None:
    if isinstance(block, Heading | Equation):
        return block.anchor
    return block.caption.anchor if isinstance(block, Table | Figure | Chart | Diagram) else None
