"""What a model is shown of the sources."""

import math
from typing import Any

from docgen.sources.library import Library
from docgen.sources.model import SourceTable
from docgen.sources.numbers import shown


def table_summary(table: SourceTable) -> dict[str, Any]:
    def examples(column: int) -> list[str]:
        values = dict.fromkeys(shown(row.values[column], table.percent[column])[:40] for row in table.data_rows[:500])
        return list(filter(None, values))[: 3 if table.is_numeric(column) and len(values) > 12 else 12]

    return {
        "id": table.id,
        "name": table.name,
        "source": table.source,
        "rows": len(table.data_rows),
        "columns": [(name, table.is_numeric(index), examples(index)) for index, name in enumerate(table.headers[:40])],
    }


def planning_material(library: Library, query: str, room: int, *, survey: bool) -> dict[str, Any]:
    """A `survey` shows all tables and, of sources that do not fit, their headings."""
    headings = []
    if survey and library.size > room * 2 // 3:
        headings = list(dict.fromkeys(f"{p.source}: {' > '.join(p.headings[:2])}" for p in library.passages))
    tables = library.tables if survey else library.matching_tables(query)
    return {
        "passages": library.matching(query, room * 2 // 3),
        "headings": headings[:: math.ceil(len(headings) * 60 / room) or 1],
        "figures": list(library.figures.values())[: room // 200] if survey else [],
        "tables": [table_summary(table) for table in tables[: max(room // 600, 1)]],
    }
