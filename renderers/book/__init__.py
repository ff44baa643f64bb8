"""A document made ready for any format: parsed, cleaned and numbered."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from docgen.files.pictures import Picture
from docgen.formulas.calculation import Calculation
from docgen.genres.genre import Genre
from docgen.renderers.book.blocks import (
    Block,
    Chart,
    Code,
    Diagram,
    Figure,
    Heading,
    LetterOpening,
    List,
    Panel,
    Paragraph,
    Table,
    walk,
)
from docgen.text.cells import Cell
from docgen.text.direction import is_rtl, language_is_rtl
from docgen.text.inline import Span, Spans, literal, plain
from docgen.text.labels import Labels, labels_for

CONTENTS_DEPTH = 3
MOST_PAGES_WITHOUT_COVER = 5
_CHARACTERS_PER_PAGE = 2900
_CHARACTERS_PER_LINE = 90


@dataclass(frozen=True)
class Section:
    blocks: tuple[Block, ...]
    slide_points: tuple[Spans, ...] = ()
    id: str | None = None


@dataclass(frozen=True)
class Reference:
    number: int
    text: str
    work: str = ""
    """The title of its source, if that has one and is not just a file's name."""

    @property
    def place(self) -> str:
        return self.text.removeprefix(f"{self.work}, ")

    @property
    def anchor(self) -> str:
        return f"source_{self.number}"


@dataclass(frozen=True)
class Note:
    number: int
    spans: Spans
    """Its paragraphs are lines."""

    @property
    def anchor(self) -> str:
        return f"note_{self.number}"


@dataclass
class Book:
    title: str
    language: str
    genre: Genre
    calculation: Calculation
    subtitle: str = ""
    author: str = ""
    date: str = ""
    byline: str = ""
    """The author and the date, as far as the text does not open with them."""
    pages: int | None = None
    slides: int | None = None
    logo: Picture | None = None
    sections: list[Section] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """The footnotes, in the order of their first marks."""
    shows_title: bool = True
    """If not, the document has none, or has it as its subject line. `title` still names the file in its properties."""

    @cached_property
    def labels(self) -> Labels:
        return labels_for(self.language)

    @cached_property
    def rtl(self) -> bool:
        return language_is_rtl(self.language)

    @cached_property
    def has_cover(self) -> bool:
        """Without one, the title heads the first page, and there are no contents."""
        if self.genre.cover == "if_long":
            return (self.pages or sum(map(_pages_of, walk(self.blocks)))) > MOST_PAGES_WITHOUT_COVER
        return self.genre.cover == "always"

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]

    @property
    def has_letterhead(self) -> bool:
        return any(isinstance(block, LetterOpening) for section in self.sections[:1] for block in section.blocks)

    @property
    def pictures(self) -> list[Picture]:
        return [block.picture for block in walk(self.blocks) if isinstance(block, Figure) and block.picture]

    @property
    def only_work(self) -> str:
        """The title that all references share, if they are several, so that their list need not repeat it."""
        works = {reference.work for reference in self.references}
        return works.pop() if len(works) == 1 < len(self.references) else ""

    @property
    def sources_heading(self) -> Heading:
        return Heading((Span(self.labels.sources),), 1, "sources")

    @property
    def contents(self) -> list[Heading]:
        """The headings that a table of contents lists: none, if there would be just one."""
        headings = [b for b in self.blocks if isinstance(b, Heading) and b.level <= CONTENTS_DEPTH]
        if len(headings) < 2 or not self.has_cover or not self.genre.has_contents:
            return []
        return [*headings, self.sources_heading] if self.references else headings

    def reads_rtl(self, spans: Spans) -> bool:
        return is_rtl(plain(spans), self.rtl)

    def table_reads_rtl(self, table: Table) -> bool:
        return self.rtl or is_rtl(" ".join(cell.text for cell in table.all_rows[0]), False)

    def table_of(self, chart: Chart) -> Table:
        """For a reader who is not shown the chart. Where that is about shares, each series is followed by its own."""
        if chart.joins_gaps:
            return replace(chart.data, rows=tuple(row for row in chart.data.rows if any(c.spans for c in row[1:])))
        if chart.kind != "pie" and not chart.to_hundred:
            return chart.data
        figures, columns = chart.share_figures, list(zip(*chart.data.all_rows, strict=True))
        shown = columns[:1]
        for amounts, shares in zip(columns[1:], chart.shares, strict=True):
            cells = (Cell(()) if s is None else Cell(literal(figures.text(s)), s, figures.office(s)) for s in shares)
            shown += [amounts, (Cell(literal(self.labels.share)), *cells)]
        header, *rows = zip(*shown, strict=True)
        return replace(chart.data, header=header, rows=tuple(rows))

    def placeholder_text(self, figure: Figure) -> str:
        return f"{self.labels.no_picture}: {figure.alt}" if figure.alt else self.labels.no_picture


def _pages_of(block: Block) -> float:
    """A rough measure, the same for every format."""
    match block:
        case Paragraph():
            characters = len(plain(block.spans)) + _CHARACTERS_PER_LINE
        case List():
            characters = sum(len(plain(item.spans)) + _CHARACTERS_PER_LINE // 2 for item in block.items)
        case Table():
            characters = sum(max(sum(len(cell.text) for cell in row), _CHARACTERS_PER_LINE) for row in block.all_rows)
        case Code():
            characters = (block.text.count("\n") + 2) * _CHARACTERS_PER_LINE
        case Figure() | Chart() | Diagram():
            return 0.4
        case _:
            return 0.2 if isinstance(block, Panel) else 0.07
    return characters / _CHARACTERS_PER_PAGE
