"""The sources' tables, each with what its columns hold and are for."""

from dataclasses import dataclass

from docgen.analysis.database import BadQuery, Database, database_of
from docgen.analysis.measures import MEASURES, Role, role_of
from docgen.analysis.profile import ColumnProfile, Datum, profile_of
from docgen.analysis.schema import Column, SqlTable, quoted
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
