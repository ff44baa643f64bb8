"""A document made ready for any format: parsed, cleaned and numbered."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from docgen.document import ChartKind
from docgen.files.pictures import Picture
from docgen.genres.genre import Genre
from docgen.text.cells import Cell, format_number
from docgen.text.direction import is_rtl, language_is_rtl
from docgen.text.inline import Span, Spans, literal, plain, uncited
from docgen.text.labels import Labels, labels_for

CONTENTS_DEPTH = 3
MOST_PAGES_WITHOUT_COVER = 2


@dataclass(frozen=True)
class Heading:
    spans: Spans
    level: int
    anchor: str

    @property
    def text(self) -> str:
        return plain(uncited(self.spans)).replace("\n", " ")


@dataclass(frozen=True)
class Paragraph:
    spans: Spans
    error: bool = False


@dataclass(frozen=True)
class Item:
    spans: Spans
    depth: int
    number: int | None
    """None in a bullet list."""

    @property
    def marker(self) -> str:
        if self.number is None:
            return "–" if self.depth % 2 else "•"
        return f"{chr(ord('a') + self.number - 1) if self.depth % 2 and 0 < self.number <= 26 else self.number}."


@dataclass(frozen=True)
class List:
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Caption:
    spans: Spans = ()
    label: str = ""
    number: int | None = None

    def __bool__(self) -> bool:
        return bool(self.spans)

    @property
    def full(self) -> Spans:
        """With "Figure 3." in front, where figures are numbered."""
        return (Span(f"{self.label} {self.number}.", bold=True), Span(" "), *self.spans) if self.number else self.spans


@dataclass(frozen=True)
class Table:
    """Always rectangular. `header` is empty where the table has none."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    caption: Caption
    has_total: bool = False
    """Whether the last row sums up the others."""

    @property
    def all_rows(self) -> tuple[tuple[Cell, ...], ...]:
        return (self.header, *self.rows) if self.header else self.rows

    def is_total(self, row: Sequence[Cell]) -> bool:
        return self.has_total and row is self.rows[-1]

    @cached_property
    def numeric(self) -> tuple[bool, ...]:
        """Per column: whether most of its cells are numbers, which are aligned at their end."""
        columns = [[row[index] for row in self.rows if row[index].spans] for index in range(len(self.all_rows[0]))]
        return tuple(sum(isinstance(c.value, int | float) for c in cells) * 2 > len(cells) for cells in columns)


@dataclass(frozen=True)
class Figure:
    picture: Picture | None
    """None stands for a placeholder."""
    alt: str
    caption: Caption


@dataclass(frozen=True)
class Code:
    text: str
    language: str


@dataclass(frozen=True)
class Quote:
    paragraphs: tuple[Spans, ...]
    attribution: Spans


@dataclass(frozen=True)
class Chart:
    kind: ChartKind
    categories: tuple[str, ...]
    series: tuple[tuple[str, tuple[float | None, ...]], ...]
    caption: Caption
    data: Table
    """The same figures, for formats and readers that cannot show a chart."""

    @property
    def shares(self) -> list[float]:
        """Of a pie's slices."""
        values = [value or 0 for value in self.series[0][1]]
        total = sum(values)
        return [value / total for value in values]

    @property
    def has_few_categories(self) -> bool:
        """So few that each slice of a pie can bear its name."""
        return len(self.categories) <= 6

    @property
    def description(self) -> str:
        return plain(uncited(self.caption.spans)) or ", ".join(name for name, _ in self.series)


Block = Heading | Paragraph | List | Table | Figure | Code | Quote | Chart


@dataclass(frozen=True)
class Section:
    blocks: tuple[Block, ...]
    slide_points: tuple[Spans, ...] = ()


@dataclass(frozen=True)
class Reference:
    number: int
    text: str

    @property
    def anchor(self) -> str:
        return f"source_{self.number}"


@dataclass
class Book:
    title: str
    language: str
    genre: Genre
    subtitle: str = ""
    author: str = ""
    date: str = ""
    pages: int | None = None
    slides: int | None = None
    logo: Picture | None = None
    sections: list[Section] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)

    @cached_property
    def labels(self) -> Labels:
        return labels_for(self.language)

    @cached_property
    def rtl(self) -> bool:
        return language_is_rtl(self.language)

    @property
    def has_cover(self) -> bool:
        """Without one, the title heads the first page, and there are no contents."""
        if self.genre.cover == "if_long":
            return not self.pages or self.pages > MOST_PAGES_WITHOUT_COVER
        return self.genre.cover == "always"

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.author, self.date)))

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]

    @property
    def pictures(self) -> list[Picture]:
        return [block.picture for block in self.blocks if isinstance(block, Figure) and block.picture]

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
        """For a reader who is not shown the chart. A pie is about shares, so they get a column."""
        if chart.kind != "pie":
            return chart.data
        cells = [
            Cell(literal(format_number(share * 100, 0, self.language) + "%"), share, "0%") for share in chart.shares
        ]
        rows = tuple((*row, cell) for row, cell in zip(chart.data.rows, cells, strict=True))
        return replace(chart.data, header=(*chart.data.header, Cell(literal(self.labels.share))), rows=rows)

    def placeholder_text(self, figure: Figure) -> str:
        return f"{self.labels.no_picture}: {figure.alt}" if figure.alt else self.labels.no_picture
