"""Lists, with bullets or with numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from docgen.calls import bounded
from docgen.document import Items, ListItem
from docgen.kinds.kind import MOST_SLIDE_POINTS, Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright
from docgen.text.tidying import tidy_items


class _List(SectionReply):
    items: list[str] = bounded(minItems=1)
    slide_points: list[str] = bounded([], maxItems=MOST_SLIDE_POINTS, itemLength=200)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        items = tidy_items(self.items)
        filled(" ".join(items), '"items"')
        return Draft([Items(items=[*items])], tidy_items(self.slide_points)[:MOST_SLIDE_POINTS])


def _lines(parent: Items | ListItem) -> Iterator[str]:
    for item in parent.items:
        yield from [item] if isinstance(item, str) else [item.text, *_lines(item)]


BULLET_LIST = Kind(
    name="bullet_list",
    purpose="points in no order",
    element=Items,
    lines=_lines,
    given_by="items",
    call=writing_call("write_list", _List),
    outright=Outright(
        "an item a line; an indented line belongs to the one before", lambda text: {"items": re.split(r"\n(?! )", text)}
    ),
    usual_words=60,
    is_prose=True,
)
NUMBERED_LIST = replace(BULLET_LIST, name="numbered_list", purpose="points in the order of doing or of rank")
