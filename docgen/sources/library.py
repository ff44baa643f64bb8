"""All the sources of one document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from docgen.document import CitedPassage
from docgen.errors import Notice
from docgen.runs.tasks import Checkpoint
from docgen.sources import numbering
from docgen.sources.column_types import hold_prose
from docgen.sources.locations import location_of
from docgen.sources.model import Extract, Passage, SourceFigure, SourceTable
from docgen.sources.search import Index
from docgen.text import prose

MOST_ROWS_READ = 60  # a longer table is questioned instead
_SUBSTANTIAL = 50  # tokens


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
        ranked, readable = self._ranked(query), list(self._readable)
        if self.size <= most_tokens:
            return self._at(dict.fromkeys([*ranked, *readable]))
        # If no word matches, as across languages, a sample of the sources is better than none.
        return self._at(self._fitting(ranked[:200] or readable[:: len(readable) // 200 + 1], most_tokens))

    def survey(self, query: str, most_tokens: int) -> list[Passage]:
        """For a plan, whose request seldom has the words of what matters: some matches, and how each section opens."""
        if self.size <= most_tokens:
            return self.matching(query, most_tokens)
        sections: dict[tuple[str, ...], list[int]] = {}
        for number in self._readable:
            if self._sizes[number] >= _SUBSTANTIAL:
                passage = self.passages[number]
                sections.setdefault((passage.source, *passage.headings), []).append(number)
        # A long section gets more turns than a short one, but not in proportion.
        turns = {n: (at + 0.5) / len(numbers) ** 0.5 for numbers in sections.values() for at, n in enumerate(numbers)}
        ranked = self._ranked(query)[:200]
        best = self._fitting(ranked, most_tokens // 3)
        return self._at(self._fitting([*best, *sorted(turns, key=turns.__getitem__), *ranked], most_tokens))

    def about_tables(self, query: str, most_tokens: int) -> list[Passage]:
        """A sheet's titles and footnotes first: they say what its figures mean, in words that no request has."""
        notes = (n for n in self._readable if self.passages[n].range and "\n" not in self.passages[n].text)
        rest = self._readable if self.size <= most_tokens * 2 else ()
        first = self._fitting(notes, most_tokens // 3)
        return self._at(self._fitting([*first, *self._ranked(query)[:200], *rest], most_tokens))

    def _ranked(self, query: str) -> list[int]:
        return [number for number in self.index.ranked(query) if number in self._readable]

    def _at(self, numbers: Iterable[int]) -> list[Passage]:
        return [self.passages[number] for number in numbers]

    def _fitting(self, numbers: Iterable[int], most_tokens: int) -> list[int]:
        """What a file says again and again, as a running head does, is taken once."""
        chosen: dict[tuple[str, str], int] = {}
        for number in numbers:
            said = self.passages[number].source, self.passages[number].text
            if self._sizes[number] <= most_tokens and said not in chosen:
                chosen[said] = number
                most_tokens -= self._sizes[number]
        return list(chosen.values())

    def matching_tables(self, query: str) -> list[SourceTable]:
        return [self.tables[number] for number in self._table_index.ranked(query)]

    def citation(self, id: str) -> CitedPassage | None:
        found = self.figures.get(id) or self.by_id.get(id) or self._tables_by_id.get(id)
        if found is None:
            return None
        if isinstance(found, Passage):
            text = numbering.cited_text(found)
        else:
            text = found.caption if isinstance(found, SourceFigure) else found.name
        return CitedPassage(id=id, source=found.source, location=location_of(found, self.language), text=text)


def _is_too_long_to_read(table: SourceTable) -> bool:
    first = [row.values for row in table.rows[: MOST_ROWS_READ + 1]]
    return len(first) > MOST_ROWS_READ and not hold_prose(first)


def _table_words(table: SourceTable) -> str:
    labels = {value for row in table.rows[:200] for value in row.values if isinstance(value, str) and len(value) < 40}
    return " ".join(
        [table.name, table.range.partition("!")[0], *table.headings[-1:], *table.headers * 2, *sorted(labels)]
    )
