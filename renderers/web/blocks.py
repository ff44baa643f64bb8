"""Blocks as HTML. Whatever needs fonts, icons or a lexer is imported when a document first holds it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Caption,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    Item,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
    Totals,
)
from docgen.renderers.book.exhibits import undrawn_diagram
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.layout.columns import demand, estimated_width, first_of_totals
from docgen.renderers.layout.highlight import highlighted
from docgen.renderers.web.pictures import Pictures
from docgen.renderers.web.text import TextWriter
from docgen.text import latex
from docgen.text.cells import Cell

_LONG_WORD = 30
_MOST_COLUMNS_IN_THE_MEASURE = 8


@dataclass(frozen=True)
class BlockWriter:
    book: Book
    job: RenderJob
    text: TextWriter
    pictures: Pictures

    def write(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Heading():
                    level = block.level + 1 if self.book.shows_title else block.level
                    yield self.text.element(f"h{min(level, 6)}", block.spans, _id(block.anchor))
                case Paragraph(is_sign_off=True):
                    from docgen.renderers.web.letter import sign_off

                    yield sign_off(block, self.text)
                case Paragraph(is_source=True):
                    yield self.text.element("p", block.spans, ' class="source-note"')
                case LetterOpening():
                    from docgen.renderers.web.letter import opening

                    yield from opening(block, self.text, self.pictures)
                case Paragraph():
                    yield self.text.element("p", block.spans, ' class="error"' if block.error else "")
                case List():
                    yield from self._lists(block.items)
                case Table():
                    yield from self._table(block, block.caption)
                case Figure():
                    missing = f'<p class="placeholder">{escape(self.book.placeholder_text(block))}</p>'
                    visual = self.pictures.image(block.picture, block.alt) if block.picture else missing
                    yield self._figure(visual, block.caption)
                case Chart():
                    yield self._figure("\n".join(self._chart(block)), block.caption)
                case Diagram():
                    yield self._figure(self._diagram(block), block.caption)
                case Code():
                    yield self._code(block)
                case Quote():
                    yield from self._quote(block)
                case Callout():
                    yield from self._callout(block)
                case KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen():
                    from docgen.renderers.web.panels import panel_html

                    yield from panel_html(block, self.text)
                case Equation():
                    formula = f'<div dir="ltr">{latex.mathml(block.latex, True)}</div>'
                    number = f"<span>({block.number})</span>" if block.number else ""
                    yield f'<div class="equation"{_id(block.anchor)}>{formula}{number}</div>'
                case Rule():
                    yield "<hr>"
                case _:
                    assert_never(block)

    def _figure(self, visual: str, caption: Caption) -> str:
        return f"<figure{_id(caption.anchor)}>{visual}{self.text.optional('figcaption', caption.full)}</figure>"

    def _chart(self, chart: Chart) -> Iterator[str]:
        from docgen.renderers.web.charts import chart_html

        yield from chart_html(chart, self.book, self.text.style)
        yield f"<details><summary>{self.book.labels.table}</summary>"
        yield from self._table(self.book.table_of(chart), Caption())
        yield "</details>"

    def _diagram(self, diagram: Diagram) -> str:
        from docgen.renderers.web.diagrams import diagram_html

        try:
            return diagram_html(diagram, self.book, self.text.style)
        except ValueError as error:
            return self._code(undrawn_diagram(diagram.source, diagram.alt, error, self.job))

    def _code(self, code: Code) -> str:
        language = f' class="language-{escape(code.language)}"' if code.language else ""
        return f'<pre dir="ltr"><code{language}>{self.text.code(highlighted(code, self.job.theme.colors))}</code></pre>'

    def _quote(self, quote: Quote) -> Iterator[str]:
        rtl = any(map(self.text.reads_rtl, quote.paragraphs)) if quote.paragraphs else self.book.rtl
        yield f"<blockquote{self.text.direction(rtl)}>"
        yield from (f"<p>{self.text.inline(spans)}</p>" for spans in quote.paragraphs)
        yield from self.write(quote.blocks)
        if quote.attribution:
            yield f"<footer>— {self.text.inline(quote.attribution)}</footer>"
        yield "</blockquote>"

    def _callout(self, callout: Callout) -> Iterator[str]:
        from docgen.renderers.web.svg import icon_svg

        look, color = callout_look(callout.kind, self.job.theme.colors), self.text.style.color
        colors = f"--tone:{color(look.accent)};--fill:{color(look.fill)}"
        yield f'<div class="callout {callout.kind}" role="note" style="{colors}">'
        yield f'<p class="title">{icon_svg(look.icon)}{self.text.element("strong", callout.title)}</p>'
        yield from self.write(callout.blocks)
        yield "</div>"

    def _lists(self, items: Sequence[Item]) -> Iterator[str]:
        """One for each run of bullets or of numbers."""
        for _, run in groupby(_branches(items), key=lambda branch: branch[0].number is None):
            branches = list(run)
            first = branches[0][0]
            tag = "ul" if first.number is None else "ol"
            letters = ' type="a"' if tag == "ol" and first.depth % 2 else ""
            start = f' start="{first.number}"' if first.number not in (None, 1) else ""
            yield f"<{tag}{letters}{start}{self.text.direction(self.book.rtl or self.text.reads_rtl(first.spans))}>"
            expected = first.number
            for item, *deeper in branches:
                yield self._item(item, deeper, "" if item.number == expected else f' value="{item.number}"')
                expected = None if item.number is None else item.number + 1
            yield f"</{tag}>"

    def _item(self, item: Item, deeper: Sequence[Item], attributes: str) -> str:
        html = self.text.inline(item.spans)
        if item.checked is not None:
            attributes += ' class="task"'
            html = f'<label><input type="checkbox" disabled{" checked" if item.checked else ""}>{html}</label>'
        under = "".join(f"\n{line}" for line in (*self.write(item.blocks), *self._lists(deeper)))
        return f"<li{attributes}>{html}{under}</li>"

    def _table(self, table: Table, caption: Caption) -> Iterator[str]:
        text, kinds = self.text, [' class="number"' if numeric else "" for numeric in table.numeric]
        wide = " wide" if len(kinds) > _MOST_COLUMNS_IN_THE_MEASURE else ""
        yield f'<div class="scroll{wide}" tabindex="0"{_id(caption.anchor)}>'
        yield f"<table{text.direction(self.book.table_reads_rtl(table))}>{text.optional('caption', caption.full)}"
        if table.header:
            cells = (
                f'<th scope="col"{k}>{text.inline(c.spans)}</th>' for c, k in zip(table.header, kinds, strict=True)
            )
            yield f"<thead><tr>{''.join(cells)}</tr></thead>"
        rows = [f"<tr>{''.join(map(self._cell, row, kinds))}</tr>" for row in table.rows[: table.item_count]]
        foot = ""
        if table.totals:
            foot = f'<tfoot class="totals">{"".join(self._totals(table, table.totals))}</tfoot>\n'
        elif table.has_total:
            foot = f"<tfoot>{rows.pop()}</tfoot>\n"
        yield from ["<tbody>", *rows, f"</tbody>\n{foot}</table>\n</div>"]

    def _totals(self, table: Table, totals: Totals) -> Iterator[str]:
        def blank(columns: int) -> str:
            return f'<td colspan="{columns}"></td>' if columns else ""

        first = first_of_totals(table, demand(table, estimated_width).ideal, 1, estimated_width)
        for row in table.rows[table.item_count :]:
            label, amount = (self.text.inline(row[i].spans) for i in (totals.label_column, totals.amount_column))
            yield f'<tr>{blank(first)}<th scope="row" colspan="{totals.amount_column - first}">{label}</th>'
            yield f'<td class="number">{amount}</td>{blank(len(row) - totals.amount_column - 1)}</tr>\n'

    def _cell(self, cell: Cell, attributes: str) -> str:
        # Letting every word break would let a browser squeeze a column to one letter.
        has_long_word = max(map(len, cell.text.split()), default=0) >= _LONG_WORD
        return f"<td{' data-long' if has_long_word else attributes}>{self.text.inline(cell.spans)}</td>"


def _id(anchor: str | None) -> str:
    return f' id="{anchor}"' if anchor else ""


def _branches(items: Sequence[Item]) -> list[list[Item]]:
    """Each outermost item, followed by those under it."""
    branches: list[list[Item]] = []
    for item in items:
        if branches and item.depth > branches[-1][0].depth:
            branches[-1].append(item)
        else:
            branches.append([item])
    return branches
