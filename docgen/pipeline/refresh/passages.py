"""What has become of the passages that a document cites."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from docgen.document import CITATION, CitedPassage, Document, cited_ids
from docgen.roles.refreshing import Difference
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Passage
from docgen.sources.numbering import cited_text
from docgen.sources.steps import Attachment
from docgen.text import prose

_LEAST_LIKENESS = 0.4
_ID = re.compile(r"s\d+([ptf])(\d+)")


@dataclass
class Citations:
    ids: dict[str, str | None] = field(default_factory=dict)
    """The new id for each old one. None if its passage is gone."""
    differences: dict[str, Difference] = field(default_factory=dict)
    """By the old ids."""


def follow_citations(
    cited: Iterable[CitedPassage], heirs: Mapping[str, Attachment], before: Library | None, now: Library
) -> Citations:
    citations, files = Citations(), {file.name: file for file in now.files}
    earlier = {(passage.source, cited_text(passage)): passage.text for passage in (before.passages if before else ())}
    for old in cited:
        if not (id := _ID.fullmatch(old.id)):  # the user's own
            continue
        file = files[heirs[old.source].name] if old.source in heirs else None
        if id[1] != "p":
            citations.ids[old.id] = _table_or_figure(old, id[1], int(id[2]), file) if file else None
            continue
        whole = earlier.get((old.source, old.text))
        heir = file and _heir(whole or old.text, file.extract.passages, set(earlier.values()))
        citations.ids[old.id] = heir.id if heir else None
        if not (heir and _is_unchanged(old, whole, heir)):
            citations.differences[old.id] = Difference(
                title=f"A passage of {file.name if file else old.source}",
                old=whole or old.text,
                new=heir.text if heir else "",
                passage=heir.id if heir else "",
            )
    return citations


def _is_unchanged(old: CitedPassage, whole: str | None, heir: Passage) -> bool:
    """Without the earlier file, only the start that the document keeps can be compared."""
    return whole.removeprefix(old.source) == _body(heir) if whole else old.text == cited_text(heir)


def _body(passage: Passage) -> str:
    """A passage of rows opens with its file's name, which may change while the rows do not."""
    return passage.text.removeprefix(passage.source)


def _table_or_figure(old: CitedPassage, letter: str, number: int, file: SourceFile) -> str | None:
    if letter == "f":
        return next((figure.id for figure in file.extract.figures if figure.caption == old.text), None)
    tables = file.extract.tables
    namesakes = [table for table in tables if table.name == old.text]
    return next((table.id for table in (namesakes if len(namesakes) == 1 else tables[number - 1 : number])), None)


def _heir(text: str, passages: list[Passage], unchanged: set[str]) -> Passage | None:
    """The same passage, or else the changed one that is most like it."""
    if same := next((passage for passage in passages if text in (passage.text, cited_text(passage))), None):
        return same
    words = _words(text)

    def likeness(passage: Passage) -> float:
        others = _words(passage.text)
        return 2 * len(words & others) / max(len(words) + len(others), 1)

    best = max((passage for passage in passages if passage.text not in unchanged), key=likeness, default=None)
    return best if best and likeness(best) >= _LEAST_LIKENESS else None


def _words(text: str) -> set[str]:
    """Figures are what changes, so they do not count."""
    return {word for word in prose.words(text) if not word[0].isdigit()}


def uncited_differences(text: str, before: Library, now: Library, tokens: int, *, with_rows: bool) -> list[Difference]:
    """For a text that cites nothing: the changes among the passages that its writer would be shown."""

    def changed(library: Library, other: Library) -> dict[str, Passage]:
        kept = {_body(passage) for passage in other.passages}
        shown = (passage for passage in library.matching(text, tokens) if not passage.background)
        return {p.id: p for p in shown if _body(p) not in kept and (with_rows or p.kind != "rows")}

    added, differences = changed(now, before), []
    for old in changed(before, now).values():
        heir = _heir(old.text, list(added.values()), set())
        new = added.pop(heir.id).text if heir else ""
        differences.append(Difference(title=f"A passage of {old.source}", old=old.text, new=new))
    return [*differences, *(Difference(title=f"A passage of {p.source}", old="", new=p.text) for p in added.values())]


def with_citations_followed(document: Document, citations: Citations) -> Document:
    """Everywhere, its plan included."""

    def followed(marker: re.Match[str]) -> str:
        old = cited_ids(marker)
        new = [citations.ids.get(id, id) for id in old]
        return marker[0] if new == old else "".join(f" [@{id}]" for id in dict.fromkeys(new) if id)

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key == "code" else changed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(changed, value))
        return CITATION.sub(followed, value) if isinstance(value, str) and "[@" in value else value

    data = changed(document.model_dump(exclude_unset=True))
    data["metadata"]["sources"] = [old for old in document.metadata.sources if old.id not in citations.ids]
    for section in data["generation"]["plan"]["sections"]:
        if "passages" in section:
            section["passages"] = [citations.ids[id] for id in section["passages"] if citations.ids.get(id)]
        if section.get("figure"):
            section["figure"] = citations.ids.get(section["figure"]) or section["figure"]
    return Document.model_validate(data)
