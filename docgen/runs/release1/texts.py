"""Finding one written section, whose key holds its whole task."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from docgen.runs.release1.elements import computed_from, shown_to_writer
from docgen.runs.release1.graph import Graph
from docgen.runs.release1.journal import Journal
from docgen.runs.release1.library import Library
from docgen.runs.release1.queries import element_of
from docgen.runs.release1.shapes import EVERYTHING, Content, Section
from docgen.text import prose

Contents = dict[str, Content]


@dataclass
class Texts:
    graph: Graph
    journal: Journal
    library: Library
    context: int
    keys_found: set[str] = field(default_factory=set)

    def draft(self, id: str, finished: Mapping[str, Content]) -> Content | None:
        section = self.graph.sections[id]
        if section.given is not None:
            return Content(elements=[section.given])
        if section.query:
            # A query that fails does so in every run, and the release went on without it.
            element = element_of(section, self.library.tables, self.journal.brief.language, self.journal.request)
            return Content(elements=[element]) if element else Content(error="the query failed")
        return self.written(id, finished)

    def written(self, id: str, finished: Mapping[str, Content], **changes: Any) -> Content | None:
        """`changes` turn the task for the first draft into that of a review's step."""
        section, needs = self.graph.sections[id], self.graph.needs(id)
        if any(need not in finished for need in needs):
            return None
        source_tokens = min(self.context * 3 // 10, 6000)
        room = source_tokens // 2 if EVERYTHING in section.depends_on else source_tokens
        query = f"{section.heading} {section.generation_hint} {section.search_terms}"
        earlier = {need: finished[need] for need in needs if not finished[need].error}
        task = {
            "plan": self.graph.plan,
            "section": section.model_dump(exclude={"order", "parent_id", "complexity"}),
            "passages": self.library.matching(query, room) if room else [],
            "has_all_sources": self.library.size <= room,
            "earlier": self._excerpts(section, earlier, source_tokens) if source_tokens else [],
            "step": "draft", "words": section.words, "so_far": "", "draft": "", "wrong_length": 0,
            "unsupported": [], "repeated": [], "instruction": "",
        }  # fmt: skip
        journal = self.journal
        tables = journal.sources if section.content_type in ("table", "chart") else None
        key = journal.key("sections", task | changes, tables, journal.request.seed, journal.writing_identity)
        if content := journal.content(key, section):
            self.keys_found.add(key)
        return content

    def _excerpts(self, reader: Section, earlier: Contents, room: int) -> list[dict[str, Any]]:
        ids = list(earlier)[:: len(earlier) * 40 // room + 1]
        excerpts = []
        for id in ids:
            content, section = earlier[id], self.graph.sections[id]
            keep_end = section.content_type == "paragraph" and EVERYTHING not in reader.depends_on
            excerpts.append(
                {
                    "about": prose.shortened(section.heading or section.generation_hint, 20),
                    "text": prose.shortened(shown_to_writer(content), room // len(ids), keep_end=keep_end),
                    "computed_from": computed_from(content),
                    "is_evidence": is_evidence(content),
                }
            )
        return excerpts


def is_evidence(content: Content) -> bool:
    return all(notice.kind != "unsupported" for notice in content.notices)
