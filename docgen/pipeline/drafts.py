"""A draft in any format, as the sentences under each of its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from docgen.document import AnySection, Document, Heading, HeadingSection, Table, Text
from docgen.errors import InputError, Notice
from docgen.files.data import read_data
from docgen.files.names import content_hash, stem_of
from docgen.files.reading import read_bytes
from docgen.formulas.filling import filled_document
from docgen.formulas.grids import is_formula
from docgen.renderers.rendering import load_document
from docgen.roles.skeleton import Content
from docgen.sources import readers
from docgen.sources.model import Passage
from docgen.text import inline
from docgen.text.languages import detect_language
from docgen.writing.claims.sentences import as_read, sentences_in
from docgen.writing.claims.statements import statements_of

DraftSource = Document | dict[str, Any] | str | Path

MOST_SENTENCES = 5000
_FILE = rf"[\w-]{{1,80}}(?:{'|'.join(map(re.escape, readers.SUFFIXES))})\b"
_MARK = r"\[[\d⁰¹²³⁴-⁹]{1,3}(?: ?[,–-] ?[\d⁰¹²³⁴-⁹]{1,3})*\]"
# What points to a source or numbers an exhibit states nothing, and its digits are no figures.
_APPARATUS = re.compile(
    rf"^(?:{_MARK}|\d{{1,3}}\.?)? ?{_FILE}(?:, .{{0,120}})?$"  # in a list: notes.pdf, p. 3
    rf"| ?\({_FILE}[^()]{{0,120}}\)| ?{_MARK}"
    r"|(?:(?<=[.!?])| )[⁰¹²³⁴-⁹]+(?!\w)"  # unlike m²
    r"|^[^\W\d]+ \d{1,3}\. "  # Table 2.
)
_SOFT_BREAK = re.compile(r"(?<=[^\s|`$])\n(?=[^\W\d]|\d(?!\d*[.)] ))")  # not before an item, a row or a fence


class Chapter(NamedTuple):
    heading: str
    sentences: list[str]


@dataclass(frozen=True, kw_only=True)
class ReadDraft:
    title: str
    stem: str
    language: str
    chapters: list[Chapter]
    sha256: str = ""
    document: Document | None = None
    notices: list[Notice] = field(default_factory=list)

    @property
    def sentences(self) -> list[str]:
        return [sentence for chapter in self.chapters for sentence in chapter.sentences]


def read_draft(source: DraftSource) -> ReadDraft:
    """Blocks while it reads. Raises `InputError`."""
    draft = _of_file(Path(source)) if isinstance(source, str | Path) else _of_document(load_document(source))
    if not draft.sentences:
        raise InputError(f"{draft.title} holds no text to check.")
    _refuse_beyond_the_limit(len(draft.sentences), draft.title)
    return draft


def _refuse_beyond_the_limit(count: int, name: str) -> None:
    if count > MOST_SENTENCES:
        raise InputError(f"{name} has more than the limit of {MOST_SENTENCES:,} sentences and rows. Check it in parts.")


def _of_file(path: Path) -> ReadDraft:
    data = read_bytes(path)
    if path.suffix.lower() == ".json" and isinstance(value := read_data(path).value, dict) and "documents" in value:
        return _of_document(load_document(path), stem_of(path), content_hash(data))
    if path.suffix.lower() in readers.PICTURE_SUFFIXES:
        raise InputError(f"{path.name} is a picture, and holds no text to check.")
    extract = readers.extract(path.name, data)
    _refuse_beyond_the_limit(sum(table.data_row_count for table in extract.tables), path.name)
    chapters, seen = [], set[str]()
    for headings, passages in groupby(extract.passages, lambda passage: passage.headings):
        new = [Heading(text=inline.escape(text), level=1) for text in headings if text not in seen]
        seen.update(headings)
        sentences = [*statements_of(Content(elements=[*new])), *(one for p in passages for one in _sentences_of(p))]
        chapters.append(Chapter(headings[-1] if headings else "", sentences))
    return ReadDraft(
        title=extract.title or path.name,
        stem=stem_of(path),
        language=detect_language(" ".join(passage.text for passage in extract.passages[:60])),
        chapters=chapters,
        sha256=content_hash(data),
        notices=[Notice("source", warning) for warning in extract.warnings],
    )


def _sentences_of(passage: Passage) -> list[str]:
    match passage.kind, passage.text.splitlines():
        case "code_block", _:
            return []
        case "rows", [_, headers, *lines] if lines:
            table = {"headers": headers.split(" | "), "rows": [line.split(" | ") for line in lines]}
            return statements_of(Content(elements=[Table.model_validate(table)]))
        case "bullet_list" | "numbered_list", items:
            return [sentence for item in items for sentence in _without_apparatus(item)]
    return _without_apparatus(passage.text)


def _without_apparatus(markdown: str) -> list[str]:
    text = " ".join(as_read(" ".join(markdown.split())).split())
    return sentences_in(inline.escape(_APPARATUS.sub("", text)))


def _of_document(document: Document, stem: str = "document", sha256: str = "") -> ReadDraft:
    chapters = [Chapter("", [])]
    for section in filled_document(document)[0].sections:
        if isinstance(section, HeadingSection) and section.elements:
            chapters.append(Chapter(as_read(section.elements[0].text), []))
        chapters[-1].sentences.extend(_statements_in(section))
    text = " ".join(sentence for chapter in chapters[:20] for sentence in chapter.sentences)
    return ReadDraft(
        title=document.metadata.title or stem,
        stem=stem,
        language=document.metadata.language or detect_language(text),
        chapters=chapters,
        sha256=sha256,
        document=document,
    )


def _statements_in(section: AnySection) -> Iterator[str]:
    """What was once computed is checked too, as the JSON may have been edited, or the sources changed."""
    if section.error:
        return
    for element in section.elements:
        typed = element.model_copy(update={"origin": None}) if getattr(element, "origin", None) else element
        if isinstance(typed, Text):
            typed = Text(text=_SOFT_BREAK.sub(" ", typed.text))
        elif isinstance(typed, Table):
            typed = _without_formulas(typed)
        yield from statements_of(Content(elements=[typed]))
    talk = {"takeaway": section.takeaway or "", "notes": section.notes or ""}
    yield from statements_of(Content(slide_points=section.slide_points or []).model_copy(update=talk))


def _without_formulas(table: Table) -> Table:
    """Their results have just been worked out, and need stand in no source."""
    rows = [[None if is_formula(cell) else cell for cell in row] for row in table.rows]
    return table.model_copy(update={"rows": rows})
