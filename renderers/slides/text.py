"""Paragraphs and runs of one slide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE

from docgen.renderers.book import Book
from docgen.renderers.office.ooxml import Element
from docgen.renderers.slides import maths
from docgen.renderers.slides.markup import A, fill
from docgen.renderers.themes import Theme
from docgen.text import latex
from docgen.text.inline import Span, Spans

DEEPEST_LEVEL = 8
"""Of a paragraph, counted from 0."""


@dataclass(frozen=True)
class TextWriter:
    book: Book
    theme: Theme
    part: Any
    """The slide, which holds the targets of its links."""
    slides_by_anchor: Mapping[str, Any]

    def paragraph(
        self,
        spans: Spans,
        size: float | None = None,
        color: str | None = None,
        format: Sequence[Element] = (),
        *,
        face: str | None = None,
        **attributes: object,
    ) -> Element:
        """The shape that it goes into must pass through `maths.with_fallback`."""
        if self.book.reads_rtl(spans) and "rtl" not in attributes:
            attributes = {"algn": "r", **attributes, "rtl": True}
        properties = A("pPr", *format, **attributes) if format or attributes else None
        end = A("endParaRPr", sz=round(size * 100)) if size and not spans else None
        return A("p", properties, *self._runs(spans, size, color, face), end)

    def _runs(self, spans: Spans, size: float | None, color: str | None, face: str | None) -> Iterator[Element]:
        for span in spans:
            if span.math:
                yield maths.maths_zone(span.text, display=False)
                text = latex.as_text(span.text)
                yield self._run(text, span._replace(italic=len(text) == 1), size, color, face)
                continue
            for index, text in enumerate(span.text.split("\n")):
                if index:
                    yield A("br", A("rPr", sz=size and round(size * 100)))
                if text:
                    yield self._run(text, span, size, span.color or color, face)

    def _run(self, text: str, span: Span, size: float | None, color: str | None, face: str | None) -> Element:
        face = self.theme.fonts.code.name if span.code else face
        properties = A(
            "rPr",
            fill(color) if color else None,
            A("highlight", A("srgbClr", val=span.fill)) if span.fill else None,
            A("latin", typeface=face) if face else None,
            self._link(span),
            lang=self.book.language, sz=size and round(size * 100), b=span.bold or None, i=span.italic or None,
            strike="sngStrike" if span.strike else None, baseline=30_000 if span.is_mark else None,
        )  # fmt: skip
        return A("r", properties, A("t", text))

    def _link(self, span: Span) -> Element:
        if span.link:
            return A("hlinkClick", r_id=self.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        if span.target and (slide := self.slides_by_anchor.get(span.target, self.part)) is not self.part:
            id = self.part.relate_to(slide, RELATIONSHIP_TYPE.SLIDE)
            return A("hlinkClick", r_id=id, action="ppaction://hlinksldjump")
        return None
