"""Running prose: the one content type that can be continued where a reply stops."""

from collections.abc import Sequence

from docgen.calls import Derailed, bounded
from docgen.document import Text
from docgen.kinds.kind import MOST_SLIDE_POINTS, Draft, Kind, SectionReply, filled, writing_call
from docgen.text.tidying import breaks_off, is_gibberish, tidy, tidy_items, whole_sentences


class _Paragraph(SectionReply):
    text: str
    slide_points: list[str] = bounded([], maxItems=MOST_SLIDE_POINTS, itemLength=200)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        # A cut among the slide points leaves the text whole.
        text_is_cut = self._cut_off and "slide_points" not in self.model_fields_set
        if is_gibberish(self.text):
            raise Derailed('"text" is mostly symbols; write plain sentences')
        broke_off = not text_is_cut and breaks_off(self.text)
        text = tidy(filled(self.text, '"text"'), headings)
        if text_is_cut or broke_off:
            text = whole_sentences(text)
        if broke_off and not text:
            raise ValueError('"text" stops in mid-sentence; write quotation marks inside it as “ and ”')
        points = tidy_items(self.slide_points[:-1] if self._cut_off else self.slide_points)
        paragraph = Text(text=filled(text, '"text" has no whole sentence and'))
        return Draft([paragraph], points[:MOST_SLIDE_POINTS], cut_off=text_is_cut, broke_off=broke_off)


PARAGRAPH = Kind(
    name="paragraph",
    purpose="running prose",
    element=Text,
    lines=lambda paragraph: [paragraph.text],
    given_by="text",
    call=writing_call("write_paragraph", _Paragraph, spare_tokens=250, may_be_cut_off=True),
    usual_words=150,
    is_prose=True,
)
