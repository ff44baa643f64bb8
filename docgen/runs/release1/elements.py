"""The elements of a section, and their text as the release read it."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict

from docgen.runs.release1.shapes import Content, Shape
from docgen.text import prose

Cell = str | bool | int | float | None


class _Element(Shape):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class _Text(_Element):
    text: str


class _Quote(_Text):
    attribution: str = ""


class _Code(_Element):
    code: str
    language: str = ""


class _Item(_Element):
    text: str = ""
    items: list["str | _Item"] = []


class _Items(_Element):
    items: list[str | _Item]


class _Table(_Element):
    headers: list[Cell] = []
    rows: list[list[Cell]]
    caption: str = ""


class _Series(_Element):
    name: str = ""
    values: list[float | None]


class _Chart(_Element):
    kind: str = "bar"
    title: str = ""
    categories: list[str] = []
    series: list[_Series]


_ELEMENTS: dict[str, type[_Element]] = {
    "paragraph": _Text, "bullet_list": _Items, "numbered_list": _Items, "table": _Table, "chart": _Chart,
    "quote": _Quote, "code_block": _Code,
}  # fmt: skip


def read_back(content: Content, content_type: str, *, from_file: bool) -> Content | None:
    """As a revision took it from the document: without notices, and from a file with every default spelt out.

    None if it is no content of that type.
    """
    try:
        (element,) = map(_ELEMENTS[content_type].model_validate, content.elements)
    except (KeyError, ValueError):
        return None
    return Content(elements=[element.model_dump(exclude_unset=not from_file)])


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            if key not in ("origin", "kind", "columnTypes", "language", "level", "base64Data", "url"):
                yield from strings_in(item)
    elif isinstance(value, list):
        if value and not any(isinstance(item, list | dict) for item in value):
            yield " | ".join(str(item) for item in value if item is not None)
        else:
            yield from (text for item in value for text in strings_in(item))
    elif value is not None:
        yield str(value)


def length_of(value: Any) -> int:
    return sum(map(prose.length, strings_in(value)))


def shown_to_writer(content: Content) -> str:
    return "\n".join(strings_in([_with_percentages(element) for element in content.elements]))


def computed_from(content: Content) -> str:
    origins = (element.get("origin") for element in content.elements)
    return next((str(origin.get("passage", "")) for origin in origins if isinstance(origin, dict)), "")


def _with_percentages(element: dict[str, Any]) -> dict[str, Any]:
    def shown(cell: Cell, kind: str) -> Cell:
        return f"{cell * 100:.10g}%" if kind == "percent" and isinstance(cell, int | float) else cell

    kinds, rows = element.get("columnTypes"), element.get("rows")
    if not isinstance(kinds, list) or not isinstance(rows, list):
        return element
    return element | {"rows": [list(map(shown, row, kinds)) for row in rows]}
