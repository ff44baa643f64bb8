"""One pass of the release over a skeleton, from its records: drafts, rewrites of repeats, and lengthening."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from docgen.runs.release1.elements import length_of, strings_in
from docgen.runs.release1.repeats import SeenSentences
from docgen.runs.release1.shapes import PROSE_TYPES, Content, Notice
from docgen.runs.release1.sizing import words_wanted
from docgen.runs.release1.texts import Contents, Texts
from docgen.text import prose

Steps = dict[str, dict[str, Any]]
"""By section, how the task of a review's write differs from that of the first draft."""


@dataclass
class Replay:
    texts: Texts
    revisions: Contents
    """They stand in for their sections, and no review touches them."""
    drafts: Contents = field(default_factory=dict)
    finished: Contents = field(default_factory=dict)
    _in_doubt: bool = False
    """A review's write is absent. It failed or the run was killed, and only a later record tells which."""

    def run(self) -> bool:
        """Returns whether `finished` is the text of a finished document."""
        graph = self.texts.graph
        for ids in (graph.body, graph.summaries):
            self._fill(ids)
            if ids and not graph.plan.picture_book and all(id in self.finished for id in [*graph.body, *ids]):
                self._review(ids)
        return len(self.finished) == len(graph.sections) and (not self._in_doubt or self.texts.journal.finished())

    def _fill(self, ids: list[str]) -> None:
        wanted, found_before = set(ids), len(self.texts.keys_found)
        for id in self.texts.graph.sequence:
            if id in wanted and (content := self.revisions.get(id) or self.texts.draft(id, self.finished)):
                self.drafts[id] = self.finished[id] = content
        self._in_doubt &= len(self.texts.keys_found) == found_before

    def _review(self, ids: list[str]) -> None:
        # Throughout a review, its writers were shown the first drafts.
        shown = dict(self.finished)

        def look_up(steps: Steps) -> Contents:
            found = {id: content for id, step in steps.items() if (content := self.texts.written(id, shown, **step))}
            self._in_doubt = len(found) < len(steps) or (self._in_doubt and not found)
            return found

        self.rewrite_repeats(ids, look_up)
        free = self._free_to_grow(ids)
        for number in range(1, 5):
            if not self._join(look_up(self._continuations(free, f"longer-{number}")), free):
                break

    def _prose(self, id: str, content: Content | None = None) -> str:
        is_prose = self.texts.graph.sections[id].content_type in PROSE_TYPES
        return "\n".join(strings_in((content or self.finished[id]).elements)) if is_prose else ""

    def _in_sight(self, ids: list[str]) -> list[str]:
        graph = self.texts.graph
        return graph.body if set(graph.summaries).isdisjoint(ids) else [*graph.body, *graph.summaries]

    def rewrite_repeats(self, ids: list[str], look_up: Callable[[Steps], Contents]) -> None:
        changeable = {id for id in ids if self.texts.graph.sections[id].is_written and id not in self.revisions}
        seen, repeats = SeenSentences(), {}
        for id in self._in_sight(ids):
            if id in changeable and (repeated := seen.too_much_repeated_in(self._prose(id))):
                repeats[id] = repeated
            seen.add(self._prose(id))
        rewrites = look_up({id: {"step": "repeats", "repeated": repeated[:20]} for id, repeated in repeats.items()})
        for id, repeated in repeats.items():
            remaining = (
                SeenSentences(repeated).repeated_in(self._prose(id, rewrites[id])) if id in rewrites else repeated
            )
            content = rewrites[id] if len(remaining) < len(repeated) else self.finished[id]
            warnings = [f'It repeats an earlier section: "{prose.shortened(text, 30)}"' for text in remaining[:1]]
            notices = [*content.notices, *(Notice(kind="repeat", message=warning, section=id) for warning in warnings)]
            self.finished[id] = content.model_copy(update={"notices": notices})

    def _free_to_grow(self, ids: list[str]) -> list[str]:
        brief, sections = self.texts.journal.brief, self.texts.graph.sections
        if not words_wanted(brief, False) or (brief.slides and not brief.words) or any(e.words for e in brief.outline):
            return []
        return [
            id for id in ids if sections[id].is_written and not self.finished[id].error and id not in self.revisions
        ]

    def _continuations(self, ids: list[str], step: str) -> Steps:
        sections = self.texts.graph.sections
        sizes = {id: length_of(self.finished[id].elements) for id in ids}
        budget = sum(sections[id].words for id in ids)
        if (missing := budget - sum(sizes.values())) <= max(budget * (1 - 0.92), 30):
            return {}
        paragraphs = [id for id in ids if sections[id].content_type == "paragraph"]
        able = paragraphs or [id for id in ids if sections[id].content_type in PROSE_TYPES]
        chosen = sorted(able, key=lambda id: -sizes[id] / sections[id].words)[: math.ceil(missing / 60 / 2)]
        words = min(missing // max(len(chosen), 1), self.texts.journal.brief.max_section_length)
        return {
            id: {"step": step, "words": words, "so_far": prose.shortened(self._prose(id), 900, keep_end=True)}
            for id in chosen
        }

    def _join(self, additions: Contents, free: list[str]) -> bool:
        """Returns whether any section grew."""
        seen, grew = SeenSentences(map(self._prose, self._in_sight(free) if additions else ())), False
        for id, more in additions.items():
            content = self.finished[id]
            (element,), (addition,) = content.elements, more.elements
            longer: dict[str, Any]
            if self.texts.graph.sections[id].content_type == "paragraph":
                longer = {"text": f"{element['text']}\n\n{seen.news_in(str(addition['text']))}".rstrip()}
            else:
                news = [seen.news_in(str(item)) for item in addition["items"] if item not in element["items"]]
                longer = {"items": [*element["items"], *filter(None, news)]}
            if longer != element:
                notices = [*content.notices, *more.notices]
                self.finished[id], grew = content.model_copy(update={"elements": [longer], "notices": notices}), True
        return grew
