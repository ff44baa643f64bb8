"""A table as amounts, each with the labels, dates and header that say what it is."""

import re
import weakref
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from docgen.roles.claims import Cells
from docgen.sources.model import Value
from docgen.text.formats import format_number, separators
from docgen.text.totals import names_total
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.tokens import PERIODS, Number, Token, tokenizer_for
from docgen.writing.quantities import SCALE_OF, stated_scales

Facet = int | str
"""A way in which amounts differ: a column of labels, or one of `PERIODS`."""
Place = Mapping[Facet, frozenset[str]]
"""An amount covers all of a facet that its place leaves out."""
_NOTE = re.compile(r"\([^)]{0,300}\)|\[[^\]]{0,300}\]")

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
_YEAR = re.compile(r"\b(?:19|20)\d\d(?= )")  # is set apart, or "2017 Percent" would be read as a figure


@dataclass(frozen=True, eq=False)
class Column:
    at: int
    header: str
    terms: frozenset[str]
    """Of what it measures, without dates and units."""
    place: Place
    words: frozenset[str]
    factor: float
    """From a cell to what prose says: 100 for a fraction shown as a percentage, 1,000 for "in thousands"."""
    is_percent: bool


@dataclass(frozen=True)
class Amount:
    """A cell, or the sum or mean of several in one column."""

    value: float
    column: Column
    place: Place
    rows: frozenset[int]
    is_mean: bool = False

    @property
    def labels(self) -> Place:
        """Its place without the dates."""
        return {facet: keys for facet, keys in self.place.items() if facet not in PERIODS}

    @property
    def time(self) -> tuple[str, ...]:
        return tuple(max(self.place.get(period, ()), default="") for period in PERIODS)


class Table:
    def __init__(self, cells: Cells, language: str) -> None:
        self.title, self.source, self.sql, self.language = cells.title, cells.source, cells.sql, language
        self._rows, self.totals = cells.rows, cells.totals
        tokenizer, point = tokenizer_for(language), separators(language)[0]
        self._tokens = cache(lambda text: tokenizer.tokens(text.replace("_", " "), point))
        self.title_terms = frozenset(token.term for token in self._tokens(cells.title) if token.term)
        self.columns: list[Column] = []
        self._label_columns: list[int] = []
        self._prefix = ""
        """Of a first label that is a number, as in "Store 101"."""
        for at, header in enumerate(cells.headers):
            values = [row[at] for row in self._rows if at < len(row)]
            if not at and len(cells.headers) > 1 and _numbers_the_rows(values):
                self._prefix = f"{header} "
                self._label_columns.append(at)
            elif _holds_amounts(values):
                self.columns.append(self._column(at, header, at < len(cells.percent) and cells.percent[at]))
            else:
                self._label_columns.append(at)
        self.labels: dict[tuple[str, ...], set[int]] = defaultdict(set)
        """The columns in which each label stands, by its terms."""
        self.rows_of: dict[Facet, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._places = [self._place_of_row(row) for row in range(len(self._rows))]
        self.label_facets = [facet for facet in self.rows_of if facet not in PERIODS]
        self.data_rows = frozenset(range(len(self._rows))) - self.totals
        self.longest_label = max(map(len, self.labels), default=0)
        self.terms = {term for terms in (*self.labels, *(column.terms for column in self.columns)) for term in terms}
        self.dates = {
            period: sorted({*self.rows_of.get(period, ()), *(d for c in self.columns for d in c.place.get(period, ()))})
            for period in PERIODS
        }
        self.heading_terms = self.title_terms | {t.term for header in cells.headers for t in self._tokens(header)}
        self._sorted = {
            column: sorted((abs(value), row) for row, value in self.values(column, range(len(self._rows))))
            for column in self.columns
        }
        self._sums: dict[tuple[int, frozenset[int]], list[float]] = {}

    def _column(self, at: int, header: str, is_fraction: bool) -> Column:
        tokens = self._tokens(_YEAR.sub(r"\g<0>,", _CAMEL_CASE.sub(" ", header)))
        notes = {token.term for note in _NOTE.findall(header) for token in self._tokens(note)}
        terms = {t.term for t in tokens if t.term and not t.period and t.word not in SCALE_OF}
        if all(token.word in words.ANY_VALUE for token in tokens if token.term and not token.period):
            terms = set()
        is_percent = is_fraction or "%" in header or bool({"percent", "pct", "prozent"} & {t.word for t in tokens})
        scale = 1 if is_percent else max(stated_scales(header) or stated_scales(self.title), default=1)
        return Column(
            at=at,
            header=header,
            terms=frozenset(terms - notes or terms),
            place=_dates(tokens),
            words=frozenset(token.word for token in tokens),
            factor=100 if is_fraction else scale,
            is_percent=is_percent,
        )

    def _place_of_row(self, row: int) -> Place:
        place: dict[Facet, frozenset[str]] = {}
        for at, label in self._labels_of(row):
            if names_total(label):
                continue
            tokens = self._tokens(label)
            place |= _dates(tokens)
            is_total = row in self.totals
            terms = tuple(
                t.term for t in tokens if t.term and not t.period and not (is_total and t.word in words.TOTAL)
            )
            if terms:
                place[at] = frozenset([" ".join(terms)])
                self.labels[terms].add(at)
        for facet, keys in place.items():
            for key in keys:
                self.rows_of[facet][key].add(row)
        return place

    def _labels_of(self, row: int) -> Iterator[tuple[int, str]]:
        values = self._rows[row]
        for at in self._label_columns:
            if at < len(values) and (value := values[at]) not in (None, ""):
                yield at, value if isinstance(value, str) else f"{'' if at else self._prefix}{value:.12g}"

    def values(self, column: Column, rows: Iterable[int]) -> Iterator[tuple[int, float]]:
        for row in rows:
            value = self._rows[row][column.at] if column.at < len(self._rows[row]) else None
            if isinstance(value, int | float):
                yield row, value * column.factor

    def cell(self, column: Column, row: int) -> Amount:
        [(_, value)] = self.values(column, [row])
        return Amount(value, column, {**self._places[row], **column.place}, frozenset([row]))

    def cells_about(self, column: Column, number: Number) -> list[int]:
        """The rows in which the column has that number, sign aside."""
        cells, slack = self._sorted[column], number.tolerance * (1 + 1e-9)
        start = bisect_left(cells, (number.value - slack, -1))
        return [row for _, row in cells[start : bisect_right(cells, (number.value + slack, len(self._rows)))]]

    def amount(self, column: Column, place: Place) -> Amount | None:
        """The cell at that place, or the sum of the cells there."""
        rows = self.rows_at(place) - self.totals or self.rows_at(place)
        if (column.at, rows) not in self._sums:
            values = [value for _, value in self.values(column, rows)]
            self._sums[column.at, rows] = [sum(values)] if values else []
        if not self._sums[column.at, rows]:
            return None
        return Amount(self._sums[column.at, rows][0], column, {**place, **column.place}, rows)

    def rows_at(self, place: Place) -> frozenset[int]:
        found = [
            set().union(*(self.rows_of[facet].get(key, ()) for key in keys))
            for facet, keys in place.items()
            if facet in self.rows_of
        ]
        return frozenset(set.intersection(*found)) if found else self.data_rows

    def describe(self, amount: Amount) -> str:
        """Such as "West, Sales 2025: 801,140"."""
        rows = sorted(amount.rows)
        labels = [label for _, label in self._labels_of(rows[0])]
        if len(rows) > 1:
            others = [{label for _, label in self._labels_of(row)} for row in rows[:50]]
            shared = [label for label in labels if all(label in other for other in others)]
            labels = [*shared, f"{'mean' if amount.is_mean else 'sum'} of {len(rows)} rows"]
        return f"{', '.join([*labels, amount.column.header])}: {self.shown(amount.value, amount.column.is_percent)}"

    def shown(self, value: float, is_percent: bool) -> str:
        decimals = len(f"{value:.{1 if is_percent else 2}f}".rstrip("0").partition(".")[2])
        return format_number(value, decimals, self.language) + ("%" if is_percent else "")


def _numbers_the_rows(values: list[Value]) -> bool:
    numbers = [value for value in values if isinstance(value, int | float)]
    return len(numbers) > 2 and _holds_amounts(values) and all(b - a == 1 for a, b in pairwise(numbers))


def _holds_amounts(values: list[Value]) -> bool:
    numbers = [value for value in values if isinstance(value, int | float)]
    texts = sum(isinstance(value, str) and any(map(str.isalnum, value)) for value in values)
    return len(numbers) > texts and not all(1900 <= number <= 2100 and number % 1 == 0 for number in numbers)


def _dates(tokens: list[Token]) -> dict[Facet, frozenset[str]]:
    dates: dict[Facet, frozenset[str]] = {}
    for token in tokens:
        if token.period:
            dates[token.period] = dates.get(token.period, frozenset()) | {token.term}
    return dates


_tables: dict[tuple[int, str], Table] = {}


def table_of(cells: Cells, language: str) -> Table:
    """Sections share their tables, so each is indexed once and kept as long as its cells live."""
    key = id(cells), language
    if key not in _tables:
        _tables[key] = Table(cells, language)
        weakref.finalize(cells, _tables.pop, key, None)
    return _tables[key]
