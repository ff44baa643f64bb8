"""The axes of a native chart."""

import math
from collections.abc import Iterator
from typing import Literal

from docgen.renderers.layout.charts.legend import legible
from docgen.renderers.layout.charts.plot import Trace
from docgen.renderers.layout.charts.scale import Scale, exact, extent
from docgen.renderers.layout.charts.scatter import are_years
from docgen.renderers.office.chart.design import Design
from docgen.renderers.office.chart.markup import C, signed
from docgen.renderers.office.ooxml import Element

Edge = Literal["l", "r", "b"]
FIRST, SECOND = (1, 2), (3, 4)
"""The ids of each pair of axes: along, and up."""
# Too small a turn to be one, in 60,000ths of a degree. LibreOffice lets level labels overlap, but thins any others.
_ALMOST_LEVEL = 600


def axes_of(design: Design) -> Iterator[Element]:
    plot, choices, colors = design.plot, design.choices, design.look.theme.colors
    assert choices.scale
    if plot.x and choices.second_scale:
        yield _values(design, plot.x, choices.second_scale, "b", FIRST[::-1], colors.muted)
    else:
        yield _categories(design, FIRST)
    yield _values(design, plot.traces[0], choices.scale, "b" if choices.lies_down else "l", FIRST, colors.muted)
    if plot.second and choices.second_scale:
        yield _categories(design, SECOND)
        yield _values(design, plot.second, choices.second_scale, "r", SECOND, legible(plot.second.color, colors))


def _categories(design: Design, ids: tuple[int, int]) -> Element:
    look, choices, colors = design.look, design.choices, design.look.theme.colors
    is_thinned = choices.stride > 1
    color = colors.muted if design.plot.runs_in_order and not choices.lies_down else colors.text
    return C(
        "catAx",
        C("axId", val=ids[0]),
        C("scaling", C("orientation", val="maxMin" if choices.lies_down else "minMax")),
        C("delete", val=ids == SECOND),
        C("axPos", val="l" if choices.lies_down else "b"),
        C("majorTickMark", val="none"),
        C("minorTickMark", val="none"),
        C("tickLblPos", val="low"),
        look.shape(None, colors.muted),
        look.text(color, rot=_ALMOST_LEVEL if is_thinned else 0, vert="horz"),
        C("crossAx", val=ids[1]),
        C("crosses", val="autoZero"),
        C("auto", val=0),
        C("lblOffset", val=100),
        C("tickLblSkip", val=choices.stride),
        C("noMultiLvlLbl", val=1),
    )


def _values(design: Design, trace: Trace, scale: Scale, edge: Edge, ids: tuple[int, ...], color: str) -> Element:
    plot, look, is_shown = design.plot, design.look, design.choices.shows_values
    grid = C("majorGridlines", C("spPr", look.line(look.theme.colors.rule, 0.5)))
    title = None
    if plot.x and trace.name and (trace is plot.x or len(plot.traces) == 1):
        words = look.words(trace.name, look.theme.colors.text, rot=0 if edge == "b" else -5_400_000, vert="horz")
        title = C("title", words, C("overlay", val=0))
    has_step = is_shown and not design.is_live
    return C(
        "valAx",
        C("axId", val=ids[1]),
        C("scaling", C("orientation", val="minMax"), *_ends(design, trace, scale)),
        C("delete", val=not is_shown),
        C("axPos", val=edge),
        grid if is_shown and edge != "r" else None,
        title,
        C("numFmt", formatCode=_format(design, trace, scale), sourceLinked=0),
        C("majorTickMark", val="none"),
        C("minorTickMark", val="none"),
        C("tickLblPos", val="low" if plot.x else "nextTo"),
        look.shape(None),
        look.text(color),
        C("crossAx", val=ids[0]),
        C("crosses", val="max" if edge == "r" or design.choices.lies_down else "autoZero"),
        C("crossBetween", val="midCat" if plot.x else "between"),
        C("majorUnit", val=scale.step) if has_step else None,
    )


def _ends(design: Design, trace: Trace, scale: Scale) -> Iterator[Element]:
    if design.has_fixed_axes:
        yield from (C("max", val=scale.high), C("min", val=scale.low))
    elif not design.is_live and scale.low >= 0:
        yield C("min", val=scale.low)
    elif trace.form in ("bar", "area") and extent(design.plot.on_first_axis)[0] >= 0 and _are_alike(design):
        yield C("min", val=0)


def _are_alike(design: Design) -> bool:
    """Office cuts off the feet of such bars. Others get no least value, so that one may turn negative."""
    ends = [mark.end for trace in design.plot.on_first_axis for mark in trace.marks]
    return design.plot.chart.kind != "waterfall" and min(ends, default=0) > max(ends, default=0) * 0.7


def _format(design: Design, trace: Trace, scale: Scale) -> str:
    if trace is design.plot.x and are_years(design.plot):
        return "0"
    if design.plot.chart.to_hundred:
        return exact(trace.figures, 1, 0.01).office(1)
    # Where Office chooses the step, it may take twice as many as we would.
    step = 10.0 ** math.floor(math.log10(scale.step / 2) + 1e-9) if design.is_live else scale.step
    format = exact(trace.figures, scale.largest, step).office(scale.largest)
    if trace.figures.divisor(scale.largest) > 1:
        return f"{signed(format)};{exact(trace.figures, 0, 1).office(0)}"
    return signed(format) if scale.low < 0 else format
