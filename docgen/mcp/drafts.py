"""An agent's Markdown or JSON as a document: its blocks read, its SQL computed and its citations looked up."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from docgen.analysis.database import BadQuery
from docgen.analysis.findings import check_reads_data
from docgen.brief.outline import Entry
from docgen.document import CodeSection, Document, Element, Metadata, Node
from docgen.errors import InputError, Notice, suggestion
from docgen.files.attachments import Files
from docgen.files.data import Data, parse_data
from docgen.files.reading import decode, is_markdown
from docgen.kinds import KINDS, text_of
from docgen.kinds.kind import TALK, Kind
from docgen.mcp.paging import remarks
from docgen.mcp.reading import tables_of
from docgen.mcp.workspace import PASSAGE_ID
from docgen.pipeline.integrator import cited_passages
from docgen.renderers.markdown_file import parse_markdown
from docgen.roles.skeleton import PlannedSection
from docgen.runs.tasks import Checkpoint
from docgen.sources.library import Library
from docgen.writing.citations import citations_in
from docgen.writing.tables import computed_draft

_FENCED: dict[str, Kind[Any]] = {
    name: KINDS[name]
    for name in (
        "table", "chart", "key_figures", "cards", "steps", "fields", "callout", "quote", "diagram",
        "questions", "answers", "specimen",
    )
}  # fmt: skip
"""By the language of their fences."""
_OF_THE_SECTION = ("id", *TALK)
_OF_A_QUERY = ("sql", "title", "caption", "kind", "format", "columnFormats", "total", "highlight")
_TEXT = "The Markdown"


@dataclass(frozen=True)
class _Query:
    """An element that is still to be computed."""

    entry: Entry
    place: str


@dataclass
class AgentDraft:
    """Document JSON as plain data, in which an element may be a `_Query`."""

    value: Any
    name: str
    notices: list[Notice] = field(default_factory=list)

    @property
    def language(self) -> str:
        metadata = self.value.get("metadata") if isinstance(self.value, dict) else None
        return Data(metadata or {}, f"{self.name}, metadata").validate(Metadata).language or "en"


def draft_in(name: str, files: Files) -> AgentDraft:
    if is_markdown(name):
        return draft_of_markdown(decode(files.read(name), name), files, name)
    if not name.lower().endswith(".json"):
        raise InputError(f"{name} is neither Markdown (.md) nor document JSON (.json). Read it with `read_sources`.")
    return draft_of_json(parse_data(files.read(name), name).value, name)


def draft_of_markdown(text: str, files: Files, name: str = _TEXT) -> AgentDraft:
    document, notices = parse_markdown(text, name, files, cites=True)
    sections, faults, numbers = [], [], {kind: count(1) for kind in _FENCED}
    for section in document.sections:
        if isinstance(section, CodeSection) and (kind := section.elements[0].language) in _FENCED:
            try:
                place = f"{kind} block {next(numbers[kind])}"
                sections.append(_fenced_section(kind, parse_data(section.elements[0].code.encode(), place)))
            except InputError as error:
                faults.append(error)
        else:
            sections.append(section.model_dump())
    _refuse(faults)
    return AgentDraft(
        {"metadata": document.metadata.model_dump(), "documents": [{"sections": sections}]}, name, notices
    )


def _fenced_section(kind: str, block: Data) -> dict[str, Any]:
    keys = {"items": block.value} if isinstance(block.value, list) else block.value
    if not isinstance(keys, dict):
        raise InputError(f'{block.name} should hold YAML, in lines of the form "key: value".')
    section = {key: keys.pop(key) for key in _OF_THE_SECTION if key in keys}
    if "sql" in keys:
        return {"content_type": kind, "elements": [_query(kind, Data(keys, block.name, block.root))], **section}
    items = keys.get("items")
    groups = items if isinstance(items, list) and all(isinstance(i, dict) and "items" in i for i in items) else None
    given = groups if groups and _FENCED[kind].side_by_side else [keys]
    elements = [Data(one, block.name, block.root).validate(_FENCED[kind].element) for one in given]
    if fault := next((fault for element in elements for fault in _unknown(element)), None):
        raise InputError(f"{block.name}: {fault} Within braces, text with a comma needs quotes.")
    return {"content_type": kind, "elements": [element.model_dump() for element in elements], **section}


def draft_of_json(value: Any, name: str = "The document") -> AgentDraft:
    value = deepcopy(value)
    for place, section in _sections(value):
        section["elements"] = [
            _query(section.get("content_type"), Data(element, place))
            if isinstance(element, dict) and "sql" in element
            else element
            for element in section["elements"]
        ]
    return AgentDraft(value, name)


def _sections(value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """What is of another shape is left for validation to explain."""

    def listed(holder: Any, key: str) -> list[Any]:
        return holder[key] if isinstance(holder, dict) and isinstance(holder.get(key), list) else []

    for part_number, part in enumerate(listed(value, "documents")):
        for number, section in enumerate(listed(part, "sections")):
            if listed(section, "elements"):
                yield f"documents[{part_number}].sections[{number}]", section


def _query(kind: object, block: Data) -> _Query:
    """It is read as an outline's entry, which calls a chart's title its caption."""
    if unknown := [key for key in block.value if key not in _OF_A_QUERY]:
        raise InputError(f"{block.place(unknown[:1])}: {_no_such_key(unknown[0], _OF_A_QUERY)}")
    keys = {"caption" if key == "title" else key: value for key, value in block.value.items()}
    if not str(keys["sql"] or "").strip():
        raise InputError(f'{block.name}: "sql" is empty. Give one SELECT.')
    return _Query(Data(keys | {"content_type": kind}, block.name, block.root).validate(Entry), block.name)


def completed(draft: AgentDraft, library: Library, checkpoint: Checkpoint) -> tuple[Document, list[Notice]]:
    """Raises `InputError` with every query that fails, so that one more call can mend them all."""
    notices, faults = list(draft.notices), []
    for _, section in _sections(draft.value):
        for number, element in enumerate(section["elements"]):
            if isinstance(element, _Query):
                try:
                    computed, warnings = _computed(element.entry, library, checkpoint)
                except BadQuery as error:
                    faults.append(f"{element.place}: {error}")
                    continue
                section["elements"][number] = computed.model_dump()
                notices += [Notice("data", warning, element.place) for warning in warnings]
    _refuse(faults, tables_of(library))
    document = Data(draft.value, draft.name).validate(Document)
    _look_up_citations(document, library)
    unknown = (fault for section in document.sections for element in section.elements for fault in _unknown(element))
    return document, [*notices, *(Notice("key", f"Not shown: {fault}") for fault in unknown)]


def _computed(entry: Entry, library: Library, checkpoint: Checkpoint) -> tuple[Element, Sequence[str]]:
    assert entry.query
    keys = entry.model_dump(include={"content_type", "caption", "kind", "format", "highlight"})
    planned = PlannedSection(**keys, query=entry.query, from_user=True)
    draft = computed_draft(planned, entry.query, library, checkpoint)
    check_reads_data(getattr(draft.elements[0], "origin", None))
    return draft.elements[0], draft.warnings


def _look_up_citations(document: Document, library: Library) -> None:
    known = {cited.id: cited for cited in (*cited_passages(document.sections, library), *document.metadata.sources)}
    document.metadata.sources = list(known.values())
    ids = (id for section in document.sections for id in citations_in(text_of(section.elements)))
    _refuse(
        [
            f"[@{id}] is no passage of `sources`. List its file there; if the file has changed, read it again."
            for id in ids
            if id not in known and PASSAGE_ID.fullmatch(id)
        ]
    )


def _unknown(value: object) -> Iterator[str]:
    """The format keeps keys that it does not know, but an agent that wrote one expects it to show."""
    if isinstance(value, Node):
        fields = type(value).model_fields
        known = [info.alias or name for name, info in fields.items()]
        yield from (_no_such_key(key, known) for key in value.model_extra or ())
        value = [getattr(value, name) for name in fields]
    for item in value if isinstance(value, list) else ():
        yield from _unknown(item)


def _no_such_key(key: str, known: Sequence[str]) -> str:
    return f'unknown key "{key}".' + (suggestion(key, known) or f" The keys here are {', '.join(known)}.")


def _refuse(faults: Sequence[object], *advice: str) -> None:
    if faults:
        raise InputError("\n".join(["The draft cannot be used yet.", *remarks("error", faults), *advice]))
