"""A piece of source code."""

import re
from collections.abc import Sequence

from docgen.document import Code
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright
from docgen.text.tidying import without_fence


class _Code(SectionReply):
    language: str = ""
    code: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        code = without_fence(self.code)
        return Draft([Code(code=filled(code, '"code"'), language=self.language)])


def _read(text: str) -> dict[str, str]:
    fence = re.match(r"```(\S*)", text)
    return {"language": fence[1] if fence else "", "code": text}


CODE_BLOCK = Kind(
    name="code_block",
    purpose="source code or commands",
    element=Code,
    lines=lambda block: [block.code],
    given_by="code",
    call=writing_call("write_code", _Code),
    outright=Outright("the code, between a line ```language and a line ```", _read),
    usual_words=40,
    room=50,
    makes_claims=False,
)
