"""Pictures, charts, diagrams, code and equations, with their captions and numbers."""

from collections.abc import Iterator

from docgen.renderers.book.blocks import Caption, Chart, Code, Diagram, Equation, Figure
from docgen.renderers.book.exhibits import undrawn_diagram
from docgen.renderers.job import RenderJob
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word import graphics
from docgen.renderers.word.markup import C, M, W, counter
from docgen.renderers.word.place import Place
from docgen.renderers.word.style_specs import LARGEST_PANEL_TYPE
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import Span, literal
from docgen.text.labels import numbering_of

_EQUATION_NUMBER = 3  # ems
_OVERHANG = 1  # points
CHART_TYPE = 9  # points


class ExhibitWriter:
    def __init__(self, writer: ParagraphWriter, job: RenderJob) -> None:
        self.writer, self.book, self.package, self.job = writer, writer.book, writer.package, job

    def figure(self, figure: Figure, place: Place) -> Iterator[Element]:
        if not figure.picture:
            text = literal(self.book.placeholder_text(figure))
            yield self.writer.paragraph("Picture Placeholder", text, place=place, keep_next=bool(figure.caption))
            yield from self.caption(figure.caption, place, above=False)
            return
        picture = graphics.inline_picture(figure.picture, place.fit(figure.picture), figure.alt, self.package)
        yield from self._captioned(picture, figure.caption, place)

    def chart(self, chart: Chart, place: Place) -> Iterator[Element]:
        from docgen.renderers.office.chart import embedded_chart
        from docgen.renderers.office.chart.design import Room

        room, theme = Room(place.width, place.chart_height, CHART_TYPE), self.writer.styles.theme
        native = embedded_chart(chart, theme, room, self.job, themed=self.package.from_template)
        graphic = C("chart", r_id=self.package.chart(native.xml, native.workbook))
        run = graphics.inline(graphic, (place.width, native.height), chart.description, self.package)
        yield from self._captioned(run, chart.caption, place)

    def diagram(self, diagram: Diagram, place: Place) -> Iterator[Element]:
        from docgen.renderers.layout.diagrams import draw_diagram
        from docgen.renderers.layout.drawing import Surface
        from docgen.renderers.layout.typesetting import Typesetter
        from docgen.renderers.word.shapes import inline_group

        theme = self.writer.styles.theme
        surface = Surface(
            theme=theme,
            typesetter=Typesetter(self.book.language, theme.fonts.code.pdf, kerned=False),
            size=min(self.writer.styles.size, LARGEST_PANEL_TYPE),
            width=place.width - 2 * _OVERHANG,
            height=place.height * 0.8,
            rtl=self.book.rtl,
        )
        try:
            drawing = draw_diagram(diagram, surface)
        except ValueError as error:
            yield self.code(undrawn_diagram(diagram.source, diagram.alt, error, self.job), place)
            yield from self.caption(diagram.caption, place, above=False)
        else:
            yield from self._captioned(inline_group(drawing, self.writer, overhang=_OVERHANG), diagram.caption, place)

    def code(self, code: Code, place: Place) -> Element:
        from docgen.renderers.layout.highlight import highlighted

        writer = self.writer
        tokens = highlighted(code, writer.styles.theme.colors)
        runs = [
            run for token in tokens for run in writer.runs(literal(token.text), style=writer.styles.of_token(token))
        ]
        return writer.paragraph("Code", content=runs, place=place, rtl=False)

    def equation(self, equation: Equation, place: Place) -> Element:
        from docgen.renderers.office.equations import omml
        from docgen.text.latex import as_text

        writer, formula = self.writer, [M("oMathPara", omml(equation.latex, True))]
        if equation.number is None:
            return writer.paragraph("Equation", content=formula, place=place, rtl=False)
        # Word sets a formula in the cramped style of running text if anything shares its paragraph.
        margin = writer.styles.size * _EQUATION_NUMBER
        indent = Indent(end=margin) if place.rtl else Indent(start=margin)
        number = counter(self.book.labels.equation, *writer.runs(literal(str(equation.number))))
        content = [*writer.runs(literal("(")), *writer.bookmarked(equation.anchor, number), *writer.runs(literal(")"))]
        paragraphs = (
            writer.paragraph("Equation", content=formula, indent=indent, after=0, rtl=False),
            writer.paragraph("Equation Number", content=content, after=0, rtl=place.rtl),
        )
        cells = [layout_cell([paragraph], writer, W("vAlign", val="center")) for paragraph in paragraphs]
        widths = [place.width - margin, margin]
        return layout_table("Numbered Equation", widths, [cells], place, writer, description=as_text(equation.latex))

    def caption(self, caption: Caption, place: Place, *, above: bool) -> Iterator[Element]:
        if not caption:
            return
        writer, rtl = self.writer, self.book.reads_rtl(caption.full)

        def bold(text: str) -> Iterator[Element]:
            return writer.runs((Span(text, bold=True),), rtl)

        content: list[Element] = []
        if caption.number:
            gap, stop, space = numbering_of(caption.label)
            number = writer.bookmarked(caption.anchor, counter(caption.label, *bold(str(caption.number))))
            content += [*bold(caption.label + gap), *number, *(bold(stop + space) if caption.spans else ())]
        yield writer.paragraph(
            "caption",
            content=[*content, *writer.runs(caption.spans, rtl)],
            place=place,
            rtl=rtl,
            keep_next=above,
            align=None if above else "center",
            before=12 if above else None,
            after=4 if above else None,
        )

    def _captioned(self, run: Element, caption: Caption, place: Place) -> Iterator[Element]:
        after = None if caption else 14
        # In a paragraph from right to left, LibreOffice mirrors the text of a group but not its shapes.
        yield self.writer.paragraph(
            "Figure", content=[run], place=place, keep_next=bool(caption), after=after, rtl=False
        )
        yield from self.caption(caption, place, above=False)
