"""A document under way: what waits for what, and what each section's step is given."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from docgen.pipeline.inputs import Inputs
from docgen.roles.pictures import PictureTask, members_in
from docgen.roles.skeleton import EVERYTHING, Content, PlannedSection, Skeleton
from docgen.roles.tasks import Excerpt, WritingTask
from docgen.sources.library import Library
from docgen.text import prose

Id = TypeVar("Id", str, int)

BODY_REVIEW, SUMMARY_REVIEW = "@review", "@review-summaries"
"""The steps that mend repeats and length. The first follows the body, the summaries follow it, and the second them."""
_REMEMBERED = 8  # sections that a writer sees when they are written one after another
_LONGEST_HINT = 120  # tokens of a neighbour's hint
_SHORTEST_EXCERPT = 40  # tokens


class Schedule(Generic[Id]):
    """What may start next is a pure function of the plan and of what has finished."""

    def __init__(self, waits_for: Mapping[Id, Sequence[Id]]) -> None:
        self._missing: dict[Id, int] = {id: len(needs) for id, needs in waits_for.items()}
        self._followers: dict[Id, list[Id]] = {id: [] for id in waits_for}
        for id, needs in waits_for.items():
            for need in needs:
                self._followers[need].append(id)

    def start(self) -> list[Id]:
        return [id for id, missing in self._missing.items() if not missing]

    def finish(self, id: Id) -> list[Id]:
        for follower in self._followers[id]:
            self._missing[follower] -= 1
        return [follower for follower in self._followers[id] if not self._missing[follower]]


@dataclass
class Work:
    order: Inputs
    skeleton: Skeleton
    library: Library
    finished: dict[str, Content] = field(default_factory=dict)

    def afresh(self) -> "Work":
        """With nothing finished, but without working out again what follows from the skeleton."""
        _ = self.reviews, self._neighbours
        twin = copy.copy(self)
        twin.finished = {}
        return twin

    @cached_property
    def sections(self) -> dict[str, PlannedSection]:
        return {section.id: section for section in self.skeleton.sections}

    @cached_property
    def late(self) -> set[str]:
        """Summaries, and what depends on one."""
        late = {id for id, section in self.sections.items() if EVERYTHING in section.depends_on}
        while more := {id for id, s in self.sections.items() if id not in late and not late.isdisjoint(s.depends_on)}:
            late |= more
        return late

    @cached_property
    def _texts(self) -> list[str]:
        return [id for id, section in self.sections.items() if section.content_type not in ("image", "heading")]

    @cached_property
    def body(self) -> list[str]:
        return [id for id in self._texts if id not in self.late]

    @cached_property
    def reviews(self) -> dict[str, list[str]]:
        """The steps of review, in their order, and the sections that each may change."""
        summaries = [id for id in self._texts if id in self.late]
        return {BODY_REVIEW: self.body} | ({SUMMARY_REVIEW: summaries} if summaries else {})

    @cached_property
    def _sequence(self) -> list[str]:
        """The order of the document, except where a section needs a later one."""
        sequence: dict[str, None] = {}
        for start in [*self.body, *(id for id in self.sections if id in self.late)]:
            stack = [start]
            while stack:
                waiting = [
                    own for own in self.sections[stack[-1]].depends_on if own != EVERYTHING and own not in sequence
                ]
                if waiting:
                    stack.append(waiting[0])
                else:
                    sequence[stack.pop()] = None
        return list(sequence)

    def needs(self, id: str) -> list[str]:
        """The sections whose finished content this one is shown."""
        section = self.sections[id]
        needs = [own for need in section.depends_on for own in (self.body if need == EVERYTHING else [need])]
        if not self.order.brief.parallel and section.is_written:
            position = self._sequence.index(id)
            needs += self._sequence[max(position - _REMEMBERED, 0) : position]
        return list(dict.fromkeys(needs))

    def waits_for(self) -> dict[str, list[str]]:
        graph = {
            id: [BODY_REVIEW if own == EVERYTHING else own for own in section.depends_on]
            for id, section in self.sections.items()
        }
        if not self.order.brief.parallel:
            steps = [*self._sequence, *(id for id, section in self.sections.items() if section.is_drawn)]
            for before, after in pairwise(steps):
                graph[after] = list(dict.fromkeys([*graph[after], before]))
        return graph | self.reviews

    def reads(self, step: str) -> list[str]:
        """The steps whose results this one starts from. Only what comes after a review sees its rewrites."""
        if step == BODY_REVIEW:
            return self.body
        if step == SUMMARY_REVIEW:
            return [*self._texts, BODY_REVIEW]
        return [*self.needs(step), *([BODY_REVIEW] if step in self.late else ())]

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, str]]:
        texts = [self.sections[id] for id in self._texts]
        hints = [
            prose.shortened(
                s.generation_hint or " ".join(prose.strings_in(s.given)),
                _LONGEST_HINT,
                keep_end=bool(s.given),
            )
            for s in texts
        ]
        return {
            s.id: around for s, around in zip(texts, zip(["", *hints], [*hints[1:], ""], strict=False), strict=True)
        }

    def writing_task(self, id: str, source_tokens: int) -> WritingTask:
        section, library = self.sections[id], self.library
        query = f"{section.heading} {section.generation_hint} {section.search_terms}"
        earlier = self._excerpts(id, source_tokens) if source_tokens else []
        room = source_tokens // 2 if EVERYTHING in section.depends_on else source_tokens
        before, after = self._neighbours[id]
        return WritingTask(
            plan=self.skeleton.plan, section=section, before=before, after=after, words=section.words, earlier=earlier,
            passages=library.matching(query, room) if room else [], has_all_sources=library.size <= room,
        )  # fmt: skip

    def _excerpts(self, id: str, room: int) -> list[Excerpt]:
        """However many sections there are, together they take no more than `room`."""
        needs = [own for own in self.needs(id) if own in self.finished and not self.finished[own].error]
        needs = needs[:: len(needs) * _SHORTEST_EXCERPT // room + 1]
        sums_up = EVERYTHING in self.sections[id].depends_on
        excerpts = []
        for own in needs:
            content, section = self.finished[own], self.sections[own]
            origin = next((element["origin"]["passage"] for element in content.elements if "origin" in element), "")
            text = "\n".join(prose.strings_in([_readable(element) for element in content.elements]))
            excerpts.append(
                Excerpt(
                    about=prose.shortened(section.heading or section.generation_hint, 20),
                    text=prose.shortened(
                        text, room // len(needs), keep_end=section.content_type == "paragraph" and not sums_up
                    ),
                    computed_from=origin,
                    is_evidence=not any(notice.kind == "unsupported" for notice in content.notices),
                )
            )
        return excerpts

    def picture_task(self, id: str) -> PictureTask:
        section, plan = self.sections[id], self.skeleton.plan
        references = [
            picture for own in section.depends_on if own in self.finished and (picture := self.finished[own].picture)
        ]
        return PictureTask(
            id=id, prompt=section.image_prompt, cast=members_in(section.image_prompt, plan.cast), style=plan.style,
            size=self.order.frame.picture_size, references=references[:4],
        )  # fmt: skip


def _readable(element: dict[str, object]) -> dict[str, object]:
    """A computed table holds shares as fractions; a writer should see what the reader will."""
    kinds, rows = element.get("columnTypes"), element.get("rows")
    if not isinstance(kinds, list) or not isinstance(rows, list):
        return element
    shown = [
        [
            f"{v * 100:.10g}%" if k == "percent" and isinstance(v, int | float) else v
            for v, k in zip(row, kinds, strict=False)
        ]
        for row in rows
    ]
    return element | {"rows": shown}
