"""A section whose query is known needs no model."""

from typing import cast

from docgen.analysis.compute import compute, find_table
from docgen.analysis.hints import chart_kind
from docgen.brief.query import TableQuery
from docgen.document import ChartKind
from docgen.roles.skeleton import PlannedSection
from docgen.roles.tasks import ComputedDraft
from docgen.sources.library import Library
from docgen.text.labels import labels_for


def computed_draft(section: PlannedSection, query: TableQuery, library: Library) -> ComputedDraft:
    """Raises `BadQuery`."""
    table = find_table(query, library.tables)
    result = compute(query, table, labels_for(library.language))
    caption = section.caption or section.generation_hint or table.name
    kind = cast(ChartKind | None, section.kind) or chart_kind(section.generation_hint, query, len(result.rows))
    element = result.as_table(caption) if section.content_type == "table" else result.as_chart(caption, kind)
    return ComputedDraft([element], query=query, warnings=result.warnings)
