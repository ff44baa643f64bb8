"""The sources' tables, each with what its columns hold and are for."""

from collections.abc import Callable
from dataclasses import dataclass

from docgen.analysis.database import BadQuery, Database, database_of
from docgen.analysis.measures import MEASURES, Role, role_of
from docgen.analysis.profile import ColumnProfile, Datum, profile_of
from docgen.analysis.schema import Column, SqlTable, quoted
from docgen.brief.query import TableQuery
from docgen.sources.library import Library
from docgen.sources.model import SourceTable


@dataclass(frozen=True)
class DataTable:
    """A column is profiled only when it is asked about."""

    sql: SqlTable
    database: Database

    @property
    def source(self) -> SourceTable:
        return self.sql.source

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.sql.columns

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name.casefold() == name.strip().casefold():
                return column
        known = ", ".join(column.name for column in self.columns)
        raise BadQuery(f'"{self.source.name}" has no column "{name}"; it has: {known}')

    def profile(self, column: Column) -> ColumnProfile:
        return profile_of(self.sql, column, lambda sql: self.database.query(sql).rows)

    def role(self, column: Column) -> Role:
        return role_of(self.profile(column), self.sql.row_count)

    def is_measure(self, column: Column) -> bool:
        return self.role(column) in MEASURES

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if self.role(column) in roles]

    def values(self, column: Column, where: str = "") -> list[Datum]:
        """The first few hundred distinct ones, in the source's order."""
        sql = f"SELECT {quoted(column.name)} FROM {quoted(self.sql.name)} {where} GROUP BY 1 ORDER BY min(rowid)"
        return [value for (value,) in self.database.query(sql).rows]


def data_tables(library: Library) -> dict[str, DataTable]:
    """By their ids."""
    database = database_of(library)
    return {table.source.id: DataTable(table, database) for table in database.tables}


def find_table(query: TableQuery, library: Library) -> DataTable:
    """Of several that its name fits, the one that has its columns."""
    tables, wanted = list(data_tables(library).values()), query.table.strip().casefold()
    columns = {column.strip().casefold() for column in (*query.columns, *query.group_by)}
    names: list[Callable[[DataTable], str]] = [
        lambda t: t.source.id,
        lambda t: t.source.name,
        lambda t: t.source.range.partition("!")[0],
        lambda t: t.source.source,
        lambda t: t.sql.name,
        lambda t: "",
    ]
    for name_of in names:
        found = [table for table in tables if name_of(table).casefold() == wanted]
        if len(found) > 1:
            found = [table for table in found if columns <= {column.name.casefold() for column in table.columns}]
        if len(found) == 1:
            return found[0]
    known = ", ".join(f'{table.source.id} ("{table.source.name}")' for table in tables[:20]) or "none"
    raise BadQuery(f'"{query.table}" names no single table; the tables are: {known}')
