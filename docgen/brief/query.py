"""A question of the sources' tables: SQL, or keys that compile to it."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from docgen.document import NumberFormat

KEYS_OF_RELEASE_1 = {
    "table", "columns", "filters", "group_by", "split_by", "aggregate", "derive", "sort", "limit", "total",
}  # fmt: skip
_BESIDE_SQL = {"sql", "column_formats", "columns", "limit", "total"}


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True, validate_by_name=True)


class Filter(_Closed):
    column: str
    op: Literal["=", "!=", ">", ">=", "<", "<=", "contains"] = "="
    value: str


class TableQuery(_Closed):
    table: str = ""
    """Its id, its name or its file; not needed if the sources hold one table."""
    columns: list[str] = []
    filters: list[Filter] = []
    group_by: list[str] = []
    split_by: str = ""
    """Makes one column of each value of this one."""
    aggregate: Literal["sum", "mean", "min", "max", "count"] = "sum"
    derive: list[Literal["share", "growth"]] = []
    sort: Literal["source", "ascending", "descending"] = "source"
    limit: int = Field(default=0, ge=0)
    total: bool = False
    overall: bool = False
    """Whether all rows make one group, as they do if an `aggregate` is stated and no `group_by`."""
    sql: str = ""
    """With it, `columns`, `limit` and `total` apply to its result."""
    column_formats: list[NumberFormat | None] = Field(default=[], validation_alias="columnFormats")

    @model_validator(mode="before")
    @classmethod
    def _note_a_stated_aggregate(cls, data: Any) -> Any:
        # A stored query names every key, whether its author did or not.
        is_stated = isinstance(data, dict) and "aggregate" in data and not data.keys() >= KEYS_OF_RELEASE_1
        return {"overall": True, **data} if is_stated and not data.get("group_by") else data

    @model_validator(mode="after")
    def _asks_one_way(self) -> Self:
        if self.sql and (others := self.model_dump(exclude_defaults=True).keys() - _BESIDE_SQL):
            raise ValueError(f'"{min(others)}" does not go with "sql"; say it in the SQL')
        return self
