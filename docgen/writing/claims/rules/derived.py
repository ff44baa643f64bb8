"""What follows from the cells that a sentence names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, permutations, product
from typing import Literal

from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.naming import Naming
from docgen.writing.claims.rules.sentence import Figure, Sentence
from docgen.writing.claims.rules.table import Amount, Facet
from docgen.writing.claims.rules.tokens import PERIODS, Number

Operation = Literal["difference", "growth", "share", "ratio"]
_MOST_AMOUNTS = 120


@dataclass(frozen=True)
class Derived:
    operation: Operation
    value: float
    subject: Amount
    base: Amount


def results(
    subject: float, base: float, *, as_percent: bool, of_percentages: bool
) -> Iterator[tuple[Operation, float]]:
    if as_percent == of_percentages:
        yield "difference", subject - base
    if base and as_percent:
        yield "growth", (subject - base) / abs(base) * 100
        yield "share", subject / base * 100
    elif base:
        yield "ratio", subject / base


def operations_meant(sentence: Sentence, figure: Figure) -> set[Operation]:
    if sentence.word(figure.at + 1) in words.TIMES or sentence.word(figure.at + 2) in ("mal", "fache"):
        return {"ratio"}
    is_change = sentence.direction(figure) or sentence.has(words.CHANGE | {"ahead", "behind"}, figure.scope)
    if (is_change or figure.lead in words.BY) and not sentence.is_level(figure):
        return {"difference", "growth"}
    if figure.number.is_percent:
        return {"share"}
    return {"ratio"} if sentence.has({"per", "pro", "je"}, figure.scope) else set()


def named_amounts(naming: Naming) -> list[Amount]:
    """Those that it names, their totals, and those of the period before."""
    table = naming.table
    options = {facet: _options(naming, facet) for facet in table.rows_of}
    places = (
        {f: keys for f, keys in zip(options, choice, strict=True) if keys} for choice in product(*options.values())
    )
    amounts = (table.amount(column, place) for place in islice(places, _MOST_AMOUNTS) for column in naming.columns())
    found = list(islice(filter(None, amounts), _MOST_AMOUNTS))
    means = [replace(a, value=a.value / len(a.rows), is_mean=True) for a in found if len(a.rows) > 1]
    return [a for a in found if len(a.rows) == 1 or not a.column.is_percent] + means * naming.sentence.has(words.MEAN)


def _options(naming: Naming, facet: Facet) -> list[frozenset[str]]:
    """The empty one stands for all."""
    keys = [key for key in naming.keys(facet) if key in naming.table.rows_of[facet]]
    groups = [frozenset(keys)] if len(keys) > 1 else []
    if isinstance(facet, str) and (keys or facet == "year"):
        dates = naming.table.dates[facet]
        if len(keys) > 1:
            groups.append(frozenset(date for date in dates if min(keys) <= date <= max(keys)))
        else:
            keys += [dates[dates.index(key) - 1] for key in keys] + [dates[0], *dates[-2:]]
    return list(dict.fromkeys([*(frozenset([key]) for key in keys), *groups, frozenset()]))


def derived_from(
    amounts: list[Amount], naming: Naming, number: Number, *, any_value: bool = False
) -> Iterator[Derived]:
    """Those that come to the number, or else all of its kind."""
    for subject, base in permutations(amounts, 2):
        of_percentages = base.column.is_percent
        if subject.column.is_percent != of_percentages:
            continue
        for operation, value in results(
            subject.value, base.value, as_percent=number.is_percent, of_percentages=of_percentages
        ):
            if (any_value or number.is_about(value)) and operation in _operations_between(subject, base, naming):
                yield Derived(operation, value, subject, base)


def _operations_between(subject: Amount, base: Amount, naming: Naming) -> tuple[Operation, ...]:
    """Two amounts compare if they differ in one way: in time, in one label or in what they measure."""
    differing = {f for f in subject.place.keys() | base.place.keys() if subject.place.get(f) != base.place.get(f)}
    if subject.column.terms != base.column.terms:
        is_dated_twice = any(facet in subject.place and facet in base.place for facet in differing)
        return () if is_dated_twice or subject.rows != base.rows else ("difference", "growth", "share", "ratio")
    if not differing:
        return ("difference", "growth", "ratio") if base.is_mean else ()
    if subject.rows < base.rows and subject.column is base.column and len(differing) == 1:
        return ("difference", "growth", "ratio") if base.is_mean else ("share",)
    if not all(facet in subject.place and facet in base.place for facet in differing):
        return ()
    if differing <= set(PERIODS):
        is_named = all(_spans_named_dates(subject, base, naming, period) for period in differing)
        return ("difference", "growth", "ratio") if subject.time > base.time and is_named else ()
    is_apart = len(differing) == 1 and subject.rows.isdisjoint(base.rows)
    return ("difference", "growth", "share", "ratio") if is_apart else ()


def _spans_named_dates(subject: Amount, base: Amount, naming: Naming, period: Facet) -> bool:
    named = {mention.key for mention in naming.mentions.get(period, ())}
    return len(named & (subject.place[period] | base.place[period])) >= min(len(named), 2)
