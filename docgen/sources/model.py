"""What a reader extracts from one file."""

from typing import Literal

from pydantic import BaseModel

Value = float | str | None
PassageKind = Literal["paragraph", "bullet_list", "numbered_list", "quote", "code_block", "rows"]


class Passage(BaseModel):
    text: str
    kind: PassageKind = "paragraph"
    headings: tuple[str, ...] = ()
    page: int | None = None
    slide: int | None = None
    range: str = ""
    """Sheet and rows, for a passage of a table."""
    id: str = ""
    source: str = ""
    background: bool = False


class Row(BaseModel):
    number: int
    values: list[Value]
    is_total: bool = False


class SourceTable(BaseModel):
    name: str
    range: str
    headers: list[str]
    rows: list[Row]
    percent: list[bool]
    """Per column: whether its numbers are fractions that were shown as percentages."""
    problems: dict[str, str] = {}
    """Why a cell has no value, by "row:column"."""
    headings: tuple[str, ...] = ()
    page: int | None = None
    slide: int | None = None
    position: int = 0
    """How many passages of its file stand before it."""
    id: str = ""
    source: str = ""

    @property
    def data_rows(self) -> list[Row]:
        return [row for row in self.rows if not row.is_total]

    def is_numeric(self, column: int) -> bool:
        values = [value for row in self.rows if (value := row.values[column]) is not None]
        return sum(isinstance(value, float) for value in values) * 2 > len(values)


class Extract(BaseModel):
    title: str = ""
    passages: list[Passage] = []
    tables: list[SourceTable] = []
    warnings: list[str] = []


class Unreadable(ValueError):
    """The cause, in words that follow the file's name."""
