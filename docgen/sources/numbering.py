"""Ids for passages and tables. One that a stored document cites keeps its meaning under a later reader."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import TypeVar

from docgen.sources.model import Passage, SourceTable
from docgen.text import prose

Item = TypeVar("Item", Passage, SourceTable)

_CITED_TEXT = 120  # tokens of a passage that a document keeps


def cited_text(passage: Passage) -> str:
    return prose.shortened(passage.text, _CITED_TEXT)


def place_of(table: SourceTable) -> Hashable:
    return table.page, table.slide, table.range.rpartition("!")[0]


def number(items: Sequence[Item], prefix: str, earlier: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """Each item gets the id of the earlier one with its key, or else an unused one. Returns those left without heir."""
    left = {item.id: item for item in earlier}
    taken = set(left)
    unused = (id for n in count(1) if (id := f"{prefix}{n}") not in taken)
    ids_by_key: dict[Hashable, list[str]] = {}
    for id, item in left.items():
        ids_by_key.setdefault(key(item), []).append(id)
    for item in items:
        ids = ids_by_key.get(key(item)) if ids_by_key else None
        item.id = ids.pop(0) if ids else next(unused)
        left.pop(item.id, None)
    return list(left.values())
