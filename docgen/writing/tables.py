"""A section whose query is already known needs no model."""

from typing import Any

from docgen.analysis.compute import BadQuery, compute, find_table
from docgen.analysis.hints import chart_kind
from docgen.brief.query import TableQuery
from docgen.errors import SectionError
from docgen.roles.skeleton import PlannedSection
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text.labels import labels_for


async def computed_element(section: PlannedSection, query: TableQuery, library: Library, run: Run) -> dict[str, Any]:
    try:
        table = find_table(query.table, library.tables)
        result = await run.pool.slow(compute, query, table, labels_for(library.language))
        for warning in result.warnings:
            run.warn("source", warning, section.id)
        caption = section.caption or section.generation_hint or table.name
        if section.content_type == "table":
            return result.as_table(caption)
        return result.as_chart(caption, section.kind or chart_kind(section.generation_hint, query, len(result.rows)))
    except BadQuery as error:
        raise SectionError(str(error)) from None
