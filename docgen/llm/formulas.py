"""Sections that read each other's cells cannot be written apart. A model writes and mends them in one piece."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from docgen.calls import ModelCall, Tokens
from docgen.document import Element, Table
from docgen.errors import ModelError
from docgen.formulas.calculation import Fault
from docgen.formulas.filling import refers_to_cells
from docgen.formulas.notation import MOST_LINES_SHOWN, written_table
from docgen.kinds import text_of
from docgen.llm.asker import Asker, Question
from docgen.llm.plan_replies import WrittenTogether
from docgen.roles.skeleton import PlannedSection, Skeleton
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.formulas import faults_in, planned_elements
from docgen.writing.tables import computed_draft

# Its size is the tokens that the sections are expected to take.
WRITE_CALCULATIONS = ModelCall(
    prompt="write_calculations", reply=WrittenTogether, limit=Tokens(2000, 2), usual=Tokens(100, 1), instructions=1200
)
_MOST_ROUNDS = 3
_TOKENS_PER_SECTION = 500


@dataclass(frozen=True)
class Calculator:
    asker: Asker
    skeleton: Skeleton
    library: Library

    async def settle(self) -> None:
        """Changes the sections' texts. A fault that stays becomes a warning when the document is rendered."""
        pool, left = self.asker.run.pool, self._left()
        if not (left or any(section.text for section in self.skeleton.sections)):
            return
        for number in range(_MOST_ROUNDS + bool(left)):
            faults = [] if left else await pool.slow(self._faults)
            if not (left or faults):
                break
            try:
                texts = await self.asker.ask(await pool.slow(self._question, number, left, faults))
            except ModelError:
                break
            changed = [s for s in self._open if texts.get(s.id, s.text) not in ("", s.text)]
            for section in changed:
                section.text, section.depends_on = texts[section.id], []
            if not (changed or left):
                break
            left = []
        await pool.slow(self._wait_for_data)

    @cached_property
    def _open(self) -> list[PlannedSection]:
        return [s for s in self.skeleton.sections if s.is_written and s.content_kind.outright and not s.query]

    def _left(self) -> list[PlannedSection]:
        left = [section for section in self._open if not section.text]
        is_due = self.skeleton.plan.genre.is_calculated and any(s.content_kind.shows_data for s in left)
        return left if is_due and len(self.skeleton.sections) > 1 else []

    @cached_property
    def _fixed(self) -> dict[str, list[Element]]:
        """What the brief gives, and the tables that queries give."""
        fixed = {section.id: section.given_elements for section in self.skeleton.sections if section.given}
        for section in self.skeleton.sections:
            if section.query and section.is_written and section.content_type == "table":
                with suppress(ValueError):  # its own step reports that
                    fixed[section.id] = computed_draft(section, section.query, self.library).elements
        return fixed

    def _read(self) -> tuple[dict[str, list[Element]], list[Fault]]:
        written, unreadable = {}, []
        for section in (section for section in self._open if section.text):
            try:
                written[section.id] = planned_elements(section)
            except ValueError as error:
                unreadable.append(Fault(section.id, f"the text cannot be read: {error}"))
        return written, unreadable

    def _faults(self) -> list[Fault]:
        plan, (written, unreadable) = self.skeleton.plan, self._read()
        if not (plan.genre.is_calculated or any(map(refers_to_cells, written.values()))):
            return []
        hints = (section.generation_hint for section in self.skeleton.sections if section.from_user)
        given = (text_of(elements) for elements in self._fixed.values())
        supplied = "\n".join([plan.prompt, *hints, *given, *(passage.text for passage in self.library.passages)])
        return unreadable or faults_in(written, self._fixed, plan, supplied)

    def _question(
        self, number: int, left: Sequence[PlannedSection], faults: Sequence[Fault]
    ) -> Question[WrittenTogether, dict[str, str]]:
        plan = self.skeleton.plan
        values = {
            "plan": plan,
            "sections": self.skeleton.sections,
            "fixed": {id: "\n".join(map(_shown, elements)) for id, elements in self._fixed.items()},
            "left": [section.id for section in left],
            "faults": faults,
            "has_data": bool(self.library.tables),
            "today": plan.today,
        }
        return Question(
            WRITE_CALCULATIONS,
            f"plan/calculations/{number}",
            values,
            read=lambda reply: {written.id: written.text.strip() for written in reply.sections},
            size=sum(prose.tokens(section.text) or _TOKENS_PER_SECTION for section in self._open),
            material={"passages": self.library.matching(plan.prompt, self.asker.model.context // 8)},
            bounds={"id": {"enum": [s.id for s in self._open]}, "sections": {"maxItems": len(self._open)}},
        )

    def _wait_for_data(self) -> None:
        """So that whoever is shown a section's results has the computed tables behind them."""
        data = [section.id for section in self.skeleton.sections if section.query and section.content_type == "table"]
        written = self._read()[0] if data else {}
        for section in self._open:
            if refers_to_cells(written.get(section.id, ())):
                section.depends_on = [*data]


def _shown(element: Element) -> str:
    return written_table(element, MOST_LINES_SHOWN) if isinstance(element, Table) else text_of([element])
