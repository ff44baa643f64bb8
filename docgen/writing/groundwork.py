"""What a section takes over from those that it depends on: their citations, and what they compute."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from docgen.document import Table
from docgen.formulas.calculation import Calculation
from docgen.formulas.references import Place, Reference
from docgen.roles.skeleton import Content
from docgen.sources.search import Index
from docgen.text import prose
from docgen.text.formats import separators
from docgen.writing.citations import citations_in
from docgen.writing.claims.sentences import as_read
from docgen.writing.claims.statements import statements_of
from docgen.writing.derived import used_in
from docgen.writing.quantities import FIGURE, Quantities, unit_of

_MOST_FOR_THE_REST, _MOST_COMPARED = 2, 12  # statements, for one sentence
_MOST_FORMULAS, _MOST_OPERANDS, _MOST_RECORDS = 500, 30, 40


def citations_for(sentences: Sequence[str]) -> dict[str, list[str]]:
    """A mark names the source of the sentences before it. Those after the last mark, as a table's rows, get that."""
    found: dict[str, list[str]] = {}
    cited = next(filter(None, (list(citations_in(one)) for one in reversed(sentences))), [])
    for sentence in reversed(sentences):
        cited = found[sentence] = list(citations_in(sentence)) or cited
    return found


class Basis(NamedTuple):
    citations: list[str]
    calculations: list[str]


@dataclass(frozen=True)
class Groundwork:
    finished: Mapping[str, Content]
    planned: Sequence[str]
    """The planner's calculations."""
    language: str

    def basis(self, sentences: Sequence[str], needs: Sequence[str]) -> Basis:
        """What the sections in `needs` have for the sentences, and for their own statements that these echo."""
        echoed = self._echoed(sentences, needs)
        stated = self._calculations(sentences, needs) + self._calculations(list(echoed), needs)
        cited = chain.from_iterable(echoed.values())
        return Basis(list(dict.fromkeys(cited)), list(dict.fromkeys(stated))[:_MOST_RECORDS])

    def _echoed(self, sentences: Sequence[str], needs: Sequence[str]) -> dict[str, list[str]]:
        """With their citations: each sentence's closest statement, and then each one's next."""
        cited = [pair for id in needs for pair in self._citations.get(id, {}).items()]
        if not cited:
            return {}
        statements, point = [as_read(statement) for statement, _ in cited], separators(self.language)[0]
        index = Index(statements, self.language)

        def echoed(sentence: str) -> list[int]:
            def shared_figures(at: int) -> int:
                quantities = Quantities([statements[at]], point)
                return sum(quantities.support(figure, point) for figure in FIGURE.finditer(sentence))

            closest = sorted(index.ranked(sentence)[:_MOST_COMPARED], key=shared_figures, reverse=True)[:1]
            # A summary often joins two statements, so the other is sought by the words that are left.
            said = {word for at in closest for word in prose.words(statements[at])}
            rest = " ".join(word for word in prose.words(sentence) if word not in said)
            return [*closest, *index.ranked(rest)[:_MOST_FOR_THE_REST]]

        turns = chain.from_iterable(zip_longest(*(echoed(as_read(sentence)) for sentence in sentences)))
        return dict(cited[at] for at in turns if at is not None)

    def _calculations(self, sentences: Sequence[str], needs: Sequence[str]) -> list[str]:
        """Those whose results the sentences state, and those that they build on."""
        known = [*self.planned]
        for id in filter(self.finished.__contains__, needs):
            known += [*self.finished[id].calculations, *self._formulas.get(id, ())]
        figures = (figure for sentence in sentences for figure in FIGURE.finditer(as_read(sentence)))
        # A figure of one digit, such as 50%, is near some result by chance.
        telling = (figure[0] + unit_of(figure) for figure in figures if len(figure[0].lstrip("0.,").rstrip("0,")) > 1)
        stated = used_in("; ".join(telling), known, self.language)
        operands = {figure[0] for record in stated for figure in FIGURE.finditer(record.partition(" = ")[2])}
        earlier = (record for record in known if record.partition(" = ")[0].lstrip("-") in operands)
        return [*stated, *earlier]

    @cached_property
    def _citations(self) -> dict[str, dict[str, list[str]]]:
        return {id: citations_for(statements_of(content)) for id, content in self.finished.items()}

    @cached_property
    def _formulas(self) -> dict[str, list[str]]:
        """Of each section's table. Its typed cells are a model's word, and so no evidence."""
        tables = [(id, e) for id, content in self.finished.items() for e in content.elements if isinstance(e, Table)]
        calculation, records = Calculation(tables, self.language), dict[str, list[str]]()
        sections = {name: id for name, (id, _) in zip(calculation.grids, tables, strict=True)}
        for place in islice(calculation.formulas, _MOST_FORMULAS):
            records.setdefault(sections[place.table], []).extend(_record_of(place, calculation))
        return records


def _record_of(place: Place, calculation: Calculation) -> Iterator[str]:
    """Such as "60 = 540-480 (Profit, 2025)"."""
    formula, grid = calculation.formulas[place], calculation.grids[place.table]

    def numbers(places: Iterator[Place]) -> str:
        values = map(calculation.value_of, places)
        return ", ".join(f"{value:.12g}" for value in values if isinstance(value, int | float))

    def operands(reference: Reference) -> str:
        return numbers(reference.places) or "0"

    count = sum(len(reference.rows) * len(reference.columns) for reference in formula.references)
    if count <= _MOST_OPERANDS and (result := numbers(iter([place]))):
        names = (grid.cell(place._replace(column=1)).text, grid.cell(place._replace(row=1)).text)
        yield f"{result} = {formula.for_sheet(operands)} ({', '.join(filter(None, names))})"
