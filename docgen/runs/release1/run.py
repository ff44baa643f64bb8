"""What a run folder of the release holds for one request."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from docgen.runs.release1.calls import Calls
from docgen.runs.release1.graph import Graph
from docgen.runs.release1.journal import Journal
from docgen.runs.release1.library import Library
from docgen.runs.release1.pictures import find_pictures
from docgen.runs.release1.planner import Planner
from docgen.runs.release1.replay import Replay
from docgen.runs.release1.request import Request, UsedModel
from docgen.runs.release1.revisions import revised
from docgen.runs.release1.shapes import Skeleton
from docgen.runs.release1.structure import skeleton_of
from docgen.runs.release1.texts import Contents, Texts


@dataclass(frozen=True)
class Found:
    sections: dict[str, dict[str, Any]]
    """The content of those that were written, computed, drawn or revised, by id."""
    text_is_final: bool
    """Whether this is all the text of the finished document. If not, these are first drafts, still to be reviewed."""


class Release1Run:
    def __init__(self, request: Request) -> None:
        self._request, self._journal = request, Journal(request)

    @cached_property
    def _library(self) -> Library:
        return Library(self._journal)

    def began(self) -> bool:
        """Whether the release started a run with this stem, prompt and title."""
        return self._journal.began()

    def skeleton(self) -> dict[str, Any] | None:
        """As the release planned it with a model. None if it did not get that far."""
        if (writer := self._request.writer) is None:
            return None
        planner = Planner(self._journal.brief, Calls(self._journal, writer), self._library, writer.context_size)
        skeleton = skeleton_of(self._request, planner)
        if skeleton is None:
            return None
        if planner.fell_back:
            # An absent reply may also mean that the run was killed. Only one that went on has written anything.
            texts = self._texts(skeleton, writer)
            Replay(texts, {}).run()
            if not texts.keys_found:
                return None
        return skeleton.model_dump(mode="json")

    def contents(self, skeleton: dict[str, Any]) -> Found:
        planned, writer = Skeleton.model_validate(skeleton), self._request.writer
        texts, is_final = self._find_text(planned, writer) if writer else ({}, False)
        found = texts | find_pictures(planned, self._journal)
        return Found({id: content.model_dump(mode="json") for id, content in found.items()}, is_final)

    def _texts(self, skeleton: Skeleton, writer: UsedModel) -> Texts:
        return Texts(Graph(skeleton, self._journal.brief.parallel), self._journal, self._library, writer.context_size)

    def _find_text(self, skeleton: Skeleton, writer: UsedModel) -> tuple[Contents, bool]:
        texts = self._texts(skeleton, writer)
        sections = texts.graph.sections
        revisions = {id: content for id, s in sections.items() if (content := self._journal.revision(s, skeleton.plan))}
        rerun = Replay(texts, revisions)
        is_final = rerun.run()
        found = rerun.finished if is_final else rerun.drafts
        if revisions:
            original = Replay(self._texts(skeleton, writer), {})
            document = revised(original.finished, revisions, original.texts) if original.run() else None
            # A record that revising cannot have made shows that the brief was run again afterwards.
            was_rerun = is_final and not texts.keys_found <= original.texts.keys_found
            if document and not was_rerun:
                found, is_final = document, True
        made = {id for id, section in sections.items() if section.is_written or id in revisions}
        return {id: content for id, content in found.items() if id in made and not content.error}, is_final
