"""A quotation, set apart."""

from collections.abc import Sequence

from docgen.document import Quote
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call


class _Quote(SectionReply):
    text: str
    attribution: str = ""

    def as_draft(self, headings: Sequence[str]) -> Draft:
        text = filled(self.text.strip().strip('"“”„«»'), '"text"')
        return Draft([Quote(text=text, attribution=self.attribution.strip())])


QUOTE = Kind(
    name="quote",
    purpose="someone's exact words",
    element=Quote,
    lines=lambda quote: [quote.text, quote.attribution],
    given_by="text",
    call=writing_call("write_quote", _Quote),
    usual_words=25,
)
