"""A formula as MathML, in the part of it that every browser shows (https://www.w3.org/TR/mathml-core/)."""

from typing import NamedTuple, assert_never
from xml.etree.ElementTree import Element, tostring

from docgen.text.latex import tree
from docgen.text.latex.spacing import gaps
from docgen.text.latex.vocabulary import LABELLED_ARROWS

_BESIDE, _STACKED = ("msub", "msup", "msubsup"), ("munder", "mover", "munderover")
_RULE = "0.06em solid"
# MathML Core has no <menclose>, and leaves lines to CSS.
_ENCLOSURES = {
    "overline": f"border-top:{_RULE};padding-top:0.15em",
    "underline": f"border-bottom:{_RULE};padding-bottom:0.15em",
    "box": f"border:{_RULE};padding:0.25em",
    "strike": "padding:0.15em 0;background:linear-gradient(to top left,#0000 47%,currentColor 0 53%,#0000 0)",
}
# Browsers place an accent by its advance, which a combining character lacks.
_SPACING_MARKS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c", "`´ˆ˜¯˘˙¨˚ˇ", strict=True))
_ARROWS = {"\u20d6": "←", "\u20d7": "→", "\u20e1": "↔"}


class _Style(NamedTuple):
    display: bool
    tight: bool = False


_SCRIPT = _Style(display=False, tight=True)


def write(formula: tree.Row, source: str, display: bool) -> str:
    annotation = _element("annotation", source, encoding="application/x-tex")
    math = _element(
        "math",
        _element("semantics", _row(formula, _Style(display)), annotation),
        xmlns="http://www.w3.org/1998/Math/MathML",
        display="block" if display else "inline",
        dir="ltr",
    )
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _element(tag: str, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    for part in content:
        if isinstance(part, str):
            element.text = part
        else:
            element.append(part)
    return element


def _ems(length: float) -> str:
    return f"{length:.3g}em"


def _sign(text: str, *, stretchy: bool = False, **attributes: str) -> Element:
    """Without the space that a browser would give it, which is as wide in a script as outside."""
    return _element("mo", text, lspace="0", rspace="0", stretchy=str(stretchy).lower(), **attributes)


def _row(row: tree.Row, style: _Style) -> Element:
    element = _element("mrow")
    for gap, node in zip(gaps(row, tight=style.tight), row, strict=True):
        child = _node(node, style)
        if gap and child.tag == "mo":
            child.set("lspace", _ems(gap))
        elif gap and len(element) and element[-1].tag == "mo":
            element[-1].set("rspace", _ems(gap))
        elif gap:
            element.append(_element("mspace", width=_ems(gap)))
        element.append(child)
    return element[0] if len(element) == 1 else element


def _node(node: tree.Node, style: _Style) -> Element:
    match node:
        case tree.Symbol():
            return _symbol(node)
        case tree.Text():
            looks = ["font-weight:bold"] * node.bold + ["font-style:italic"] * node.italic
            return _element("mtext", node.text.replace(" ", "\xa0"), **({"style": ";".join(looks)} if looks else {}))
        case tree.Space() if node.width < 0:
            return _element("mspace", style=f"margin-left:{_ems(node.width)}")
        case tree.Space():
            return _element("mspace", width=_ems(node.width))
        case tree.Operator() if node.large:
            return _sign(node.text, largeop="true", movablelimits="false")
        case tree.Operator():
            return _element("mi", node.text.replace(" ", "\u2009"), mathvariant="normal")
        case tree.Delimiter():
            size = {"minsize": _ems(node.height), "maxsize": _ems(node.height)} if node.height else {}
            return _sign(node.text, stretchy=True, symmetric="true", **size)
        case tree.Group() if node.display is not None:
            body = _row(node.body, _Style(node.display))
            return _element("mstyle", body, displaystyle=str(node.display).lower(), scriptlevel="0")
        case tree.Group():
            return _row(node.body, style)
        case tree.Scripts():
            return _scripts(node, style)
        case tree.Fraction():
            parts = (_row(part, _Style(False, not style.display)) for part in (node.numerator, node.denominator))
            return _element("mfrac", *parts, **({} if node.bar else {"linethickness": "0"}))
        case tree.Root() if node.degree:
            return _element("mroot", _row(node.body, style), _row(node.degree, _SCRIPT))
        case tree.Root():
            return _element("msqrt", _row(node.body, style))
        case tree.Accent():
            tag, attribute = ("munder", "accentunder") if node.below else ("mover", "accent")
            return _element(tag, _row(node.body, style), _mark(node), **{attribute: "true"})
        case tree.Enclosed() if node.by == "phantom":
            return _element("mphantom", _row(node.body, style))
        case tree.Enclosed():
            return _element("mrow", _row(node.body, style), style=_ENCLOSURES[node.by])
        case tree.Fenced():
            ends = tree.Delimiter(node.open, "open"), tree.Delimiter(node.close, "close")
            return _row(ends[:1] * bool(node.open) + node.body + ends[1:] * bool(node.close), style)
        case tree.Table():
            return _table(node, style)
        case _:
            assert_never(node)


def _mark(accent: tree.Accent) -> Element:
    if accent.wide:
        return _sign(_ARROWS.get(accent.mark, accent.mark), stretchy=True)
    if accent.mark in _ARROWS:
        return _sign(_ARROWS[accent.mark], mathsize="65%")
    return _sign(_SPACING_MARKS.get(accent.mark, accent.mark))


def _symbol(symbol: tree.Symbol) -> Element:
    if symbol.text[0] == "′":  # a font's plain prime is raised already, and its form for scripts is not
        return _sign(symbol.text, style="font-feature-settings:'ssty'")
    if symbol.text[0].isdigit():
        return _element("mn", symbol.styled)
    if not symbol.text.isalpha():
        return _sign(symbol.styled)
    if symbol.font == "italic":  # as a single letter is anyway
        return _element("mi", symbol.text)
    return _element("mi", symbol.styled, mathvariant="normal")


def _scripts(node: tree.Scripts, style: _Style) -> Element:
    base = _node(node.base, style)
    scripts = [_row(script, _SCRIPT) for script in (node.below, node.above) if script]
    if isinstance(node.base, tree.Delimiter):  # Chromium enlarges it only beside something else
        base = _element("mrow", base, _element("mi"))
    if node.stacked and base.tag == "mo" and base.text in LABELLED_ARROWS.values():
        base.set("stretchy", "true")
    if not scripts:
        return base
    below, above, both = _STACKED if node.is_stacked(style.display) else _BESIDE
    if len(scripts) == 2:
        return _element(both, base, *scripts)
    return _element(below if node.below else above, base, *scripts)


def _table(table: tree.Table, style: _Style) -> Element:
    inner = _SCRIPT if table.kind == "small" else _Style(style.display and table.kind == "equations", style.tight)
    element = _element("mtable", displaystyle=str(inner.display).lower())
    if table.kind == "small" and not style.tight:
        element.set("scriptlevel", "+1")
    for y, row in enumerate(table.rows):
        cells = (
            _element("mtd", _row(cell, inner), columnalign=table.aligns[x], style=_cell_style(table, x, y))
            for x, cell in enumerate(row)
        )
        element.append(_element("mtr", *cells))
    return element


def _cell_style(table: tree.Table, x: int, y: int) -> str:
    """Chromium ignores a table's attributes, and aligns a cell's formula only by this prefixed value."""
    edge = 0.4 if table.column_rules or table.row_rules else 0.1
    left = table.gap_before(x) / 2 if x else edge
    right = table.gap_before(x + 1) / 2 if x + 1 < len(table.aligns) else edge
    vertical = _ems(0.05 if table.kind == "small" else 0.2)
    ruled = {
        "left": x in table.column_rules,
        "right": x + 1 == len(table.aligns) and x + 1 in table.column_rules,
        "top": y in table.row_rules,
        "bottom": y + 1 == len(table.rows) and y + 1 in table.row_rules,
    }
    borders = "".join(f";border-{side}:{_RULE}" for side, is_ruled in ruled.items() if is_ruled)
    return f"text-align:-webkit-{table.aligns[x]};padding:{vertical} {_ems(right)} {vertical} {_ems(left)}{borders}"
