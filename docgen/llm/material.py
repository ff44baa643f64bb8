"""What a model is shown of the sources."""

import math
from typing import Any

from docgen.analysis.catalog import DataTable, data_tables
from docgen.analysis.profile import ColumnProfile
from docgen.sources.library import Library

_MOST_COLUMNS, _FEW_VALUES, _LONGEST_VALUE = 60, 4, 40


def table_summaries(library: Library, query: str, most: int, *, only_matching: bool = False) -> list[dict[str, Any]]:
    """The tables that match the query best, as profiles."""
    ranked = [*library.matching_tables(query), *(() if only_matching else library.tables)]
    tables = data_tables(library) if ranked else {}
    return [_summary(tables[id]) for id in list(dict.fromkeys(table.id for table in ranked))[:most]]


def _summary(table: DataTable) -> dict[str, Any]:
    profiles = list(map(table.profile, table.columns[:_MOST_COLUMNS]))
    return {
        "id": table.source.id,
        "name": table.source.name,
        "source": table.source.source,
        "rows": table.sql.row_count,
        "sql_name": table.sql.name,
        "profiles": [(profile, _values(profile)) for profile in profiles],
        "further_columns": [column.name for column in table.columns[_MOST_COLUMNS:]],
        # For users' copies of older templates.
        "columns": [(p.column.name, p.column.type in ("integer", "decimal", "float"), _values(p)) for p in profiles],
    }


def _values(profile: ColumnProfile) -> list[str]:
    """All of a few, and else the most frequent."""
    shown = profile.frequent if len(profile.frequent) == profile.distinct else profile.frequent[:_FEW_VALUES]
    return [" ".join(str(value).split())[:_LONGEST_VALUE] for value, _ in shown]


def planning_material(library: Library, query: str, room: int, *, survey: bool) -> dict[str, Any]:
    """A `survey` shows all tables and, of sources that do not fit, their headings."""
    headings = []
    if survey and library.size > room * 2 // 3:
        headings = list(dict.fromkeys(f"{p.source}: {' > '.join(p.headings[:2])}" for p in library.passages))
    return {
        "passages": library.matching(query, room * 2 // 3),
        "headings": headings[:: math.ceil(len(headings) * 60 / room) or 1],
        "figures": list(library.figures.values())[: room // 200] if survey else [],
        "tables": table_summaries(library, query, max(room // 600, 1), only_matching=not survey),
    }
