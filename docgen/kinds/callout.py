"""A note, a tip or a warning in a box."""

import re
from collections.abc import Sequence

from docgen.document import Callout, CalloutKind, Quote, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import Outright


class _Callout(SectionReply):
    kind: CalloutKind = "note"
    title: str = ""
    text: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        return Draft([Callout(kind=self.kind, title=self.title.strip(), text=filled(self.text.strip(), '"text"'))])


def _read(text: str) -> dict[str, str]:
    head = re.match(r"\s*(note|tip|warning) *\|(?:(.*)\n)?", text.strip(), re.I)
    return (
        {"kind": head[1].lower(), "title": head[2] or "", "text": text.strip()[head.end() :]}
        if head
        else {"text": text}
    )


CALLOUT = Kind(
    name="callout",
    purpose="a note, tip or warning that the reader must not miss, in a box",
    element=Callout,
    lines=lambda callout: [callout.title, callout.text],
    given_by="text",
    call=writing_call("write_callout", _Callout),
    outright=Outright('a line "note, tip or warning | title", then Markdown', _read),
    usual_words=40,
    room=30,
    reduce=lambda box: [section("quote", Quote(text=titled(box.title or box.kind.capitalize(), box.text, "\n\n")))],
)
