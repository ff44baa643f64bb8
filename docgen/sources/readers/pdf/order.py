"""The order of reading. A file's own order is nearly always right, so only columns drawn out of turn are mended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from docgen.sources.readers.pdf.lines import Line
from docgen.sources.readers.pdf.right_to_left import is_right_to_left
from docgen.text import prose

_WIDE = 8  # type sizes: a narrower line says little about columns


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Whole lines: the parts that follow each other on one baseline are joined."""
    for gutter in _gutters(lines):
        for band in _bands(lines, gutter):
            lines = _column_by_column(lines, band, gutter)
    whole: list[Line] = []
    for line in lines:
        last = whole[-1] if whole else None
        if last and abs(last.baseline - line.baseline) < line.size * 0.3 and last.is_sideways == line.is_sideways:
            whole[-1] = replace(
                max(last, line, key=lambda part: len(part.text)),
                text=f"{last.text} {line.text}",
                left=min(last.left, line.left),
                right=max(last.right, line.right),
                ids=last.ids | line.ids,
            )
        else:
            whole.append(line)
    return whole


def _gutters(lines: Sequence[Line]) -> list[float]:
    """Just before the left edges that several lines share, with room for a column to their left."""
    wide = [line for line in lines if line.right - line.left > line.size * _WIDE]
    first_end = min((line.right for line in wide), default=0)
    edges = Counter(round(line.left / 3) * 3 for line in wide if line.left > first_end)
    return sorted(edge - 4 for edge, count in edges.items() if count > 1)


def _bands(lines: Sequence[Line], gutter: float) -> Iterator[list[Line]]:
    """The stretches down the page in which no line crosses the gutter."""
    downwards = sorted((line for line in lines if not line.is_sideways), key=lambda line: -line.baseline)
    for crosses, band in groupby(downwards, key=lambda line: line.left < gutter < line.right):
        if not crosses:
            yield list(band)


def _column_by_column(lines: list[Line], band: Sequence[Line], gutter: float) -> list[Line]:
    members = {line.ids for line in band}
    drawn = [line for line in lines if line.ids in members]
    first, second = [line for line in drawn if line.left < gutter], [line for line in drawn if line.left >= gutter]
    if not (_is_running_text(first) and _is_running_text(second)):
        return lines
    if is_right_to_left(" ".join(line.text for line in band[:6])):
        first, second = second, first
    sides = [line.left < gutter for line in drawn if not line.in_margin]
    changes = sum(side != following for side, following in pairwise(sides))
    # Between these two lies a table of text, which is drawn cell by cell and is read across.
    is_row_by_row = changes > min(len(first), len(second)) * 1.2
    is_back_to_front = changes == 1 and drawn[0] is second[0] and first[0].baseline > second[-1].baseline
    if not (is_row_by_row or is_back_to_front):
        return lines
    place = lines.index(drawn[0])
    return [*lines[:place], *first, *second, *(line for line in lines[place:] if line.ids not in members)]


def _is_running_text(lines: Sequence[Line]) -> bool:
    """Its sentences go on from line to line, which the cells of a table do not."""
    wide = [line for line in lines if line.right - line.left > line.size * _WIDE]
    flowing = sum(
        not prose.ends_a_sentence(above.text) and line.text[0].isalpha() and not line.text[0].isupper()
        for above, line in pairwise(wide)
    )
    return len(wide) * 2 > len(lines) and flowing * 4 >= len(wide)
