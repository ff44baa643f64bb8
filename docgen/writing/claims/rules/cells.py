"""Holding a figure against the cells of one table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, combinations, islice, permutations

from docgen.claim import Verdict
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.binding import Binding
from docgen.writing.claims.rules.derived import Derived, derived_from, named_amounts, operations_meant, results
from docgen.writing.claims.rules.naming import Fit, Naming
from docgen.writing.claims.rules.sentence import Figure
from docgen.writing.claims.rules.table import Amount, Column, Place, Table
from docgen.writing.claims.rules.tokens import PERIODS, Number

_MOST_ALIKE = 30  # cells of one column with the same number; the named ones are looked at in any case
_MOST_PAIRED = 25  # rows among which an unnamed pair is sought


def cells_with(table: Table, number: Number) -> Iterator[Amount]:
    for column in table.columns:
        for form in _forms(number, column):
            yield from (table.cell(column, row) for row in table.cells_about(column, form)[:_MOST_ALIKE])


def _forms(number: Number, column: Column) -> list[Number]:
    """As the column may hold it."""

    def times(factor: float) -> Number:
        return replace(number, value=number.value * factor, tolerance=number.tolerance * factor)

    if column.is_percent:
        return [number] if number.is_percent else [times(100)] * (number.value < 1) + [number]
    if number.is_percent:
        may_be_rate = (
            not column.terms
            or column.header.lower().endswith(tuple(words.PERCENTAGE))
            or column.words & words.PERCENTAGE
        )
        return [times(0.01), number] if may_be_rate else [times(0.01)] * (number.value < 100)
    if number.has_unit:
        return [number, times(1000), times(0.001)]
    return [number, times(column.factor)] if column.factor > 1 and number.scale == 1 else [number]


class CellCheck:
    def __init__(self, naming: Naming) -> None:
        self._naming, self._table, self._sentence = naming, naming.table, naming.sentence

    @cached_property
    def _amounts(self) -> list[Amount]:
        return named_amounts(self._naming)

    def _binding(self, verdict: Verdict, evidence: str, reason: str = "", amount: Amount | None = None) -> Binding:
        return Binding(
            verdict,
            reason,
            evidence,
            self._table.source,
            self._table.sql,
            value=amount.value if amount else None,
            time=amount.time if amount else (),
            explained=frozenset(self._naming.known),
        )

    def matches(self, figure: Figure) -> Iterator[Binding]:
        """For each amount that equals the figure and may be meant by it."""
        naming = self._naming
        named = (a for a in self._amounts if any(form.is_about(a.value) for form in _forms(figure.number, a.column)))
        for amount in (*cells_with(self._table, figure.number), *named):
            if (fit := naming.fit(figure, amount)) is Fit.NAMED:
                yield replace(self._signed(figure, amount), is_derived=len(amount.rows) > 1)
            elif fit is Fit.OPEN and self._is_partly_named(figure, amount):
                reason = f"The sentence does not name the row and column of {figure.text}."
                yield self._binding("unchecked", self._table.describe(amount), reason, amount)
        # Worked out from rounded figures, the last digit may be one off.
        nearly = replace(figure.number, tolerance=min(figure.number.tolerance * 2, figure.number.tolerance + 0.05))
        for derived in derived_from(self._amounts, naming, nearly):
            if naming.fit(figure, derived.subject) is not Fit.OTHER and not self._is_chance(figure, derived):
                yield replace(self._directed(figure, derived), is_derived=True)

    def _is_chance(self, figure: Figure, derived: Derived) -> bool:
        """Among so many results one may fit, though the sentence speaks of a level, or of another kind of result."""
        meant = operations_meant(self._sentence, figure)
        if meant:
            return figure.lead in words.BY and derived.operation not in meant
        return any(cells_with(self._table, figure.number))

    def _is_partly_named(self, figure: Figure, amount: Amount) -> bool:
        """A short figure is in many cells by chance."""
        naming = self._naming
        has_label = any(keys & set(naming.keys(facet)) for facet, keys in amount.labels.items())
        return figure.number.is_exact or has_label or naming.column_fit(figure, amount.column) is Fit.NAMED

    def _signed(self, figure: Figure, amount: Amount) -> Binding:
        sentence, evidence = self._sentence, self._table.describe(amount)
        evidence_words = {
            word.lower() for word in evidence.replace(",", " ").replace(":", " ").split()
        } | amount.column.words
        is_level = sentence.is_level(figure)
        said = sentence.sign(figure)
        if figure.number.is_negative:
            is_certain = not evidence_words & (words.LOSS | words.FALL)
        elif evidence_words & words.CHANGE and not is_level:
            said = sentence.direction(figure)
            is_certain = True
        else:
            is_certain = bool(evidence_words & words.GAIN) or (amount.value < 0 and not evidence_words & words.LOSS)
        if said * amount.value < 0 and is_certain and self._naming.points_to(figure, amount):
            return self._binding("contradicted", evidence, f"{figure.text} has the wrong sign.", amount)
        if amount.value < 0 <= said or (is_certain and said * amount.value < 0):
            return self._binding("unchecked", evidence, f"The cell of {figure.text} has another sign.", amount)
        is_change = figure.lead in words.BY and sentence.direction(figure)
        if is_change and not evidence_words & (words.CHANGE | words.RISE | words.FALL):
            return self._binding("unchecked", evidence, f"{figure.text} may be a level, and not a change.", amount)
        return self._binding("supported", evidence, amount=amount)

    def _describe(self, derived: Derived, figure: Figure) -> str:
        result = self._table.shown(derived.value, figure.number.is_percent)
        operands = "; ".join(map(self._table.describe, (derived.subject, derived.base)))
        return f"{operands}; {derived.operation}: {result}"

    def _is_meant(self, figure: Figure, derived: Derived) -> bool:
        naming, subject, base = self._naming, derived.subject, derived.base
        if derived.operation not in operations_meant(self._sentence, figure):
            return False
        if subject.column.terms != base.column.terms:
            said = self._sentence.terms
            is_named = subject.column.terms <= said and base.column.terms <= said
            return (
                is_named and derived.operation in ("share", "ratio") and naming.place_fit(figure, subject) is Fit.NAMED
            )
        return naming.fit(figure, subject) is Fit.NAMED and self._compares_as_said(derived)

    def _compares_as_said(self, derived: Derived) -> bool:
        """Two labels in the order in which they are named; with no such two, two times."""
        subject, base = derived.subject.place, derived.base.place
        for facet in subject.keys() & base.keys() - set(PERIODS):
            if subject[facet] != base[facet]:
                order = [mention.key for mention in self._naming.mentions.get(facet, ())]
                is_compared = self._sentence.has(
                    words.COMPARISON - words.FROM | words.TIMES | words.CHANGE - words.RISE
                )
                first = [key for key in order if key in subject[facet] | base[facet]]
                is_single = len(subject[facet]) == len(base[facet]) == 1
                return is_compared and is_single and len(set(first)) == 2 and first[0] in subject[facet]
        return True

    def _directed(self, figure: Figure, derived: Derived) -> Binding:
        evidence = self._describe(derived, figure)
        if not (self._is_meant(figure, derived) and figure.number.is_about(derived.value)):
            return self._binding("unchecked", evidence, f"It is not clear what {figure.text} was worked out from.")
        said = -1 if figure.number.is_negative else self._sentence.direction(figure)
        if derived.operation in ("difference", "growth") and said * derived.value < 0:
            if derived.subject.value < 0 and derived.base.value < 0:
                return self._binding("unchecked", evidence, "Both figures are negative, so either may be the greater.")
            if not self._naming.points_to(figure, derived.subject):
                return self._binding("unchecked", evidence, f"It is not clear what changed by {figure.text}.")
            return self._binding("contradicted", evidence, f"The change of {figure.text} goes the other way.")
        return self._binding("supported", evidence)

    def mismatch(self, figure: Figure, may_be_elsewhere: bool) -> Binding | None:
        """What the table has where the sentence points, for a figure that is not there."""
        naming = self._naming
        if may_be_elsewhere and not self._names_a_row(figure):
            return None
        is_level = not operations_meant(self._sentence, figure)
        others = (a for a in cells_with(self._table, figure.number) if naming.fit(figure, a) is Fit.OTHER)
        other = next(others, None)
        # A figure of the same table may have been taken from the wrong cell. Any other may be true of something else.
        is_mixed_up = bool(other) and (figure.number.is_exact or self._names_a_row(figure))
        expected = [
            evidence
            for amount, evidence in self._expected(figure, may_be_elsewhere)
            if naming.points_to(figure, amount) and (is_mixed_up or naming.leaves_no_doubt(figure, amount))
        ]
        if not expected:
            return None
        reason = f"The table does not give {figure.text} for what the sentence names."
        if other and is_level:
            reason = f"{figure.text} belongs to another cell ({self._table.describe(other)})."
        binding = self._binding("contradicted", "; ".join(expected), reason)
        return replace(binding, is_by_names=True, is_of_a_change=not is_level)

    def _expected(self, figure: Figure, may_be_elsewhere: bool) -> list[tuple[Amount, str]]:
        """The amounts that the sentence seems to mean, each with the evidence that it gives."""
        naming, meant = self._naming, operations_meant(self._sentence, figure)
        alike = (a for a in self._amounts if a.column.is_percent == figure.number.is_percent)
        named = [a for a in alike if naming.fit(figure, a) is Fit.NAMED]
        if meant:
            named = [a for a in named if a.column.is_percent or a.column.words & words.CHANGE]
        if meant and not named:
            possible = derived_from(self._amounts, naming, figure.number, any_value=True)
            if derived := [d for d in possible if self._is_meant(figure, d)]:
                latest = max(reversed(derived), key=lambda d: (d.subject.time, d.base.time))
                return [(latest.subject, self._describe(latest, figure))]
        amounts = sorted(named, key=lambda a: a.time, reverse=True)[:2] or [*islice(self._at_other_times(figure), 1)]
        if not (amounts or may_be_elsewhere):
            amounts = [*islice(self._in_the_named_row(figure), 1)]
        return [(amount, self._table.describe(amount)) for amount in amounts]

    def _at_other_times(self, figure: Figure) -> Iterator[Amount]:
        """The figure's cells that have the named labels and header, but another date."""
        naming = self._naming
        for cell in cells_with(self._table, figure.number):
            labels = [keys <= naming.names(figure, facet).firm for facet, keys in cell.labels.items()]
            is_named = labels and all(labels) and naming.column_fit(figure, cell.column) is Fit.NAMED
            if is_named and naming.place_fit(figure, cell) is Fit.OTHER:
                yield cell

    def _in_the_named_row(self, figure: Figure) -> Iterator[Amount]:
        """With no column named, a figure too exact for chance still shows which column is meant."""
        naming = self._naming
        for cell in cells_with(self._table, figure.number) if figure.number.is_exact else ():
            named = {facet: naming.names(figure, facet).firm for facet in cell.labels}
            place = {facet: frozenset(keys) for facet, keys in named.items() if len(keys) == 1}
            if place and naming.column_fit(figure, cell.column) and naming.place_fit(figure, cell) is Fit.OTHER:
                dates: Place = {facet: keys for facet, keys in cell.place.items() if facet in PERIODS}
                yield from filter(None, [self._table.amount(cell.column, {**dates, **place})])

    def follows_in_row(self, figure: Figure) -> bool:
        """As a margin or an average price does, from columns that need not be named."""
        if figure.lead in words.BY or not self._names_a_row(figure):
            return False
        rows = {a.rows for a in self._amounts if self._naming.place_fit(figure, a)}
        for some in rows:
            sums = [sum(value for _, value in self._table.values(column, some)) for column in self._table.columns]
            ratios = (a / b for a, b in permutations(sums[:_MOST_PAIRED], 2) if b)
            if any(figure.number.is_about(ratio * (100 if figure.number.is_percent else 1)) for ratio in ratios):
                return True
        return False

    def _names_a_row(self, figure: Figure) -> bool:
        return any(self._naming.names(figure, facet).firm for facet in self._table.label_facets)

    def may_hold(self, figure: Figure) -> bool:
        """In a cell that the sentence does not rule out."""
        return any(self._naming.fit(figure, cell) for cell in cells_with(self._table, figure.number))

    def may_follow(self, figure: Figure) -> bool:
        """From rows that the sentence describes and does not name, as "the two largest" does."""
        for column in self._naming.columns():
            values = sorted((value for _, value in self._table.values(column, self._table.data_rows)), reverse=True)
            total, few = sum(values), len(values) <= _MOST_PAIRED
            sums = [*accumulate(values[:_MOST_PAIRED]), *accumulate(values[: -_MOST_PAIRED - 1 : -1])]
            sums += [total - one for one in sums] + [total / (len(values) or 1)]
            sums += [a + b for a, b in combinations(values, 2)] if few else []
            pairs = [(one, total) for one in (*sums, *values[:_MOST_PAIRED])]
            pairs += combinations(values if few else values[:2] + values[-1:], 2)
            found = [*sums] if figure.number.is_percent == column.is_percent else []
            found += (
                value
                for a, b in pairs
                for _, value in results(a, b, as_percent=figure.number.is_percent, of_percentages=column.is_percent)
            )
            if any(map(figure.number.is_about, found)):
                return True
        return False
