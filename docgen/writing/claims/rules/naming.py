"""Which rows and columns of a table a sentence names, and which of them it names for a figure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.sentence import Figure, Sentence
from docgen.writing.claims.rules.table import Amount, Column, Facet, Table
from docgen.writing.claims.rules.tokens import PERIODS, tokenizer_for

ALL = "*"
"""The key of a total."""


class Fit(IntEnum):
    """How an amount stands to what is named for a figure."""

    OTHER = 0
    OPEN = 1
    NAMED = 2


@dataclass(frozen=True)
class Mention:
    key: str
    span: range


@dataclass
class Names:
    """What is said of one facet for one figure."""

    firm: set[str] = field(default_factory=set)
    """The figure must be of one of these, if there are any."""
    implied: set[str] = field(default_factory=set)
    """It may be of these."""
    possible: set[str] = field(default_factory=set)
    """It cannot be ruled out that it is of these."""


class Naming:
    def __init__(self, sentence: Sentence, table: Table, context: Sequence[Sentence] = ()) -> None:
        """`context` is the heading, and then the sentence before."""
        self.sentence, self.table = sentence, table
        self.context = [Naming(other, table) for other in context]
        self._terms = [self._term(at) for at in range(len(sentence.tokens))]
        self.mentions: dict[Facet, list[Mention]] = defaultdict(list)
        self._find_mentions()
        self.labelled = {at for f, found in self.mentions.items() if f not in PERIODS for m in found for at in m.span}
        """The tokens that are part of a label."""
        self._measures = {
            at: term for at, term in enumerate(self._terms) if any(term in c.terms for c in table.columns)
        }
        self._names: dict[tuple[int, Facet], Names] = {}
        self._column_fits: dict[tuple[int, Column], Fit] = {}

    @property
    def is_about_table(self) -> bool:
        return bool(self.labelled or self._measures or self.table.title_terms & self.sentence.terms)

    @cached_property
    def known(self) -> set[int]:
        """The tokens that the table explains."""
        return self.labelled | {at for at, term in enumerate(self._terms) if term in self.table.heading_terms}

    def _term(self, at: int) -> str:
        token = self.sentence.tokens[at]
        if token.period:
            return ""
        if token.word in words.MEASURES and token.term not in self.table.terms:
            synonyms = next(group for group in words.SYNONYMS if token.word in group)
            terms = {tokenizer_for(self.sentence.language).word(word).term for word in synonyms}
            return min(terms & self.table.terms, default=token.term)
        return token.term

    def _find_mentions(self) -> None:
        for at, token in enumerate(self.sentence.tokens):
            if token.period:
                self.mentions[token.period].append(Mention(token.term, range(at, at + 1)))
        places = [at for at, term in enumerate(self._terms) if term]
        while places:
            for length in range(min(self.table.longest_label, len(places)), 0, -1):
                terms = tuple(self._terms[at] for at in places[:length])
                if terms in self.table.labels:
                    for facet in self.table.labels[terms]:
                        self.mentions[facet].append(Mention(" ".join(terms), range(places[0], places[length - 1] + 1)))
                    del places[: length - 1]
                    break
            del places[0]

    def keys(self, facet: Facet) -> list[str]:
        """In their order in the sentence, or else in what came before it."""
        found = list(dict.fromkeys(mention.key for mention in self.mentions.get(facet, ())))
        return found or self._keys_in_context(facet)

    def _keys_in_context(self, facet: Facet) -> list[str]:
        return list(dict.fromkeys(key for naming in self.context for key in naming.keys(facet)))

    def columns(self) -> list[Column]:
        """Those that the sentence may speak of."""
        for naming in (self, *reversed(self.context)):
            terms = set(naming._measures.values())
            if named := [column for column in self.table.columns if column.terms & terms]:
                return [*named, *(column for column in self.table.columns if not column.terms)]
        return self.table.columns

    def _is_tight(self, span: range, figure: Figure) -> bool:
        """Whether nothing unknown stands between the two, as in "profit in the North was 5"."""
        between = range(span.stop, figure.at) if span.start < figure.at else range(figure.at + 1, span.start)
        if span.start > figure.at and self.sentence.clauses[span.start] != self.sentence.clauses[figure.at]:
            return False
        return not any(self.sentence.is_unknown(at) and at not in self.known for at in between)

    def names(self, figure: Figure, facet: Facet) -> Names:
        if (figure.at, facet) not in self._names:
            find = self._dates if facet in PERIODS else self._labels
            self._names[figure.at, facet] = self._listed(figure, facet) or find(figure, facet)
        return self._names[figure.at, facet]

    def _listed(self, figure: Figure, facet: Facet) -> Names | None:
        """In "A and B made 1 and 2", each figure goes with the name in its position."""
        figures = next(
            run
            for run in self._lists([range(f.at, f.at + 1) for f in self.sentence.figures])
            if range(figure.at, figure.at + 1) in run
        )
        mentions = {mention.span: mention.key for mention in self.mentions.get(facet, ())}
        lists = [run for run in self._lists(list(mentions)) if len(run) == len(figures) > 1]
        if len(lists) != 1 or len(mentions) != len(figures) or self.sentence.has(words.TOGETHER):
            return None
        return Names({mentions[lists[0][figures.index(range(figure.at, figure.at + 1))]]})

    def _lists(self, spans: list[range]) -> Iterator[list[range]]:
        """A list ends with "and"."""
        run: list[range] = []
        for span in spans:
            between = range(run[-1].stop, span.start) if run else range(0)
            said = {self.sentence.word(at) for at in between}
            if (
                not said & words.AND
                or said & words.BREAK - words.AND
                or any(self.sentence.tokens[at].term for at in between)
            ):
                yield from ([one] for one in run)
                run = []
            run.append(span)
            if len(run) > 1 and said & words.AND - {","}:
                yield run
                run = []
        yield from ([one] for one in run)

    def _is_compared(self, mention: Mention) -> bool:
        clause = self.sentence.clause(mention.span.start)
        return self.sentence.word(clause.start) in words.COMPARISON

    def _labels(self, figure: Figure, facet: Facet) -> Names:
        sentence, mentions = self.sentence, self.mentions.get(facet, [])
        refers_back = sentence.has(words.PRONOUN, range(figure.at))
        names = self._labels_in_sentence(figure, mentions)
        if sentence.has(words.TOTAL, sentence.clause(figure.at)):
            is_whole = not (mentions or refers_back or (self.context and self.context[0].keys(facet)))
            if is_whole and self._follows_total(figure):
                return Names({ALL})
            names.possible.add(ALL)
        if not mentions and not self._has_strange_name(range(figure.at)):
            names.implied.update(self._keys_in_context(facet))
        elif refers_back or all(mention.span.start > figure.at for mention in mentions):
            names.possible.update(self._keys_in_context(facet))
        return names

    def _labels_in_sentence(self, figure: Figure, mentions: list[Mention]) -> Names:
        """The closest subject before the figure, and a label right after it, as in "5 for the North"."""
        sentence, names, clause = self.sentence, Names(), self.sentence.clause(figure.at)
        before = [m for m in mentions if m.span.start < figure.at]
        after = [m for m in mentions if m.span.start > figure.at and m.span.start in clause]
        in_scope = [m for m in before if m.span.start in figure.scope]
        subjects = [m for m in in_scope if m.span.start in clause or not self._is_compared(m)]
        closest = [m for m in subjects if m.span.start in clause and self._is_tight(m.span, figure)]
        if closest and not sentence.has(words.PRONOUN, figure.scope) and not self._is_compared(closest[-1]):
            names.possible = {m.key for m in subjects if sentence.word(clause.start) not in words.NEW_SUBJECT}
            names.implied = {m.key for m in subjects if sentence.has(words.TOGETHER)}
            subjects = [m for m in subjects if m.span.start in clause]
        trailing = [m for m in after if self._is_tight(m.span, figure)]
        if not subjects and not trailing:
            subjects = [m for m in before if not self._is_compared(m)]
        for mention in (*subjects, *trailing):
            (names.firm if self._is_firm(mention, figure) else names.implied).add(mention.key)
        names.possible.update(m.key for m in (after if subjects else mentions))
        if not in_scope:
            names.possible.update(m.key for m in before)
        return names

    def _follows_total(self, figure: Figure) -> bool:
        has_subject = any(self.sentence.is_unknown(at) and at not in self.known for at in range(figure.at))
        return not has_subject and self.sentence.has(words.TOTAL, range(figure.scope.start, figure.at))

    def _is_firm(self, mention: Mention, figure: Figure) -> bool:
        """A common noun, such as a row "Costs", turns up in sentences about other rows too."""
        token = self.sentence.tokens[mention.span.start]
        if all(at in self._measures for at in mention.span):  # it may name a column instead
            return False
        if token.text.islower() or token.word in words.MEASURES:
            return self._is_tight(mention.span, figure)
        return not self._has_strange_name(range(mention.span.stop, figure.at))

    def _has_strange_name(self, span: range) -> bool:
        """Such as "United States" for the row "USA". German writes all nouns as names."""
        tokens = self.sentence.tokens
        strange = (at for at in span if self.sentence.is_unknown(at) and at not in self.known)
        return any(tokens[at].text[:1].isupper() and (not at or self.sentence.language[:2] != "de") for at in strange)

    def _dates(self, figure: Figure, facet: Facet) -> Names:
        sentence, mentions = self.sentence, self.mentions.get(facet, [])
        clause = sentence.clause(figure.at)
        names = Names(possible={m.key for m in mentions if m.span.start in figure.scope and self._is_baseline(m)})
        dated = [m for m in mentions if not self._is_baseline(m)]
        if sentence.has(words.OTHER_TIME, figure.scope):
            return Names()
        if own := [m for m in dated if m.span.start in clause]:
            return Names({m.key for m in own})
        if sentence.word(clause.start) in words.COMPARISON | words.FROM | {"("}:
            return Names()
        # Such as "In 2025, …", but not "After a weak 2024, …".
        leading = (m for m in dated if m.span.start < figure.at and not self._is_compared(m))
        alone = [m for m in leading if not any(map(sentence.is_unknown, sentence.clause(m.span.start)))]
        if len({m.key for m in dated}) == 1 and figure is sentence.figures[0]:
            names.firm = {m.key for m in alone}
        names.implied = {m.key for m in dated} if mentions else set(self._keys_in_context(facet))
        return names

    def _is_baseline(self, mention: Mention) -> bool:
        """Whether a date is one end of a span, or what is compared with."""
        tokens, start, end = self.sentence.tokens, mention.span.start, mention.span.stop
        while start and tokens[start - 1].period:
            start -= 1
        while end < len(tokens) and tokens[end].period:
            end += 1
        before = self.sentence.word(start - 1)
        if before in ("with", "dem", "the"):
            before = self.sentence.word(start - 2)
        opens_span = self.sentence.word(end) in words.RANGE and any(token.period for token in tokens[end + 1 : end + 2])
        closes_span = before in words.RANGE | words.TO | words.AND and start > 1 and bool(tokens[start - 2].period)
        is_compared = self._is_compared(mention) and not any(
            t.number for t in tokens[self.sentence.clause(start).start : self.sentence.clause(start).stop]
        )
        return opens_span or closes_span or is_compared or before in words.BASELINE | words.COMPARISON

    def column_fit(self, figure: Figure, column: Column) -> Fit:
        if (figure.at, column) not in self._column_fits:
            self._column_fits[figure.at, column] = self._column_fit(figure, column)
        return self._column_fits[figure.at, column]

    def _column_fit(self, figure: Figure, column: Column) -> Fit:
        if not column.terms:
            return Fit.NAMED
        # In "48 orders brought in 71,398", the orders are the first figure's unit.
        units = {other.at + 1 for other in self.sentence.figures if other is not figure}
        measures = {at: term for at, term in self._measures.items() if at not in units}
        near = {at: term for at, term in measures.items() if at in figure.scope}
        clause = self.sentence.clause(figure.at)
        tight = {term for at, term in near.items() if at in clause and self._is_tight(range(at, at + 1), figure)}
        tight = tight or {term for at, term in near.items() if self._is_tight(range(at, at + 1), figure)}
        said = set(near.values()) or {term for at, term in measures.items() if at < figure.at}
        said = said or set(self._measures.values())
        rivals = [c for c in self.table.columns if c.terms and c.is_percent == column.is_percent]
        # "Profit" is enough for "Net profit".
        heads = tight & {term for at, term in near.items() if self.sentence.word(at) in words.MEASURES}
        heads -= self.table.title_terms
        if (
            not column.terms & tight
            and not column.words & words.CHANGE
            and any(rival.terms <= tight or rival.terms & heads for rival in rivals)
        ):
            return Fit.OPEN if column.terms & said and figure.at + 1 not in near else Fit.OTHER
        if not self._measures and not any(self.sentence.is_unknown(at) and at not in self.known for at in clause):
            said = {term for naming in self.context for term in naming._measures.values()}
        if column.terms <= said:
            is_outdone = any(column.terms < rival.terms <= said for rival in rivals)
            return Fit.OPEN if is_outdone else Fit.NAMED
        is_only = all(rival.terms == column.terms for rival in rivals)
        is_singled_out = any(
            all(term not in r.terms or r.terms == column.terms for r in rivals) for term in column.terms & said
        )
        is_share = column.is_percent and bool(column.words & words.PERCENTAGE) and not self.sentence.direction(figure)
        by_title = bool(self.table.title_terms & self.sentence.terms) and not column.is_percent
        is_change = bool(column.words & words.CHANGE and self.sentence.direction(figure))
        is_change &= not self.sentence.is_level(figure)
        return Fit.NAMED if is_singled_out or (is_only and (is_share or is_change or by_title)) else Fit.OPEN

    def place_fit(self, figure: Figure, amount: Amount) -> Fit:
        named: dict[Facet, frozenset[str]] = {}
        fit = Fit.NAMED
        for facet in (*self.table.label_facets, *PERIODS):
            names, keys = self.names(figure, facet), amount.place.get(facet, frozenset([ALL]))
            if keys <= names.firm | names.implied:
                named[facet] = keys
            elif facet in PERIODS and ALL in keys:
                fit = fit if names.firm <= self.table.title_terms else Fit.OPEN
            elif names.firm and not keys & (names.firm | names.possible) and not self._is_half_named(facet, keys):
                return Fit.OTHER
            elif names.firm or (facet not in PERIODS and names.implied and not self.sentence.has(words.TOTAL)):
                fit = Fit.OPEN
        if fit is Fit.OPEN or amount.rows <= self.table.totals:
            return fit
        if not any(self.names(figure, period).firm for period in PERIODS):
            named |= {period: amount.place[period] for period in PERIODS if period in amount.place}
        named = {facet: keys for facet, keys in named.items() if ALL not in keys}
        return Fit.NAMED if self.table.rows_at(named) - self.table.totals <= amount.rows else Fit.OPEN

    def _is_half_named(self, facet: Facet, keys: frozenset[str]) -> bool:
        """As "Blaye" names "Côte de Blaye"."""
        return facet not in PERIODS and any(term in self._spare_terms for key in keys for term in key.split())

    @cached_property
    def _spare_terms(self) -> set[str]:
        return {term for at, term in enumerate(self._terms) if at not in self.labelled}

    def fit(self, figure: Figure, amount: Amount) -> Fit:
        of_column = self.column_fit(figure, amount.column)
        return of_column and min(of_column, self.place_fit(figure, amount))

    def points_to(self, figure: Figure, amount: Amount) -> bool:
        """By its label, its header or its table's title. An amount also fits where nothing at all is said of it."""
        said = {term for at, term in enumerate(self._terms) if self.sentence.word(at) not in words.TOTAL}
        if any(keys <= self.names(figure, facet).firm for facet, keys in amount.labels.items()):
            return True
        if header := amount.column.terms:
            return 2 * len(header & said) >= len(header)
        title = self.table.title_terms
        return bool(title & said) and (title <= said or self._follows_total(figure))

    def leaves_no_doubt(self, figure: Figure, amount: Amount) -> bool:
        """Whether the amount accounts for all that is said of the figure, but for a verb."""
        sentence, clause = self.sentence, self.sentence.clause(figure.at)
        labels = {term for keys in amount.labels.values() for key in keys for term in key.split()}
        covered = self.table.title_terms | amount.column.terms | labels
        span = range(figure.scope.start, min(figure.scope.stop, clause.stop))
        if not any(map(sentence.is_unknown, span)):  # its subject is that of an earlier figure
            span = range(span.stop)
        said = list(filter(sentence.is_unknown, span))
        strange = [at for at in said if self._terms[at] not in covered and at not in self.labelled]
        # With no subject before it, it is no verb, and makes another thing of the next word, as in "audit fees".
        qualifies = any(at + 1 in said and at == said[0] for at in strange)
        return any(self._terms[at] in covered for at in span) and len(strange) <= 1 and not qualifies
