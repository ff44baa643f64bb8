"""A table that the model or the user chooses as data, and that code computes."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)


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
