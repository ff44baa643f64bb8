"""Finding what each figure of a sentence rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from docgen.roles.claims import Material
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.binding import Binding
from docgen.writing.claims.rules.cells import CellCheck, cells_with
from docgen.writing.claims.rules.derived import operations_meant, results
from docgen.writing.claims.rules.naming import Naming
from docgen.writing.claims.rules.passages import PassageCheck
from docgen.writing.claims.rules.sentence import Figure, Sentence
from docgen.writing.claims.rules.table import table_of

Bindings = dict[Figure, Binding]
_RELATING = words.COMPARISON | words.CHANGE | words.MEAN | words.TOTAL | words.TIMES | words.PERCENTAGE
_MOST_FIGURES = 24  # in one sentence, among which arithmetic is tried
_MOST_BOUND = 100  # figures of one sentence; each is weighed against all the others


class Binder:
    def __init__(self, material: Material) -> None:
        self._tables = [table_of(cells, material.language) for cells in material.tables]
        self.passages = PassageCheck(material)
        self._calculations = [
            (text, figure.number.signed)
            for text in material.calculations
            for point in ".,"
            for figure in Sentence(text.partition("=")[0], material.language, point).figures
            if point == "." or "," in figure.text
        ]

    def bind(self, sentence: Sentence, context: Sequence[Sentence]) -> Bindings:
        """Without the figures that are part of a name, such as "Line 4"."""
        if not sentence.figures:
            return {}
        if len(sentence.figures) > _MOST_BOUND:
            reason = f"The sentence has more than the limit of {_MOST_BOUND} figures."
            return dict.fromkeys(sentence.figures, Binding("unchecked", reason))
        namings = [Naming(sentence, table, context) for table in self._tables]
        namings.sort(key=lambda naming: len(naming.known), reverse=True)
        figures = [f for f in sentence.figures if not any(_is_in_label(f, naming) for naming in namings)]
        checks = [CellCheck(n) for n in namings if n.is_about_table or any(c.is_about_table for c in n.context)]
        found = {figure: self._match(sentence, figure, checks) for figure in figures}
        given = {figure: binding.value for figure, binding in found.items() if binding and binding.value is not None}
        given |= {f: f.number.signed for f in figures if not found[f] and self._stands(f)}
        bindings = {}
        for figure, binding in found.items():
            if binding is None or binding.verdict == "unchecked":
                worked_out = _from_other_figures(sentence, figure, given)
                if binding is None or (worked_out and worked_out.verdict == "supported"):
                    binding = worked_out
            bindings[figure] = self._tempered(
                sentence, figure, binding or self._missing(sentence, figure, checks, context)
            )
        return bindings

    def _match(self, sentence: Sentence, figure: Figure, checks: list[CellCheck]) -> Binding | None:
        """The benefit of the doubt goes to the sentence."""
        found = []
        for binding in self._matches(sentence, figure, checks):
            if binding.verdict == "supported":
                return binding
            found.append(binding)
        return min(
            found, key=lambda b: (b.is_derived and b.verdict == "unchecked", b.verdict != "unchecked"), default=None
        )

    def _matches(self, sentence: Sentence, figure: Figure, checks: list[CellCheck]) -> Iterator[Binding]:
        for check in checks:
            yield from check.matches(figure)
        yield from self.passages.matches(sentence, figure)
        for text, value in self._calculations:
            if figure.number.is_about(value) or (figure.number.is_percent and figure.number.is_about(value * 100)):
                yield Binding("supported", evidence=text, value=value, is_derived=True)

    def _stands(self, figure: Figure) -> bool:
        number = figure.number
        bare = replace(number, value=number.value / number.scale, tolerance=number.tolerance / number.scale)
        term = f"{number.value:.12g}"
        return self.passages.has(figure) or any(
            term in table.terms
            or term in table.heading_terms
            or any(cells_with(table, number))
            or any(cells_with(table, bare))
            for table in self._tables
        )

    def _missing(
        self, sentence: Sentence, figure: Figure, checks: list[CellCheck], context: Sequence[Sentence]
    ) -> Binding:
        may_be_elsewhere = any(check.may_hold(figure) for check in checks)
        mismatch = next(filter(None, (check.mismatch(figure, may_be_elsewhere) for check in checks)), None)
        if self._stands(figure):
            reason = f"{figure.text} stands in the sources, but the rules cannot tell for what."
            return mismatch or Binding("unchecked", reason)
        if any(check.follows_in_row(figure) for check in checks):
            return _unclear(figure)
        is_vague = _describes_rows(sentence, figure)
        if is_vague or not mismatch:
            nearby = (f for other in (*context, sentence) for f in other.figures if self._stands(f))
            if _from_other_figures(sentence, figure, {f: f.number.signed for f in nearby}):
                return _unclear(figure)
        if (is_vague or (not mismatch and sentence.has(_RELATING))) and any(c.may_follow(figure) for c in checks):
            return replace(_unclear(figure), is_derived=False)  # among so many pairs, it may be chance
        reason = f"{figure.text} stands nowhere in the sources, and follows from nothing that the sentence names."
        return mismatch or self.passages.mismatch(sentence, figure) or Binding("unsupported", reason)

    def _tempered(self, sentence: Sentence, figure: Figure, binding: Binding) -> Binding:
        """Some figures need not be in the sources, and some sentences are beyond the vocabulary."""
        if figure.is_limit:
            return replace(binding, verdict="unchecked", reason=f"{figure.text} is a threshold.")
        if binding.verdict not in ("contradicted", "unsupported"):
            return binding
        is_counted_in_table = (
            binding.verdict == "contradicted" and figure.at + 1 in binding.explained and len(sentence.figures) == 1
        )
        if figure.is_count and not is_counted_in_table:
            return Binding("unchecked", f"{figure.text} may be the writer's own count.")
        if sentence.has(words.SUPPOSED | words.NEGATION):
            return Binding("unchecked", f"The sentence does not state {figure.text} as a fact.")
        if sentence.language[:2] not in words.LANGUAGES and self._stands(figure):
            return Binding("unchecked", "The rules know too few words of this language.")
        return binding


def _describes_rows(sentence: Sentence, figure: Figure) -> bool:
    """As "the two largest" and "the others" do, without naming them."""
    is_counted = any(other.is_count and other is not figure for other in sentence.figures)
    return is_counted or sentence.has(words.BEYOND_FIGURES | words.TOGETHER | words.PRONOUN | words.REST)


def _unclear(figure: Figure) -> Binding:
    return Binding("unchecked", f"It is not clear what {figure.text} was worked out from.", is_derived=True)


def _is_in_label(figure: Figure, naming: Naming) -> bool:
    spans = (mention.span for facet in naming.table.label_facets for mention in naming.mentions.get(facet, ()))
    return any(figure.at in span and len(span) > 1 for span in spans)


def _from_other_figures(sentence: Sentence, figure: Figure, given: dict[Figure, float]) -> Binding | None:
    operands = [(other, value) for other, value in given.items() if other is not figure][:_MOST_FIGURES]
    meant, number, found = operations_meant(sentence, figure), figure.number, None
    for (subject, a), (base, b) in permutations(operands, 2):
        if subject.number.is_percent != base.number.is_percent or (subject, base) in sentence.moves:
            continue
        for pair in ((a, b), (subject.number.signed, base.number.signed)):
            for operation, value in results(*pair, as_percent=number.is_percent, of_percentages=base.number.is_percent):
                if not number.is_about(value):
                    continue
                is_change = operation in ("difference", "growth")
                if operation in meant and not (is_change and sentence.direction(figure) * value < 0):
                    return Binding(
                        "supported", evidence=f"{operation} of {subject.text} and {base.text}", is_derived=True
                    )
                found = _unclear(figure)
    alike = [value for other, value in operands if other.number.is_percent == number.is_percent]
    is_sum = len(alike) > 1 and any(map(number.is_about, (sum(alike), *(a + b for a, b in permutations(alike, 2)))))
    is_rest = number.is_percent and any(number.is_about(100 - value) for value in (*alike, sum(alike)) if value)
    return _unclear(figure) if is_sum or is_rest else found
