"""The entries of a brief's outline."""

from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import (
    BeforeValidator,
    Field,
    model_validator,
)

from docgen.brief.fields import Count, FileName, Line, Strict, listed
from docgen.brief.query import TableQuery
from docgen.document import CalloutKind, ChartKind, ContentType, NumberFormat
from docgen.errors import suggestion
from docgen.kinds import KINDS

_OF_THE_QUERY = ("sql", "columnFormats", "total")


class Entry(Strict):
    """One line of an outline, such as `paragraph: a hint` or `image: {file: logo.png}`."""

    shorthand_keys: ClassVar[tuple[str, ...]] = (
        *KINDS, *(kind.given_by for kind in KINDS.values()), "headers", *_OF_THE_QUERY,
    )  # fmt: skip

    content_type: ContentType
    hint: Line = ""
    id: str | None = Field(default=None, pattern=r"^[\w-]{1,80}$")
    words: Count | None = Field(default=None, ge=1, le=100_000)
    depends_on: Annotated[list[str], BeforeValidator(listed)] = []
    caption: Line = ""
    file: FileName | None = None
    figure: Line | None = None
    query: TableQuery | None = None
    kind: ChartKind | CalloutKind | None = None
    format: NumberFormat | None = None
    highlight: Annotated[list[str], BeforeValidator(listed)] = []
    """A chart's categories, or the first cells of a table's rows."""
    takeaway: Line = ""
    notes: Line = ""
    given: dict[str, Any] | None = None
    beside: list[dict[str, Any]] = []
    """Further given elements, for a content type that stands side by side."""

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"content_type": "paragraph", "hint": data}
        if not isinstance(data, dict):
            return data
        if "content_type" in data:
            return _with_query(data)
        kinds = [KINDS[key] for key in data if key in KINDS]
        if len(kinds) != 1:
            hint = ' Start each with "- ".' if kinds else suggestion(str(next(iter(data), "")), KINDS)
            raise ValueError(f"an entry is one of {', '.join(KINDS)}.{hint}")
        kind, value = kinds[0], data[kinds[0].name]
        if kind.side_by_side and isinstance(value, list) and value and all(_is_group(item) for item in value):
            value = value[0] | {"beside": value[1:]}
        elif isinstance(value, list):
            if kind.given_by != "items":
                raise ValueError(f'"{kind.name}" takes a hint or lines of the form "key: value", not a list')
            value = {"items": value}
        elif not isinstance(value, dict):
            value = {"text" if kind.name == "heading" else "hint": value}
        fields = {key: item for key, item in data.items() if key != kind.name} | value
        if fields.get(kind.given_by) is not None:
            names = {field.alias or name for name, field in kind.element.model_fields.items()}
            given = kind.element.model_validate({name: fields.pop(name) for name in names & set(fields)})
            fields["given"] = given.model_dump(exclude_unset=True)
        return _with_query({"content_type": kind.name, **fields})

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.hint or self.given or self.file or self.figure or self.query):
            raise ValueError(f"this {self.content_type} is empty")
        if self.file and self.content_type != "image":
            raise ValueError('only an image takes a "file"; list other files under "sources"')
        if self.figure and self.content_type != "image":
            raise ValueError('only an image takes a "figure"')
        if self.query and self.query.sql and not KINDS[self.content_type].takes_query:
            raise ValueError('only a table, a chart and key_figures take "sql"')
        if self.format and self.content_type != "chart":
            raise ValueError('only a chart takes "format"; a table takes "columnFormats"')
        if self.highlight and self.content_type not in ("chart", "table"):
            raise ValueError('only a chart and a table take "highlight"')
        if self.content_type == "heading" and not self.given:
            self.given = {"text": self.hint}
        kinds = get_args(CalloutKind if self.content_type == "callout" else ChartKind)
        if self.kind and self.kind not in kinds:
            raise ValueError(f'"kind" is one of {", ".join(kinds)}')
        for element in self.beside if self.given is None else (self.given, *self.beside):
            KINDS[self.content_type].element.model_validate(element)
        return self


def _with_query(fields: dict[str, Any]) -> dict[str, Any]:
    """Keys of the query may stand beside it, or in its place."""
    query = fields.get("query") or {}
    if not isinstance(query, dict) or not (query or "sql" in fields):
        return fields
    outside = {key: value for key, value in fields.items() if key in _OF_THE_QUERY and value is not None}
    return {key: value for key, value in fields.items() if key not in _OF_THE_QUERY} | {"query": query | outside}


def _is_group(item: Any) -> bool:
    return isinstance(item, dict) and "items" in item
