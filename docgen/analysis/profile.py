"""What a column holds, in a few figures that stand in for its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from docgen.analysis.schema import Column, SqlTable, quoted

Datum = str | int | Decimal | float | date | datetime | bool | None
MOST_FREQUENT = 12
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class ColumnProfile:
    column: Column
    missing: int
    distinct: int
    least: Datum
    greatest: Datum
    frequent: list[tuple[Datum, int]]
    """Values and their counts, most first, then in the source's order. Long texts are cut."""


def profile_of(table: SqlTable, column: Column, rows_of: Callable[[str], Sequence[Sequence[Datum]]]) -> ColumnProfile:
    def cut(expression: str) -> str:
        return f"left({expression}, {_LONGEST_TEXT})" if column.type == "text" else expression

    name = quoted(column.name)
    rows = rows_of(
        f"WITH _counts AS MATERIALIZED (SELECT {name} AS item, count(*) AS times, min(rowid) AS place "
        f"FROM main.{quoted(table.name)} WHERE {name} IS NOT NULL GROUP BY 1) "
        f"SELECT sum(times), count(*), {cut('min(item)')}, {cut('max(item)')}, NULL, NULL, NULL FROM _counts UNION ALL "
        f"(SELECT NULL, NULL, NULL, NULL, {cut('item')}, times, place FROM _counts "
        f"ORDER BY times DESC, place LIMIT {MOST_FREQUENT}) ORDER BY 6 DESC NULLS FIRST, 7"
    )
    present, distinct, least, greatest = rows[0][:4]
    frequent = [(row[4], _whole(row[5])) for row in rows[1:]]
    return ColumnProfile(column, table.row_count - _whole(present), _whole(distinct), least, greatest, frequent)


def _whole(count: Datum) -> int:
    return count if isinstance(count, int) else 0
