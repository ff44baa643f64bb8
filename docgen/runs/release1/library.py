"""The sources as the release numbered them, and what it chose from them for a prompt."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from pydantic import model_validator

from docgen.files.names import digest
from docgen.runs.release1.journal import Journal
from docgen.runs.release1.shapes import Shape
from docgen.text import prose

Value = float | str | None


class Passage(Shape):
    text: str
    kind: str = "paragraph"
    headings: tuple[str, ...] = ()
    page: int | None = None
    slide: int | None = None
    range: str = ""
    id: str = ""
    source: str = ""
    background: bool = False


class _Row(Shape):
    values: list[Value]
    is_total: bool = False


class Table(Shape):
    name: str
    range: str
    headers: list[str]
    rows: list[_Row]
    percent: list[bool]
    headings: tuple[str, ...] = ()
    id: str = ""
    source: str = ""

    @model_validator(mode="after")
    def _has_every_cell(self) -> Self:
        if min([len(self.percent), *(len(row.values) for row in self.rows)]) < len(self.headers):
            raise ValueError("a row is too short")
        return self

    def search_text(self) -> str:
        labels = {cell for row in self.rows[:200] for cell in row.values if isinstance(cell, str) and len(cell) < 40}
        return " ".join(
            [self.name, self.range.partition("!")[0], *self.headings[-1:], *self.headers * 2, *sorted(labels)]
        )

    def is_numeric(self, column: int) -> bool:
        cells = [cell for row in self.rows if (cell := row.values[column]) is not None]
        return sum(isinstance(cell, float) for cell in cells) * 2 > len(cells)

    def summary(self) -> dict[str, Any]:
        rows = [row for row in self.rows if not row.is_total]
        columns = []
        for index, name in enumerate(self.headers[:40]):
            is_numeric = self.is_numeric(index)
            examples = dict.fromkeys(shown(row.values[index], self.percent[index])[:40] for row in rows[:500])
            most = 3 if is_numeric and len(examples) > 12 else 12
            columns.append((name, is_numeric, list(filter(None, examples))[:most]))
        return {"id": self.id, "name": self.name, "source": self.source, "rows": len(rows), "columns": columns}


class _Extract(Shape):
    passages: list[Passage]
    tables: list[Table] = []


def decimals_of(value: float) -> int:
    return max(-int(Decimal(f"{value:.14g}").as_tuple().exponent), 0) if math.isfinite(value) else 0


def shown(value: Value, percent: bool = False) -> str:
    if not isinstance(value, float):
        return value or ""
    value = value * 100 if percent else value
    return f"{value:.{min(decimals_of(value), 12)}f}" + ("%" if percent else "")


class Library:
    def __init__(self, journal: Journal) -> None:
        self._rank, self._language = journal.request.rank, journal.brief.language
        self.passages: list[Passage] = []
        self.tables: list[Table] = []
        for number, source in enumerate(journal.sources, 1):
            extract = journal.recall(f"extracts/{digest(source.sha256, source.name, 1)}.json", _Extract)
            extract = extract or _Extract.model_validate({"passages": [], **journal.request.extract(number - 1)})
            for index, passage in enumerate(extract.passages, 1):
                passage.id, passage.source, passage.background = f"s{number}p{index}", source.name, source.background
            for index, table in enumerate(extract.tables, 1):
                table.id, table.source = f"s{number}t{index}", source.name
            self.passages += extract.passages
            self.tables += [] if source.background else extract.tables
        self._sizes = [prose.tokens(passage.text) + 12 for passage in self.passages]
        self.size = sum(self._sizes)

    @cached_property
    def _ranked_passages(self) -> Callable[[str], list[int]]:
        texts = [" ".join((*passage.headings[-2:], passage.text)) for passage in self.passages]
        return self._rank(texts, self._language)

    @cached_property
    def _ranked_tables(self) -> Callable[[str], list[int]]:
        return self._rank([table.search_text() for table in self.tables], self._language)

    def matching(self, query: str, room: int) -> list[Passage]:
        ranked, count = self._ranked_passages(query), len(self.passages)
        if self.size <= room:
            return [self.passages[number] for number in dict.fromkeys([*ranked, *range(count)])]
        chosen = []
        for number in ranked[:200] or range(0, count, count // 200 + 1):
            if self._sizes[number] <= room:
                chosen.append(self.passages[number])
                room -= self._sizes[number]
        return chosen

    def material(self, query: str, context: int, *, survey: bool) -> dict[str, Any]:
        """What a planning prompt showed: a survey of all the sources, or what suits one chapter."""
        room = min(context // 4, 8000)
        headings: list[str] = []
        if survey and self.size > room * 2 // 3:
            headings = list(dict.fromkeys(f"{p.source}: {' > '.join(p.headings[:2])}" for p in self.passages))
        tables = self.tables if survey else [self.tables[number] for number in self._ranked_tables(query)]
        return {
            "passages": self.matching(query, room * 2 // 3),
            "headings": headings[:: math.ceil(len(headings) * 60 / max(room, 1)) or 1],
            "tables": [table.summary() for table in tables[: max(room // 600, 1)]],
        }
