"""The values of the rows that a table holds in bulk, in Python and in DuckDB's SQL."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from heapq import merge
from itertools import accumulate, starmap
from pathlib import Path
from tempfile import TemporaryDirectory

from docgen.sources.model import Bulk, BulkColumn, Row, SourceTable, Value
from docgen.sources.sql import list_of, literal

_MINUS = "[-−–(]"


def plain_value(text: str, point: str | None) -> Value:
    if not text or not point:
        return text or None
    digits = re.sub(f"[^0-9{point}]", "", text).replace(",", ".")
    if digits.count(".") > 1:
        return text
    return float(f"{'-' if re.search(_MINUS, text) else ''}{digits}{'e-2' if '%' in text else ''}")


def _plain_sql(cell: str, point: str | None, type: str) -> str:
    """What `plain_value` gives."""
    if not point:  # a time is read by its clock, whatever its zone
        return f"regexp_extract({cell}, '.{{10}}([ T][0-9:.]+)?')" if type == "TIMESTAMP" else cell
    if type == "VARCHAR":  # numbers among codes
        return f"regexp_replace({_plain_sql(cell, point, 'DOUBLE')}::VARCHAR, '[.]0$', '')"
    bare = cell if point == "." else f"replace(replace({cell}, '.', ''), ',', '.')"
    digits = f"replace(regexp_replace({cell}, '[^0-9{point}]', '', 'g'), ',', '.')"
    sign, scale = f"if(regexp_matches({cell}, '{_MINUS}'), '-', '')", f"if(contains({cell}, '%'), 'e-2', '')"
    narrow = type.replace("(38,", "(18,")  # several times faster to read
    return f"coalesce(TRY_CAST({bare} AS {narrow})::{type}, ({sign} || {digits} || {scale})::{type})"


def column_sql(column: BulkColumn, type: str, texts: Mapping[Value, str]) -> str:
    """For a selection from `scan_sql`. `texts` has each value that fits the type, as SQL reads it."""
    if column.place is None:
        return "NULL"
    cell = f"c{column.place}"
    plain = f"{_plain_sql(cell, column.point, type)}::{type}"
    listed = {text: texts.get(value) for text, value in column.listed.items()}
    if not (listed := {text: meant for text, meant in listed.items() if column.point or meant != text}):
        return plain
    code = f"enum_code(TRY_CAST({cell} AS ENUM({', '.join(map(literal, listed))})))"
    return f"if({code} IS NULL, {plain}, ({list_of(listed.values(), 'VARCHAR')}::{type}[])[{code}::INTEGER + 1])"


def scan_sql(bulk: Bulk, path: str, *leading: str) -> str:
    columns = ", ".join(f"{name}: 'VARCHAR'" for name in (*leading, *(f"c{place}" for place in range(bulk.width))))
    dialect = f"""delim = {literal(bulk.delimiter)}, quote = '"', escape = '"', header = false, auto_detect = false"""
    return f"read_csv({literal(path)}, columns = {{{columns}}}, {dialect})"


@contextmanager
def _file_of(texts: Iterable[str]) -> Iterator[str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (path := Path(folder, "rows.csv")).open("w", encoding="utf-8", newline="") as file:
            file.writelines(texts)
        yield str(path)


@contextmanager
def data_file(table: SourceTable, bulk: Bulk) -> Iterator[tuple[str, list[int]]]:
    """A line for each row of data, in order. Those for `table.data_rows` are blank, and their places are given."""
    blank = bulk.delimiter * (bulk.width - 1) + "\n"
    parts = sorted([*bulk.stretches.items(), *((row.number, blank) for row in table.data_rows)])
    starts = accumulate((text.count("\n") for _, text in parts), initial=0)
    places = [start for start, (number, _) in zip(starts, parts, strict=False) if number not in bulk.stretches]
    with _file_of(text for _, text in parts) as path:
        yield path, places


def sums_of_stretches(bulk: Bulk) -> list[Row]:
    import duckdb

    def total(column: BulkColumn) -> str:
        numbers: dict[Value, str] = {value: repr(value) for value in column.listed.values() if isinstance(value, float)}
        return f"fsum({column_sql(column, 'DOUBLE', numbers)})" if column.point else "NULL"

    def numbered(start: int, lines: str) -> str:
        return (prefix := f"{start}{bulk.delimiter}") + lines[:-1].replace("\n", f"\n{prefix}") + "\n"

    with _file_of(starmap(numbered, bulk.stretches.items())) as path, duckdb.connect() as connection:
        sql = f"SELECT start, {', '.join(map(total, bulk.columns))} FROM {scan_sql(bulk, path, 'start')} GROUP BY 1"
        return [Row(number=int(start), values=values) for start, *values in connection.execute(sql).fetchall()]


def all_rows(table: SourceTable) -> Iterator[Row]:
    return merge(table.rows, _rows_of(table.bulk) if table.bulk else (), key=lambda row: row.number)


def _rows_of(bulk: Bulk) -> Iterator[Row]:
    def value(cells: list[str], column: BulkColumn) -> Value:
        text = "" if column.place is None else cells[column.place]
        return column.listed[text] if text in column.listed else plain_value(text, column.point)

    for start, lines in bulk.stretches.items():
        for number, cells in enumerate(csv.reader(lines[:-1].split("\n"), delimiter=bulk.delimiter), start):
            yield Row(number=number, values=[value(cells, column) for column in bulk.columns])
