"""Tables, pictures, charts, diagrams and equations: what has a number and can be referred to."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from docgen import document as source
from docgen.formulas.grids import is_formula
from docgen.formulas.references import Reference
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Caption, Chart, Code, Diagram, Equation, Figure, Paragraph, Table
from docgen.renderers.book.links import Links
from docgen.renderers.book.pictures import DecodedPictures
from docgen.renderers.job import RenderJob
from docgen.text import inline, latex, mermaid
from docgen.text.cells import Cell, read_rows
from docgen.text.inline import clean, one_line
from docgen.text.labels import numbering_of
from docgen.text.totals import hints_at_total, names_grand_total


def code_block(text: str, language: str) -> Code:
    return Code(clean(text).strip("\n"), re.sub(r"[^\w+#.-]", "", language))


def undrawn_diagram(text: str, name: str, error: ValueError, job: RenderJob) -> Code:
    job.warn("diagram", f'The diagram "{one_line(name)[:60]}" is shown as code: {str(error).rstrip(".")}.')
    return Code(text, "mermaid")


def _is_a_result_in_bold(row: Sequence[Cell], given: Sequence[source.CellValue | source.DetailedCell]) -> bool:
    """A formula cannot be marked up, so its label speaks for it."""
    return _is_bold(row[0]) and any(map(is_formula, given))


def _is_bold(cell: Cell) -> bool:
    return bool(cell.spans) and all(span.bold for span in cell.spans)


def _sums_a_column(given: Sequence[source.CellValue | source.DetailedCell]) -> bool:
    formulas = (cell.formula or "" for cell in given if isinstance(cell, source.DetailedCell))
    return any(re.search(r"SUM\(\$?([A-Z]+)\$?\d+:\$?\1\$?\d", formula, re.I) for formula in formulas)


def _adds_up(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the last row is the sum of the others, whatever its label. One column might be so by chance."""
    sums = 0
    for *parts, last in list(zip(*rows, strict=True))[1:]:
        values = [cell.value for cell in parts if isinstance(cell.value, int | float) and cell.value]
        sums += len(values) > 1 and isinstance(last.value, int | float) and math.isclose(sum(values), last.value)
    return sums > 1


@dataclass
class Exhibits:
    book: Book
    links: Links
    decoded: DecodedPictures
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
        self.links.found.targets[id] = anchor, f"{label}{numbering_of(label).gap}{number}"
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
            grid = self.grid(table, width, self.caption(table.caption, self.book.labels.table, table.origin))
            yield replace(grid, name=self._names.get(id(table.rows)))
        elif spans := inline.parse(table.caption.strip(), self.links):
            yield Paragraph(spans)

    def grid(self, table: source.Table, width: int, caption: Caption) -> Table:
        header, rows = read_rows(table, self.book.language, self.links)
        is_computed = table.origin is not None  # and so is bold only where it sums up, as in "Average"
        has_total = len(rows) > 2 and (
            (is_computed and any(map(_is_bold, rows[-1])))
            or self.is_total(rows[-1], table.rows[-1])
            or ((is_computed or self.book.genre.has_slides) and _adds_up(rows))
        )
        for index, (row, given) in enumerate(zip(rows, table.rows, strict=True)):
            if (has_total and index == len(rows) - 1) or _is_a_result_in_bold(row, given):
                rows[index] = tuple(cell._replace(spans=inline.bolded(cell.spans)) for cell in row)
        wanted = {one_line(name).casefold() for name in table.highlight or ()}
        marked = (index for index, row in enumerate(rows) if wanted and row[0].text.rstrip("*").casefold() in wanted)
        return Table(header, tuple(rows), caption, has_total, frozenset(marked))

    def is_total(self, row: Sequence[Cell], given: Sequence[source.CellValue | source.DetailedCell]) -> bool:
        label = next((cell.text for cell in row if cell.spans), "")
        if _is_a_result_in_bold(row, given) or (hints_at_total(label) and _sums_a_column(given)):
            return True
        return names_grand_total(label, self.book.language) and any(cell.value is not None for cell in row)

    @cached_property
    def _names(self) -> dict[int, str]:
        return {id(grid.table.rows): name for name, grid in self.book.calculation.results.items()}

    def tied(self, block: Block, chart: source.Chart) -> Block:
        """A chart's block, which knows the cells that it shows."""

        def resolved(text: str | None) -> Reference | None:
            try:
                return self.book.calculation.range_for(text, len(chart.categories)) if text else None
            except ValueError:  # the calculation has warned of it
                return None

        ranges = tuple(map(resolved, (chart.category_range, *(series.range for series in chart.series))))
        return replace(block, data=replace(block.data, ranges=ranges)) if isinstance(block, Chart) else block

    def figure(self, image: source.Image, *, is_drawn: bool = False) -> Figure:
        alt = one_line(image.alt_text) or one_line(inline.plain(inline.parse(image.caption)))
        picture = self.decoded.picture(image, alt, self.links.job)
        caption = self.caption(image.caption, self.book.labels.figure)
        is_cited = any(span.reference for span in caption.spans)
        is_photograph = bool(picture and picture.is_photograph) and not is_cited
        has_labels = bool(picture and picture.is_drawing)
        return Figure(picture, alt, caption, is_scene=(is_drawn or is_photograph) and not has_labels)

    def diagram(self, diagram: source.Diagram) -> Iterator[Block]:
        text = clean(diagram.source).strip("\n")
        try:
            mermaid.check(text)
        except ValueError as error:
            yield undrawn_diagram(text, diagram.caption or text, error, self.links.job)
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
