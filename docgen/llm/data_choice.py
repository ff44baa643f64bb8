"""A model's choice of what a table or a chart shows, and the exhibit that code computes from it."""

from typing import Literal

from docgen.analysis.findings import check_reads_data
from docgen.brief.query import KEYS_OF_RELEASE_1, TableQuery
from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.document import Chart, ChartKind, KeyFigures, Table
from docgen.llm.analyst import SqlReply
from docgen.llm.replies import Bounds
from docgen.roles.skeleton import PlannedSection
from docgen.roles.tasks import ComputedDraft
from docgen.sources.library import Library
from docgen.writing.tables import computed_draft


class _Filter(Reply):
    column: str
    op: Literal["=", "!=", ">", ">=", "<", "<=", "contains"] = "="
    value: str


class _Choice(SqlReply):
    caption: str = ""
    kind: ChartKind = "bar"
    highlight: list[str] = bounded([], maxItems=5, itemLength=80)
    missing: str = bounded("", maxLength=300)
    # The rest is what users' copies of the older template ask for.
    table: str = bounded("", maxLength=40)
    columns: list[str] = bounded([], maxItems=12)
    filters: list[_Filter] = bounded([], maxItems=5)
    group_by: list[str] = bounded([], maxItems=3)
    split_by: str = ""
    aggregate: Literal["sum", "mean", "min", "max", "count"] = "sum"
    derive: list[Literal["share", "growth"]] = bounded([], maxItems=2)
    sort: Literal["source", "ascending", "descending"] = "source"
    limit: int = 0
    total: bool = False

    def as_query(self) -> TableQuery:
        if self.sql.strip():
            return super().as_query()
        return TableQuery.model_validate(self.model_dump(include=KEYS_OF_RELEASE_1) | {"limit": max(self.limit, 0)})


CHOOSE_DATA = ModelCall(prompt="choose_data", reply=_Choice, limit=Tokens(1200), usual=Tokens(160), instructions=750)


def unused_keys(section: PlannedSection, *, has_older_keys: bool) -> Bounds:
    if has_older_keys:
        return {}
    return dict.fromkeys([*KEYS_OF_RELEASE_1, *(() if section.content_type == "chart" else ("kind", "highlight"))])


def chosen_draft(section: PlannedSection, library: Library, choice: _Choice) -> ComputedDraft | None:
    """Raises `BadQuery`, which has the model choose again."""
    if choice.sql.strip() or choice.table.strip():
        chosen = {
            "caption": section.caption or choice.caption.strip(),
            "kind": section.kind or choice.kind,
            "highlight": section.highlight or choice.highlight,
        }
        draft = computed_draft(section.model_copy(update=chosen), choice.as_query(), library)
        check_reads_data(next(e.origin for e in draft.elements if isinstance(e, Table | Chart | KeyFigures)))
        return draft
    if not (missing := choice.missing.strip()):
        return None
    # With no data, either is printed as its caption alone.
    element = Chart(title=missing) if section.content_type == "chart" else Table(caption=missing)
    return ComputedDraft([element], query=None, warnings=[f"The data cannot answer this. {missing}"])
