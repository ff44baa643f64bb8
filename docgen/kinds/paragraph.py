"""Running text in Markdown, which may hold lists, tables, maths and callouts."""

from collections.abc import Sequence

from docgen.calls import bounded
from docgen.document import Text
from docgen.kinds.kind import MOST_SLIDE_POINTS, Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright
from docgen.text.tidying import tidy_items, without_echoed_heading


class _Paragraph(SectionReply):
    text: str
    slide_points: list[str] = bounded([], maxItems=MOST_SLIDE_POINTS, itemLength=200)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        text = without_echoed_heading(filled(self.text, '"text"'), headings)
        return Draft([Text(text=text)], tidy_items(self.slide_points)[:MOST_SLIDE_POINTS])


PARAGRAPH = Kind(
    name="paragraph",
    purpose="running text of one or more paragraphs",
    element=Text,
    lines=lambda paragraph: [paragraph.text],
    given_by="text",
    call=writing_call("write_paragraph", _Paragraph, spare_tokens=500),
    outright=Outright("Markdown", lambda text: {"text": text}),
    usual_words=150,
    is_prose=True,
)
