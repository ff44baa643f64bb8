"""What a model is shown of the sources."""

import math
from itertools import accumulate
from typing import Any

from docgen.analysis.catalog import DataTable, data_tables
from docgen.analysis.profile import MOST_FREQUENT, ColumnProfile
from docgen.analysis.schema import SqlTable
from docgen.sources.grid.cells import YEAR
from docgen.sources.library import MOST_ROWS_READ, Library
from docgen.text import prose

_NUMBERS = ("integer", "decimal", "float")
_MOST_COLUMNS, _MOST_FIGURE_COLUMNS = 60, 12
_FEW_VALUES, _MOST_NAMED = 4, 20
_LONGEST_VALUE = 120  # characters
_WORDS_OF_FREE_TEXT = 6  # in a cell, on average
_DEEPEST_OUTLINE = 4


def table_summaries(library: Library, query: str, most: int, *, only_matching: bool = False) -> list[dict[str, Any]]:
    """The tables that match the query best, as profiles."""
    ranked = [*library.matching_tables(query), *(() if only_matching else library.tables)]
    tables = data_tables(library) if ranked else {}
    return [_summary(tables[id]) for id in list(dict.fromkeys(table.id for table in ranked))[:most]]


def _summary(table: DataTable) -> dict[str, Any]:
    figures = [column for column in table.columns if column.type in _NUMBERS]
    is_short = table.sql.row_count <= MOST_ROWS_READ
    # The rows of a short table are among the passages, so a profile of each year's column would only repeat them.
    listed = figures[_FEW_VALUES:] if is_short and len(figures) > _MOST_FIGURE_COLUMNS else []
    profiled = [column for column in table.columns if column not in listed][:_MOST_COLUMNS]
    profiles = [(profile, _values(profile, table)) for profile in map(table.profile, profiled)]
    return {
        "id": table.source.id,
        "name": table.source.name,
        "source": table.source.source,
        "rows": table.sql.row_count,
        "sql_name": table.sql.name,
        "profiles": profiles,
        "further_columns": [column.name for column in table.columns if column not in profiled],
        "free_text": [profile.column.name for profile, _ in profiles if not is_short and _is_free_text(profile)],
        "has_years_across": sum(bool(YEAR.search(column.name)) for column in figures) > _FEW_VALUES,
        "full": _structure(table.sql.full) if table.sql.full else None,
        # For users' copies of older templates.
        "columns": [(profile.column.name, profile.column.type in _NUMBERS, values) for profile, values in profiles],
    }


def _values(profile: ColumnProfile, table: DataTable) -> list[str]:
    """All of a few, all the labels of a short table, and else the most frequent."""
    values = [value for value, _ in profile.frequent]
    if table.sql.row_count <= MOST_ROWS_READ and not _is_free_text(profile) and profile.column.type == "text":
        values = [value for value in table.values(profile.column) if value is not None]
    elif len(values) < profile.distinct and not _is_free_text(profile):
        values = values[:_FEW_VALUES]
    return [_cut(str(value)) for value in values]


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def _is_free_text(profile: ColumnProfile) -> bool:
    """Such as the comments of a survey."""
    lengths = [prose.length(value) for value, _ in profile.frequent if isinstance(value, str)]
    return profile.distinct > MOST_FREQUENT and sum(lengths) > _WORDS_OF_FREE_TEXT * len(lengths)


def _structure(full: SqlTable) -> dict[str, Any]:
    rows = [row.values for row in full.source.rows]
    totals = (next((v for v in reversed(row[:-2]) if isinstance(v, str)), "") for row in rows if row[-1] == "total")
    return {
        "sql_name": full.name,
        "group_column": full.columns[-2].name,
        "kind_column": full.columns[-1].name,
        "groups": [_cut(str(group)) for group in dict.fromkeys(row[-2] for row in rows) if group][:_MOST_NAMED],
        "totals": [_cut(label) for label in dict.fromkeys(totals) if label][:_MOST_NAMED],
    }


def planning_material(library: Library, query: str, room: int, *, survey: bool) -> dict[str, Any]:
    """A `survey` shows all tables and, of sources that do not fit, their headings."""
    for_passages = room * 2 // 3
    tables = table_summaries(library, query, max(room // 600, 1), only_matching=not survey)
    return {
        "passages": library.survey(query, for_passages) if survey else library.matching(query, for_passages),
        "headings": _outline(library, room // 60) if survey and library.size > for_passages else [],
        "figures": list(library.figures.values())[: room // 200] if survey else [],
        "tables": _first_that_fit(tables, room // 5 if library.size > for_passages else room),
    }


def _first_that_fit(summaries: list[dict[str, Any]], room: int) -> list[dict[str, Any]]:
    """At least one."""
    sizes = accumulate(prose.tokens(str((summary["columns"], summary["full"]))) for summary in summaries)
    return summaries[: max(sum(size <= room for size in sizes), 1)]


def _outline(library: Library, most_lines: int) -> list[str]:
    """Each file's headings, indented, to the depth that fits."""
    paths = dict.fromkeys((passage.source, *passage.headings) for passage in library.passages if passage.headings)
    lines: list[str] = []
    for depth in range(2, _DEEPEST_OUTLINE + 2):
        deeper = dict.fromkeys(path[:end] for path in paths for end in range(1, min(len(path), depth) + 1))
        if lines and len(deeper) > most_lines:
            break
        lines = ["  " * (len(path) - 1) + path[-1] for path in deeper]
    return lines[:: math.ceil(len(lines) / max(most_lines, 1)) or 1]
