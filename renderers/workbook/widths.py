"""The columns of a sheet to work in, which its tables, key figures and charts share. Widths are in digits."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise, zip_longest

from docgen.renderers.book.blocks import Block, Chart, Fields, KeyFigures, Table
from docgen.renderers.workbook.table import column_widths

WIDEST_UPRIGHT = 112
_PAGE_WIDTH, _SPARE_COLUMN, _NARROWEST_NOTE = 88, 14, 36
_MOST_ABREAST = 4
_LEAST_OF_A_LABEL = 0.85  # its width is a generous estimate, and it may wrap


def sheet_widths(tables: Sequence[Table], blocks: Sequence[Block]) -> list[float]:
    """They grow to a page's width, and so that what stands side by side is even."""
    widths: list[float] = [max(column) for column in zip_longest(*map(column_widths, tables), fillvalue=0)]
    if not widths:
        return [_PAGE_WIDTH / 12] * 12
    ends_in_notes = not any(table.numeric[-1] for table in tables if len(table.numeric) == len(widths))
    if ends_in_notes and (room := WIDEST_UPRIGHT - 1 - sum(widths[:-1])) >= _NARROWEST_NOTE:
        widths[-1] = min(widths[-1], room)
    count = min(next(filter(None, map(_abreast, blocks)), 1), _MOST_ABREAST)
    if count == 1 and sum(widths) < _PAGE_WIDTH * 0.6 and not any(isinstance(block, Chart) for block in blocks):
        return [*widths, _PAGE_WIDTH - sum(widths)]
    if sum(widths) > WIDEST_UPRIGHT / _LEAST_OF_A_LABEL:
        return widths + [_SPARE_COLUMN] * (count - len(widths))
    evened = (_evened(widths, abreast) for abreast in ((count, 2) if count == 4 else (count,)))
    return next(filter(None, evened), widths + [_SPARE_COLUMN] * (count - len(widths)))


def _evened(widths: Sequence[float], count: int) -> list[float] | None:
    """In so many runs of one width, if a page has room for that."""
    most = WIDEST_UPRIGHT / count
    first = min(widths[0], most) if widths[0] * _LEAST_OF_A_LABEL <= most else widths[0]
    widths = [first, *widths[1:], *[_SPARE_COLUMN] * (count - len(widths))]
    runs = [widths[run[0] - 1 : run[-1]] for run in _divided(widths, count)]
    even = max(_PAGE_WIDTH / count, *map(sum, runs))
    return [width * even / sum(run) for run in runs for width in run] if even <= most else None


def _abreast(block: Block) -> int:
    if isinstance(block, KeyFigures):
        return len(block.items)
    return len(block.groups) if isinstance(block, Fields) else 0


def span_of(widths: Sequence[float]) -> int:
    """Text and charts keep to the columns that a screen shows at once."""
    return max(sum(end <= WIDEST_UPRIGHT + 1 for end in accumulate(widths)), 1)


def bands(widths: Sequence[float], count: int, narrowest: float) -> Iterator[list[range]]:
    """The columns of each of so many things that stand side by side, as far as they fit. Even ones are preferred."""

    def runs(number: int) -> list[float]:
        return [sum(widths[run[0] - 1 : run[-1]]) for run in _divided(widths, number)]

    numbers = range(min(count, len(widths), _MOST_ABREAST), 1, -1)
    fitting = [number for number in numbers if min(runs(number)) >= narrowest]
    even = [number for number in fitting if count % number == 0 and math.isclose(min(runs(number)), max(runs(number)))]
    most = [*even, *fitting, 1][0]
    for rows in range(math.ceil(count / most), 0, -1):  # two rows of two, rather than three and one
        yield (band := _divided(widths, math.ceil(count / rows)))
        count -= len(band)


def _divided(widths: Sequence[float], count: int) -> list[range]:
    """Into runs of columns that are as equal in width as they can be."""
    choices = ((0, *cuts, len(widths)) for cuts in combinations(range(1, len(widths)), count - 1))
    best = min(choices, key=lambda cuts: sum(sum(widths[start:end]) ** 2 for start, end in pairwise(cuts)))
    return [range(start + 1, end + 1) for start, end in pairwise(best)]
