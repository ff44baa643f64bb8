"""A question that was put to the data, with its answer as planners and writers read it."""

from collections.abc import Sequence

from pydantic import BaseModel

from docgen.analysis.answers import Answer, answer
from docgen.analysis.database import BadQuery
from docgen.analysis.fields import Field
from docgen.analysis.profile import Datum
from docgen.brief.query import TableQuery
from docgen.document import NumberFormat, Origin
from docgen.runs.tasks import Checkpoint
from docgen.sources.library import Library
from docgen.sources.search import Index
from docgen.text import prose
from docgen.text.formats import Figures

_FIRST_ROWS, _LAST_ROWS = 48, 12
_LONGEST_CELL = 30  # tokens


class Finding(BaseModel):
    id: str
    title: str
    query: TableQuery | None = None
    """None if the data cannot answer, which the title then says."""
    text: str = ""
    table_ids: list[str] = []
    """What a sentence that rests on it cites."""


def finding_of(id: str, title: str, query: TableQuery, library: Library, checkpoint: Checkpoint) -> Finding:
    """Raises `BadQuery`."""
    found = answer(query, library, checkpoint)
    check_reads_data(found.origin)
    return Finding(id=id, title=title, query=query, text=_as_text(found), table_ids=found.origin.table_ids)


def check_reads_data(origin: Origin | None) -> None:
    """Or figures that a model typed would pass for computed."""
    if not (origin and origin.table_ids):
        raise BadQuery("the query reads no table of the sources")


def concerning(text: str, findings: Sequence[Finding], language: str, room: int) -> list[Finding]:
    """Those that match the text best and fit in so many tokens."""
    ranked = Index((f"{finding.title} {finding.title} {finding.text}" for finding in findings), language).ranked(text)
    chosen = []
    for number in dict.fromkeys([*ranked, *range(len(findings))]):
        if (size := prose.tokens(findings[number].text)) <= room:
            chosen.append(findings[number])
            room -= size
    return chosen


def _as_text(found: Answer) -> str:
    rows = [*found.rows, *filter(None, [found.total])]
    columns = [
        _shown(field, values, found) for field, values in zip(found.fields, zip(*rows, strict=True), strict=True)
    ]
    if found.total and not found.fields[0].is_figure:
        columns[0][-1] = found.total_label
    lines = [" | ".join(row) for row in zip(*columns, strict=True)]
    if (hidden := len(lines) - _FIRST_ROWS - _LAST_ROWS) > 0:
        lines[_FIRST_ROWS:-_LAST_ROWS] = [f"({hidden} more rows)"]
    headers = " | ".join(field.header for field in found.fields)
    return "\n".join(filter(None, [headers, *lines, found.note, *found.warnings[:2]]))


def _shown(field: Field, values: Sequence[Datum], found: Answer) -> list[str]:
    """With no marks of thousands, so that every language reads them alike."""
    if not field.is_figure:
        return [
            prose.shortened(" ".join(field.label(value, found.language).split()), _LONGEST_CELL) for value in values
        ]
    numbers, format = list(map(field.number, values)), field.format or NumberFormat()
    in_full = format.model_copy(update={"compact": None, "decimals": None}) if format.compact else format
    figures = Figures.of(in_full, filter(None, numbers), "en")
    return ["–" if n is None else figures.text(n, grouped=False) if field.format else str(n) for n in numbers]
