"""Sums, differences, products and quotients of plain numbers. Nothing else is evaluated."""

import ast
import operator
import re
from collections.abc import Iterator

_LONGEST, _LARGEST = 300, 1e18
_SIGNS = str.maketrans("−–×÷", "--*/")
_OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_UNREADABLE = "it may hold only numbers such as 1234.5, with + - * / and brackets"
# Counts, periods and scales, by which anyone may multiply or divide.
_FACTORS = {*range(1, 13), 24, 52, 60, 365, *(10**power for power in (2, 3, 6, 9))}


class Arithmetic:
    def __init__(self, text: str) -> None:
        """Raises `ValueError`, in words for a model."""
        self.text = " ".join(text.translate(_SIGNS).split())
        if len(self.text) > _LONGEST:
            raise ValueError(f"it is longer than {_LONGEST} characters")
        if not re.fullmatch(r"[0-9.+*/() -]+", self.text):
            raise ValueError(_UNREADABLE)
        try:
            self._tree = ast.parse(self.text, mode="eval").body
            self.value = _value_of(self._tree)
        except SyntaxError:
            raise ValueError(_UNREADABLE) from None
        except ZeroDivisionError:
            raise ValueError("it divides by zero") from None
        if not abs(self.value) < _LARGEST:
            raise ValueError("its result is too large")

    @property
    def operands(self) -> list[str]:
        """As written, without the constants, such as the 1 of a growth and the 12 of a monthly mean."""
        return [self.text[node.col_offset : node.end_col_offset] for node in _figures_in(self._tree)]


def _value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -_value_of(operand) if isinstance(sign, ast.USub) else _value_of(operand)
        case ast.BinOp(left=left, op=operation, right=right) if type(operation) in _OPERATIONS:
            return float(_OPERATIONS[type(operation)](_value_of(left), _value_of(right)))
    raise ValueError(_UNREADABLE)


def _figures_in(node: ast.expr, is_factor: bool = False) -> Iterator[ast.expr]:
    match node:
        case ast.UnaryOp(operand=operand):
            yield from _figures_in(operand, is_factor)
        case ast.BinOp(left=left, op=operation, right=right):
            yield from _figures_in(left, isinstance(operation, ast.Mult) and not isinstance(right, ast.Constant))
            yield from _figures_in(right, isinstance(operation, ast.Mult | ast.Div))
        case _ if _value_of(node) not in (_FACTORS if is_factor else {1}):
            yield node
