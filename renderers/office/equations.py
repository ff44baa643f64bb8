"""Formulas as Office's own equations (ECMA-376, 22.1)."""

from itertools import groupby
from typing import NamedTuple, assert_never

from lxml import etree

from docgen.renderers.office.ooxml import NAMESPACES, Element
from docgen.text.latex import parse, tree
from docgen.text.latex.grouping import operand_length, paired

MATH = NAMESPACES["m"]

_ENCLOSURES: dict[str, tuple[str, dict[str, object]]] = {
    "overline": ("bar", {"pos": "top"}),
    "underline": ("bar", {"pos": "bot"}),
    "box": ("borderBox", {}),
    "strike": ("borderBox", dict.fromkeys(("hideTop", "hideBot", "hideLeft", "hideRight", "strikeBLTR"), 1)),
    "phantom": ("phant", {"show": 0}),
}
_STYLES = {"bold": "b", "bold-italic": "bi"}
_COMMANDS_OF_LIBREOFFICE = '()[]⟨⟩⌊⌋⌈⌉|‖%#&$_^\\"`~∣'
_N_ARY = "∑∏∐∫∬∭∮∯∰"  # LibreOffice shows an error for any other, so those are written as functions
_LOOK_ALIKES = str.maketrans('"\\', "”∖")  # either would end or prolong LibreOffice's quotation of a run
_BLANK = "\u200b"  # Office marks an empty argument with a dotted box, and LibreOffice with an error
_DEEPEST = 24  # Deeper brackets and operands stay in their row, since XML parsers limit the depth.


class _Place(NamedTuple):
    display: bool
    depth: int = 0

    def inner(self, *, small: bool = False) -> "_Place":
        return _Place(self.display and not small, self.depth + 1)


def omml(latex: str, display: bool) -> Element:
    """An `m:oMath`, without the run properties of Word or DrawingML. Raises `ValueError` as `latex.check` does."""
    return _argument("oMath", parse(latex), _Place(display))


def _m(tag: str, *children: Element) -> Element:
    element = etree.Element(f"{{{MATH}}}{tag}", nsmap={"m": MATH})
    element.extend(children)
    return element


def _properties(tag: str, **values: object) -> Element:
    """In the order given, which must be the schema's. Values of None are left out."""
    element = _m(tag)
    for name, value in values.items():
        if value is not None:
            etree.SubElement(element, f"{{{MATH}}}{name}").set(f"{{{MATH}}}val", str(value))
    return element


def _run(text: str, **look: object) -> Element:
    content = _m("t")
    content.text = text.translate(_LOOK_ALIKES)
    if text != text.strip(" "):
        content.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    properties = _properties("rPr", **look)
    return _m("r", properties, content) if len(properties) else _m("r", content)


def _literal(text: str, style: str = "p") -> Element:
    """Which LibreOffice neither slants nor reads as one of its commands."""
    return _run(text, lit=1, sty=style)


def _argument(tag: str, row: tree.Row, place: _Place) -> Element:
    return _m(tag, *_operands(row, place))


def _operands(row: tree.Row, place: _Place) -> list[Element]:
    """LibreOffice shows an error for a sign that lacks an operand, as in x^* or a lone "= b"."""
    if len(row) == 1 and isinstance(row[0], tree.Symbol) and _needs_operand(row[0], leading=False):
        return [_literal(row[0].text)]
    elements = _row(row, place)
    if not elements or _needs_operand(row[0], leading=True):
        elements.insert(0, _literal(_BLANK))
    if row and _needs_operand(row[-1], leading=False):
        elements.append(_literal(_BLANK))
    return elements


def _needs_operand(node: tree.Node, *, leading: bool) -> bool:
    if not isinstance(node, tree.Symbol) or (leading and node.text in "+−±∓¬"):
        return False
    return node.role in ("binary", "relation") or node.text in "/¬"


def _row(row: tree.Row, place: _Place) -> list[Element]:
    row = paired(row) if place.depth < _DEEPEST else row
    elements, index = [], 0
    while index < len(row):
        node = row[index]
        scripts = node if isinstance(node, tree.Scripts) else tree.Scripts(node, (), ())
        index += 1
        if isinstance(scripts.base, tree.Operator):
            length = operand_length(row[index:], scripts.base) if place.depth < _DEEPEST else 0
            elements.append(_applied(scripts.base, scripts, row[index : index + length], place))
            index += length
        elif index > 1 and _needs_operand(row[index - 2], leading=False) and _needs_operand(node, leading=True):
            elements += _operands((node,), place)  # the second sign of == or <=
        else:
            elements += _node(node, place)
    return elements


def _applied(operator: tree.Operator, scripts: tree.Scripts, operand: tree.Row, place: _Place) -> Element:
    body = _argument("e", operand, place.inner())
    if operator.text not in _N_ARY:
        name = _m("fName", *_scripts(scripts, place.inner()))
        return _m("func", name, body)
    properties = _properties(
        "naryPr",
        chr=operator.text,
        limLoc="undOvr" if scripts.is_stacked(place.display) else "subSup",
        subHide=None if scripts.below else 1,
        supHide=None if scripts.above else 1,
    )
    limits = {"sub": scripts.below, "sup": scripts.above}
    small = place.inner(small=True)
    return _m(
        "nary", properties, *(_argument(tag, row, small) if row else _m(tag) for tag, row in limits.items()), body
    )


def _node(node: tree.Node, place: _Place) -> list[Element]:
    inner, small = place.inner(), place.inner(small=True)
    match node:
        case tree.Symbol():
            return [_symbol(node)]
        case tree.Text() if node.bold or node.italic:
            return [_literal(node.text, "b" if node.bold else "i")]
        case tree.Text():
            return [_run(node.text, nor=1)]
        case tree.Space():
            return [_literal(text)] if (text := _spaces(node.width)) else []
        case tree.Operator():
            return [_literal(node.text)]
        case tree.Delimiter():
            return [_literal(node.text)] if node.text else []
        case tree.Group():
            return _group(node, inner)
        case tree.Scripts():
            return _scripts(node, place)
        case tree.Fraction():
            parts = _argument("num", node.numerator, small), _argument("den", node.denominator, small)
            return [_m("f", _properties("fPr", type="bar" if node.bar else "noBar"), *parts)]
        case tree.Root():
            degree = _argument("deg", node.degree, small) if node.degree else _m("deg")
            properties = _properties("radPr", degHide=None if node.degree else 1)
            return [_m("rad", properties, degree, _argument("e", node.body, inner))]
        case tree.Accent() if node.is_brace:
            side, other = ("bot", "top") if node.below else ("top", "bot")
            properties = _properties("groupChrPr", chr=node.mark, pos=side, vertJc=other)
            return [_m("groupChr", properties, _argument("e", node.body, inner))]
        case tree.Accent():
            mark = node.mark.replace("\u0304", "\u0305")  # the bar of Office's own palette
            return [_m("acc", _properties("accPr", chr=mark), _argument("e", node.body, inner))]
        case tree.Enclosed():
            tag, values = _ENCLOSURES[node.by]
            return [_m(tag, _properties(f"{tag}Pr", **values), _argument("e", node.body, inner))]
        case tree.Fenced():
            return [_fenced(node, inner)]
        case tree.Table():
            return [_table(node, inner if node.kind == "equations" else small)]
        case _:
            assert_never(node)


def _group(group: tree.Group, place: _Place) -> list[Element]:
    return _operands(group.body, place if group.display is None else place._replace(display=group.display))


def _symbol(symbol: tree.Symbol) -> Element:
    if symbol.font not in ("normal", "italic"):  # LibreOffice ignores a run's weight and alphabet
        return _literal(symbol.styled, _STYLES.get(symbol.font, "p"))
    is_upright_name = symbol.font == "normal" and symbol.text.isalpha()
    if is_upright_name or symbol.text in _COMMANDS_OF_LIBREOFFICE:
        return _literal(symbol.text)
    return _run(symbol.text)


def _spaces(width: float) -> str:
    """Of a quarter of an em each, since LibreOffice sets Unicode's wider spaces no wider."""
    return "\N{THIN SPACE}" if 0 < width < 0.2 else "\N{NO-BREAK SPACE}" * round(width * 4)


def _scripts(node: tree.Scripts, place: _Place) -> list[Element]:
    small = place.inner(small=True)
    is_name = isinstance(node.base, tree.Operator)
    base = _node(node.base, place) if is_name else _operands((node.base,), place.inner())
    if node.is_stacked(place.display):
        for tag, row in (("limLow", node.below), ("limUpp", node.above)):
            if row:
                base = [_m(tag, _m("e", *base), _argument("lim", row, small))]
        return base
    scripts = {name: row for name, row in (("sub", node.below), ("sup", node.above)) if row}
    if not scripts:
        return base
    tag = "s" + "".join(map(str.title, scripts))
    return [_m(tag, _m("e", *base), *(_argument(name, row, small) for name, row in scripts.items()))]


def _fenced(node: tree.Fenced, place: _Place) -> Element:
    parts: list[list[tree.Node]] = [[]]
    separator = None
    for child in node.body:
        # Office has one kind of separator for each pair of delimiters.
        if isinstance(child, tree.Delimiter) and child.height is None and separator in (None, child.text):
            separator = child.text
            parts.append([])
        else:
            parts[-1].append(child)
    properties = _properties("dPr", begChr=node.open, sepChr=separator, endChr=node.close)
    return _m("d", properties, *(_argument("e", tuple(part), place) for part in parts))


def _table(table: tree.Table, place: _Place) -> Element:
    rows = [[_argument("e", cell, place) for cell in row] for row in table.rows]
    if table.kind == "equations" and len(table.aligns) == 1:
        return _m("eqArr", *(row[0] for row in rows))
    # Aligned equations are a matrix without gaps, since LibreOffice prints the & that aligns an eqArr.
    is_closed_up = table.kind == "equations" and len(table.aligns) == 2
    properties = _properties("mPr", plcHide=1, **({"cGpRule": 3, "cGp": 0} if is_closed_up else {}))
    columns = (_properties("mcPr", count=len([*alike]), mcJc=align) for align, alike in groupby(table.aligns))
    properties.append(_m("mcs", *(_m("mc", column) for column in columns)))
    return _m("m", properties, *(_m("mr", *row) for row in rows))
