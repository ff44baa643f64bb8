"""Tables, pictures, charts, diagrams and equations: what has a number and can be referred to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docgen import document as source
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Caption, Code, Diagram, Equation, Figure, Paragraph, Table
from docgen.renderers.book.gallery import Gallery
from docgen.renderers.book.links import Links
from docgen.text import inline, latex, mermaid
from docgen.text.cells import Cell, read_column
from docgen.text.inline import clean, one_line
from docgen.text.totals import names_grand_total


def code_block(text: str, language: str) -> Code:
    return Code(clean(text).strip("\n"), re.sub(r"[^\w+#.-]", "", language))


@dataclass
class Exhibits:
    book: Book
    links: Links
    gallery: Gallery
    numbers_captions: bool
    wanted_as: str | None = None
    """The id of the present section, if something refers to it. Its first exhibit answers to that."""
    _counts: Counter[str] = field(default_factory=Counter)

    def _numbered(self, label: str) -> tuple[int, str | None]:
        self._counts[label] += 1
        id, self.wanted_as, number = self.wanted_as, None, self._counts[label]
        if id is None:
            return number, None
        anchor = f"exhibit_{self._counts.total()}"
        self.links.found.targets[id] = anchor, f"{label} {number}"
        return number, anchor

    def caption(self, text: str, label: str, origin: source.Origin | None = None) -> Caption:
        cited = "".join(f" [@{id}]" for id in origin.table_ids) if origin and text else ""
        spans = inline.parse(one_line(text) + cited, self.links)
        if not (self.wanted_as or (spans and self.numbers_captions)):
            return Caption(spans)
        return Caption(spans, label, *self._numbered(label))

    def table(self, table: source.Table) -> Iterator[Block]:
        width = max([len(table.headers), *map(len, table.rows)])
        if width:
            yield self.grid(table, width, self.caption(table.caption, self.book.labels.table, table.origin))
        elif spans := inline.parse(table.caption.strip(), self.links):
            yield Paragraph(spans)

    def grid(self, table: source.Table, width: int, caption: Caption) -> Table:
        language, declared = self.book.language, dict(enumerate(table.column_types or ()))
        formats = dict(enumerate(table.column_formats or ()))
        header = read_column(table.headers, "text", language, self.links)
        columns = [
            read_column(
                [row[index] if index < len(row) else None for row in table.rows],
                declared.get(index, "").lower(),
                language,
                self.links,
                formats.get(index),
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

    def figure(self, image: source.Image) -> Figure:
        alt = one_line(image.alt_text) or one_line(inline.plain(inline.parse(image.caption)))
        return Figure(
            self.gallery.picture(image, alt, self.links.job), alt, self.caption(image.caption, self.book.labels.figure)
        )

    def diagram(self, diagram: source.Diagram) -> Iterator[Block]:
        text = clean(diagram.source).strip("\n")
        try:
            mermaid.check(text)
        except ValueError as error:
            name = one_line(diagram.caption or text)[:60]
            self.links.job.warn("diagram", f'The diagram "{name}" is shown as code: {str(error).rstrip(".")}.')
            yield code_block(text, "mermaid")
            yield from [Paragraph(inline.parse(diagram.caption.strip(), self.links))] if diagram.caption.strip() else ()
        else:
            caption = self.caption(diagram.caption, self.book.labels.figure)
            yield Diagram(text, one_line(diagram.alt_text) or "; ".join(mermaid.describe(text)), caption)

    def equation(self, equation: source.Equation) -> Iterator[Block]:
        if not (formula := latex.bare(clean(equation.latex))):
            return
        if not self.links.can_typeset(formula):
            yield code_block(formula, "latex")
        else:
            yield Equation(formula, *self._numbered(self.book.labels.equation)) if self.wanted_as else Equation(formula)
