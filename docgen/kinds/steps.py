"""A process, or with dates a timeline."""

from collections.abc import Sequence

from docgen.calls import Reply, bounded
from docgen.document import AnySection, Items, Steps, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import item_lines


class _Step(Reply):
    label: str = ""
    title: str
    text: str = ""


class _Steps(SectionReply):
    items: list[_Step] = bounded(minItems=1)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        filled(" ".join(step.title + step.text for step in self.items), '"items"')
        return Draft([Steps.model_validate(self.model_dump())])


def is_timeline(steps: Steps) -> bool:
    """Whether its labels say more than the order of the steps."""
    return any(step.label.strip(". ") not in ("", str(number)) for number, step in enumerate(steps.items, 1))


def _reduce(steps: Steps) -> list[AnySection]:
    if not is_timeline(steps):
        return [section("numbered_list", Items(items=[titled(step.title, step.text) for step in steps.items]))]
    lines = [titled(" – ".join(filter(None, (step.label, step.title))), step.text) for step in steps.items]
    return [section("bullet_list", Items(items=[*lines]))]


STEPS = Kind(
    name="steps",
    purpose="a process of a few steps in a row, or a timeline of dates",
    element=Steps,
    lines=lambda steps: [line for step in steps.items for line in (step.label, step.title, step.text)],
    given_by="items",
    call=writing_call("write_steps", _Steps),
    outright=item_lines("title", "text", "label", note=", where the label is a date or is left out"),
    usual_words=80,
    room=40,
    reduce=_reduce,
)
