"""What a run hands back."""

from dataclasses import dataclass, field
from pathlib import Path

from docgen.change import Change
from docgen.claim import Claim
from docgen.document import Document, HeadingSection
from docgen.errors import Notice
from docgen.files.output import File, check_writable, save_files
from docgen.runs.review import review_page
from docgen.text import inline
from docgen.usage import Usage


@dataclass(frozen=True)
class Result:
    document: Document = field(repr=False)
    files: list[File]
    """In the order of the formats asked for."""
    errors: list[Notice]
    """One for each failed section."""
    warnings: list[Notice]
    usage: Usage
    stem: str = "document"
    _inputs: frozenset[Path] = field(default=frozenset(), repr=False)
    claims: list[Claim] = field(default_factory=list, repr=False)
    """In the order of the document. There are none without sources."""
    changes: list[Change] = field(default_factory=list, repr=False)
    """What a refresh changed."""
    edits: list[str] = field(default_factory=list, repr=False)
    """What a revision did, in words."""

    @property
    def nothing_succeeded(self) -> bool:
        """Whether sections failed, and no more than headings are left."""
        sections = self.document.sections
        return any(section.error for section in sections) and all(
            section.error or isinstance(section, HeadingSection) for section in sections
        )

    def files_with_json(self) -> list[File]:
        name = f"{self.stem}.json"
        has_json = any(file.name == name for file in self.files)
        return (
            self.files if has_json else [*self.files, File(name, "application/json", self.document.to_json().encode())]
        )

    def review(self) -> File:
        """An HTML page of each claim beside its evidence, doubts first, with the warnings and the cost."""
        headings, heading = {}, ""
        for section in self.document.sections:
            if isinstance(section, HeadingSection) and section.elements:
                heading = inline.plain(inline.parse(section.elements[0].text))
            headings[section.id or ""] = heading
        title, notices = self.document.metadata.title or self.stem, [*self.errors, *self.warnings]
        return review_page(self.claims, notices, self.usage, title=title, stem=self.stem, headings=headings)

    def save(self, folder: str | Path) -> list[Path]:
        """Writes the files and the document JSON. An input of the run is never replaced."""
        check_writable(Path(folder))
        return save_files(self.files_with_json(), Path(folder), self._inputs)[0]


@dataclass(frozen=True)
class CheckResult:
    claims: list[Claim]
    """In the order of the draft. The `section` of each is its heading."""
    warnings: list[Notice]
    usage: Usage
    title: str
    stem: str

    def review(self) -> File:
        """An HTML page of each claim beside its evidence, doubts first, with the warnings and the cost."""
        return review_page(self.claims, self.warnings, self.usage, title=self.title, stem=self.stem, headings={})
