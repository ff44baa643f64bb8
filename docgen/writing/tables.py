"""A section whose query is known needs no model."""

from typing import cast

from docgen.analysis.answers import Answer, answer
from docgen.analysis.charts import as_chart
from docgen.analysis.database import Checkpoint
from docgen.analysis.exhibits import as_key_figures, as_table
from docgen.analysis.hints import chart_kind
from docgen.brief.query import TableQuery
from docgen.document import Chart, ChartKind, Element
from docgen.roles.skeleton import PlannedSection
from docgen.roles.tasks import ComputedDraft
from docgen.sources.library import Library


def computed_draft(
    section: PlannedSection, query: TableQuery, library: Library, checkpoint: Checkpoint = lambda: None
) -> ComputedDraft:
    """Raises `BadQuery`."""
    found = answer(query, library, checkpoint, for_chart=section.content_type == "chart")
    caption, warnings = section.caption or section.generation_hint or found.title, found.warnings
    element: Element
    if section.content_type == "chart":
        element, left_out = _chart(section, query, found, caption)
        if left_out and section.query and section.from_user:
            warnings = [*warnings, f"Not drawn, as its unit differs: {', '.join(left_out)}. A combo chart shows two."]
    else:
        element = as_key_figures(found) if section.content_type == "key_figures" else as_table(found, caption)
    return ComputedDraft([element], query=query, warnings=warnings)


def _chart(section: PlannedSection, query: TableQuery, found: Answer, title: str) -> tuple[Chart, list[str]]:
    kind = cast(ChartKind | None, section.kind)
    if not query.sql:
        kind = kind or chart_kind(section.generation_hint, query, len(found.rows))
    return as_chart(found, title, kind, pivots=bool(query.sql), format=section.format, highlight=section.highlight)
