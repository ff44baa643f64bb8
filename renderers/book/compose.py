"""From document JSON to a `Book`. Whatever is odd about the input is settled here, once for all formats."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, assert_never

from docgen import document as source
from docgen.files import pictures
from docgen.files.names import slug
from docgen.renderers.book import (
    Block,
    Book,
    Caption,
    Chart,
    Code,
    Figure,
    Heading,
    Item,
    List,
    Paragraph,
    Quote,
    Reference,
    Section,
    Table,
)
from docgen.renderers.job import RenderJob
from docgen.text import inline
from docgen.text.cells import Cell, read_column
from docgen.text.inline import Spans, clean
from docgen.text.languages import language_by_script
from docgen.text.totals import names_grand_total

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_BLOCK_MARKUP = re.compile(r"^ {0,3}(#{1,6} |[-*+] |\d{1,2}[.)] |> |```|~~~|\|.*\||[-*_]{3,} *$)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n")
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
DEEPEST_LIST = 8  # Word and PowerPoint have nine levels


def compose(document: source.Document, job: RenderJob) -> list[tuple[Book, RenderJob]]:
    """One book per file to be written, each with the job that names it."""
    metadata, parts = document.metadata, document.documents
    if metadata.split_strategy == "single_document" or len(parts) < 2:
        title = metadata.title or next((part.title for part in parts if part.title), "")
        return [(_Composer(metadata, job, title).compose(parts), job)]
    return [
        (
            _Composer(metadata, job, part.title or metadata.title).compose([part]),
            replace(job, stem=f"{job.stem}-{number}" + (f"-{slug(part.title, length=20)}" if part.title else "")),
        )
        for number, part in enumerate(parts, 1)
    ]


def _one_line(text: str | None) -> str:
    return " ".join(clean(text or "").split())


class _Composer:
    def __init__(self, metadata: source.Metadata, job: RenderJob, title: str) -> None:
        self.job = job
        self.passages = {passage.id: passage for passage in metadata.sources}
        self.reference_numbers: dict[str, int] = {}
        self.counts: Counter[str] = Counter()
        language = (metadata.language or "").replace("_", "-")
        self.book = Book(
            title=_one_line(inline.plain(inline.parse(title))),
            language=language if _LANGUAGE_TAG.fullmatch(language) else language_by_script(title) or "en",
            genre=job.theme.genre,
            subtitle=_one_line(metadata.subtitle),
            author=_one_line(metadata.author),
            date=_one_line(metadata.date),
            pages=metadata.pages,
            slides=metadata.slides,
            logo=self.picture(job.theme.logo, "The theme's logo") if job.theme.logo else None,
        )

    def compose(self, parts: Sequence[source.Part]) -> Book:
        book = self.book
        for part in parts:
            sections = [self.section(section) for section in part.in_order()]
            title = _one_line(part.title)
            if len(parts) > 1 and title and _opening_heading(sections) != title:
                sections.insert(0, Section((self.heading(title, 1),)))
            book.sections += [section for section in sections if section.blocks]
        opening = _opening_heading(book.sections)
        book.title = book.title or opening or self.job.stem
        if opening == book.title:  # the cover already says it
            book.sections[0] = replace(book.sections[0], blocks=book.sections[0].blocks[1:])
        book.references = [Reference(number, text) for text, number in self.reference_numbers.items()]
        return book

    def section(self, section: source.AnySection) -> Section:
        blocks = tuple(self.blocks(section))
        points = tuple(spans for point in section.slide_points or () if (spans := self.spans(point)))
        return Section(blocks, points)

    def blocks(self, section: source.AnySection) -> Iterator[Block]:
        match section:
            case source.FailedSection():
                if section.title:
                    yield Paragraph((inline.Span(_one_line(section.title), bold=True),))
                texts = [element.text for element in section.elements] or [f"[ERROR: {section.error_message}]"]
                yield from (Paragraph(inline.literal(clean(text)), error=True) for text in texts)
            case source.HeadingSection():
                yield from (self.heading(e.text, e.level) for e in section.elements if clean(e.text).strip())
            case source.ParagraphSection():
                for text in section.elements:
                    yield from self.prose(text.text)
            case source.ListSection():
                entries = [item for element in section.elements for item in element.items]
                if items := tuple(self.items(entries, section.content_type == "numbered_list", 0)):
                    yield List(items)
            case source.TableSection():
                for table in section.elements:
                    yield from self.table(table)
            case source.ImageSection():
                yield from (self.figure(image) for image in section.elements)
            case source.CodeSection():
                yield from (self.code(code.code, code.language) for code in section.elements)
            case source.QuoteSection():
                for quote in section.elements:
                    yield Quote(self.paragraphs(quote.text), self.spans(quote.attribution))
            case source.ChartSection():
                for chart in section.elements:
                    yield from self.chart(chart)
            case _:
                assert_never(section)

    def spans(self, text: str) -> Spans:
        return inline.parse(clean(text).strip(), self.cite)

    def paragraphs(self, text: str) -> tuple[Spans, ...]:
        return tuple(spans for piece in _BLANK_LINE.split(clean(text)) if (spans := self.spans(piece)))

    def cite(self, id: str) -> int | None:
        passage = self.passages.get(id)
        if passage is None:
            self.job.warn("citation", f"The citation [@{id}] names no source and was removed.")
            return None
        text = _one_line(", ".join(filter(None, (passage.source, passage.location))) or passage.text or id)
        return self.reference_numbers.setdefault(text, len(self.reference_numbers) + 1)

    def heading(self, text: str, level: int) -> Heading:
        self.counts["heading"] += 1
        spans = self.spans(re.sub(r"^\s*#{1,6} ", "", _one_line(text)))
        return Heading(spans, level, f"section_{self.counts['heading']}")

    def code(self, text: str, language: str) -> Code:
        return Code(clean(text).strip("\n"), re.sub(r"[^\w+#.-]", "", language))

    def caption(self, text: str, label: str, origin: source.Origin | None = None) -> Caption:
        cited = f" [@{origin.passage}]" if origin and origin.passage and text else ""
        spans = self.spans(_one_line(text) + cited)
        if not spans or not self.book.genre.numbers_captions:
            return Caption(spans)
        self.counts[label] += 1
        return Caption(spans, label, self.counts[label])

    def items(self, entries: Sequence[str | source.ListItem], ordered: bool, depth: int) -> Iterator[Item]:
        for number, entry in enumerate(entries, 1):
            text = entry if isinstance(entry, str) else entry.text
            yield Item(self.spans(text), min(depth, DEEPEST_LIST), number if ordered else None)
            if not isinstance(entry, str):
                yield from self.items(entry.items, ordered, depth + 1)

    def prose(self, text: str) -> Iterator[Block]:
        """Models put lists and headings inside paragraphs; those become real ones."""
        text = clean(text)
        if not _BLOCK_MARKUP.search(text):
            yield from map(Paragraph, self.paragraphs(text))
            return
        from markdown_it.tree import SyntaxTreeNode

        for node in SyntaxTreeNode(inline.markdown_parser().parse(text)).children:
            match node.type:
                case "heading":
                    yield self.heading("".join(_texts(node)), int(node.tag[1]))
                case "bullet_list" | "ordered_list":
                    yield List(tuple(self.markdown_items(node, 0)))
                case "fence":
                    yield self.code(node.content, node.info)
                case "blockquote":
                    yield Quote(tuple(map(self.spans, _texts(node))), ())
                case "table":
                    rows = [list(_texts(row)) for row in node.walk() if row.type == "tr"]
                    yield from self.table(source.Table.model_validate({"headers": rows[0], "rows": rows[1:]}))
                case "hr":
                    yield Paragraph(inline.literal("· · ·"))
                case _:
                    yield from (Paragraph(spans) for piece in _texts(node) if (spans := self.spans(piece)))

    def markdown_items(self, node: "SyntaxTreeNode", depth: int) -> Iterator[Item]:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            nested = [child for child in item.children if child.type.endswith("_list")]
            text = "\n".join(text for child in item.children if child not in nested for text in _texts(child))
            yield Item(self.spans(text), min(depth, DEEPEST_LIST), number if node.type == "ordered_list" else None)
            for child in nested:
                yield from self.markdown_items(child, depth + 1)

    def table(self, table: source.Table) -> Iterator[Block]:
        width = max(map(len, [table.headers, *table.rows]))
        if width:
            yield self.grid(table, width, self.caption(table.caption, self.book.labels.table, table.origin))
        else:
            yield from map(Paragraph, self.paragraphs(table.caption))

    def grid(self, table: source.Table, width: int, caption: Caption) -> Table:
        language, declared = self.book.language, dict(enumerate(table.column_types or ()))
        header = read_column(table.headers, "text", language, self.cite)
        columns = [
            read_column(
                [row[index] if index < len(row) else None for row in table.rows],
                declared.get(index, "").lower(),
                language,
                self.cite,
            )
            for index in range(width)
        ]
        padding = [Cell(())] * (width - len(header)) if header else []
        rows = list(zip(*columns, strict=True))
        if has_total := len(rows) > 2 and self.is_total(rows[-1]):
            rows[-1] = tuple(cell._replace(spans=inline.bolded(cell.spans)) for cell in rows[-1])
        return Table((*header, *padding), tuple(rows), caption, has_total)

    def is_total(self, row: Sequence[Cell]) -> bool:
        label = next((cell.text for cell in row if cell.spans), "")
        return names_grand_total(label, self.book.language) and any(cell.value is not None for cell in row)

    def picture(self, data: str, name: str) -> pictures.Picture | None:
        try:
            return pictures.from_base64(data)
        except pictures.BrokenPicture as error:
            self.job.warn("picture", f"{name} cannot be shown: {error}.")
            return None

    def figure(self, image: source.Image) -> Figure:
        self.counts["picture"] += 1
        alt = _one_line(image.alt_text) or _one_line(inline.plain(inline.parse(image.caption)))
        name = f"Picture {self.counts['picture']}" + (f' ("{alt[:60]}")' if alt else "")
        if not image.base64_data:
            cause = "it has only a URL, and URLs are never fetched" if image.url else "it has no data"
            self.job.warn("picture", f"{name} cannot be shown: {cause}.")
        picture = self.picture(image.base64_data, name) if image.base64_data else None
        return Figure(picture, alt, self.caption(image.caption, self.book.labels.figure))

    def chart(self, chart: source.Chart) -> Iterator[Block]:
        rows: list[tuple[Any, ...]] = list(zip_longest(chart.categories, *(series.values for series in chart.series)))
        data = source.Table(
            headers=["", *(series.name for series in chart.series)],
            rows=[list(row) for row in rows],
            columnTypes=["text", *["number"] * len(chart.series)],
        )
        if all(value is None for row in rows for value in row[1:]):
            self.job.warn("chart", f'The chart "{_one_line(chart.title)}" has no values and is shown as a table.')
            yield from self.table(data.model_copy(update={"caption": chart.title}))
            return
        caption = self.caption(chart.title, self.book.labels.figure, chart.origin)
        table = self.grid(data, len(data.headers), caption)
        series = tuple(
            (table.header[index].text, tuple(row[index] for row in rows)) for index in range(1, len(data.headers))
        )
        kind, first = chart.kind, [value or 0 for value in series[0][1]]
        if kind == "pie" and (len(series) > 1 or min(first) < 0 or not sum(first)):
            kind = "bar"
            self.job.warn("chart", f'A pie cannot show the values of "{_one_line(chart.title)}", so it has bars.')
        yield Chart(kind, tuple(row[0].text for row in table.rows), series, caption, table)


def _opening_heading(sections: Sequence[Section]) -> str | None:
    first = next((section.blocks[0] for section in sections if section.blocks), None)
    return first.text if isinstance(first, Heading) else None


def _texts(node: "SyntaxTreeNode") -> Iterator[str]:
    return (child.content for child in node.walk() if child.type in ("inline", "fence"))
