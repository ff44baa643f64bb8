"""The order of a result's rows, where its SQL leaves that to chance or to the alphabet."""

import re
from collections.abc import Sequence
from itertools import takewhile

from docgen.analysis.database import Result
from docgen.analysis.fields import Field
from docgen.analysis.periods import in_time_order
from docgen.analysis.profile import Datum
from docgen.analysis.units import Tree, nodes_in

Row = list[Datum]


def in_reading_order(rows: list[Row], fields: Sequence[Field], result: Result, sql: str, language: str) -> list[Row]:
    """Times run forwards, and groups of anything else from the largest down."""
    labels = list(takewhile(lambda field: not field.is_figure, fields))
    if _is_ordered(result, sql):
        first = [row[0] for row in rows]
        is_alphabetical = all(isinstance(value, str) for value in first) and first == sorted(first, key=str)
        return by_time(rows, labels[:1], language) if is_alphabetical else rows
    if any(label.is_time for label in labels):
        return by_time(rows, labels, language)
    if labels and len(labels) < len(fields) and result.tree and _is_grouped(result.tree["node"]):
        figure = fields[len(labels)]
        return sorted(rows, key=lambda row: -(figure.number(row[len(labels)]) or 0))
    return rows


def by_time(rows: list[Row], labels: Sequence[Field], language: str) -> list[Row]:
    """The other labels keep the order in which they first appear. Missing ones come last."""
    if not any(label.is_time for label in labels):
        return rows
    ranks = []
    for place, label in enumerate(labels):
        values = [row[place] for row in rows if row[place] is not None]
        order = (in_time_order(values, language) if label.is_time else None) or dict.fromkeys(values)
        ranks.append({value: rank for rank, value in enumerate(order)})
    return sorted(rows, key=lambda row: [rank.get(value, len(rows)) for rank, value in zip(ranks, row, strict=False)])


def _is_ordered(result: Result, sql: str) -> bool:
    if result.tree is None:
        return re.search(r"\border\s+by\b", sql, re.I) is not None
    outermost = result.tree["node"]
    queries = [outermost] if _is_grouped(outermost) else nodes_in(outermost)
    return any(modifier.get("orders") for query in queries for modifier in query.get("modifiers", ()))


def _is_grouped(query: Tree) -> bool:
    return bool(query.get("group_expressions")) or query.get("aggregate_handling") == "FORCE_AGGREGATES"
