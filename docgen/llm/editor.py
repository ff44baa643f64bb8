"""A model turns an instruction about a whole document into edits."""

from collections.abc import Callable, Sequence
from typing import Literal, assert_never, get_args

from pydantic.json_schema import SkipJsonSchema

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.document import ChartKind
from docgen.kinds import KINDS
from docgen.llm.asker import Asker, Question
from docgen.llm.material import planning_material
from docgen.llm.plan_replies import PlanEntry, planned_section
from docgen.roles.edits import (
    Add,
    Edit,
    EditingTask,
    EditList,
    Move,
    Place,
    Remove,
    Retitle,
    Rewrite,
    SetCaption,
    SetChartKind,
    SetTitle,
)
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library
from docgen.text.quotes import typographic

_MOST_EDITS, _MOST_ADDED = 60, 12
_MOST_MATERIAL = 3000  # tokens


class _Added(PlanEntry):
    """A writer writes it, so that it is written from the sources and checked."""

    text: SkipJsonSchema[str] = ""


class _Edit(Reply):
    action: Literal["remove", "add", "move", "rewrite", "retitle", "caption", "chart", "title"]
    section: str = bounded("", maxLength=100)
    value: str = bounded("", maxLength=800)
    before: str = bounded("", maxLength=100)
    after: str = bounded("", maxLength=100)
    level: int = 0
    sections: list[_Added] = bounded([], maxItems=_MOST_ADDED)

    def as_edit(self, task: EditingTask) -> Edit:
        id = self.section.strip().lstrip("#")
        match self.action:
            case "remove":
                return Remove(id)
            case "add":
                return Add(self._added(task), self._place())
            case "move":
                return Move(id, self._place(), min(max(self.level, 0), 6))
            case "rewrite":
                return Rewrite(id, self._value())
            case "retitle":
                return Retitle(id, self._wording(task))
            case "caption":
                return SetCaption(id, self._wording(task))
            case "chart":
                return SetChartKind(id, self._chart_kind())
            case "title":
                return SetTitle(self._wording(task))
            case _:
                assert_never(self.action)

    def _value(self) -> str:
        if not self.value.strip():
            raise ValueError(f'"{self.action}" needs a "value"')
        return " ".join(self.value.split())

    def _wording(self, task: EditingTask) -> str:
        return typographic(self._value(), language=task.plan.language)

    def _chart_kind(self) -> ChartKind:
        kinds: dict[str, ChartKind] = {kind: kind for kind in get_args(ChartKind)}
        if self._value() not in kinds:
            raise ValueError(f'"{self.value}" is no kind of chart; there are {", ".join(kinds)}')
        return kinds[self._value()]

    def _place(self) -> Place:
        if not (beside := (self.after.strip() or self.before.strip()).lstrip("#")):
            raise ValueError(f'"{self.action}" needs "before" or "after"')
        return Place(beside, is_after=bool(self.after.strip()))

    def _added(self, task: EditingTask) -> list[PlannedSection]:
        sections = [planned_section(entry, task.plan.genre, task.findings) for entry in self.sections]
        if not sections or not all(section.generation_hint for section in sections):
            raise ValueError('"add" needs "sections", each with a "generation_hint"')
        for section in sections:
            section.words = min(section.words, task.longest)
        return sections


class _Edits(Reply):
    edits: list[_Edit] = bounded([], maxItems=_MOST_EDITS)
    unmet: list[str] = bounded([], maxItems=8, itemLength=300)


# Its size is the number of sections, each of which may need an edit.
PLAN_EDITS = ModelCall(prompt="plan_edits", reply=_Edits, limit=Tokens(2000, 80), usual=Tokens(400), most_asks=3)


async def plan_edits(
    task: EditingTask, check: Callable[[Sequence[Edit]], object], asker: Asker, library: Library
) -> EditList:
    def read(reply: _Edits) -> EditList:
        found = EditList([edit.as_edit(task) for edit in reply.edits], list(filter(None, map(str.strip, reply.unmet))))
        if not (found.edits or found.unmet):
            raise ValueError('give "edits", or say in "unmet" why there are none')
        check(found.edits)
        return found

    room = min(asker.model.context // 8, _MOST_MATERIAL)
    material = await asker.run.pool.slow(lambda: planning_material(library, task.instruction, room, survey=True))
    question = Question(
        PLAN_EDITS,
        "edits",
        {"editing": task, "plan": task.plan, "kinds": list(KINDS.values())},
        read=read,
        size=min(len(task.outline), _MOST_EDITS),
        material={"passages": material["passages"], "tables": material["tables"], "findings": task.findings},
        bounds=dict.fromkeys(() if task.findings else ("findings", "show")),
    )
    return await asker.ask(question)
