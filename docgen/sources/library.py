"""All the sources of one document."""

from collections.abc import Sequence
from dataclasses import dataclass

from docgen.document import CitedPassage
from docgen.errors import Notice
from docgen.runs.tasks import Checkpoint
from docgen.sources import numbering
from docgen.sources.column_types import hold_prose
from docgen.sources.model import Extract, Passage, SourceFigure, SourceTable
from docgen.sources.search import Index
from docgen.text import prose
from docgen.text.labels import labels_for

MOST_ROWS_READ = 60  # a longer table is questioned instead


@dataclass(frozen=True)
class SourceFile:
    name: str
    extract: Extract
    background: bool = False
    earlier: Sequence[Extract] = ()
    """What earlier readers made of it, oldest first."""
    known_as: str | None = None
    prefix: str | None = None
    """Of the ids of what it holds, where they may not depend on its place among the sources."""

    @property
    def warnings(self) -> list[str]:
        return (
            self.extract.warnings if self.extract.passages else [f"{self.name} is empty, so nothing is cited from it."]
        )


class Library:
    def __init__(
        self,
        files: Sequence[SourceFile] = (),
        language: str = "en",
        cited: Sequence[CitedPassage] = (),
        checkpoint: Checkpoint = lambda: None,
    ) -> None:
        """`cited` is what a stored document knows of its sources."""
        self.files, self.language = files, language
        self.passages = [passage for file in files for passage in file.extract.passages]
        self.tables = [table for file in files if not file.background for table in file.extract.tables]
        self.by_id: dict[str, Passage] = {}
        """It also holds passages that are no longer read as such, but may have been cited."""
        self.figures: dict[str, SourceFigure] = {}
        self._tables_by_id: dict[str, SourceTable] = {}
        for position, file in enumerate(files, 1):
            self._number(file, file.prefix or f"s{position}", cited)
        self.notices = [Notice("source", warning) for file in files for warning in file.warnings]
        self._sizes = [prose.tokens(passage.text) + 12 for passage in self.passages]
        long = [table for table in self.tables if _is_too_long_to_read(table)]
        openings = tuple(f"{table.name}\n{' | '.join(table.headers)}\n" for table in long)
        self._readable = dict.fromkeys(
            number
            for number, passage in enumerate(self.passages)
            if passage.background or passage.kind != "rows" or not passage.text.startswith(openings)
        )
        self.size = sum(self._sizes[number] for number in self._readable)
        """In tokens, of what a model may be shown."""
        is_sheet = any(passage.range and not passage.background for passage in self.passages)
        self.has_data = bool(long) or (is_sheet and any(table.numeric_columns for table in self.tables))
        """Whether the sources hold tables that call for analysis, unlike the few figures within a text."""
        self.has_facts = any(not passage.background for passage in self.passages)
        self.index = Index(
            (" ".join((*passage.headings[-2:], passage.text)) for passage in self.passages), language, checkpoint
        )
        self._table_index = Index(map(_table_words, self.tables), language)

    def _number(self, file: SourceFile, prefix: str, cited: Sequence[CitedPassage]) -> None:
        passages: list[Passage] = []
        tables: list[SourceTable] = []
        if not file.earlier:
            stored = (passage for passage in cited if passage.id.startswith(f"{prefix}p"))
            passages = [Passage(id=passage.id, text=passage.text, headings=(passage.location,)) for passage in stored]
        for extract in (*file.earlier, file.extract):
            passages = [
                *extract.passages,
                *numbering.number(extract.passages, f"{prefix}p", passages, numbering.cited_text),
            ]
            tables = [*extract.tables, *numbering.number(extract.tables, f"{prefix}t", tables, numbering.place_of)]
        for passage in passages:
            passage.source, passage.background = file.name, file.background
            self.by_id[passage.id] = passage
        for position, figure in enumerate(() if file.background else file.extract.figures, 1):
            figure.id, figure.source = f"{prefix}f{position}", file.name
            self.figures[figure.id] = figure
        for table in tables:
            table.source = file.name
            if not file.background:
                self._tables_by_id[table.id] = table

    @property
    def readable_passages(self) -> list[Passage]:
        """All but the rows of long tables."""
        return [self.passages[number] for number in self._readable]

    def matching(self, query: str, most_tokens: int) -> list[Passage]:
        """The best passages that fit, best first. Sources that fit whole are given whole."""
        ranked, readable = [n for n in self.index.ranked(query) if n in self._readable], list(self._readable)
        if self.size <= most_tokens:
            return [self.passages[number] for number in dict.fromkeys([*ranked, *readable])]
        chosen = []
        # If no word matches, as across languages, a sample of the sources is better than none.
        for number in ranked[:200] or readable[:: len(readable) // 200 + 1]:
            if self._sizes[number] <= most_tokens:
                chosen.append(self.passages[number])
                most_tokens -= self._sizes[number]
        return chosen

    def matching_tables(self, query: str) -> list[SourceTable]:
        return [self.tables[number] for number in self._table_index.ranked(query)]

    def citation(self, id: str) -> CitedPassage | None:
        labels = labels_for(self.language)
        if figure := self.figures.get(id):
            location = f"{labels.page} {figure.page}" if figure.page else f"{labels.slide} {figure.slide}"
            located = location if figure.page or figure.slide else ""
            return CitedPassage(id=id, source=figure.source, location=located, text=figure.caption)
        found = self.by_id.get(id) or self._tables_by_id.get(id)
        if found is None:
            return None
        if found.page or found.slide:
            location = f"{labels.page} {found.page}" if found.page else f"{labels.slide} {found.slide}"
        elif isinstance(found, Passage) and found.range:
            sheet, _, rows = found.range.rpartition("!")
            location = ", ".join(filter(None, (sheet, f"{labels.row} {'–'.join(dict.fromkeys(rows.split(':')))}")))
        else:
            location = found.headings[-1] if found.headings else found.range
        if isinstance(found, Passage) and found.is_ocr:
            location = f"{location} (OCR)".strip()
        text = numbering.cited_text(found) if isinstance(found, Passage) else found.name
        return CitedPassage(id=id, source=found.source, location=location, text=text)


def _is_too_long_to_read(table: SourceTable) -> bool:
    first = [row.values for row in table.rows[: MOST_ROWS_READ + 1]]
    return len(first) > MOST_ROWS_READ and not hold_prose(first)


def _table_words(table: SourceTable) -> str:
    labels = {value for row in table.rows[:200] for value in row.values if isinstance(value, str) and len(value) < 40}
    return " ".join(
        [table.name, table.range.partition("!")[0], *table.headings[-1:], *table.headers * 2, *sorted(labels)]
    )
