"""A note, a tip or a warning in a box."""

from collections.abc import Sequence

from docgen.document import Callout, CalloutKind, Quote, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call


class _Callout(SectionReply):
    kind: CalloutKind = "note"
    title: str = ""
    text: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        return Draft([Callout(kind=self.kind, title=self.title.strip(), text=filled(self.text.strip(), '"text"'))])


CALLOUT = Kind(
    name="callout",
    purpose="a note, tip or warning that the reader must not miss, in a box",
    element=Callout,
    lines=lambda callout: [callout.title, callout.text],
    given_by="text",
    call=writing_call("write_callout", _Callout),
    usual_words=40,
    reduce=lambda box: [section("quote", Quote(text=titled(box.title or box.kind.capitalize(), box.text, "\n\n")))],
)
