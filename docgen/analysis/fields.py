"""The columns of a result: what each is called, what it measures, and how it is shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import TypeGuard

from docgen.analysis.catalog import DataTable
from docgen.analysis.database import Result
from docgen.analysis.formats import inferred_format, names_a_percentage
from docgen.analysis.measures import names_a_period
from docgen.analysis.periods import Period, day_of, is_partial, periods_of
from docgen.analysis.profile import Datum
from docgen.analysis.schema import Column
from docgen.analysis.units import UNKNOWN, Tree, Unit, nodes_in, units_of
from docgen.document import NumberFormat
from docgen.text.formats import date_text
from docgen.text.labels import labels_for

_UNNAMED = re.compile(r'(sum|avg|mean|min|max)\((?:\w+\.)?"?([^()"*/+]+)"?\)')


@dataclass(frozen=True)
class Field:
    header: str
    unit: Unit
    is_figure: bool
    """Else it names the rows, as a year or an id does."""
    format: NumberFormat | None = None
    periods: dict[Datum, Period] = field(default_factory=dict)
    partial: frozenset[Datum] = frozenset()
    """The periods that the data cover only in part."""

    @property
    def is_time(self) -> bool:
        return self.unit.kind == "time" or bool(self.periods)

    def number(self, value: Datum) -> float | None:
        """None for text too, and for what a division by zero gave."""
        if not is_number(value) or not Decimal(value).is_finite():
            return None
        is_in_hundredths = self.unit.kind == "hundredths" and self.format and self.format.style == "percent"
        exact = Decimal(f"{value:.15g}" if isinstance(value, float) else str(value)) / (100 if is_in_hundredths else 1)
        return int(exact) if exact == exact.to_integral_value() else float(exact)

    def label(self, value: Datum, language: str) -> str:
        if value is None:
            return "–"
        if not isinstance(value, date):
            text = str(self.number(value) if is_number(value) else value)
        elif period := self.periods.get(value):
            text = period.text(language)
        else:
            text = str(value)[:16]
        return text + "*" * (value in self.partial)

    def note(self, language: str) -> str:
        """What the marks on partial periods mean."""
        if not (self.partial and self.unit.dates):
            return ""
        ends = (end for end in (self.unit.dates.least, self.unit.dates.greatest) if isinstance(end, date))
        span = " – ".join(date_text(day_of(end), NumberFormat(style="date"), language) for end in ends)
        return "*" + labels_for(language).incomplete.format(span)


def is_number(value: Datum) -> TypeGuard[int | float | Decimal]:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def columns_read(result: Result, table: DataTable) -> list[Column]:
    """All of them where the SQL does not say."""
    nodes = list(nodes_in(result.tree))
    if not nodes or any(node.get("class") == "STAR" for node in nodes):
        return list(table.columns)
    named = {node["column_names"][-1].casefold() for node in nodes if node.get("class") == "COLUMN_REF"}
    return [column for column in table.columns if column.name.casefold() in named]


def columns_used(result: Result, table: DataTable) -> list[Column]:
    """Those that bear on the result, unlike what a star only carries through a subquery."""
    nodes = list(nodes_in(result.tree))
    turned = nodes_in([node.get("pivots") for node in nodes])
    takes_all = any(node.get("columns") is True for node in nodes) or any(n.get("class") == "STAR" for n in turned)
    if not nodes or (takes_all and not _is_read_by_names(nodes, table.sql.name)):
        return list(table.columns)
    named = {node["column_names"][-1].casefold() for node in nodes if node.get("class") == "COLUMN_REF"}
    named |= {header.casefold() for header in result.headers}
    return [column for column in columns_read(result, table) if column.name.casefold() in named]


def _is_read_by_names(nodes: Sequence[Tree], table: str) -> bool:
    """Whether each SELECT from the table lists its columns, so that a star further out stands for no others."""

    def is_it(node: Tree) -> bool:
        return node.get("type") == "BASE_TABLE" and node["table_name"].casefold() == table.casefold()

    def reads(relation: Tree) -> int:
        return reads(relation["left"]) + reads(relation["right"]) if relation.get("type") == "JOIN" else is_it(relation)

    def has_star(select: Tree) -> bool:
        own = [clause for key, clause in select.items() if key not in ("from_table", "cte_map")]
        return any(node.get("class") == "STAR" for node in nodes_in(own))

    listing = (node for node in nodes if node.get("from_table") and not has_star(node))
    return sum(reads(select["from_table"]) for select in listing) == sum(map(is_it, nodes))


def result_units(result: Result, tables: Sequence[DataTable]) -> list[Unit]:
    sources = {
        table.sql.name: [(column.name, _unit_of(column, table)) for column in columns_read(result, table)]
        for table in tables
    }
    found = units_of(result.tree, sources) if result.tree else []
    if len(found) == len(result.headers):
        return [unit for _, unit in found]
    by_name = dict(found or (column for columns in sources.values() for column in columns))
    return [by_name.get(header, UNKNOWN) for header in result.headers]


def _unit_of(column: Column, table: DataTable) -> Unit:
    if column.type == "text":
        return Unit("label", summary="raw")
    if column.type in ("date", "timestamp"):
        return Unit("time", summary="raw", dates=table.profile(column))
    if (role := table.role(column)) in ("period", "id"):
        return Unit("time" if role == "period" else "label", summary="raw")
    return Unit("percent" if column.is_percent else "number", column.currency, "raw", adds_up=role != "rate")


def field_of(header: str, unit: Unit, values: Sequence[Datum], given: NumberFormat | None, language: str) -> Field:
    present: list[Datum] = [value for value in dict.fromkeys(values) if value is not None]
    are_numbers = all(map(is_number, present))
    is_named_time = unit.kind in ("unknown", "constant") and names_a_period(header)
    is_label = unit.kind in ("label", "time") or is_named_time or not are_numbers
    if not is_label or (are_numbers and given and given.style in ("currency", "percent")):
        figure = Field(_tidied(header, language), unit, is_figure=True, format=given)
        numbers = [number for value in present if (number := figure.number(value)) is not None]
        figure = replace(figure, format=given or inferred_format(header, unit, numbers))
        lacks_sign = unit.kind == "hundredths" and not given and "%" not in header and names_a_percentage(header)
        return replace(figure, header=f"{figure.header} (%)") if lacks_sign else figure
    may_be_time = unit.kind == "time" or is_named_time or not are_numbers
    grain = "month" if given and given.compact and not unit.grain else unit.grain
    found = (periods_of(present, language, grain) if may_be_time else None) or []
    periods = dict(zip(present, found, strict=False))
    partial = (value for value, period in periods.items() if unit.dates and is_partial(period, unit.dates))
    if found and not given and isinstance(present[0], date):
        given = NumberFormat(style="date", compact=bool(found[0].months) or None)
    return Field(header, unit, False, given, periods, frozenset(partial))


def _tidied(header: str, language: str) -> str:
    """SQL calls a column with no name by its expression."""
    labels = labels_for(language)
    if not (found := _UNNAMED.fullmatch(header)):
        return labels.number if header == "count_star()" else header
    word = {"sum": "", "min": labels.min, "max": labels.max}.get(found[1], labels.mean)
    return f"{found[2]} ({word})" if word else found[2]
