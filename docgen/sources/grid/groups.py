"""The groups that a table's rows belong to, which would be lost with the rows that are no data."""

from collections.abc import Collection, Sequence

from docgen.sources.grid.cells import Line
from docgen.sources.totals import Entry


def groups_of(body: Sequence[Line], section_labels: Collection[int], entries: Sequence[Entry]) -> dict[int, str]:
    """By the number of each row that has one. `section_labels` are the numbers of the rows that only name others."""
    if section_labels:
        return _under_labels(body, section_labels, {entry.row.number for entry in entries if entry.parts})
    groups: dict[int, str] = {}
    for entry in entries:
        if entry.labels and not entry.sign and entry.parts and entry.row.number < entry.parts[0].row.number:
            groups |= {part.row.number: entry.labels[-1] for part in entry.parts}
    return groups


def _under_labels(body: Sequence[Line], section_labels: Collection[int], sums: Collection[int]) -> dict[int, str]:
    """A section ends with the sum of its rows."""
    groups, label = {}, ""
    for line in body:
        if line.number in section_labels:
            label = line.texts[line.filled[-1]].rstrip(": ")
        elif label:
            groups[line.number] = label
            label = "" if line.number in sums else label
    return groups
