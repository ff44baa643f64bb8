"""A text that is shown to be studied, such as an e-mail or a letter, with notes on its marked phrases."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from docgen.calls import Reply, bounded
from docgen.document import MOST_ANNOTATIONS, AnySection, Items, Quote, Specimen, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import Outright, item_lines
from docgen.text.markdown.patterns import CODE_SPAN

MARKED = re.compile(r"==(?=[^\s=])(.{1,500}?)(?<=[^\s=])==")
_NOTES = item_lines("title", "text")


class _Field(Reply):
    label: str
    value: str


class _Note(Reply):
    title: str
    text: str = ""


class _Specimen(SectionReply):
    header: list[_Field] = bounded([], maxItems=6)
    text: str
    annotations: list[_Note] = bounded([], maxItems=MOST_ANNOTATIONS)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        whole = "\n".join([*(field.value for field in self.header), filled(self.text, '"text"')])
        marks = len(MARKED.findall(CODE_SPAN.sub("code", whole)))
        if marks != len(self.annotations):
            raise ValueError(f"each ==marked phrase== needs one note; {marks} are marked for {len(self.annotations)}")
        return Draft([Specimen.model_validate(self.model_dump())])


def _read(text: str) -> dict[str, Any]:
    *shown, notes = re.split(r"^ *-{3,} *$", text.strip(), flags=re.M)
    if not shown or (notes.strip() and "|" not in notes):
        shown, notes = [*shown, notes], ""
    lines = "\n".join(shown).split("\n")
    header = [line.partition("|") for line in takewhile(lambda line: "|" in line, lines)]
    return {
        "header": [{"label": label.strip(), "value": value.strip()} for label, _, value in header],
        "text": "\n".join(lines[len(header) :]).strip(),
        "annotations": _NOTES.read(notes)["items"],
    }


def _header(specimen: Specimen) -> list[str]:
    return [": ".join(filter(None, (field.label, field.value))) for field in specimen.header]


def _reduce(specimen: Specimen) -> list[AnySection]:
    text = "\n\n".join(filter(None, ("\n".join(_header(specimen)), specimen.text)))
    notes = Items(items=[titled(note.title, note.text) for note in specimen.annotations])
    shown = section("quote", Quote(text=MARKED.sub(r"**\1**", text)))
    return [shown, section("numbered_list", notes)] if notes.items else [shown]


SPECIMEN = Kind(
    name="specimen",
    purpose="an e-mail, a message, a letter or a passage to study, with numbered notes on its marked phrases",
    element=Specimen,
    lines=lambda specimen: [
        *_header(specimen),
        specimen.text,
        *(line for note in specimen.annotations for line in (note.title, note.text)),
    ],
    given_by="text",
    call=writing_call("write_specimen", _Specimen),
    outright=Outright(
        'lines "label | value" if it has a header such as From and Subject, a blank line, then its text; to annotate '
        'it, mark phrases ==like this== and end with a line "---" and a line "title | note" for each, in their order',
        _read,
    ),
    usual_words=110,
    room=90,
    makes_claims=False,
    reduce=_reduce,
)
