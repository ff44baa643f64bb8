"""A quotation, set apart."""

import re
from collections.abc import Sequence

from docgen.document import Quote
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright


class _Quote(SectionReply):
    text: str
    attribution: str = ""

    def as_draft(self, headings: Sequence[str]) -> Draft:
        text = filled(self.text.strip().strip('"“”„«»'), '"text"')
        return Draft([Quote(text=text, attribution=self.attribution.strip())])


def _read(text: str) -> dict[str, str]:
    words, *speaker = re.split(r"\n *(?:[—–―]|--?) *(?=.+\Z)", text.strip())
    return {"text": words, "attribution": "".join(speaker)}


QUOTE = Kind(
    name="quote",
    purpose="someone's exact words",
    element=Quote,
    lines=lambda quote: [quote.text, quote.attribution],
    given_by="text",
    call=writing_call("write_quote", _Quote),
    outright=Outright('the exact words, then a line "— who said them"', _read),
    usual_words=25,
)
