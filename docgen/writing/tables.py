"""A section whose query is known needs no model."""

from dataclasses import replace
from typing import cast

from docgen.analysis.answers import Answer, answer
from docgen.analysis.charts import as_chart
from docgen.analysis.exhibits import as_key_figures, as_table
from docgen.analysis.hints import chart_kind
from docgen.brief.query import TableQuery
from docgen.document import Chart, ChartKind, Element, Table
from docgen.genres.deck import SLIDE
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.roles.tasks import ComputedDraft
from docgen.runs.tasks import Checkpoint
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
    elif section.content_type == "key_figures":
        element = as_key_figures(found)
    else:
        element = as_table(found, caption).model_copy(update={"highlight": section.highlight or None})
    return ComputedDraft([element], query=query, warnings=warnings)


def must_fit_a_slide(section: PlannedSection, plan: Plan) -> bool:
    """The user's own query may run over several, unless the slides are counted."""
    is_counted = bool(plan.length and plan.length.slides)
    return plan.genre.has_slides and (is_counted or not (section.from_user and section.query))


def held_to_a_slide(draft: ComputedDraft, library: Library, checkpoint: Checkpoint = lambda: None) -> ComputedDraft:
    """A table's first rows and columns. It loses its total, which would not be that of the rows shown."""
    table, query = draft.elements[0], draft.query
    if not (query and isinstance(table, Table)):
        return draft
    rows, columns = len(table.rows), len(table.headers)
    if rows <= SLIDE.rows and columns <= SLIDE.columns:
        return draft
    found = answer(query, library, checkpoint)
    if len(found.rows) > SLIDE.rows:
        query = query.model_copy(update={"limit": SLIDE.rows, "total": False})
        found = replace(answer(query, library, checkpoint), total=None)
    kept = slice(SLIDE.columns)
    found = replace(
        found,
        fields=found.fields[kept],
        rows=[row[kept] for row in found.rows],
        total=found.total and found.total[kept],
    )
    held = as_table(found, table.caption).model_copy(update={"highlight": table.highlight})
    if (len(held.rows), len(held.headers)) == (rows, columns):  # its total alone is beyond the limit
        return draft
    cut = (
        f"The table has {rows} rows and {columns} columns, and its slide shows the first {len(held.rows)} and "
        f"{len(held.headers)}. A query in the outline chooses them."
    )
    return ComputedDraft([held], query=draft.query, warnings=[*draft.warnings, cut])


def _chart(section: PlannedSection, query: TableQuery, found: Answer, title: str) -> tuple[Chart, list[str]]:
    kind = cast(ChartKind | None, section.kind)
    if not query.sql:
        kind = kind or chart_kind(section.generation_hint, query, len(found.rows))
    return as_chart(found, title, kind, pivots=bool(query.sql), format=section.format, highlight=section.highlight)
