"""The sections of a document, as far as they are finished."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from docgen.claim import Claim
from docgen.errors import Notice
from docgen.pipeline.graph import SectionGraph
from docgen.roles.skeleton import Content, PlannedSection, Skeleton


@dataclass
class Contents:
    graph: SectionGraph
    finished: dict[str, Content] = field(default_factory=dict)
    reviewed: set[str] = field(default_factory=set)
    """The steps of review that are over."""

    @property
    def skeleton(self) -> Skeleton:
        return self.graph.skeleton

    @property
    def sections(self) -> dict[str, PlannedSection]:
        return self.graph.sections

    @property
    def missing(self) -> list[PlannedSection]:
        return [section for id, section in self.sections.items() if id not in self.finished]

    @property
    def notices(self) -> list[Notice]:
        finished = (self.finished[id] for id in self.sections if id in self.finished)
        return [*self.skeleton.notices, *(notice for content in finished for notice in content.notices)]

    @property
    def claims(self) -> list[Claim]:
        return [claim for id in self.sections if id in self.finished for claim in self.finished[id].claims]

    def has(self, step: str) -> bool:
        return step in self.finished or step in self.reviewed

    def add(self, step: str, changed: Mapping[str, Content]) -> None:
        self.finished |= changed
        if step in self.graph.reviews:
            self.reviewed.add(step)

    def copy(self) -> "Contents":
        return Contents(self.graph, dict(self.finished), set(self.reviewed))

    def read(self, stored: Mapping[str, Any]) -> dict[str, Content]:
        """Contents by id, from their JSON. Raises `ValueError`."""
        if not stored.keys() <= self.sections.keys():
            raise ValueError("the record is of another document")
        return {id: Content.read(content, self.sections[id]) for id, content in stored.items()}
