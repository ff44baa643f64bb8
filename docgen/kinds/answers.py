"""The answers to the questions that came before."""

from collections.abc import Sequence

from docgen.calls import Reply, bounded
from docgen.document import Answers, Items, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import item_lines


class _Answer(Reply):
    answer: str
    reason: str = ""


class _Answers(SectionReply):
    items: list[_Answer] = bounded(minItems=1)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        filled(" ".join(item.answer for item in self.items), '"items"')
        return Draft([Answers.model_validate(self.model_dump())])


ANSWERS = Kind(
    name="answers",
    purpose="the key to the questions before it, on which it depends; not on a sheet that pupils fill in",
    element=Answers,
    lines=lambda answers: [line for item in answers.items for line in (item.answer, item.reason)],
    given_by="items",
    call=writing_call("write_answers", _Answers),
    outright=item_lines("answer", "reason", note=" question, where the answer has the words of the right choice"),
    usual_words=50,
    reduce=lambda key: [section("numbered_list", Items(items=[titled(one.answer, one.reason) for one in key.items]))],
)
