"""What waits for what. A step is a section, by its id, or a review."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from docgen.document import Table
from docgen.roles.skeleton import EVERYTHING, PlannedSection, Skeleton
from docgen.writing.formulas import planned_elements

BODY_REVIEW, SUMMARY_REVIEW = "@review", "@review-summaries"
"""The steps that mend repeats and length. The first follows the body, the summaries follow it, and the second them."""
PAGE_REVIEW = "@review-pages"
"""The last step of a document that is asked to fill so many pages."""
_REMEMBERED = 8  # sections that a writer sees when they are written one after another


@dataclass(frozen=True)
class SectionGraph:
    skeleton: Skeleton
    parallel: bool

    @cached_property
    def sections(self) -> dict[str, PlannedSection]:
        return {section.id: section for section in self.skeleton.sections}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {id: position for position, id in enumerate(self.sections)}

    @cached_property
    def slides(self) -> dict[str, list[PlannedSection]]:
        """For each section, all that stand on its slide: a heading, and what follows until the next."""
        slides: dict[str, list[PlannedSection]] = {}
        slide: list[PlannedSection] = []
        for id, section in self.sections.items():
            slide = slides[id] = [] if section.level else slide
            slide.append(section)
        return slides

    @cached_property
    def planned_tables(self) -> dict[str, Table]:
        """Those that the brief gives or the planner wrote. Any section can read their cells without waiting."""
        tables: dict[str, Table] = {}
        for section in (section for section in self.sections.values() if section.content_type == "table"):
            with suppress(ValueError):  # its writer is asked again
                if isinstance(table := next(iter(planned_elements(section)), None), Table):
                    tables[section.id] = table
        return tables

    @cached_property
    def late(self) -> set[str]:
        """Summaries, and what depends on one."""
        late = {id for id, section in self.sections.items() if EVERYTHING in section.depends_on}
        while more := {id for id, s in self.sections.items() if id not in late and not late.isdisjoint(s.depends_on)}:
            late |= more
        return late

    @cached_property
    def texts(self) -> list[str]:
        return [id for id, section in self.sections.items() if section.is_body_text]

    @cached_property
    def body(self) -> list[str]:
        return [id for id in self.texts if id not in self.late]

    @cached_property
    def reviews(self) -> dict[str, list[str]]:
        """The steps of review, in their order, and the sections that each may change."""
        summaries = [id for id in self.texts if id in self.late]
        reviews = {BODY_REVIEW: self.body} | ({SUMMARY_REVIEW: summaries} if summaries else {})
        length = self.skeleton.plan.length
        return reviews | ({PAGE_REVIEW: self.body} if length and length.pages and not length.words else {})

    @cached_property
    def _sequence(self) -> list[str]:
        """The order of the document, except where a section needs a later one."""
        sequence: dict[str, None] = {}
        for start in [*self.body, *(id for id in self.sections if id in self.late)]:
            stack = [start]
            while stack:
                waiting = [
                    need for need in self.sections[stack[-1]].depends_on if need != EVERYTHING and need not in sequence
                ]
                if waiting:
                    stack.append(waiting[0])
                else:
                    sequence[stack.pop()] = None
        return list(sequence)

    def needs(self, id: str) -> list[str]:
        """The sections whose finished content this one is shown."""
        section = self.sections[id]
        needs = [other for need in section.depends_on for other in (self.body if need == EVERYTHING else [need])]
        if not self.parallel and section.is_written:
            position = self._sequence.index(id)
            needs += self._sequence[max(position - _REMEMBERED, 0) : position]
        return list(dict.fromkeys(needs))

    def waits_for(self) -> dict[str, list[str]]:
        graph = {
            id: [BODY_REVIEW if need == EVERYTHING else need for need in section.depends_on]
            for id, section in self.sections.items()
        }
        if not self.parallel:
            steps = [*self._sequence, *(id for id, section in self.sections.items() if section.is_drawn)]
            for before, after in pairwise(steps):
                graph[after] = list(dict.fromkeys([*graph[after], before]))
        return graph | {step: self.reads(step) if step == PAGE_REVIEW else ids for step, ids in self.reviews.items()}

    def reads(self, step: str) -> list[str]:
        """The steps whose results this one starts from. Only what comes after a review sees its rewrites."""
        if step == BODY_REVIEW:
            return self.body
        if step == SUMMARY_REVIEW:
            return [*self.texts, BODY_REVIEW]
        if step == PAGE_REVIEW:
            return [*self.sections, *(review for review in self.reviews if review != step)]
        return [*self.needs(step), *([BODY_REVIEW] if step in self.late else ())]

    @cached_property
    def neighbours(self) -> dict[str, tuple[str | None, str | None]]:
        """The texts before and after each text."""
        return dict(zip(self.texts, zip([None, *self.texts], [*self.texts[1:], None], strict=False), strict=False))
