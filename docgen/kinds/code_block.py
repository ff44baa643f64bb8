"""A piece of source code."""

from collections.abc import Sequence

from docgen.document import Code
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.text.tidying import without_fence


class _Code(SectionReply):
    language: str = ""
    code: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        code = without_fence(self.code)
        return Draft([Code(code=filled(code, '"code"'), language=self.language)])


CODE_BLOCK = Kind(
    name="code_block",
    purpose="source code or commands",
    element=Code,
    lines=lambda block: [block.code],
    given_by="code",
    call=writing_call("write_code", _Code),
    usual_words=40,
    room=50,
    makes_claims=False,
)
