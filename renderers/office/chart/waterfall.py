"""A waterfall as a stack of bars on an unseen base, which every version of Office and LibreOffice can draw.

Each part is a formula of the given changes, so that bars, colours and labels all follow an edited value.
"""

from collections.abc import Callable, Iterator
from itertools import product

from docgen.renderers.layout.charts.bars import points_forward
from docgen.renderers.layout.charts.plot import Mark
from docgen.renderers.office.chart.cells import Column, Range, Workings
from docgen.renderers.office.chart.labels import Label, data_labels
from docgen.renderers.office.chart.series import SeriesWriter
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import ink_on

Formula = Callable[[Mark, str, str], tuple[str, float]]
"""From a mark and the cells of the levels before and after it, to a formula and its value."""

_LEAST_WITH_LABEL_INSIDE = 0.4  # of the axis
# Number formats, with a section each for a bar above zero, below it, and of no length.
_OF_A_TOTAL, _OF_A_RISE, _OF_A_FALL = '{0};"−"{0};', "+{0};+{0};", '"−"{0};"−"{0};'


def waterfall_series(writer: SeriesWriter, changes: Range, workings: Workings) -> Iterator[Element]:
    design, palette = writer.design, writer.plot.palette
    (trace,), totals = writer.plot.traces, writer.plot.chart.totals
    levels = workings.next_range(len(trace.marks))

    def level(mark: Mark) -> str:
        if not (at := mark.category):
            return changes.cell(0)
        return levels.cell(at - 1) + ("" if at in totals else f"+{changes.cell(at)}")

    def column(name: str, formula: Formula, of: frozenset[int] | set[int]) -> Column:
        cells = [
            formula(mark, levels.cell(at - 1), levels.cell(at)) if at in of else ("0", 0)
            for at, mark in enumerate(trace.marks)
        ]
        return workings.add(name, cells)

    def bar(name: str, formula: Formula, of: frozenset[int] | set[int], color: str, labels: Element = None) -> Element:
        colors = {at: palette.of_point(color, at) for at in sorted(of)}
        return writer.colored_bar(column(name, formula, of), color, colors, labels)

    def labels(sections: str, of: frozenset[int] | set[int], *, inside: bool = False) -> Element:
        found: dict[int, Label] = {}
        for at in (at for at in sorted(of) if (0, at) in design.choices.labels):
            label = writer.bar_label(trace, mark := trace.marks[at])
            label = label._replace(position="inBase", format=sections.format(trace.figures.office(mark.value)))
            found[at] = label._replace(position="inEnd", color=ink_on(mark.color)) if inside else label
        return data_labels(found, design.look)

    workings.add("Level", [(level(mark), mark.end) for mark in trace.marks])
    steps = set(range(len(trace.marks))) - totals
    # An axis that is not fixed would double in length for an unseen bar on top of a tall one.
    span = max(abs(mark.end) for mark in trace.marks)
    tall = {at for at in totals if abs(trace.marks[at].end) > span * _LEAST_WITH_LABEL_INSIDE and design.is_live}
    yield writer.colored_bar(column("Base", _base, steps), None, {}, None)
    yield bar("Total", _total, totals, palette.total, labels(_OF_A_TOTAL, tall, inside=True))
    for (name, way, color), side in product((("Rise", 1, palette.rise), ("Fall", -1, palette.fall)), (1, -1)):
        yield bar(f"{name} {'above' if side > 0 else 'below'} zero", _part(way, side), steps, color)
    # A stack's labels cannot stand outside it, so each stands at the foot of an unseen bar as long as its figure.
    for name, formula, of, sections in (
        ("Label of a total", _total, totals - tall, _OF_A_TOTAL),
        ("Label of a rise", _length(1), steps, _OF_A_RISE),
        ("Label of a fall", _length(-1), steps, _OF_A_FALL),
    ):
        yield writer.colored_bar(column(name, formula, of), None, {}, labels(sections, of))


def _total(mark: Mark, before: str, after: str) -> tuple[str, float]:
    return after, mark.end


def _base(mark: Mark, before: str, after: str) -> tuple[str, float]:
    value = max(min(mark.start, mark.end), 0) + min(max(mark.start, mark.end), 0)
    return f"MAX(MIN({before},{after}),0)+MIN(MAX({before},{after}),0)", value


def _part(way: int, side: int) -> Formula:
    """Of a rise or a fall, what lies on one side of zero."""
    clamp, name = (max, "MAX") if side > 0 else (min, "MIN")

    def formula(mark: Mark, before: str, after: str) -> tuple[str, float]:
        length = max(way * (clamp(mark.end, 0) - clamp(mark.start, 0)), 0)
        return f"{side}*MAX({way}*({name}({after},0)-{name}({before},0)),0)", side * length

    return formula


def _length(way: int) -> Formula:
    """Of a rise or a fall, pointing to the side of its label."""

    def formula(mark: Mark, before: str, after: str) -> tuple[str, float]:
        side = f"IF(MAX({before},{after})>0,1,-1)"
        return f"{side}*MAX({way}*({after}-{before}),0)", max(way * mark.value, 0) * (1 if points_forward(mark) else -1)

    return formula
