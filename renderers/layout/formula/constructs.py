"""Where the parts of a fraction, a root or a table stand. Lengths are in ems of the size that the whole is set in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from docgen.renderers.layout.formula.boxes import Box, Placed, in_column, in_line, joined, polygon, rule
from docgen.renderers.layout.formula.glyphs import grown, inked, measure, sign
from docgen.text.latex import tree

_LINE = 0.05  # of a box, a strike or a table
_BESIDE_FRACTION = Box(0.1)


def fraction(top: Box, bottom: Box, *, bar: bool, display: bool) -> Box:
    style = "_display_style" if display else ""
    axis, thickness = measure("axis_height"), measure("fraction_rule_thickness")
    clear = thickness / 2 + measure("fraction_num_display_style_gap_min" if display else "fraction_numerator_gap_min")
    up = max(measure(f"fraction_numerator{style}_shift_up"), axis + clear + top.descent)
    down = max(measure(f"fraction_denominator{style}_shift_down"), clear - axis + bottom.ascent)
    parts = [Placed(top, 0, up), Placed(bottom, 0, -down)]
    if not bar:
        return in_column(parts)
    line = Placed(rule(max(top.width, bottom.width) + 0.1, thickness), 0, axis - thickness / 2)
    return in_line([_BESIDE_FRACTION, in_column([*parts, line]), _BESIDE_FRACTION])


def root(body: Box, degree: Box | None, *, display: bool) -> Box:
    thickness = measure("radical_rule_thickness")
    gap = measure("radical_display_style_vertical_gap" if display else "radical_vertical_gap")
    radical = grown("√", body.height + gap + thickness)
    top = body.ascent + gap + thickness + max(radical.height - body.height - gap - thickness, 0) / 2
    parts, x = [], 0.0
    if degree:
        rise = top - radical.height * (1 - measure("radical_degree_bottom_raise_percent")) + degree.descent
        x = max(degree.width + measure("radical_kern_before_degree") + measure("radical_kern_after_degree"), 0)
        parts.append(Placed(degree, x - measure("radical_kern_after_degree") - degree.width, rise))
    parts.append(Placed(radical, x, top - radical.ascent))
    x += radical.width
    parts += [Placed(rule(body.width + 0.07, thickness), x - 0.02, top - thickness), Placed(body, x)]
    return joined(parts, x + body.width + 0.1)


def beside(base: Box, below: Box | None, above: Box | None, *, is_letter: bool, cramped: bool) -> Box:
    """The scripts of a letter keep their usual height. Those of anything else follow its top and bottom."""
    up = measure("superscript_shift_up_cramped" if cramped else "superscript_shift_up")
    down = measure("subscript_shift_down")
    if not is_letter:
        up = max(up, base.ascent - measure("superscript_baseline_drop_max"))
        down = max(down, base.descent + measure("subscript_baseline_drop_min"))
    if above:
        up = max(up, above.descent + measure("superscript_bottom_min"))
    if below:
        down = max(down, below.ascent - measure("subscript_top_max"))
    if above and below:
        lacking = max(measure("sub_superscript_gap_min") - (up - above.descent) - (down - below.ascent), 0)
        lift = min(lacking, max(measure("superscript_bottom_max_with_subscript") - (up - above.descent), 0))
        up, down = up + lift, down + lacking - lift
    parts = [Placed(base)]
    if above:
        parts.append(Placed(above, base.width, up))
    if below:
        parts.append(Placed(below, base.width - base.slant, -down))
    return in_line([joined(parts), Box(measure("space_after_script"))])


def stacked(base: Box, below: Box | None, above: Box | None) -> Box:
    parts = [Placed(base)]
    if above:
        rise = max(measure("upper_limit_baseline_rise_min"), measure("upper_limit_gap_min") + above.descent)
        parts.append(Placed(above, base.slant / 2, base.ascent + rise))
    if below:
        drop = max(measure("lower_limit_baseline_drop_min"), measure("lower_limit_gap_min") + below.ascent)
        parts.append(Placed(below, -base.slant / 2, -base.descent - drop))
    return in_column(parts)


def labelled(base: Box, below: Box | None, above: Box | None) -> Box:
    """Closer than the limits of a large operator."""
    parts = [Placed(base)]
    if above:
        parts.append(Placed(above, 0, base.ascent + 0.12 + above.descent))
    if below:
        parts.append(Placed(below, 0, -base.descent - 0.15 - below.ascent))
    return in_column(parts)


def accented(body: Box, accent: tree.Accent) -> Box:
    if accent.is_brace:
        mark = inked(grown(accent.mark, body.width, across=True))
        return labelled(body, mark, None) if accent.below else labelled(body, None, mark)
    mark = inked(grown(accent.mark, body.width * 0.9, across=True) if accent.wide else sign(accent.mark))
    rise = max(body.ascent - measure("accent_base_height"), 0)
    centre = body.width / 2 if accent.wide else body.top_centre
    whole = joined([Placed(body), Placed(mark, centre - mark.width / 2, rise)], body.width)
    return replace(whole, slant=body.slant, accent_at=centre)


def enclosed(body: Box, enclosure: tree.Enclosed) -> Box:
    width, thickness, gap = body.width, measure("overbar_rule_thickness"), measure("overbar_vertical_gap")
    match enclosure.by:
        case "overline":
            return joined([Placed(body), Placed(rule(width, thickness), 0, body.ascent + gap)])
        case "underline":
            return joined([Placed(body), Placed(rule(width, thickness), 0, -body.descent - gap - thickness)])
        case "phantom":
            return Box(width, body.ascent, body.descent)
        case "strike":
            low, high = -body.descent - 0.2, body.ascent + 0.2
            line = polygon((0, low), (-0.03, low + 0.04), (width, high), (width + 0.03, high - 0.04))
            return joined([Placed(body), Placed(Box(width, high, -low, line))])
        case "box":
            pad = 0.3
            width, height, bottom = width + 2 * pad, body.height + 2 * pad, -body.descent - pad
            sides = [Placed(rule(_LINE, height), x, bottom) for x in (0, width - _LINE)]
            sides += [Placed(rule(width, _LINE), 0, y) for y in (bottom, bottom + height - _LINE)]
            return joined([Placed(body, pad), *sides])


def delimiter(character: str, height: float) -> Box:
    if not character:
        return Box(0.1)
    # As in TeX, it may fall a little short.
    return grown(character, max(height * 0.9, height - 0.5)).centred_on(measure("axis_height"))


def height_to_cover(boxes: Sequence[Box]) -> float:
    """For a delimiter, which is centred on the axis."""
    axis = measure("axis_height")
    return 2 * max((max(box.ascent - axis, box.descent + axis) for box in boxes), default=0)


def grid(cells: Sequence[Sequence[Box]], table: tree.Table) -> Box:
    is_ruled = bool(table.column_rules or table.row_rules)
    strut = Box(0, 0.45, 0.1) if table.kind == "small" else Box(0, 0.72, 0.24)
    leading = {"small": 0.12, "matrix": 0.28, "equations": 0.4}[table.kind]
    edge = 0.4 if is_ruled else 0.12 * (table.kind == "matrix")
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    gaps = [edge, *map(table.gap_before, range(1, len(widths))), edge]
    lefts = list(accumulate((width + gap for width, gap in zip(widths, gaps[1:], strict=True)), initial=edge))
    parts, tops = [], [0.0]
    for row in cells:
        baseline = tops[-1] - leading / 2 - max(cell.ascent for cell in (*row, strut))
        tops.append(baseline - max(cell.descent for cell in (*row, strut)) - leading / 2)
        for cell, left, width, align in zip(row, lefts, widths, table.aligns, strict=False):
            share = {"left": 0, "center": 0.5, "right": 1}[align]
            parts.append(Placed(cell, left + share * (width - cell.width), baseline))
    across = [0, *(left - gap / 2 for left, gap in zip(lefts[1:-1], gaps[1:-1], strict=True)), lefts[-1] - _LINE]
    parts += [Placed(rule(_LINE, -tops[-1]), across[column], tops[-1]) for column in sorted(table.column_rules)]
    parts += [Placed(rule(lefts[-1], _LINE), 0, tops[row]) for row in sorted(table.row_rules)]
    parts.append(Placed(Box(0, -leading / 2, -tops[-1] - leading / 2)))  # so that short letters do not shift the middle
    return joined(parts, lefts[-1]).centred_on(measure("axis_height"))
