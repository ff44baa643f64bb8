"""What LaTeX leaves to the reader: which brackets pair, and how far an operator reaches."""

from dataclasses import replace

from docgen.text.latex.spacing import roles
from docgen.text.latex.tree import Delimiter, Fenced, Node, Operator, Row, Scripts, Space, Symbol

_CLOSED_BY = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|": "|", "‖": "‖"}
_BRACKETS = {*_CLOSED_BY, *"".join(_CLOSED_BY.values())}


def _bracket(node: Node) -> str:
    """Its character, if it is one."""
    return node.text if isinstance(node, Symbol | Delimiter) and node.text in _BRACKETS else ""


def paired(row: Row) -> Row:
    """With each outermost pair of brackets as one node."""
    partners = _partners(row)
    nodes: list[Node] = []
    start = 0
    while start < len(row):
        end = partners.get(start, start)
        node = row[end]
        if end > start:
            fenced = Fenced(_bracket(row[start]), row[start + 1 : end], _bracket(_base(node)))
            node = replace(node, base=fenced) if isinstance(node, Scripts) else fenced
        nodes.append(node)
        start = end + 1
    return tuple(nodes)


def operand_length(rest: Row, operator: Operator) -> int:
    """A sum takes the term after it. A function takes a bracket, or what stands before the next sign or function."""
    takes_term = operator.large or operator.limits != "never"
    for index, (node, role) in enumerate(zip(rest, roles(rest), strict=True)):
        is_product = isinstance(node, Symbol) and node.text in "⋅×"
        if role in ("relation", "punctuation") or (role == "binary" and not (takes_term and is_product)):
            return index
        if isinstance(node, Space) and (node.width >= 1 or (index and not takes_term)):
            return index
        if not takes_term and (role == "inner" or (role == "operator" and index)):
            return index or 1
    return len(rest)


def _base(node: Node) -> Node:
    return node.base if isinstance(node, Scripts) else node


def _partners(row: Row) -> dict[int, int]:
    """The index of each closing bracket, by that of the opening one."""
    waiting: list[tuple[str, int]] = []
    partners = {}
    for index, node in enumerate(row):
        if not (text := _bracket(_base(node))):
            continue
        while text not in _CLOSED_BY and waiting and waiting[-1][0] in "|‖":  # the bar of P(A|B) has no partner
            waiting.pop()
        if waiting and text in _CLOSED_BY[waiting[-1][0]]:
            partners[waiting.pop()[1]] = index
        elif text in _CLOSED_BY and not isinstance(node, Scripts):
            waiting.append((text, index))
    return partners
