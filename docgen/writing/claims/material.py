"""Gathering what a section's sentences may rest on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from docgen.analysis.answers import answer
from docgen.analysis.database import BadQuery
from docgen.analysis.findings import Finding
from docgen.roles.claims import Cells, Material
from docgen.sources.library import Library
from docgen.sources.model import Passage, SourceTable
from docgen.writing.citations import citations_in
from docgen.writing.claims.evidence import Piece
from docgen.writing.claims.sentences import as_read, sentences_in
from docgen.writing.lookup import best_for, fitting, further_on, holders_among, holders_of_operands, passages_on

REQUEST = "request"
"""The id of the passage that holds what the user's own words say."""
_MOST_TABLES, _MOST_ROWS = 6, 2000
_FEWEST_TOKENS, _TOKENS_PER_SENTENCE = 1000, 120
_FURTHER_TOKENS = 1500  # for one sentence


@dataclass(frozen=True)
class Gatherer:
    library: Library
    findings: Sequence[Finding] = ()
    request: str = ""
    tokens: int = 3000
    """At most, of the passages that match a text, beside those that it cites."""
    _answers: dict[str, Cells | None] = field(default_factory=dict)

    def material_for(self, text: str, calculations: Sequence[str] = (), inherited: Sequence[str] = ()) -> Material:
        """`inherited` are the passages that other sections cite for what the text takes from them."""
        library = self.library
        passages = {
            passage.id: passage
            for passage in self._passages_for(text, calculations, inherited)
            if not passage.background
        }
        tables = library.tables if len(library.tables) <= _MOST_TABLES else library.matching_tables(text)[:_MOST_TABLES]
        answers = map(self._answer, self.findings)
        return Material(
            language=library.language,
            tables=[*filter(None, answers), *(self._tables[table.id] for table in tables if table.id in self._tables)],
            passages=[*passages.values(), *([Passage(id=REQUEST, text=self.request)] if self.request.strip() else ())],
            places={id: self._place(id) for id in passages} | {REQUEST: "the request"},
            calculations=list(dict.fromkeys(calculations)),
        )

    def further(
        self,
        material: Material,
        sentences: Sequence[str],
        topic: str,
        calculations: Sequence[str],
        inherited: Sequence[str],
    ) -> Material:
        """With further passages on the sentences, which come first, or the same if it has all that there are."""
        room, shown = min(_FURTHER_TOKENS * len(sentences), self.tokens), material.passages
        searched = further_on(list(map(as_read, sentences)), topic, self.library, room, shown)
        # A whole section's may not have fitted, where those of a few sentences do.
        found = fitting([*fitting(self._taken_over(calculations, inherited, shown), room, shown), *searched], room * 2)
        if not found:
            return material
        places = material.places | {passage.id: self._place(passage.id) for passage in found}
        known = list(dict.fromkeys([*material.calculations, *calculations]))
        return replace(material, passages=[*found, *shown], places=places, calculations=known)

    def bearing_on(
        self,
        material: Material,
        sentences: Sequence[str],
        cited: Sequence[str],
        calculations: Sequence[str],
        quoted: str,
    ) -> set[str]:
        """The ids of those of a section's passages that a few of its sentences need."""
        library, read = self.library, list(map(as_read, sentences))
        if library.size <= self.tokens:
            return {passage.id for passage in material.passages}
        found = [passage for sentence in read for passage in best_for(sentence, library)]
        found += [passage for sentence in read for passage in holders_among(material.passages, sentence, library)]
        found += holders_of_operands(calculations, library, material.passages)
        pieces = (Piece(passage.id, passage.text, "") for passage in material.passages)
        holders = (piece.id for piece in pieces if any(map(piece.holds, quoted.splitlines())))
        return {REQUEST, *cited, *holders, *(passage.id for passage in found)}

    def _passages_for(self, text: str, calculations: Sequence[str], inherited: Sequence[str]) -> list[Passage]:
        library = self.library
        cited = list(filter(None, map(library.by_id.get, citations_in(text))))
        if library.size <= self.tokens:
            return [*cited, *library.matching(text, self.tokens)]
        known = [*cited, *fitting(self._taken_over(calculations, inherited, cited), self.tokens, cited)]
        sentences = list(map(as_read, sentences_in(text)))
        room = min(_FEWEST_TOKENS + _TOKENS_PER_SENTENCE * len(sentences), self.tokens)
        return [*known, *passages_on(sentences, library, room, known)]

    def _taken_over(self, calculations: Sequence[str], ids: Sequence[str], known: Sequence[Passage]) -> list[Passage]:
        cited = filter(None, map(self.library.by_id.get, ids))
        return [p for p in (*holders_of_operands(calculations, self.library, known), *cited) if not p.background]

    def _place(self, id: str) -> str:
        cited = self.library.citation(id)
        return ", ".join(filter(None, (cited.source, cited.location))) if cited else ""

    @cached_property
    def _tables(self) -> dict[str, Cells]:
        """A longer one is reached through findings alone."""
        return {table.id: self._cells(table) for table in self.library.tables if table.data_row_count <= _MOST_ROWS}

    def _cells(self, table: SourceTable) -> Cells:
        return Cells(
            title=table.name,
            headers=table.headers,
            rows=[row.values for row in table.rows],
            percent=table.percent,
            totals=frozenset(at for at, row in enumerate(table.rows) if row.is_total),
            source=self._place(table.id),
        )

    def _answer(self, finding: Finding) -> Cells | None:
        if finding.id not in self._answers:
            self._answers[finding.id] = None
            with suppress(BadQuery):  # the run has warned of it
                self._answers[finding.id] = _cells_of(finding, self.library)
        return self._answers[finding.id]


def _cells_of(finding: Finding, library: Library) -> Cells | None:
    if not finding.query:
        return None
    found = answer(finding.query, library)
    rows = [
        [
            f.number(value) if f.is_figure else f.label(value, found.language)
            for f, value in zip(found.fields, row, strict=True)
        ]
        for row in (*found.rows, *filter(None, [found.total]))
    ]
    if found.total and not found.fields[0].is_figure:
        rows[-1][0] = found.total_label
    return Cells(
        title=finding.title,
        headers=[one.header for one in found.fields],
        rows=rows,
        percent=[bool(one.format and one.format.style == "percent") for one in found.fields],
        totals=frozenset([len(rows) - 1] if found.total else ()),
        source=found.origin.source,
        sql=found.origin.sql or "",
    )
