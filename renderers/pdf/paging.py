"""Strips onto pages."""

import math
from collections.abc import Callable, Iterator, Sequence

from docgen.renderers.pdf.marks import Strip, stack_height

Room = Callable[[int, bool], float]
"""The height free on the page with this index, upright or landscape."""


def paginate(strips: Sequence[Strip], room: Room) -> list[list[Strip]]:
    pages: list[list[Strip]] = []
    used, landscape = 0.0, False
    for group in _kept_together(strips):
        turned = any(strip.landscape for strip in group)
        # What no page could hold in one piece has to break somewhere after all.
        whole = stack_height(group) <= room(len(pages), turned) * 0.92
        for part in [group] if whole else [[strip] for strip in group]:
            height = stack_height(part)
            needed = used + part[0].space_before + height
            excess = needed - room(len(pages) - 1, turned) if pages and turned == landscape else math.inf
            elastic = max(part, key=lambda strip: strip.most_shrink)
            if excess <= elastic.most_shrink:
                used = needed - max(excess, 0)
                if excess > 0:
                    elastic.shrink(excess)
            else:
                pages.append([part[0].table_head] if part[0].table_head else [])
                used, landscape = stack_height(pages[-1]) + height, turned
            for strip in part:
                strip.landscape = turned
            pages[-1] += part
    return pages


def _kept_together(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        group.append(strip)
        if not strip.keep_with_next:
            yield group
            group = []
    if group:
        yield group
