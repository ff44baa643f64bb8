"""Whether an exhibit that is computed again says what it said before, however it is formatted."""

import math
from collections.abc import Iterator

from docgen.document import Chart, Element, Table
from docgen.text.cells import value_of

_ROUNDED_BY = 0.005  # stored means and shares may be rounded


def has_same_figures(earlier: Element, now: Element) -> bool:
    before, after = list(_figures(earlier)), list(_figures(now))
    return len(before) == len(after) and all(
        math.isclose(one, other, abs_tol=_ROUNDED_BY) for one, other in zip(before, after, strict=True)
    )


def _figures(element: Element) -> Iterator[float]:
    if isinstance(element, Table):
        cells = (value_of(cell) for row in element.rows for cell in row)
        yield from (cell for cell in cells if isinstance(cell, int | float))
    elif isinstance(element, Chart):
        for series in element.series:
            scale = 100 if series.name.endswith("(%)") and not element.format else 1  # as the first release drew them
            yield from (value / scale for value in series.values if value is not None)
