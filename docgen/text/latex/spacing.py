"""The space between neighbours in a formula, by TeX's rules."""

from docgen.text.latex.tree import Delimiter, Fenced, Group, Node, Operator, Role, Row, Scripts, Space, Symbol

THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18  # ems


def role_of(node: Node) -> Role:
    match node:
        case Symbol() | Delimiter() | Group():
            return node.role
        case Scripts():
            return role_of(node.base)
        case Operator():
            return "operator"
        case Fenced():
            return "inner"
        case _:
            return "ordinary"


def roles(row: Row) -> list[Role]:
    """A binary sign that lacks an operand, like the minus of -1, is an ordinary one."""
    found = [role_of(node) for node in row]
    visible = [index for index, node in enumerate(row) if not isinstance(node, Space)]
    for before, index, after in zip([None, *visible], visible, [*visible[1:], None], strict=False):
        has_left = before is not None and found[before] in ("ordinary", "close", "inner")
        has_right = after is not None and found[after] not in ("relation", "close", "punctuation")
        if found[index] == "binary" and not (has_left and has_right):
            found[index] = "ordinary"
    return found


def gaps(row: Row, *, tight: bool = False) -> list[float]:
    """Before each node, in ems. Scripts are set tight."""
    found: list[float] = []
    previous: Role | None = None
    for node, role in zip(row, roles(row), strict=True):
        if isinstance(node, Space):
            found.append(0)
        else:
            found.append(_gap(previous, role, tight) if previous else 0)
            previous = role
    return found


def _gap(left: Role, right: Role, tight: bool) -> float:
    pair = {left, right}
    if left == "open" or right in ("close", "punctuation"):
        return 0
    if "operator" in pair and pair <= {"operator", "ordinary", "close", "inner"}:
        return THIN
    if tight or pair == {"relation"}:
        return 0
    if left == "punctuation":
        return THIN
    if "relation" in pair:
        return THICK
    if "binary" in pair:
        return MEDIUM
    return THIN if "inner" in pair else 0
