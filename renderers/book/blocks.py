"""What a book is made of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from docgen.document import CalloutKind, ChartKind, NumberFormat
from docgen.files.pictures import Picture
from docgen.formulas.references import Reference
from docgen.genres.letter_customs import LetterCustom
from docgen.text.cells import Cell
from docgen.text.formats import Figures
from docgen.text.inline import Span, Spans, plain, uncited
from docgen.text.labels import numbering_of


@dataclass(frozen=True)
class Heading:
    spans: Spans
    level: int
    anchor: str
    slug: str = ""
    """What GitHub calls it in a link."""

    @property
    def text(self) -> str:
        return plain(uncited(self.spans)).replace("\n", " ")


@dataclass(frozen=True)
class Paragraph:
    spans: Spans
    error: bool = False
    is_sign_off: bool = False
    """Whether there is room to sign after its first line."""
    is_source: bool = False
    """Whether it is the small line at the end that names a document's only source."""
    role: Literal["takeaway", "notes"] | None = None
    """What it is to the rest of its section, on a slide. A page shows it like any other."""


@dataclass(frozen=True)
class Item:
    spans: Spans
    depth: int
    number: int | None
    """None in a bullet list."""
    checked: bool | None = None
    """Set in a task list, where a box takes the place of the bullet."""
    blocks: tuple["Block", ...] = ()
    """What stands under its text, indented like it. A list among these starts at depth 0 again."""

    @property
    def marker(self) -> str:
        if self.checked is not None:
            return "☑" if self.checked else "☐"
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
    anchor: str | None = None
    """Set if something refers to it. It then has a number."""

    def __bool__(self) -> bool:
        return bool(self.spans or self.number)

    @property
    def full(self) -> Spans:
        """With "Figure 3." in front, where figures are numbered."""
        if not self.number:
            return self.spans
        gap, stop, space = numbering_of(self.label)
        name = f"{self.label}{gap}{self.number}"
        return (Span(name + stop, bold=True), Span(space), *self.spans) if self.spans else (Span(name, bold=True),)


@dataclass(frozen=True)
class Totals:
    """The last rows of a table, which hold only a label and an amount. A page sets them as a block of their own."""

    count: int
    label_column: int
    amount_column: int


@dataclass(frozen=True)
class Table:
    """Always rectangular. `header` is empty where the table has none."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    caption: Caption
    has_total: bool = False
    """Whether the last row sums up the others."""
    marked_rows: frozenset[int] = frozenset()
    """Those that the text is about."""
    totals: Totals | None = None
    money_columns: frozenset[int] = frozenset()
    """Those that are aligned like numbers, even if they hold blanks to fill in or an unknown currency."""
    name: str | None = None
    """What the book's calculation calls it."""
    ranges: tuple[Reference | None, ...] = ()
    """For a chart's data, the cells of other tables that each column shows."""

    @property
    def item_count(self) -> int:
        """Of the rows before its block of totals."""
        return len(self.rows) - (self.totals.count if self.totals else 0)

    @property
    def all_rows(self) -> tuple[tuple[Cell, ...], ...]:
        return (self.header, *self.rows) if self.header else self.rows

    def is_total(self, row: Sequence[Cell]) -> bool:
        return self.has_total and row is self.rows[-1]

    @cached_property
    def numeric(self) -> tuple[bool, ...]:
        """Per column: whether most of its cells are numbers, which are aligned at their end."""
        columns = [[row[index] for row in self.rows if row[index].spans] for index in range(len(self.all_rows[0]))]
        first, *others = (
            index in self.money_columns or sum(isinstance(c.value, int | float) for c in cells) * 2 > len(cells)
            for index, cells in enumerate(columns)
        )
        # Numbers that only label their rows would crowd the text beside them.
        return (first and all(others[:1]), *others)


@dataclass(frozen=True)
class Figure:
    picture: Picture | None
    """None stands for a placeholder."""
    alt: str
    caption: Caption
    is_cover: bool = False
    """Whether it belongs on the cover, in the formats that have one."""
    is_scene: bool = False
    """Whether it is an illustration or a photograph, which may be cropped."""


@dataclass(frozen=True)
class Code:
    text: str
    language: str


@dataclass(frozen=True)
class Quote:
    paragraphs: tuple[Spans, ...]
    attribution: Spans
    blocks: tuple["Block", ...] = ()
    """What follows its opening paragraphs, if it holds more than paragraphs."""


class Series(NamedTuple):
    name: str
    values: tuple[float | None, ...]
    """One for each category."""
    format: NumberFormat | None


@dataclass(frozen=True, kw_only=True)
class Chart:
    kind: ChartKind
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    caption: Caption
    data: Table
    """The same figures, for formats and readers that cannot show a chart."""
    language: str
    marked_categories: frozenset[int]
    marked_series: frozenset[int]
    """These two are what the text is about."""
    totals: frozenset[int]
    """The bars of a waterfall that show a level, and not a change."""
    to_hundred: bool
    """Whether each stack shows the shares of its parts."""
    joins_gaps: bool
    share_decimals: int | None
    xs: tuple[float, ...] | None
    """The categories as numbers, in a scatter of one series."""
    is_on_a_slide: bool = False
    """There its caption says enough of a lone series."""

    @property
    def shares(self) -> list[tuple[float | None, ...]]:
        """For each series: the values as parts of the pie, or of their stack."""
        if self.kind == "pie":
            wholes = [sum(value or 0 for value in self.series[0].values)] * len(self.categories)
        else:
            stacks = zip(*(series.values for series in self.series), strict=True)
            wholes = [sum(abs(value or 0) for value in stack) for stack in stacks]
        return [
            tuple(value and value / whole for value, whole in zip(series.values, wholes, strict=True))
            for series in self.series
        ]

    @property
    def share_figures(self) -> Figures:
        return Figures(NumberFormat(style="percent"), self.language, self.share_decimals or 0)

    @property
    def description(self) -> str:
        return plain(uncited(self.caption.spans)) or ", ".join(series.name for series in self.series)


@dataclass(frozen=True)
class Rule:
    pass


@dataclass(frozen=True)
class Callout:
    kind: CalloutKind
    title: Spans
    """Never empty."""
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class KeyFigure:
    value: Spans
    label: Spans
    change: Spans


@dataclass(frozen=True)
class KeyFigures:
    items: tuple[KeyFigure, ...]
    reduced: tuple["Block", ...]
    """The same as a table, a list or paragraphs. Every panel has this."""
    sources: Spans = ()
    """The marks of what they were computed from, which only a slide has a place for."""


@dataclass(frozen=True)
class Card:
    title: Spans
    text: Spans
    icon: str | None
    """The name of an icon that exists."""


@dataclass(frozen=True)
class Cards:
    items: tuple[Card, ...]
    reduced: tuple["Block", ...]


@dataclass(frozen=True)
class Step:
    label: Spans
    """Its number, if it was given none."""
    title: Spans
    text: Spans


@dataclass(frozen=True)
class Steps:
    items: tuple[Step, ...]
    is_timeline: bool
    """Whether the labels are dates or other words, and not numbers that fit a badge."""
    reduced: tuple["Block", ...]
    runs_down: bool = False
    """Whether they stand under each other on a page, however brief they are."""


@dataclass(frozen=True)
class Field:
    label: Spans
    """Empty for a line of an address."""
    value: Spans

    @property
    def is_blank(self) -> bool:
        """Whether its value is a line to write on."""
        text = plain(self.value)
        return len(text) >= 3 and not text.strip("_＿")

    @property
    def has_blank(self) -> bool:
        """Also between words, as in "___ of ___"."""
        return "___" in plain(self.value).replace("＿", "_")


@dataclass(frozen=True)
class FieldGroup:
    title: Spans
    items: tuple[Field, ...]


@dataclass(frozen=True)
class Fields:
    """Its groups stand side by side."""

    groups: tuple[FieldGroup, ...]
    reduced: tuple["Block", ...]


class Choice(NamedTuple):
    letter: str
    text: Spans

    @property
    def lettered(self) -> Spans:
        return (Span(f"{self.letter}\xa0\xa0", bold=True), *self.text)


@dataclass(frozen=True, kw_only=True)
class Question:
    number: int
    text: Spans
    choices: tuple[Choice, ...] = ()
    lines: int = 0
    """Ruled, to write the answer on."""
    answer: Spans = ()
    """If set, it is shown with its reason in place of the choices."""
    reason: Spans = ()


@dataclass(frozen=True)
class Questions:
    items: tuple[Question, ...]
    reduced: tuple["Block", ...]


class Annotation(NamedTuple):
    number: int
    title: Spans
    text: Spans


@dataclass(frozen=True)
class Specimen:
    """Each phrase that has an annotation is highlighted, and ends with its number."""

    header: tuple[Field, ...]
    paragraphs: tuple[Spans, ...]
    annotations: tuple[Annotation, ...]
    reduced: tuple["Block", ...]


@dataclass(frozen=True)
class Diagram:
    source: str
    """Mermaid that parses, and is within the limits."""
    alt: str
    caption: Caption


@dataclass(frozen=True)
class Equation:
    latex: str
    """It can be typeset."""
    number: int | None = None
    anchor: str | None = None
    """Both are set if something refers to it. The number stands in brackets at the end of the line."""


@dataclass(frozen=True)
class Address:
    role: Spans = ()
    """A word such as "To", which is set small."""
    lines: tuple[Spans, ...] = ()


@dataclass(frozen=True)
class LetterOpening:
    """All that stands above the text. On a page it takes the place of the title, the byline and the logo."""

    custom: LetterCustom
    sender: Address
    contacts: Spans
    """The sender's lines after the first, as a letterhead joins them."""
    return_line: str
    recipient: Address
    references: tuple[FieldGroup, ...]
    date: Spans
    salutation: Spans
    """Only where it comes before the subject."""
    title: Spans
    """Set large, as on an invoice."""
    subject: Spans
    reduced: tuple["Block", ...]


Panel = KeyFigures | Cards | Steps | Fields | Questions | Specimen
Block = (
    Heading | Paragraph | List | Table | Figure | Code | Quote | Chart | Rule
    | Callout | Panel | Diagram | Equation | LetterOpening
)  # fmt: skip


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, followed by those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, List):
            yield from walk(inner for item in block.items for inner in item.blocks)
        elif isinstance(block, Quote | Callout):
            yield from walk(block.blocks)
