"""HTML: one page that asks nothing of the network."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import assert_never
from urllib.parse import quote

from docgen.files.output import File
from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import (
    Block,
    Caption,
    Chart,
    Code,
    Figure,
    Heading,
    Item,
    List,
    Paragraph,
    Quote,
    Table,
)
from docgen.renderers.book.picture_pages import cover_picture, plan_picture_pages
from docgen.renderers.job import RenderJob
from docgen.renderers.layout import columns
from docgen.renderers.layout.chart_drawing import Area, ChartDrawing, Label, Shape, Stroke
from docgen.renderers.themes import Font, Theme, ink_on, mix
from docgen.text.cells import Cell
from docgen.text.inline import Span, Spans

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:"
_LONG_WORD = 30
_CHART_WIDTHS = {"broad": 680, "narrow": 360}  # scaled down to a phone, the broad one could not be read
_SERIF = ("literata", "cambria", "georgia", "times", "garamond", "palatino", "baskerville")


def write(book: Book, job: RenderJob) -> list[File]:
    page = _Page(book, job)
    html = b"\n".join(line.encode() for line in page.lines())
    return [job.file("html", "text/html", html), *page.pictures.values()]


def _style(theme: Theme) -> str:
    def stack(font: Font, generic: str = "") -> str:
        serif = any(name in font.name.lower() for name in _SERIF)
        return f'"{font.name}", {generic or ("Georgia, serif" if serif else "system-ui, sans-serif")}'

    colors, page = theme.colors, theme.page
    night = mix(colors.heading, "121212", 0.88)
    light = colors.model_dump(exclude={"chart"}) | {
        "banner": colors.heading,
        "on-banner": ink_on(colors.heading),
        "mat": colors.paper,
    }
    dark = {name: mix(light[name], "FFFFFF", 0.55) for name in ("accent", "muted", "error")} | {
        "text": mix(colors.text, "FFFFFF", 0.88), "heading": mix(colors.heading, "FFFFFF", 0.78),
        "paper": night, "tint": mix(night, "FFFFFF", 0.06), "rule": mix(night, "FFFFFF", 0.2),
    }  # fmt: skip
    light_rules, dark_rules = (" ".join(f"--{k}: #{v};" for k, v in scheme.items()) for scheme in (light, dark))
    return (
        f":root {{ {light_rules} --body: {stack(theme.fonts.body)}; --display: {stack(theme.fonts.heading)}; "
        f"--code: {stack(theme.fonts.code, 'ui-monospace, monospace')}; "
        f"--print-size: {min(theme.font_size, 16)}pt; }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ {dark_rules} }} }}\n"
        f"@page {{ size: {page.size[0]}mm {page.size[1]}mm; margin: {page.margin}mm; }}\n"
    ) + files(__name__).joinpath("page.css").read_text(encoding="utf-8")


def _span(span: Span) -> str:
    if span.reference:
        return f'<sup><a href="#source_{span.reference}" role="doc-noteref">{span.text}</a></sup>'
    html = escape(span.text, quote=False).replace("\n", "<br>\n")
    for tag, applies in (("code", span.code), ("em", span.italic), ("strong", span.bold)):
        html = f"<{tag}>{html}</{tag}>" if applies else html
    return f'<a href="{escape(span.link)}">{html}</a>' if span.link else html


def _inline(spans: Spans) -> str:
    return "".join(map(_span, spans))


def _cell(cell: Cell, attributes: str) -> str:
    # Letting every word break would let a browser squeeze a column to one letter.
    has_long_word = max(map(len, cell.text.split()), default=0) >= _LONG_WORD
    return f"<td{' data-long' if has_long_word else attributes}>{_inline(cell.spans)}</td>"


def _shape(shape: Shape, theme: Theme) -> str:
    if isinstance(shape, Label):
        return f'<text x="{shape.x:.1f}" y="{shape.y:.1f}" text-anchor="{shape.anchor}">{escape(shape.text)}</text>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    match shape:
        case Area():
            return f'<polygon points="{points}" fill="#{shape.color}"/>'
        case Stroke():
            grid = ' class="grid"' if shape.color == theme.colors.rule else ""
            return f'<polyline{grid} points="{points}" stroke="#{shape.color}" stroke-width="{max(shape.width, 1):g}"/>'
        case _:
            assert_never(shape)


class _Page:
    def __init__(self, book: Book, job: RenderJob) -> None:
        self.book, self.job, self.theme = book, job, job.theme
        self.pictures: dict[Picture, File] = {}

    def lines(self) -> Iterator[str]:
        book = self.book
        yield f'<!doctype html>\n<html lang="{book.language}" dir="{"rtl" if book.rtl else "ltr"}">\n<head>'
        yield '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">'
        yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        yield f'<link rel="icon" href="data:,">\n<title>{escape(book.title)}</title>'
        yield f"<style>\n{_style(self.theme)}</style>\n</head>"
        yield f'<body class="{book.genre.name}{" filled" if self.theme.filled else ""}">'
        yield from self._cover()
        yield from self._contents()
        yield "<main>"
        if book.genre.picture_pages:
            for page in plan_picture_pages(book):
                yield "<section>"
                yield from self._blocks(page.all_blocks)
                yield "</section>"
        else:
            yield from self._blocks(book.blocks)
        if book.references:
            yield '<section class="sources" role="doc-bibliography">'
            yield from self._blocks([book.sources_heading])
            yield "<ol>"
            yield from (f'<li id="{ref.anchor}">{escape(ref.text)}</li>' for ref in book.references)
            yield "</ol>\n</section>"
        yield "</main>\n</body>\n</html>\n"

    def _cover(self) -> Iterator[str]:
        book = self.book
        yield "<header>"
        if book.logo:
            yield self._image(book.logo, "", "logo")
        yield self._element("h1", (Span(book.title),))
        for text, role in ((book.subtitle, "subtitle"), (book.byline, "byline")):
            yield from [self._element("p", (Span(text),), f' class="{role}"')] if text else ()
        # With no page to turn, the only picture would stand twice in a row.
        if book.genre.picture_pages and len(book.pictures) > 1 and (picture := cover_picture(book)):
            yield self._image(picture, "", "cover")
        yield "</header>"

    def _contents(self) -> Iterator[str]:
        if headings := self.book.contents:
            top = min(heading.level for heading in headings)
            yield f'<nav aria-labelledby="contents">\n<h2 id="contents">{self.book.labels.contents}</h2>\n<ol>'
            for heading in headings:
                link = f'<a href="#{heading.anchor}">{escape(heading.text)}</a>'
                yield f'<li class="depth-{max(heading.level - top, 0)}">{link}</li>'
            yield "</ol>\n</nav>"

    def _direction(self, rtl: bool) -> str:
        if rtl == self.book.rtl:
            return ""
        return ' dir="rtl"' if rtl else ' dir="ltr"'

    def _element(self, tag: str, spans: Spans, attributes: str = "") -> str:
        return f"<{tag}{attributes}{self._direction(self.book.reads_rtl(spans))}>{_inline(spans)}</{tag}>"

    def _caption(self, tag: str, caption: Caption) -> str:
        return self._element(tag, caption.full) if caption else ""

    def _image(self, picture: Picture, alt: str, role: str = "") -> str:
        if self.job.embed:
            source = picture.data_url
        else:
            number = 1 + len(self.pictures) - (self.book.logo in self.pictures)
            name = f"{self.job.stem}_files/{'logo' if role == 'logo' else f'image_{number}'}.{picture.extension}"
            source = quote(self.pictures.setdefault(picture, File(name, picture.mime_type, picture.data)).name)
        kind = f' class="{role}"' if role else ""
        return f'<img{kind} src="{source}" alt="{escape(alt)}" width="{picture.width}" height="{picture.height}">'

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Heading():
                    yield self._element(f"h{min(block.level + 1, 6)}", block.spans, f' id="{block.anchor}"')
                case Paragraph():
                    yield self._element("p", block.spans, ' class="error"' if block.error else "")
                case List():
                    yield from self._list(block.items)
                case Table():
                    yield from self._table(block, block.caption)
                case Figure():
                    missing = f'<p class="placeholder">{escape(self.book.placeholder_text(block))}</p>'
                    visual = self._image(block.picture, block.alt) if block.picture else missing
                    yield f"<figure>{visual}{self._caption('figcaption', block.caption)}</figure>"
                case Chart():
                    yield from self._chart(block)
                case Code():
                    language = f' class="language-{escape(block.language)}"' if block.language else ""
                    yield f'<pre dir="ltr"><code{language}>{escape(block.text, quote=False)}</code></pre>'
                case Quote():
                    yield f"<blockquote{self._direction(any(map(self.book.reads_rtl, block.paragraphs)))}>"
                    yield from (f"<p>{_inline(spans)}</p>" for spans in block.paragraphs)
                    yield (
                        f"<footer>— {_inline(block.attribution)}</footer>" if block.attribution else ""
                    ) + "</blockquote>"
                case _:
                    assert_never(block)

    def _list(self, items: Sequence[Item]) -> Iterator[str]:
        first = items[0]
        tag = "ul" if first.number is None else "ol"
        start = f' start="{first.number}"' if first.number not in (None, 1) else ""
        yield f"<{tag}{start}{self._direction(self.book.rtl or self.book.reads_rtl(first.spans))}>"
        starts = [index for index, item in enumerate(items) if item.depth <= first.depth]
        for index, end in zip(starts, [*starts[1:], len(items)], strict=True):
            nested = "".join(self._list(items[index + 1 : end])) if end > index + 1 else ""
            yield f"<li>{_inline(items[index].spans)}{nested}</li>"
        yield f"</{tag}>"

    def _table(self, table: Table, caption: Caption) -> Iterator[str]:
        kinds = [' class="number"' if numeric else "" for numeric in table.numeric]
        yield f'<div class="scroll{" wide" if len(kinds) > 8 else ""}" tabindex="0">'
        yield f"<table{self._direction(self.book.table_reads_rtl(table))}>{self._caption('caption', caption)}"
        if table.header:
            cells = (f'<th scope="col"{k}>{_inline(c.spans)}</th>' for c, k in zip(table.header, kinds, strict=True))
            yield f"<thead><tr>{''.join(cells)}</tr></thead>"
        rows = [f"<tr>{''.join(map(_cell, row, kinds))}</tr>" for row in table.rows]
        total = f"<tfoot>{rows.pop()}</tfoot>\n" if table.has_total else ""
        yield from ["<tbody>", *rows, f"</tbody>\n{total}</table>\n</div>"]

    def _chart(self, chart: Chart) -> Iterator[str]:
        yield "<figure>"
        for role, width in _CHART_WIDTHS.items():
            drawing = ChartDrawing(chart, width, 13, self.theme.colors, columns.estimated_width, self.book.language)
            label = escape(chart.description)
            yield f'<svg class="{role}" viewBox="0 0 {width} {drawing.height:.0f}" role="img" aria-label="{label}">'
            yield from (_shape(shape, self.theme) for shape in drawing.shapes)
            yield "</svg>"
        yield f"<details><summary>{self.book.labels.table}</summary>"
        yield from self._table(self.book.table_of(chart), Caption())
        yield f"</details>{self._caption('figcaption', chart.caption)}</figure>"
