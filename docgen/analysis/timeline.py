"""A chart's axis of time, on which equal steps stand for equal times."""

import math
from dataclasses import replace
from datetime import date
from itertools import pairwise

from docgen.analysis.answers import Answer
from docgen.analysis.database import MOST_ROWS
from docgen.analysis.periods import Period
from docgen.document import Chart

_FEWEST_DAYS_AS_MONTHS = 7


def by_month(found: Answer) -> Answer:
    """Of many dates that each lie in a month of their own, the day says nothing."""
    axis, *others = found.fields
    months = {value: Period(period.start.replace(day=1), 1) for value, period in axis.periods.items() if period.days}
    if not _FEWEST_DAYS_AS_MONTHS <= len(set(months.values())) == len(months):
        return found
    return replace(found, fields=[replace(axis, periods=months), *others])


def evenly_spaced(chart: Chart, found: Answer) -> Chart:
    """With an empty category for each period that the result skips. A line runs on across those."""
    axis, language = found.fields[0], found.language
    named = {
        axis.label(value, language): period
        for value, period in axis.periods.items()
        if period.months and isinstance(value, date | int)
    }
    if chart.kind not in ("line", "bar", "stacked_bar") or not named.keys() >= set(chart.categories):
        return chart
    months = [named[name].start.year * 12 + named[name].start.month - 1 for name in chart.categories]
    steps = [later - earlier for earlier, later in pairwise(months)]
    if len(set(steps)) < 2 or min(steps) <= 0:
        return chart
    grid = range(months[0], months[-1] + 1, math.gcd(*steps))
    is_line, length = chart.kind == "line", named[chart.categories[0]].months
    if len(grid) > (MOST_ROWS if is_line else 1.5 * len(months)):  # a few bars far apart are a comparison
        return chart
    names = {month: Period(date(month // 12, month % 12 + 1, 1), length).text(language) for month in grid}
    names |= dict(zip(months, chart.categories, strict=True))
    series = [
        one.model_copy(update={"values": list(map(dict(zip(months, one.values, strict=True)).get, grid))})
        for one in chart.series
    ]
    return chart.model_copy(update={"categories": [*names.values()], "series": series, "joins_gaps": is_line or None})
