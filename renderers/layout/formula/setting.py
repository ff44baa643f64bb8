"""Each node of a formula as a box, in the size and style that its place asks for."""

from typing import NamedTuple, assert_never

from docgen.renderers.layout.formula import constructs
from docgen.renderers.layout.formula.boxes import Box, in_line
from docgen.renderers.layout.formula.glyphs import grown, measure, sign, words
from docgen.text.latex import tree
from docgen.text.latex.spacing import gaps
from docgen.text.latex.vocabulary import LABELLED_ARROWS

_TEXT_FONTS: dict[tuple[bool, bool], tree.Font] = {(True, False): "bold", (False, True): "italic"}


class Style(NamedTuple):
    display: bool
    level: int = 0
    """1 in a script, and 2 in a script's script."""
    cramped: bool = False
    """Whether there is a line above, under which superscripts stay low."""

    @property
    def size(self) -> float:
        return (1, measure("script_percent_scale_down"), measure("script_script_percent_scale_down"))[self.level]

    @property
    def script(self) -> "Style":
        return Style(False, min(self.level + 1, 2), self.cramped)

    @property
    def low(self) -> "Style":
        return self._replace(cramped=True)


def set_row(row: tree.Row, style: Style) -> Box:
    """In ems of the style's size."""
    fixed = {index: _node(node, style) for index, node in enumerate(row) if not _grows(node)}
    height = constructs.height_to_cover([*fixed.values()])
    boxes = []
    for index, (gap, node) in enumerate(zip(gaps(row, tight=style.level > 0), row, strict=True)):
        if gap:
            boxes.append(Box(gap))
        boxes.append(fixed.get(index) or _node(node, style, height))
    return in_line(boxes)


def _grows(node: tree.Node) -> bool:
    return isinstance(node, tree.Delimiter) and node.height is None


def _within(outer: Style, row: tree.Row, style: Style) -> Box:
    return set_row(row, style).scaled(style.size / outer.size)


def _node(node: tree.Node, style: Style, row_height: float = 0) -> Box:
    match node:
        case tree.Symbol():
            return sign(node.styled, style.level)
        case tree.Text():
            return words(tree.Symbol(node.text, font=_TEXT_FONTS.get((node.bold, node.italic), "normal")).styled)
        case tree.Space():
            return Box(node.width)
        case tree.Operator() if node.large:
            height = measure("display_operator_min_height") if style.display else 0
            return grown(node.text, height).centred_on(measure("axis_height"))
        case tree.Operator():
            return words(node.text)
        case tree.Delimiter():
            return constructs.delimiter(node.text, node.height or row_height)
        case tree.Group():
            return _within(style, node.body, style if node.display is None else Style(node.display))
        case tree.Scripts():
            return _scripts(node, style)
        case tree.Fraction():
            inner = style._replace(display=False) if style.display else style.script
            top, bottom = _within(style, node.numerator, inner), _within(style, node.denominator, inner.low)
            return constructs.fraction(top, bottom, bar=node.bar, display=style.display)
        case tree.Root():
            degree = _within(style, node.degree, Style(False, 2)) if node.degree else None
            return constructs.root(set_row(node.body, style.low), degree, display=style.display)
        case tree.Accent():
            return constructs.accented(set_row(node.body, style if node.is_brace else style.low), node)
        case tree.Enclosed():
            return constructs.enclosed(set_row(node.body, style), node)
        case tree.Fenced():
            return set_row((tree.Delimiter(node.open, "open"), *node.body, tree.Delimiter(node.close, "close")), style)
        case tree.Table():
            level = max(style.level, node.kind == "small")
            inner = Style(style.display and node.kind == "equations", level)
            return constructs.grid([[_within(style, cell, inner) for cell in row] for row in node.rows], node)
        case _:
            assert_never(node)


def _scripts(node: tree.Scripts, style: Style) -> Box:
    below = _within(style, node.below, style.script.low) if node.below else None
    above = _within(style, node.above, style.script) if node.above else None
    base = _node(node.base, style)
    is_large = isinstance(node.base, tree.Operator) and node.base.large
    if not node.is_stacked(style.display):
        is_letter = not is_large and isinstance(node.base, tree.Symbol | tree.Text | tree.Operator | tree.Accent)
        return constructs.beside(base, below, above, is_letter=is_letter, cramped=style.cramped)
    if is_large:
        return constructs.stacked(base, below, above)
    if isinstance(node.base, tree.Symbol) and node.base.text in LABELLED_ARROWS.values():
        width = max((label.width for label in (below, above) if label), default=0)
        base = grown(node.base.text, width + 0.6, across=True)
    return constructs.labelled(base, below, above)
