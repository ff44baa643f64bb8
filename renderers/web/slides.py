"""A planned deck as a page of slides. Every length is a share of the slide's width, so that all scale together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Caption
from docgen.renderers.deck import plan_deck
from docgen.renderers.deck.model import CELL_PADDING, Chart, Equation, Group, Image, Item, Line, Row, Table, Text
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.structure import (
    Listing,
    NumberedSlide,
    is_figure,
    linked_within,
    nested,
    numbered,
    texts_of,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.drawing import Drawing, Frame
from docgen.renderers.themes.colors import WHITE, is_dark
from docgen.renderers.web.blocks import BlockWriter
from docgen.renderers.web.fonts import font_rules
from docgen.renderers.web.pictures import Pictures
from docgen.renderers.web.style import Style
from docgen.renderers.web.svg import SvgPainter
from docgen.renderers.web.text import TextWriter
from docgen.text import latex
from docgen.text.direction import has_rtl
from docgen.text.inline import Span, Spans, plain


class _FixedStyle(Style):
    """A slide keeps its colours by night and in print."""

    def color(self, color: str) -> str:
        return f"#{color}"


class _SlideTextWriter(TextWriter):
    def reads_rtl(self, spans: Spans) -> bool:
        """A number keeps its sign in front."""
        return has_rtl(plain(spans)) and super().reads_rtl(spans)

    def mark(self, span: Span, follows_note: bool) -> str:
        """It is no link, since what it refers to stands on the same slide or right under it."""
        return f"<sup>{',' if follows_note and span.note else ''}{escape(span.text)}</sup>"


class SlidePage:
    def __init__(self, book: Book, job: RenderJob) -> None:
        self.book, self.deck = book, plan_deck(book, job)
        self.design = self.deck.design
        job = replace(job, theme=self.design.theme, embed=True)
        self.stage, self.style = Stage(book, job, self.design), _FixedStyle(job.theme)
        self.text, self.pictures = _SlideTextWriter(book, self.style), Pictures(job, None)
        self.blocks = BlockWriter(book, job, self.text, self.pictures)
        self.anchors = frozenset(anchor for slide in self.deck.slides for anchor in slide.anchors)

    def sheet(self, body: str) -> str:
        design, logo = self.design, self.book.logo
        return (
            f":root {{ --ratio: {design.width / design.height:.5f}; }}\n"
            f"@page {{ size: {design.width:g}pt {design.height:g}pt; margin: 0; }}\n"
            + (f".logo {{ background-image: url({logo.data_url}); }}\n" if logo else "")
            + files(__package__).joinpath("slides.css").read_text(encoding="utf-8")
            + font_rules(design.theme.fonts, body)
        )

    def body(self) -> Iterator[str]:
        yield f'<body class="{self.book.genre.name}">\n<main>'
        for placed in numbered(self.deck):
            yield from self._slide(placed)
        yield "</main>\n</body>\n</html>\n"

    def _slide(self, placed: NumberedSlide) -> Iterator[str]:
        slide, labels = placed.slide, self.book.labels
        yield f'<section id="{placed.anchor}" aria-label="{escape(labels.slide)} {placed.number}">'
        yield f'<div class="slide" style="background:#{self.design.layouts[slide.layout].ground}">'
        yield from (f'<span class="anchor" id="{anchor}"></span>' for anchor in placed.anchors)
        yield from self._layout(placed)
        yield from (self._item(item, placed) for item in slide.items)
        yield "</div>"
        if slide.notes:
            yield f"<details><summary>{escape(labels.notes)}</summary>"
            yield from (self._element("p", spans) for spans in slide.notes)
            yield "</details>"
        for chart in (item.chart for item in slide.items if isinstance(item, Chart)):
            yield f"<details><summary>{escape(': '.join(filter(None, [labels.table, chart.description])))}</summary>"
            yield from self.blocks.write([replace(self.book.table_of(chart), caption=Caption())])
            yield "</details>"
        yield "</section>"

    def _layout(self, placed: NumberedSlide) -> Iterator[str]:
        layout = self.design.layouts[placed.slide.layout]
        if layout.art:
            yield self._shapes(Drawing(self.design.width, self.design.height, layout.art))
        if layout.logo:
            yield f'<div class="logo" style="{self._place(layout.logo)}"></div>'
        if layout.number:
            number = placed.number_in(layout.number)
            yield self._framed(number, self._line(number.lines[0]), ' aria-hidden="true"')

    def _item(self, item: Item, placed: NumberedSlide) -> str:
        match item:
            case Text(slot="title"):
                level = max(placed.level + (self.deck.slides[0].layout in ("cover", "cover_picture")), 1)
                return self._framed(item, "".join(self._line(line, f"h{level}") for line in item.lines))
            case Text():
                return self._text(item)
            case Group():
                return self._group(item)
            case Table():
                return self._table(item)
            case Chart():
                return self._chart(item)
            case Image():
                # A crop is the same on opposite sides, which is how a browser covers a frame.
                mat = f";background:#{WHITE}" * is_dark(self.design.layouts[placed.slide.layout].ground)
                picture = self.pictures.image(item.picture, item.alt)
                return f'<div class="picture" style="{self._place(item.frame)}{mat}">{picture}</div>'
            case Equation():
                look = f"{self._place(item.frame)};font-size:{self._length(item.size)};color:#{item.color}"
                return f'<div class="equation" dir="ltr" style="{look}">{latex.mathml(item.latex, True)}</div>'
            case _:
                assert_never(item)

    def _length(self, points: float) -> str:
        return f"{round(points * 100 / self.design.width, 3):g}cqw"

    def _place(self, frame: Frame) -> str:
        edges = zip(("left", "top", "width", "height"), frame, strict=True)
        return ";".join(f"{name}:{self._length(points)}" for name, points in edges)

    def _text(self, text: Text) -> str:
        return self._framed(text, "".join(self._paragraphs(nested(text.lines))))

    def _framed(self, text: Text, content: str, attributes: str = "") -> str:
        # On a right-to-left slide, Latin text still lines up with the rest.
        start, end = ("right", "left") if self.book.rtl else ("start", "end")
        side = {"start": start, "center": "center", "end": end}[text.align]
        rules = [self._place(text.frame), f"text-align:{side}"]
        rules += [f"padding:{' '.join(map(self._length, text.insets[::-1]))}"] if any(text.insets) else []
        rules += [f"background:#{text.fill}"] if text.fill else []
        rules += [f"--marker:#{text.marker_color}"] if text.marker_color else []
        return f'<div class="text {text.anchor}" style="{";".join(rules)}"{attributes}>{content}</div>'

    def _paragraphs(self, entries: Sequence[Line | Listing]) -> Iterator[str]:
        for entry in entries:
            if not isinstance(entry, Listing):
                yield self._line(entry)
                continue
            tag = "ol" if entry.is_numbered else "ul"
            yield f'<{tag} role="list">'  # or Safari takes a list with markers of its own for none
            for item in entry.items:
                value = f' value="{item.line.number}"' if entry.is_numbered else ""
                yield f"<li{value}>{self._line(item.line)}{''.join(self._paragraphs(item.deeper))}</li>"
            yield f"</{tag}>"

    def _line(self, line: Line, tag: str = "p") -> str:
        rules = [self._type(line)]
        rules += [f"margin-top:{self._length(line.space_before)}"] if line.space_before else []
        is_rtl = self.book.rtl or bool(line.marker and self.text.reads_rtl(line.spans))
        side = "right" if is_rtl and not line.is_code else "left"
        rules += [f"padding-{side}:{self._length(line.indent)}"] if line.indent else []
        if line.is_code:
            return f'<pre dir="ltr" style="{";".join(rules)}"><code>{self.text.code(line.spans)}</code></pre>'
        rules += [f"--hang:{self._length(line.hang)}"] if line.marker else []
        attributes = ' class="display"' * line.display + f' style="{";".join(rules)}"'
        if not line.marker:
            return self._element(tag, line.spans, attributes)
        # The marker keeps to its side, whichever way the words run.
        attributes += f' data-marker="{escape(line.marker)}"{self.text.direction(is_rtl)}'
        return f"<{tag}{attributes}>{self._element('span', line.spans)}</{tag}>"

    def _element(self, tag: str, spans: Spans, attributes: str = "") -> str:
        return self.text.element(tag, linked_within(self.anchors, spans), attributes)

    def _type(self, line: Line) -> str:
        size = f"font-size:{self._length(line.size)};line-height:{line.leading / line.size:.3g}"
        return f"{size};color:#{line.color}{';font-weight:700' * line.bold}"

    def _shapes(self, drawing: Drawing) -> str:
        surface = self.stage.surface(1, Frame(0, 0, drawing.width, drawing.height))
        return SvgPainter(surface, self.style).paint(drawing.without_text(), is_ornament=True)

    def _group(self, group: Group) -> str:
        """Its words are text on top of its shapes, so that they can hold links and maths."""
        role = f' role="img" aria-label="{escape(group.drawing.alt)}"' if is_figure(group) else ""
        frame = group.frame._replace(width=group.drawing.width, height=group.drawing.height)
        parts = [self._shapes(group.drawing), *map(self._text, texts_of(group, rtl=self.book.rtl))]
        return "\n".join([f'<div class="group"{role} style="{self._place(frame)}">', *parts, "</div>"])

    def _table(self, table: Table) -> str:
        order = -1 if self.book.rtl else 1
        columns = "".join(f'<col style="width:{self._length(width)}">' for width in table.widths[::order])
        rows = [self._row(table, row, is_header=table.has_header and not at) for at, row in enumerate(table.rows)]
        head = f"<thead>{rows.pop(0)}</thead>" if table.has_header else ""
        foot = f"<tfoot>{rows.pop()}</tfoot>" if table.has_total and rows else ""
        across, down = (self._length(table.size * padding) for padding in CELL_PADDING)
        look = f"{self._place(table.frame)};--across:{across};--down:{down}"
        opening = f'<table aria-label="{escape(table.alt)}" style="{look}"><colgroup>{columns}</colgroup>'
        return "\n".join([f"{opening}{head}<tbody>", *rows, f"</tbody>{foot}</table>"])

    def _row(self, table: Table, row: Row, *, is_header: bool) -> str:
        lines = [self.stage.line(spans, table.size, row.color, bold=row.bold) for spans in row.cells]
        rules = [self._type(min(lines, key=lambda line: line.leading)), f"height:{self._length(row.height)}"]
        rules += [f"--rule:{self._length(row.rule[1])} solid #{row.rule[0]}"]
        rules += [f"background:#{row.fill}"] if row.fill else []
        tag, scope = ("th", ' scope="col"') if is_header else ("td", "")
        cells = [
            self._element(tag, line.spans, f'{scope} class="{align}"{self._padding(table, column)}')
            for column, (line, align) in enumerate(zip(lines, table.aligns, strict=True))
        ]
        kind = "" if row.is_centred else ' class="tall"'
        return f'<tr{kind} style="{";".join(rules)}">{"".join(cells[:: -1 if self.book.rtl else 1])}</tr>'

    def _padding(self, table: Table, column: int) -> str:
        left, right = table.paddings[column]
        return (
            "" if left == right else f' style="padding-left:{self._length(left)};padding-right:{self._length(right)}"'
        )

    def _chart(self, item: Chart) -> str:
        from docgen.renderers.layout.charts import fill_with_chart

        surface = self.stage.surface(item.size, item.frame)
        drawing = fill_with_chart(item.chart, surface, self.stage.job)
        svg = SvgPainter(surface, self.style).paint(replace(drawing, alt=drawing.alt or self.book.labels.figure))
        return f'<div class="chart" style="{self._place(item.frame)}">{svg}</div>'
