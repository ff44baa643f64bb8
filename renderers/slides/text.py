"""Paragraphs and runs of one slide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE

from docgen.renderers.book import Book
from docgen.renderers.office.ooxml import Element
from docgen.renderers.slides.markup import A, fill
from docgen.renderers.themes import Theme
from docgen.text.inline import Spans


@dataclass(frozen=True)
class TextWriter:
    book: Book
    theme: Theme
    part: Any
    """The slide, which holds the targets of its links."""

    def paragraph(
        self,
        spans: Spans,
        size: float | None = None,
        color: str | None = None,
        format: Sequence[Element] = (),
        **attributes: object,
    ) -> Element:
        if self.book.reads_rtl(spans) and "rtl" not in attributes:
            attributes = {"algn": "r", **attributes, "rtl": True}
        properties = A("pPr", *format, **attributes) if format or attributes else None
        end = A("endParaRPr", sz=round(size * 100)) if size and not spans else None
        return A("p", properties, *self._runs(spans, size, color), end)

    def _runs(self, spans: Spans, size: float | None, color: str | None) -> Iterator[Element]:
        for span in spans:
            for index, text in enumerate(span.text.split("\n")):
                link = span.link and self.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                properties = A(
                    "rPr",
                    fill(color) if color else None,
                    A("latin", typeface=self.theme.fonts.code.name) if span.code else None,
                    A("hlinkClick", r_id=link) if link else None,
                    lang=self.book.language, sz=size and round(size * 100), b=span.bold or None,
                    i=span.italic or None, baseline=30_000 if span.reference else None,
                )  # fmt: skip
                if index:
                    yield A("br", A("rPr", sz=size and round(size * 100)))
                if text:
                    yield A("r", properties, A("t", text))
