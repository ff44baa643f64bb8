"""Blocks one after another, for a format that cannot put one inside another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from docgen.renderers.book.blocks import Block, Item, List, Quote


def unnested(blocks: Iterable[Block]) -> Iterator[Block]:
    """A list is cut where an item holds blocks, and those follow it. A callout keeps its own."""
    for block in blocks:
        if isinstance(block, List):
            items: list[Item] = []
            for item in block.items:
                items.append(replace(item, blocks=()))
                if item.blocks:
                    yield List(tuple(items))
                    yield from unnested(item.blocks)
                    items = []
            yield from [List(tuple(items))] if items else ()
        elif isinstance(block, Quote) and block.blocks:
            yield from [replace(block, blocks=())] if block.paragraphs else ()
            yield from unnested(block.blocks)
        else:
            yield block
