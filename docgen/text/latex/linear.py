"""A formula on one line of Unicode."""

import re
import unicodedata
from typing import assert_never

from docgen.text.latex import tree
from docgen.text.latex.spacing import THIN, gaps

_RAISED = dict(zip("0123456789+−=()niT⊤∘∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀ°*′", strict=True))
_LOWERED = dict(zip("0123456789+−=()aeijkmnoptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₚₜₓ", strict=True))
_ENCLOSURES = {"overline": "\u0305", "underline": "\u0332", "strike": "\u0338", "box": ""}


def write(formula: tree.Row) -> str:
    return " ".join(_row(formula).split())


def _row(row: tree.Row, *, tight: bool = False) -> str:
    line = ""
    before = gaps(row, tight=tight)
    for index, node in enumerate(row):
        # 1/2x would read as one over 2x.
        touches = (index > 0 and before[index] <= THIN) or (index + 1 < len(row) and before[index + 1] <= THIN)
        text = _node(node)
        line += " " * bool(before[index]) + (f"({text})" if touches and _is_fraction(node) else text)
    return line


def _node(node: tree.Node) -> str:
    match node:
        case tree.Symbol():
            # Slant and weight are left out: few fonts and screen readers know Unicode's letters for them.
            return node.styled if node.font in ("double-struck", "script", "fraktur") else node.text
        case tree.Text() | tree.Operator() | tree.Delimiter():
            return node.text
        case tree.Space():
            return " " * (node.width > 0)
        case tree.Group():
            return _row(node.body)
        case tree.Scripts():
            base = _operand((node.base,)) if _is_fraction(node.base) else _node(node.base)
            return base + _script(node.below, _LOWERED, "_") + _script(node.above, _RAISED, "^")
        case tree.Fraction() if node.bar:
            return f"{_operand(node.numerator)}/{_operand(node.denominator)}"
        case tree.Fraction():
            return f"{_operand(node.numerator)} choose {_operand(node.denominator)}"
        case tree.Root():
            return f"{_script(node.degree, _RAISED, '^')}√{_operand(node.body)}"
        case tree.Accent() if node.is_brace:
            return _operand(node.body)
        case tree.Accent():
            return unicodedata.normalize("NFC", _operand(node.body) + node.mark)
        case tree.Enclosed() if node.by == "phantom":
            return " "
        case tree.Enclosed():
            return "".join(character + _ENCLOSURES[node.by] for character in _row(node.body))
        case tree.Fenced():
            return node.open + _row(node.body) + node.close
        case tree.Table():
            between = " " if node.kind == "equations" else ", "
            return "; ".join(between.join(_row(cell).rstrip(", ") for cell in row) for row in node.rows)
        case _:
            assert_never(node)


def _is_fraction(node: tree.Node) -> bool:
    if isinstance(node, tree.Group) and len(node.body) == 1:
        return _is_fraction(node.body[0])
    return isinstance(node, tree.Fraction)


def _operand(row: tree.Row) -> str:
    """In brackets, unless it is plainly one thing."""
    text = _row(row)
    is_one = len(row) == 1 and not isinstance(row[0], tree.Group | tree.Fraction) and " " not in text
    return text if is_one else f"({text})"


def _script(row: tree.Row, small: dict[str, str], mark: str) -> str:
    text = _row(row, tight=True)
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if re.fullmatch(r".|[\d.]+", text) else f"({text})")
