"""Points of equal rank, side by side."""

import re
from collections.abc import Sequence
from typing import Any

from docgen.calls import Reply, bounded
from docgen.document import Cards, Items, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import Outright, item_lines
from docgen.text.icons import find_icon


class _Card(Reply):
    title: str
    text: str
    icon: str = ""


class _Cards(SectionReply):
    items: list[_Card] = bounded(minItems=1, maxItems=9)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        filled(" ".join(card.title + card.text for card in self.items), '"items"')
        if unknown := [card.icon for card in self.items if card.icon and not find_icon(card.icon)]:
            raise ValueError(f"Lucide has no icon called {', '.join(unknown)}; use a plainer name")
        return Draft([Cards.model_validate(self.model_dump())])


_LINES = item_lines("title", "text", "icon")
_POINT = re.compile(r"\s*[-*] +([^|]+)")


def _read(text: str) -> dict[str, Any]:
    """Lines such as "- a point" under a card are further lines of its text."""
    heads: list[str] = []
    points: list[list[str]] = []
    for line in filter(str.strip, text.split("\n")):
        if heads and (point := _POINT.fullmatch(line)):
            points[-1].append(point[1].strip())
        else:
            heads.append(line)
            points.append([])
    if not any(points):
        return _LINES.read(text)
    cards = zip(_LINES.read("\n".join(heads))["items"], points, strict=True)
    return {"items": [card | {"text": "\n".join([card.get("text", ""), *more]).strip()} for card, more in cards]}


CARDS = Kind(
    name="cards",
    purpose="two to six points of equal rank, or options to compare, side by side with icons",
    element=Cards,
    lines=lambda cards: [line for card in cards.items for line in (card.title, card.text)],
    given_by="items",
    call=writing_call("write_cards", _Cards),
    outright=Outright(_LINES.form, _read),
    usual_words=80,
    room=50,
    reduce=lambda cards: [section("bullet_list", Items(items=[titled(card.title, card.text) for card in cards.items]))],
)
