"""Which query an exhibit of a stored document was computed with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from docgen.brief.query import Filter, TableQuery
from docgen.document import Chart, KeyFigures, Origin, Table

Exhibit = Table | Chart | KeyFigures

_GROUPED = re.compile(r"(sum|mean|min|max|count) of (.+?) by (.+)")
_TEST = re.compile(r"(.+?) (=|!=|>=|<=|>|<|contains) (.*)")


def possible_queries(exhibit: Exhibit, origin: Origin, stored: Sequence[TableQuery | None]) -> Iterator[TableQuery]:
    """The likeliest first. A stored one may be of the exhibit as it was before a revision."""
    yield from (query for query in stored if query and (not query.sql or query.sql == origin.sql))
    has_total = isinstance(exhibit, Table) and any(
        str(cell).startswith("**") for row in exhibit.rows[-1:] for cell in row
    )
    if origin.sql:
        formats = exhibit.column_formats if isinstance(exhibit, Table) else None
        yield TableQuery(sql=origin.sql, column_formats=formats or [], total=has_total)
    elif not isinstance(exhibit, KeyFigures):
        yield from _described(exhibit, origin, has_total)


def _described(exhibit: Table | Chart, origin: Origin, has_total: bool) -> Iterator[TableQuery]:
    """The first release kept a model's choice only in words, which leave out the split, the order and the limit."""
    steps = origin.computation.split("; ")
    tests = (_TEST.fullmatch(test) for test in origin.filter.split(" and "))
    known: dict[str, object] = {
        "table": origin.passage,
        "filters": [Filter.model_validate(dict(zip(Filter.model_fields, t.groups(), strict=True))) for t in tests if t],
        "derive": [step for step in steps if step in ("share", "growth")],
        "total": has_total,
    }
    shapes: list[dict[str, object]]
    if grouped := _GROUPED.fullmatch(steps[0]):
        known |= {"aggregate": grouped[1], "columns": grouped[2].split(", ")}
        *keys, last = grouped[3].split(", ")
        shapes = [{"group_by": [*keys, last]}, *([{"group_by": keys, "split_by": last}] if keys else ())]
    elif isinstance(exhibit, Table):
        shapes = [{"columns": exhibit.headers[: len(exhibit.headers) - extra]} for extra in range(3)]
    else:
        shapes = [{}]
    count = len(exhibit.rows) - has_total if isinstance(exhibit, Table) else len(exhibit.categories)
    for limit, sort, shape in product((0, count), ("source", "descending", "ascending"), shapes):
        yield TableQuery.model_validate(known | shape | {"sort": sort, "limit": limit})


def renamed(query: TableQuery, names: Mapping[str, str]) -> TableQuery:
    """One that names its table by a file or an id follows it. SQL needs no change."""
    return query.model_copy(update={"table": names.get(query.table.strip().casefold(), query.table)})
