"""The entries of a brief's outline."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    model_validator,
)

from docgen.brief.fields import Count, Line, Strict, listed
from docgen.brief.query import TableQuery
from docgen.document import Chart, Code, ContentType, Heading, Items, Quote, Table, Text
from docgen.errors import suggestion

CONTENT_TYPES: tuple[ContentType, ...] = get_args(ContentType)
_GIVEN: dict[str, tuple[str, type[BaseModel]]] = {
    "heading": ("text", Heading),
    "paragraph": ("text", Text),
    "bullet_list": ("items", Items),
    "numbered_list": ("items", Items),
    "table": ("rows", Table),
    "code_block": ("code", Code),
    "quote": ("text", Quote),
    "chart": ("series", Chart),
}


class Entry(Strict):
    """One line of an outline, such as `paragraph: a hint` or `image: {file: logo.png}`."""

    shorthand_keys: ClassVar[tuple[str, ...]] = (*CONTENT_TYPES, "text", "items", "rows", "headers", "code")

    content_type: ContentType
    hint: Line = ""
    id: str | None = Field(default=None, pattern=r"^[\w-]{1,80}$")
    words: Count | None = Field(default=None, ge=1, le=100_000)
    depends_on: Annotated[list[str], BeforeValidator(listed)] = []
    caption: Line = ""
    file: Line | None = None
    query: TableQuery | None = None
    kind: Literal["bar", "line", "pie"] | None = None
    given: dict[str, Any] | None = None

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"content_type": "paragraph", "hint": data}
        if not isinstance(data, dict) or "content_type" in data:
            return data
        kinds = [key for key in data if key in CONTENT_TYPES]
        if len(kinds) != 1:
            hint = suggestion(str(next(iter(data), "")), CONTENT_TYPES) if not kinds else ' Start each with "- ".'
            raise ValueError(f"an entry is one of {', '.join(CONTENT_TYPES)}.{hint}")
        kind, value = kinds[0], data[kinds[0]]
        if not isinstance(value, dict):
            value = {"items" if isinstance(value, list) else "text" if kind == "heading" else "hint": value}
        fields = {key: item for key, item in data.items() if key != kind} | value
        key, element = _GIVEN.get(kind, ("", Text))
        if fields.get(key) is not None:
            names = {field.alias or name for name, field in element.model_fields.items()}
            given = element.model_validate({name: fields.pop(name) for name in names & set(fields)})
            fields["given"] = given.model_dump(exclude_unset=True)
        return {"content_type": kind, **fields}

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.hint or self.given or self.file or self.query):
            raise ValueError(f"this {self.content_type} is empty")
        if self.file and self.content_type != "image":
            raise ValueError('only an image takes a "file"; list other files under "sources"')
        if self.content_type == "heading" and not self.given:
            self.given = {"text": self.hint}
        if self.given and self.content_type in _GIVEN:
            _GIVEN[self.content_type][1].model_validate(self.given)
        return self
