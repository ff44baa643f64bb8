"""What text refers to: sources, footnotes, and the headings, captions and equations of its own document."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from docgen import document as source
from docgen.errors import suggestion
from docgen.renderers.book import Note, Reference
from docgen.renderers.job import RenderJob
from docgen.text import inline, latex
from docgen.text.inline import one_line
from docgen.text.markdown.dialect import dialect_of
from docgen.text.markdown.patterns import CELL_ADDRESS

LONGEST_NAME = 300  # characters of a heading that each reference to it repeats
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
CELL_RANGE = re.compile(r"!?\b[A-Z]{1,3}\d+:[A-Z]{1,3}\d+$")

NoteKey = tuple[int, str]
"""The number of a section, and a label. Sections are written apart, so each may have its own `[^1]`."""


@dataclass
class Index:
    """What one reading of a document finds, so that the next can resolve what refers ahead."""

    targets: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By id, the anchor and the name."""
    definitions: dict[NoteKey, str] = field(default_factory=dict)
    marks: set[NoteKey] = field(default_factory=set)

    def definition_for(self, mark: NoteKey) -> NoteKey | None:
        return mark if mark in self.definitions else next((key for key in self.definitions if key[1] == mark[1]), None)


def ids_referred_to(texts: Iterable[str]) -> set[str]:
    return {
        unquote(id) for text in texts for id in re.findall(r"\]\(<?#([^)>\s]+)", text) if not CELL_ADDRESS.fullmatch(id)
    }


class Links(inline.Resolver):
    def __init__(
        self, metadata: source.Metadata, job: RenderJob, known: Index, *, marks_lone_source: bool = True
    ) -> None:
        self.dialect, self.job, self.known, self.found = dialect_of(metadata.format_version), job, known, Index()
        self.section = 0
        self.pictures: list[source.Image] = []
        """Those named inside a line of text, until its block has ended."""
        self._passages = {passage.id: passage for passage in metadata.sources}
        self._titles = {name: one_line(title) for name, title in (metadata.source_titles or {}).items()}
        self._references: dict[str, Reference] = {}
        cited = {self._name_of(passage) for passage in metadata.sources}
        self.has_lone_source = not marks_lone_source and len(cited) == 1 and cited <= set(self._titles.values())
        """Whether every mark would be the same, so that one line at the end can stand for them all."""
        self._notes: dict[NoteKey, int] = {}
        self._marked = set(map(known.definition_for, known.marks))

    def cite(self, id: str) -> int | None:
        passage = self._passages.get(id)
        if passage is None:
            self.job.warn("citation", f"The citation [@{id}] names no source and was removed.")
            return None
        text = self._name_of(passage)
        if text not in self._references:
            self._references[text] = Reference(len(self._references) + 1, text, self._titles.get(passage.source, ""))
        return None if self.has_lone_source else self._references[text].number

    def _name_of(self, passage: source.CitedPassage) -> str:
        named = (passage.source, passage.location)
        if title := self._titles.get(passage.source):  # its readers have no file in which to look up a cell
            is_cells = passage.source.lower().endswith(_SPREADSHEETS) or CELL_RANGE.search(passage.location)
            named = (title, "" if is_cells else passage.location)
        return one_line(", ".join(filter(None, named)) or passage.text or passage.id)

    def note(self, label: str) -> int | None:
        self.found.marks.add((self.section, label))
        if key := self.known.definition_for((self.section, label)):
            return self._notes.setdefault(key, len(self._notes) + 1)
        self.job.warn("footnote", f'The footnote [^{label}] has no text. Add a line "[^{label}]: …".')
        return None

    def define(self, label: str, text: str) -> bool:
        """Whether a mark will show it. If none does, it must stay in the text."""
        key = (self.section, label)
        is_first = self.found.definitions.setdefault(key, text) == text
        if not (is_first and key in self._marked):
            self.job.warn("footnote", f"Nothing refers to the footnote [^{label}], so it stands in the text.")
        return is_first and key in self._marked

    def target(self, id: str) -> tuple[str, str] | None:
        if not (target := self.known.targets.get(id) or self.known.targets.get(id.lower())):
            self.job.warn("reference", f'"#{id}" refers to nothing.{suggestion(id, self.known.targets)}')
            return None
        anchor, name = target
        return anchor, name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"

    def can_typeset(self, formula: str) -> bool:
        try:
            latex.check(formula)
        except ValueError as error:
            self.job.warn("maths", f'The formula "{one_line(formula)[:60]}" is shown as code: {error}.')
            return False
        return True

    def picture(self, url: str, alt: str, title: str) -> bool:
        image = source.Image(url=url, altText=alt, caption=inline.escape(title))
        if image.base64_data:
            self.pictures.append(image)
        else:
            self.job.warn("picture", f'The picture "{(alt or url)[:60]}" is shown as a link: URLs are never fetched.')
        return bool(image.base64_data)

    def notes(self) -> list[Note]:
        notes: list[Note] = []
        while len(notes) < len(self._notes):  # a note may hold the mark of another
            for key in list(self._notes)[len(notes) :]:
                self.section = key[0]
                notes.append(Note(len(notes) + 1, inline.parse(self.known.definitions[key], self)))
        return notes

    def references(self) -> list[Reference]:
        return list(self._references.values())
