"""A formula as its tokens, checked: nothing but what is read here reaches the evaluator or a file."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from docgen.errors import suggestion
from docgen.formulas.functions import FEWEST_ARGUMENTS, FUNCTIONS, NEWER_THAN_2007, TAKE_RANGES
from docgen.formulas.references import CELLS, Reference
from docgen.text.inline import clean

LONGEST_FORMULA, DEEPEST_NESTING, LONGEST_TEXT = 1000, 20, 255

_TOKEN = re.compile(
    r"""\s*(?:(?P<literal>"(?:[^"]|"")*"|(?:TRUE|FALSE)\b(?:\(\))?)"""
    r"|(?P<call>[A-Z_][\w.]*)\("
    rf"|(?P<reference>(?:'[^']+'!|\w+!)?(?:{CELLS}))(?!\w)"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:E[-+]?[0-9]{1,2})?)"
    r"|(?P<sign><>|<=|>=|[-+*/^&=<>%(),]))",
    re.I,
)


class Call(NamedTuple):
    """A function's name with its opening bracket."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}("


class Constant(NamedTuple):
    text: str

    def __str__(self) -> str:
        return self.text


Token = Reference | Call | Constant | str
"""A string is an operator, a comma or a bracket."""


@dataclass(frozen=True)
class Formula:
    tokens: tuple[Token, ...]

    @classmethod
    def read(cls, text: str, ids: Collection[str] = ()) -> Self:
        """`ids` tell the hyphen in `cash-flow!B2` from a minus. Raises `ValueError`."""
        if len(text) > LONGEST_FORMULA:
            raise ValueError(f"it is longer than the limit of {LONGEST_FORMULA:,} characters")
        tokens = tuple(_tokens(_with_ids_quoted(clean(text).strip().removeprefix("="), ids)))
        _check_order(tokens)
        _check_brackets(tokens)
        _check_arguments(tokens)
        return cls(tokens)

    def __str__(self) -> str:
        return "=" + "".join(map(str, self.tokens))

    @property
    def references(self) -> list[Reference]:
        return [token for token in self.tokens if isinstance(token, Reference)]

    @property
    def calls(self) -> list[str]:
        return [token.name for token in self.tokens if isinstance(token, Call)]

    def with_references(self, change: Callable[[Reference], Reference]) -> Self:
        return type(self)(tuple(change(token) if isinstance(token, Reference) else token for token in self.tokens))

    def for_sheet(self, locate: Callable[[Reference], str]) -> str:
        """As a spreadsheet file has it, without the equals sign."""

        def written(token: Token) -> str:
            if isinstance(token, Reference):
                return locate(token)
            return "_xlfn." * (isinstance(token, Call) and token.name in NEWER_THAN_2007) + str(token)

        return "".join(map(written, self.tokens))


def _with_ids_quoted(text: str, ids: Collection[str]) -> str:
    def quoted(found: re.Match[str]) -> str:
        parts = (found["name"] or "").split("-")
        for start in range(len(parts) - 1):
            if (name := "-".join(parts[start:])).casefold() in map(str.casefold, ids):
                return "-".join([*parts[:start], f"'{name}'!"])
        return found[0]

    return re.sub(r""""[^"]*"|'[^']*'|(?<![\w-])(?P<name>[\w-]+)!""", quoted, text) if "-" in text else text


def _tokens(text: str) -> Iterator[Token]:
    position = 0
    while position < len(text):
        if not (found := _TOKEN.match(text, position)):
            raise ValueError(
                f'"{text[position:].strip()[:20]}" cannot be read; use cells such as B2 or section_id!B2, '
                "English function names, a decimal point, and commas between arguments"
            )
        position = found.end()
        if found["call"]:
            yield _call(found["call"].upper())
        elif found["reference"]:
            yield Reference.read(found["reference"])
        elif literal := found["literal"] or found["number"]:
            if len(literal) > LONGEST_TEXT:
                raise ValueError(f"a text in it is longer than the limit of {LONGEST_TEXT} characters")
            yield Constant(literal if literal[0] == '"' else literal.upper().removesuffix("()"))
        else:
            yield found["sign"]


def _call(name: str) -> Call:
    if name not in FUNCTIONS:
        raise ValueError(f"{name[:30]} is not one of the functions allowed.{suggestion(name, FUNCTIONS)}".rstrip("."))
    return Call(name)


def _check_order(tokens: Sequence[Token]) -> None:
    follows_value, before = False, None
    for token in tokens:
        starts_value = not isinstance(token, str) or token == "("
        is_left_out = before == "," and token in (",", ")")
        if starts_value == follows_value and token not in ("+", "-") and not is_left_out:
            raise ValueError(f'{"an operator" if follows_value else "a value"} is missing before "{token}"')
        follows_value, before = isinstance(token, Reference | Constant) or token in (")", "%"), token
    if not follows_value:
        raise ValueError("a value is missing at its end")


def _check_brackets(tokens: Sequence[Token]) -> None:
    inside: list[str] = []  # for each open bracket, its function or ""
    for before, token, after in zip(("", *tokens), tokens, (*tokens[1:], ""), strict=False):
        if isinstance(token, Call) or token == "(":
            inside.append(token.name if isinstance(token, Call) else "")
            if len(inside) > DEEPEST_NESTING:
                raise ValueError(f"it is nested deeper than the limit of {DEEPEST_NESTING} levels")
        elif token == "," and not (inside and inside[-1]):
            raise ValueError("a comma stands outside a function; write numbers with a decimal point and no commas")
        elif token == ")":
            if not inside:
                raise ValueError("a bracket is closed that was not opened")
            inside.pop()
        elif isinstance(token, Reference) and token.is_range:
            is_argument = (isinstance(before, Call) or before == ",") and after in (",", ")")
            # Anywhere else it takes an array formula, on which spreadsheets disagree.
            if not (is_argument and inside and inside[-1] in TAKE_RANGES) and not _is_in_sumproduct(inside):
                raise ValueError(f"the range {token} stands where one value is needed; use SUMPRODUCT or SUMIFS")
    if inside:
        raise ValueError("a bracket is not closed")


def _check_arguments(tokens: Sequence[Token]) -> None:
    opened: list[tuple[str, int]] = []  # each open bracket's function, and its arguments so far
    for token in tokens:
        if isinstance(token, Call) or token == "(":
            opened.append((token.name if isinstance(token, Call) else "", 1))
        elif token in (",", ")"):
            name, count = opened.pop()
            if token == ",":
                opened.append((name, count + 1))
            elif count < FEWEST_ARGUMENTS.get(name, 0):
                raise ValueError(f"{name} needs {FEWEST_ARGUMENTS[name]} arguments")


def _is_in_sumproduct(inside: Sequence[str]) -> bool:
    return "SUMPRODUCT" in inside and not any(name.startswith("IF") for name in inside[inside.index("SUMPRODUCT") :])
