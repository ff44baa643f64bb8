"""A few figures, set large."""

from collections.abc import Sequence

from docgen.calls import Reply, bounded
from docgen.document import AnySection, KeyFigures, Table, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import item_lines


class _Figure(Reply):
    value: str
    label: str
    change: str = ""


class _KeyFigures(SectionReply):
    items: list[_Figure] = bounded(minItems=1, maxItems=8)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        filled(" ".join(figure.value for figure in self.items), '"items"')
        return Draft([KeyFigures.model_validate(self.model_dump())])


def _reduce(figures: KeyFigures) -> list[AnySection]:
    width = 3 if any(figure.change for figure in figures.items) else 2
    return [section("table", Table(rows=[[*(f.label, f.value, f.change)[:width]] for f in figures.items]))]


KEY_FIGURES = Kind(
    name="key_figures",
    purpose="two to four headline figures, set large",
    element=KeyFigures,
    lines=lambda figures: [f"{figure.label}: {figure.value} {figure.change}".strip() for figure in figures.items],
    given_by="items",
    call=writing_call("write_key_figures", _KeyFigures),
    outright=item_lines("value", "label", "change"),
    usual_words=20,
    room=55,
    takes_query=True,
    reduce=_reduce,
)
