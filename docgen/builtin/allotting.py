"""Sharing the sources' passages out among sections."""

import math
from collections.abc import Sequence
from typing import TypeVar

from docgen.builtin.passages import is_usable
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library
from docgen.text import prose

T = TypeVar("T")


def shares(items: Sequence[T], count: int) -> list[list[T]]:
    return [
        list(items[math.ceil(len(items) * n / count) : math.ceil(len(items) * (n + 1) / count)]) for n in range(count)
    ]


def allot(sections: Sequence[PlannedSection], library: Library) -> None:
    """A heading that the sources have too brings its own passages. Other sections take what matches their hint best."""
    wanting = [section for section in sections if not section.content_kind.shows_data]
    free = {number: passage for number, passage in enumerate(library.passages) if is_usable(passage)}
    scores = [
        library.index.scores(f"{section.generation_hint} {section.generation_hint} {section.heading}")
        for section in wanting
    ]

    def affinity(index: int, number: int) -> float:
        section, passage = wanting[index], free[number]
        if section.content_type in ("quote", "code_block") and passage.kind != section.content_type:
            return 0
        same_heading = section.heading.casefold() in map(str.casefold, passage.headings[-2:])
        same_kind = (
            passage.kind.endswith("_list")
            if section.content_type.endswith("_list")
            else passage.kind == section.content_type
        )
        return (scores[index].get(number, 0) + 100 * same_heading) * (1 if same_kind else 0.4)

    pairs = [
        (affinity(index, number), index, number)
        for index in range(len(wanting))
        for number in scores[index]
        if number in free
    ]
    best = [0.0] * len(wanting)
    taken: list[list[int]] = [[] for _ in wanting]
    for first_choice in (True, False):  # every section gets one passage before any gets two
        for score, index, number in sorted(pairs, key=lambda pair: (-pair[0], pair[2], pair[1])):
            section = wanting[index]
            size = sum(prose.length(library.passages[chosen].text) for chosen in taken[index])
            more = (
                section.content_kind.is_prose
                and score >= best[index] * 0.5
                and not (section.binding and size >= section.words * 0.9)
            )
            if score and number in free and (not taken[index] if first_choice else more):
                best[index] = max(best[index], score)
                taken[index].append(number)
                del free[number]
    for section, numbers in zip(wanting, taken, strict=True):
        section.passages = [library.passages[number].id for number in sorted(numbers)]
        section.words = sum(prose.length(library.passages[number].text) for number in numbers)
