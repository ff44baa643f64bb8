"""Answering a query: its rows in order, with their formats, their total and their origin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from docgen.analysis.catalog import DataTable, find_table
from docgen.analysis.compiling import Compiled, Compiler
from docgen.analysis.database import BadQuery, NoRows, Result, database_of
from docgen.analysis.fields import Field, columns_used, field_of, result_units
from docgen.analysis.ordering import Row, in_reading_order
from docgen.analysis.totals import column_sums, has_subtotals, label_of, total_among
from docgen.brief.query import TableQuery
from docgen.document import NumberFormat, Origin
from docgen.runs.tasks import Checkpoint
from docgen.sources.library import Library
from docgen.text.labels import labels_for


@dataclass(frozen=True)
class Answer:
    title: str
    """For an exhibit that has no caption."""
    fields: list[Field]
    rows: list[Row]
    origin: Origin
    language: str
    warnings: list[str]
    has_subtotals: bool = False
    total: Row | None = None
    total_label: str = ""

    @property
    def note(self) -> str:
        marked = (f for place, f in enumerate(self.fields) if any(row[place] in f.partial for row in self.rows))
        return next((field.note(self.language) for field in marked), "")


def answer(
    query: TableQuery, library: Library, checkpoint: Checkpoint = lambda: None, *, for_chart: bool = False
) -> Answer:
    """Raises `BadQuery`."""
    if not library.tables:
        raise BadQuery("the sources hold no table")
    language, database = library.language, database_of(library)
    if query.sql:
        compiled = Compiled(query.sql)
    else:
        compiled = Compiler(query, find_table(query, library), language, for_chart).compiled()
    result = database.query(compiled.sql, checkpoint)
    tables = [DataTable(table, database) for table in result.tables]
    total = total_among(result, labels_for(language)) if query.sql else None
    rows = [row for row in result.rows if row is not total]
    if not any(value is not None for row in rows for value in row):
        raise NoRows("the query gives no rows")
    fields = _fields(_formats(query, compiled, len(result.headers)), result, rows, tables, language)
    places = _places(query.columns, result.headers) if query.sql and query.columns else range(len(fields))
    if query.sql:
        rows = in_reading_order(rows, fields, result, query.sql, language)[: query.limit or None]
    is_cut = result.is_cut and len(rows) == len(result.rows)
    found = Answer(
        title=tables[0].source.name if tables and not query.sql else _title([fields[p] for p in places], language),
        fields=[fields[place] for place in places],
        rows=[[row[place] for place in places] for row in rows],
        origin=_origin(query, compiled, tables),
        language=language,
        warnings=_warnings(result, tables, is_cut),
        has_subtotals=has_subtotals(result),
    )
    if total:
        return _with_total(found, [total[place] for place in places])
    if not query.total or for_chart or is_cut or (query.overall and len(rows) == 1):
        return found
    if not compiled.total_sql:
        return _with_total(found, column_sums(found.rows, found.fields))
    labels = labels_for(language)
    statistic = {"mean": labels.mean, "min": labels.min, "max": labels.max}.get(query.aggregate, labels.total)
    return replace(found, total=database.query(compiled.total_sql).rows[0], total_label=statistic)


def _formats(query: TableQuery, compiled: Compiled, width: int) -> dict[int, NumberFormat]:
    if len(query.column_formats) > width:
        raise BadQuery(f"there are {len(query.column_formats)} formats for {width} columns")
    derived = {place: NumberFormat(style="percent") for place in range(width - compiled.percentages, width)}
    return derived | {place: format for place, format in enumerate(query.column_formats) if format}


def _fields(
    formats: dict[int, NumberFormat], result: Result, rows: list[Row], tables: list[DataTable], language: str
) -> list[Field]:
    units = result_units(result, tables)
    return [
        field_of(header, units[place], [row[place] for row in rows], formats.get(place), language)
        for place, header in enumerate(result.headers)
    ]


def _title(fields: Sequence[Field], language: str) -> str:
    figures, names = (", ".join(f.header for f in fields if f.is_figure == wanted) for wanted in (True, False))
    return labels_for(language).by.format(figures, names) if figures and names else figures or names


def _places(names: Sequence[str], headers: Sequence[str]) -> Sequence[int]:
    known = [header.casefold() for header in headers]
    if unknown := [name for name in names if name.strip().casefold() not in known]:
        raise BadQuery(f'the result has no column "{unknown[0]}"; it has: {", ".join(headers)}')
    return [known.index(name.strip().casefold()) for name in names]


def _with_total(found: Answer, total: Row) -> Answer:
    total = [value if field.is_figure else None for field, value in zip(found.fields, total, strict=True)]
    if all(value is None for value in total):
        return replace(found, warnings=[*found.warnings, "It has no total, as none of its columns adds up."])
    rows = [row for row in found.rows if not is_subtotal(row, found)]
    return replace(found, total=total, total_label=label_of(total, rows, found.fields, labels_for(found.language)))


def is_subtotal(row: Row, found: Answer) -> bool:
    labels = [value for field, value in zip(found.fields, row, strict=True) if not field.is_figure]
    return found.has_subtotals and None in labels[1:]


def _origin(query: TableQuery, compiled: Compiled, tables: Sequence[DataTable]) -> Origin:
    return Origin(
        source=", ".join(dict.fromkeys(table.source.source for table in tables)),
        range=", ".join(dict.fromkeys(table.source.range for table in tables)),
        filter=" and ".join(f"{test.column} {test.op} {test.value}" for test in query.filters),
        computation=compiled.description,
        passage=",".join(dict.fromkeys(table.source.id for table in tables)),
        sql=compiled.sql,
    )


def _warnings(result: Result, tables: Sequence[DataTable], is_cut: bool) -> list[str]:
    cut = [f"Only the first {len(result.rows)} rows are shown; group or filter them."] if is_cut else []
    left_out = (table.sql.warnings.get(column.name, ()) for table in tables for column in columns_used(result, table))
    doubts = [f'{t.source.source}, "{t.source.name}": {doubt}' for t in tables for doubt in t.source.doubts]
    return list(dict.fromkeys([*cut, *(warning for warnings in left_out for warning in warnings), *doubts]))
