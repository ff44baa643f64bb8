"""A piece of source code."""

import re
from collections.abc import Sequence

from docgen.document import Code
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call


class _Code(SectionReply):
    language: str = ""
    code: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        code = re.sub(r"\A```\w*\n(.*)\n```\s*\Z", r"\1", self.code, flags=re.DOTALL)
        return Draft([Code(code=filled(code, '"code"'), language=self.language)])


CODE_BLOCK = Kind(
    name="code_block",
    purpose="source code or commands",
    element=Code,
    lines=lambda block: [block.code],
    given_by="code",
    call=writing_call("write_code", _Code),
    usual_words=40,
    makes_claims=False,
)
