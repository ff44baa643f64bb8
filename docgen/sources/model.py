"""What a reader extracts from one file."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel

Value = float | str | None
ColumnType = Literal["integer", "decimal", "float", "date", "timestamp", "text"]
LONG_TABLE = 20_000  # rows; beyond it, only a table's ends are passages, and a CSV is read in bulk
ROWS_AT_AN_END = 300
PassageKind = Literal["paragraph", "bullet_list", "numbered_list", "quote", "code_block", "rows"]


class Passage(BaseModel):
    text: str
    kind: PassageKind = "paragraph"
    headings: tuple[str, ...] = ()
    page: int | None = None
    slide: int | None = None
    range: str = ""
    """Sheet and rows, for a passage of a table."""
    is_ocr: bool = False
    id: str = ""
    source: str = ""
    background: bool = False


class Row(BaseModel):
    number: int
    values: list[Value]
    is_total: bool = False


class BulkColumn(BaseModel):
    place: int | None
    """Among the cells of a line, if they reach it."""
    listed: dict[str, Value] = {}
    point: str | None = None
    """The decimal mark, if the texts that are not listed are numbers. Otherwise they stand for themselves."""


class Bulk(BaseModel):
    """The ordinary rows of a long table, as lines of CSV that DuckDB loads at once. All of them are data."""

    delimiter: str
    width: int
    stretches: dict[int, str]
    """By the number of the first row of each."""
    count: int
    columns: list[BulkColumn]
    sample: list[int]
    """The numbers of evenly spread rows outside it, which show what it mostly holds."""


class SourceTable(BaseModel):
    """Its rows do not change once it is made, so what takes a pass over them is worked out once."""

    name: str
    range: str
    headers: list[str]
    rows: list[Row]
    bulk: Bulk | None = None
    """The rows that are not among `rows`."""
    percent: list[bool]
    """Per column: whether its numbers are fractions that were shown as percentages."""
    currencies: dict[int, str] = {}
    """The sign or code that a column's numbers were printed with, if they all have the same."""
    problems: dict[str, str] = {}
    """Why a cell has no value, by "row:column"."""
    printed: dict[int, dict[int, str]] = {}
    """By row and column: the numbers that were printed with another sign than their column's, or with none."""
    groups: dict[int, str] = {}
    """By row: the section label that it stands under, or the label of the subtotal that stands above it."""
    doubts: list[str] = []
    """About its shape, where that matters only to a query that reads it."""
    headings: tuple[str, ...] = ()
    sheet: str | None = None
    page: int | None = None
    slide: int | None = None
    position: int = 0
    """How many passages of its file stand before it."""
    id: str = ""
    source: str = ""

    @cached_property
    def data_rows(self) -> list[Row]:
        return [row for row in self.rows if not row.is_total]

    @property
    def data_row_count(self) -> int:
        return len(self.data_rows) + (self.bulk.count if self.bulk else 0)

    @cached_property
    def numeric_columns(self) -> frozenset[int]:
        """Those in which most values are numbers."""
        columns = zip(*(row.values for row in self.rows), strict=True)
        return frozenset(index for index, values in enumerate(columns) if _are_mostly_numbers(values))

    def is_numeric(self, column: int) -> bool:
        return column in self.numeric_columns


def _are_mostly_numbers(values: tuple[Value, ...]) -> bool:
    return sum(isinstance(value, float) for value in values) * 2 > len(values) - values.count(None)


class SourceFigure(BaseModel):
    """A captioned picture inside a source. Its bytes stay there until a document shows it."""

    caption: str
    place: str
    """The part of an Office file that holds it, or its bounds on a PDF's page."""
    page: int | None = None
    slide: int | None = None
    id: str = ""
    source: str = ""


class DoubtfulSheet(BaseModel):
    name: str
    doubts: list[str]
    edges: list[str]
    """The rows at the ends of each table and around each doubt, as lines of text."""


class TableShape(BaseModel):
    """Where a table stands on its sheet, as a model stated it."""

    sheet: str = ""
    title: str = ""
    range: str
    header_rows: int = 1
    total_rows: list[int] = []


class Extract(BaseModel):
    title: str = ""
    author: str = ""
    """As its properties name it. Often a publisher, but as often whoever first saved the file."""
    passages: list[Passage] = []
    tables: list[SourceTable] = []
    figures: list[SourceFigure] = []
    warnings: list[str] = []
    doubtful_sheets: list[DoubtfulSheet] = []


class Unreadable(ValueError):
    """The cause, in words that follow the file's name."""


class BadShape(ValueError):
    """Why a stated shape does not fit its sheet, in words for the model."""
