"""A document's wording as lines, and the document with some of them replaced and all else as it was."""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from docgen.document import Document
from docgen.pipeline.refresh.answers import without_note
from docgen.roles.refreshing import JsonPath, Line, Rewording
from docgen.writing.claims.sentences import as_read, sentences_in

Json = dict[str, Any]

FINDING = "title of an answer"
_ROLES = {
    "text": "", "items": "", "title": "title", "caption": "caption", "label": "label", "value": "value",
    "change": "change", "attribution": "attribution", "slide_points": "slide point", "takeaway": "takeaway",
    "notes": "speaker's notes", "highlight": "highlight", "headers": "column heading", "categories": "category",
}  # fmt: skip
_OF_A_COMPUTED_EXHIBIT = ("title", "caption", "highlight")
_SAID_IN_THE_PLAN = ("generation_hint", "caption", "text", "takeaway", "notes")


def lines_of(document: Document) -> list[Line]:
    """In the order of the JSON."""
    data, language = document.model_dump(exclude_unset=True), document.metadata.language or "en"
    lines = [
        line
        for key in ("title", "subtitle")
        for line in _lines(data["metadata"].get(key), ("metadata", key), None, key)
    ]
    for number, finding in enumerate(data["generation"]["plan"].get("findings", ())):
        place = ("generation", "plan", "findings", number, "title")
        lines += [Line(place=place, text=finding["title"], role=FINDING)] if finding.get("query") else []
    for part_number, part in enumerate(data["documents"]):
        for number, section in enumerate(part["sections"]):
            if not section.get("error"):
                lines += _section_lines(section, ("documents", part_number, "sections", number), language)
    return lines


def _section_lines(section: Json, place: JsonPath, language: str) -> Iterator[Line]:
    id = section.get("id") or "/".join(map(str, place))
    for number, element in enumerate(section["elements"]):
        at = (*place, "elements", number)
        if section["content_type"] == "heading":
            yield Line(place=(*at, "text"), text=element["text"], section=id, role="heading")
        elif element.get("origin"):
            said = {key: element[key] for key in _OF_A_COMPUTED_EXHIBIT if element.get(key)}
            for key, value in said.items():
                is_caption = key != "highlight"
                text = without_note(value, language) if is_caption else value
                yield from _lines(text, (*at, key), id, "caption" if is_caption else key)
        else:
            yield from _lines(element, at, id, "")
            yield from _typed_figures(element, at, id)
    yield from _lines({key: section.get(key) for key in ("slide_points", "takeaway", "notes")}, place, id, "")


def _lines(value: Any, place: JsonPath, section: str | None, role: str) -> Iterator[Line]:
    if isinstance(value, dict):
        for key in (key for key in value if key in _ROLES):
            yield from _lines(value[key], (*place, key), section, _ROLES[key])
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from _lines(item, (*place, number), section, role)
    elif isinstance(value, str):
        start = 0
        for sentence in [value] if role == "highlight" else sentences_in(value):
            if (found := value.find(sentence, start)) >= 0:
                yield Line(place=place, start=found, text=sentence, section=section, role=role)
                start = found + len(sentence)


def _typed_figures(element: Json, place: JsonPath, section: str) -> Iterator[Line]:
    """The cells and values that a writer typed. Those of formulas follow by themselves."""

    def cell(value: Any, at: JsonPath, role: str) -> Iterator[Line]:
        if isinstance(value, dict) and not value.get("formula"):
            yield from cell(value.get("value"), (*at, "value"), role)
        elif isinstance(value, str):
            yield from _lines(value, at, section, role)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield Line(place=at, text=str(value), section=section, role=f"{role}; a plain number", is_number=True)

    headers = dict(enumerate(element.get("headers", ())))
    for number, row in enumerate(element.get("rows", ())):
        for column, value in enumerate(row):
            yield from cell(value, (*place, "rows", number, column), f"row {number + 1}, {headers.get(column, '')}")
    categories = dict(enumerate(element.get("categories", ())))
    for number, series in enumerate(element.get("series", ())):
        for at, value in enumerate(() if series.get("range") else series.get("values", ())):
            role = f"{series.get('name') or 'value'} of {categories.get(at, '')}"
            yield from cell(value, (*place, "series", number, "values", at), role)


def with_replacements(document: Document, rewording: Rewording) -> Document:
    data, replacements = document.model_dump(exclude_unset=True), rewording.replacements
    if rewording.calculations:
        plan = data["generation"]["plan"]
        plan["calculations"] = list(dict.fromkeys([*plan.get("calculations", ()), *rewording.calculations]))
    # From the end, so that what is put in or dropped moves nothing that is still to come.
    for line in sorted(replacements, key=lambda line: (line.place, line.start), reverse=True):
        _replace(data, line, replacements[line])
    _follow_in_plan(data, replacements)
    return Document.model_validate(data)


def with_corrections_in_plan(document: Document, corrections: Mapping[Line, str]) -> Document:
    """For lines that were replaced in their sections only."""
    data = document.model_dump(exclude_unset=True)
    _follow_in_plan(data, corrections)
    return Document.model_validate(data)


def _replace(data: Json, line: Line, text: str) -> None:
    *outer, key = line.place
    holder: Any = reduce(getitem, outer, data)  # type: ignore[arg-type]
    if line.is_number:
        holder[key] = (int(text) if text.lstrip("-").isdecimal() else float(text)) if text else None
        return
    before, after = holder[key][: line.start], holder[key][line.start + len(line.text) :]
    holder[key] = before + text + after if text else _joined(before, after)
    if not holder[key] and outer[-1] in ("items", "slide_points", "highlight"):
        del holder[key]


def _joined(before: str, after: str) -> str:
    """What stood around a dropped sentence, with no empty item or paragraph left between."""
    opening, rest = before.rpartition("\n")[2], after.partition("\n")[0]
    if rest.strip():
        return before + after.lstrip(" ")
    if sentences_in(opening):
        return before.rstrip(" ") + after.lstrip(" ")
    return (before.removesuffix(opening) + after.lstrip()).rstrip()


def _follow_in_plan(data: Json, replacements: Mapping[Line, str]) -> None:
    """A later revision finds a section by its heading, and tells its writer what the plan says."""
    plan, metadata = data["generation"]["plan"], data["metadata"]
    planned = {section["id"]: section for section in plan["sections"]}
    sections = {section.get("id"): section for part in data["documents"] for section in part["sections"]}
    for line, text in replacements.items():
        if line.place[0] == "metadata":
            plan["plan"][line.role] = metadata[line.role]
        elif (entry := planned.get(line.section)) and not line.is_number:
            _follow_in_entry(entry, sections[line.section], line, text)
    for entry in plan["sections"]:
        if heading := planned.get(entry.get("parent_id")):
            entry["heading"] = heading.get("generation_hint", "")


def _follow_in_entry(entry: Json, section: Json, line: Line, text: str) -> None:
    for key in (key for key in _SAID_IN_THE_PLAN if key in entry and line.role != "highlight"):
        entry[key] = entry[key].replace(line.text, text)
    if line.role == "heading":
        entry["generation_hint"] = as_read(text)
    if "generation_hint" in section and "generation_hint" in entry:
        section["generation_hint"] = entry["generation_hint"]
    if "highlight" in entry:
        entry["highlight"] = section["elements"][0].get("highlight") or []
    if "given" in entry:
        entry["given"], *entry["beside"] = section["elements"]
