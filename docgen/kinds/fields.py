"""Addresses and groups of labelled values, side by side."""

import re
from collections.abc import Sequence
from typing import Any

from docgen.calls import Reply, bounded
from docgen.document import Fields, Text, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, titled, writing_call
from docgen.kinds.outright import Outright, rows_of, split_title


class _Field(Reply):
    label: str = ""
    value: str


class _Group(Reply):
    title: str = ""
    items: list[_Field] = bounded(minItems=1)


class _Fields(SectionReply):
    groups: list[_Group] = bounded(minItems=1, maxItems=4)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        filled(" ".join(field.label + field.value for group in self.groups for field in group.items), '"groups"')
        return Draft([Fields.model_validate(group.model_dump()) for group in self.groups])


def _read(text: str) -> dict[str, Any]:
    def item(cells: list[str]) -> dict[str, str]:
        return {"label": cells[0], "value": " | ".join(cells[1:])} if cells[1:] else {"value": cells[0]}

    groups = map(split_title, re.split(r"\n\s*\n", text.strip()))
    return {"groups": [{"title": title, "items": list(map(item, rows_of(lines)))} for title, lines in groups]}


def _lines(group: Fields) -> list[str]:
    return [": ".join(filter(None, (field.label.rstrip(": "), field.value))) for field in group.items]


FIELDS = Kind(
    name="fields",
    purpose="addresses, or groups of labelled values such as a date or a name to fill in, side by side",
    element=Fields,
    lines=lambda group: [group.title, *_lines(group)],
    given_by="items",
    call=writing_call("write_fields", _Fields),
    outright=Outright(
        'groups with a blank line between them; in each, "# Title" if it has one, '
        'then lines of an address or lines "label | value"; underscores as a value are a line to write on, '
        "so give a name more of them than a number; a value with words between its blanks takes no label",
        _read,
    ),
    usual_words=30,
    room=30,
    side_by_side=True,
    reduce=lambda group: [section("paragraph", Text(text=titled(group.title, "\n".join(_lines(group)), "\n")))],
)
