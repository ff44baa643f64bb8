"""A diagram, written in Mermaid."""

from collections.abc import Sequence

from docgen.document import AnySection, Code, Diagram, Text, section
from docgen.kinds.kind import Draft, Kind, SectionReply, writing_call
from docgen.text import mermaid
from docgen.text.tidying import without_fence


class _Diagram(SectionReply):
    source: str
    caption: str = ""
    alt_text: str = ""

    def as_draft(self, headings: Sequence[str]) -> Draft:
        source = without_fence(self.source)
        try:
            mermaid.check(source)
        except ValueError as error:
            raise ValueError(f'"source" cannot be drawn: {error}') from None
        return Draft([Diagram(source=source, caption=self.caption.strip(), altText=self.alt_text.strip())])


def _reduce(diagram: Diagram) -> list[AnySection]:
    said = "\n".join(filter(None, (diagram.caption, diagram.alt_text)))
    code = section("code_block", Code(code=diagram.source, language="mermaid"))
    return [code, section("paragraph", Text(text=said))] if said else [code]


DIAGRAM = Kind(
    name="diagram",
    purpose="a flow chart with decisions and loops, or a sequence, state or Gantt diagram",
    element=Diagram,
    lines=lambda diagram: [diagram.caption, diagram.source],
    given_by="source",
    call=writing_call("write_diagram", _Diagram, spare_tokens=1500),
    usual_words=40,
    room=240,
    has_words=False,
    is_exhibit=True,
    makes_claims=False,
    reduce=_reduce,
)
