"""A table that a model types. One of source data is computed instead."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from docgen.calls import bounded
from docgen.document import Table
from docgen.formulas.notation import read_table
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright, rows_of, split_title
from docgen.text.cells import as_read


class _Table(SectionReply):
    caption: str = ""
    headers: list[str] = bounded(minItems=1)
    rows: list[list[str]] = bounded(minItems=1)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        rows = [row for row in self.rows if any(map(str.strip, row))]
        filled(" ".join(cell for row in rows for cell in row), '"rows"')
        return Draft([read_table(self.headers, rows, self.caption)])


def _read(text: str) -> dict[str, Any]:
    caption, lines = split_title(text)
    headers, *rows = rows_of(lines)
    return {"caption": caption, "headers": headers, "rows": rows}


def _lines(table: Table) -> Iterator[str]:
    types, formats = dict(enumerate(table.column_types or ())), dict(enumerate(table.column_formats or ()))
    columns = [
        as_read(column, formats.get(index), is_percent=types.get(index) == "percent")
        for index, column in enumerate(zip_longest(*table.rows))
    ]
    for row in (table.headers, *zip(*columns, strict=True)):
        yield " | ".join("" if cell is None else str(cell) for cell in row)
    yield table.caption


TABLE = Kind(
    name="table",
    purpose="figures or facts to look up and compare",
    element=Table,
    lines=_lines,
    given_by="rows",
    call=writing_call("write_table", _Table),
    outright=Outright('a Markdown table, after a line "# Caption" if it needs one', _read),
    usual_words=50,
    room=70,
    is_exhibit=True,
    shows_data=True,
    takes_query=True,
)
