"""The sources' tables as SQL sees them: names, typed columns and rows of data."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from docgen.sources.bulk.loading import column_sql
from docgen.sources.column_types import Typed, sql_type, typed
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import ColumnType, Row, SourceTable, Value
from docgen.sources.numbers import shown
from docgen.sources.sql import list_of

FULL_TABLE_ADDS = 'its totals and the columns "Row group" and "Row kind" (data or total)'
_MOST_WARNINGS = 10  # for one column
_MOST_FULL_ROWS = 2000
_CODE_OF_SIGN = {
    "$": "USD", "US$": "USD", "A$": "AUD", "C$": "CAD", "R$": "BRL", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR",
    "₽": "RUB", "₩": "KRW", "₺": "TRY", "zł": "PLN", "Kč": "CZK",
}  # fmt: skip


@dataclass(frozen=True)
class Column:
    name: str
    type: ColumnType
    is_percent: bool = False
    """It holds fractions: 12% is 0.12."""
    currency: str | None = None
    """An ISO code."""


@dataclass(frozen=True, eq=False)
class SqlTable:
    name: str
    source: SourceTable = field(repr=False)
    columns: tuple[Column, ...]
    row_count: int
    warnings: Mapping[str, tuple[str, ...]]
    """By column: the cells that hold something, but are NULL here."""
    contents: Mapping[str, Any] = field(repr=False)
    """What the worker makes the table from."""
    full: "SqlTable | None" = field(default=None, repr=False)
    """The same with its totals and its rows' groups, where those cannot be worked out from its data."""


def quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def table_names(library: Library) -> dict[str, str]:
    """By the id of each table."""
    files = [file for file in library.files if not file.background]
    wanted = {id: name for file in files for id, name in _wanted_names(file).items()}
    return dict(zip(wanted, _distinct(list(wanted.values())), strict=True))


def full_table_names(library: Library) -> dict[str, str]:
    """By the id of each table that SQL also has with its totals and its rows' groups."""
    names = table_names(library)
    wanted = {table.id: f"{names[table.id]}_full" for table in library.tables if _has_structure(table)}
    return {id: name for id, name in wanted.items() if name not in names.values()}


def sql_tables(library: Library) -> list[SqlTable]:
    names, full_names = table_names(library), full_table_names(library)
    tables = []
    for source in library.tables:
        table = _sql_table(names[source.id], source)
        if name := full_names.get(source.id):
            table = replace(table, full=_sql_table(name, _with_structure(source)))
        tables.append(table)
    return tables


def _has_structure(table: SourceTable) -> bool:
    """More than one total at its end, as accounts have."""
    if table.bulk or len(table.rows) > _MOST_FULL_ROWS or not table.numeric_columns:
        return False
    return bool(table.groups) or any(row.is_total and _has_figures(row) for row in table.rows[:-1])


def _has_figures(row: Row) -> bool:
    return any(isinstance(value, float) for value in row.values)


def _with_structure(table: SourceTable) -> SourceTable:
    rows = [
        Row(number=row.number, values=[*row.values, table.groups.get(row.number), "total" if row.is_total else "data"])
        for row in table.rows
        if not row.is_total or _has_figures(row)
    ]
    added = {
        "headers": [*table.headers, "Row group", "Row kind"],
        "rows": rows,
        "percent": [*table.percent, False, False],
    }
    return SourceTable.model_validate({name: getattr(table, name) for name in SourceTable.model_fields} | added)


def _wanted_names(file: SourceFile) -> dict[str, str]:
    sheets = {passage.range.rpartition("!")[0] for passage in file.extract.passages} - {""}
    stem = PurePosixPath(file.known_as or file.name).stem
    names = {table.id: (table.sheet or stem) if len(sheets) > 1 else stem for table in file.extract.tables}
    return {id: re.sub(r"\W", "_", unicodedata.normalize("NFC", name).lower()) for id, name in names.items()}


def _distinct(names: list[str]) -> Iterable[str]:
    """A number never takes a name that another has by right."""
    rightful, given = {name.lower() for name in names}, set()
    for name in names:
        chosen, number = name, 1
        while chosen.lower() in given or (number > 1 and chosen.lower() in rightful):
            number += 1
            chosen = f"{name}_{number}"
        given.add(chosen.lower())
        yield chosen


def _sql_table(name: str, table: SourceTable) -> SqlTable:
    headers = [header.strip() or f"column{place}" for place, header in enumerate(table.headers, 1)]
    _, *names = _distinct(["rowid", *headers])  # a column of that name would hide the order of the rows
    columns, warnings, definitions, cells, from_bulk = [], {}, [], [], []
    for index, header in enumerate(names):
        values = [row.values[index] for row in table.data_rows]
        found = typed(_counts(table, index), table.percent[index])
        if found.type in ("integer", "decimal", "float"):
            currency = _currency_code(table.currencies.get(index, ""))
            columns.append(Column(header, found.type, table.percent[index], currency))
        else:
            columns.append(Column(header, found.type))
        if left_out := _left_out(table, index, found):
            warnings[header] = left_out
        definitions.append((quoted(header), sql_type(found.type, found.decimals)))
        cells.append(list_of(map(found.texts.get, values), "VARCHAR"))
        if table.bulk:
            from_bulk.append(column_sql(table.bulk.columns[index], sql_type(found.type, found.decimals), found.texts))
    contents = {"name": quoted(name), "columns": definitions, "cells": cells, "from_bulk": from_bulk}
    return SqlTable(name, table, tuple(columns), table.data_row_count, warnings, contents)


def _counts(table: SourceTable, column: int) -> Counter[Value]:
    """How often each value comes; an estimate for the rows in bulk."""
    counts = Counter(row.values[column] for row in table.data_rows)
    if table.bulk:
        sample = set(table.bulk.sample)
        for row in table.data_rows:
            if row.number in sample:
                counts[row.values[column]] += table.bulk.count // len(sample)
    return counts


def _currency_code(sign: str) -> str | None:
    return sign if re.fullmatch("[A-Z]{3}", sign) else _CODE_OF_SIGN.get(sign)


def _left_out(table: SourceTable, column: int, found: Typed) -> tuple[str, ...]:
    if not found.misfits and not table.problems:
        return ()
    expected = "a date" if found.type in ("date", "timestamp") else "a number"
    causes: list[str] = []
    for row in table.data_rows:
        value = row.values[column]
        if value is None:
            causes += filter(None, [table.problems.get(f"{row.number}:{column}")])
        elif value not in found.texts and (text := shown(value)) in found.misfits:
            causes.append(f'"{text[:30]}" in row {row.number} of "{table.headers[column]}" is not {expected}')
    warnings = [f"{table.source}: {cause}; it is left out." for cause in causes[:_MOST_WARNINGS]]
    if more := len(causes[_MOST_WARNINGS:]):
        warnings.append(f'{table.source}: {more:,} more cells of "{table.headers[column]}" are left out.')
    return tuple(warnings)
