"""The structure of a formula: its rows, groups, scripts and tables. `commands.py` reads the rest.

latex2mathml's converter is not used, since it prints what it does not understand and misreads `aligned`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice

from docgen.text.latex import vocabulary as words
from docgen.text.latex.commands import read_command, read_delimiter, read_sign
from docgen.text.latex.scanner import Scanner
from docgen.text.latex.spacing import role_of
from docgen.text.latex.tree import (
    Accent,
    Align,
    Delimiter,
    Fenced,
    Font,
    Fraction,
    Group,
    Node,
    Operator,
    Row,
    Scripts,
    Symbol,
    Table,
)

DEEPEST = 20  # levels
MOST_ROWS, MOST_COLUMNS = 40, 20

_MISPLACED = {
    "": "a { is never closed; add its }",
    "}": r"a } closes nothing; remove it, or write \} to print it",
    "&": r"& stands outside a matrix or \begin{aligned}; write \& to print it",
    r"\\": r"\\ stands inside braces or \left…\right; close them before the line ends",
    r"\right": r"\right has no \left; use \left. for an invisible one",
    r"\middle": r"\middle stands outside \left…\right",
    r"\end": r"\end has no \begin, or a { before it is never closed",
}
_ALIGNS: dict[str, Align] = {"l": "left", "c": "center", "r": "right"}
_STYLES = {r"\displaystyle": True, r"\textstyle": False, r"\scriptstyle": False, r"\scriptscriptstyle": False}
_NOTHING = Group(())


class Parser(Scanner):
    def __init__(self, source: str, depth: int = 0) -> None:
        super().__init__(source)
        self._depth = depth
        self._font: Font | None = None

    def formula(self) -> Row:
        """Several lines need no environment around them."""
        lines = self._table(words.ENVIRONMENTS["aligned"], bare=True)
        self._expect("")
        return lines

    def inner(self, source: str) -> Row:
        """A formula inside a text inside this one."""
        return Parser(source, self._depth + 1).formula()

    def argument(self, command: str, font: Font | None = None) -> Row:
        if self.peek() in (*_MISPLACED, "^", "_"):
            raise ValueError(f"{command} lacks an argument; put each one in braces")
        with self._nested(font):
            if not self.skip("{"):
                return self._atom(alone=True)
            row = self._row()
            self._expect("}")
            return row

    def option(self, command: str) -> Row:
        """An argument in square brackets, if there is one."""
        if not self.skip("["):
            return ()
        with self._nested():
            row = self._row(until="]")
        if not self.skip("]"):
            raise ValueError(f"the [ after {command} is never closed; add its ]")
        return row

    def lines(self, command: str) -> Row:
        """An argument that holds small lines, one below the other."""
        if not self.skip("{"):
            raise ValueError(f"{command} lacks an argument; put it in braces")
        table = self._table(words.ENVIRONMENTS["smallmatrix"])
        self._expect("}")
        return table

    def _table(self, environment: words.Environment, *, bare: bool = False) -> Row:
        rows: list[list[Row]] = [[]]
        rules = set()
        while True:
            while self.skip(r"\hline"):
                rules.add(len(rows) - 1)
            with self._nested(levels=0 if bare else 1):
                rows[-1].append(self._row())
            if self.skip(r"\\"):
                self.match(r"\[-?[\d.]+ ?[a-z]{2}\]")  # the extra space of \\[4pt]
                rows.append([])
            elif not self.skip("&"):
                break
        if len(rows) > 1 and rows[-1] == [()]:
            rows.pop()
        if len(rows) > MOST_ROWS or max(map(len, rows)) > MOST_COLUMNS:
            raise ValueError(f"it is larger than the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns")
        if bare and len(rows) == 1 and len(rows[0]) > 1:
            raise ValueError(_MISPLACED["&"])
        return _tabulated(rows, environment, frozenset(rules))

    @contextmanager
    def _nested(self, font: Font | None = None, levels: int = 1) -> Iterator[None]:
        outer = self._depth, self._font
        self._depth, self._font = self._depth + levels, font or self._font
        if self._depth > DEEPEST:
            raise ValueError(f"it is nested deeper than the limit of {DEEPEST} levels; name a part and give it apart")
        yield
        self._depth, self._font = outer

    def _expect(self, token: str) -> None:
        if (found := self.take()) != token:
            raise ValueError(_MISPLACED[found])

    def _row(self, until: str = "") -> Row:
        nodes: list[Node] = []
        while (token := self.peek()) not in _MISPLACED and token != until:
            if token in (r"\over", r"\atop", r"\choose"):
                fraction = Fraction(tuple(nodes), self._rest(until), bar=token == r"\over")
                return (Fenced("(", (fraction,), ")") if token == r"\choose" else fraction,)
            if token in _STYLES:
                return (*nodes, Group(self._rest(until), display=_STYLES[token]))
            if token.startswith("\\") and token[1:] in words.FONT_SWITCHES:
                self._font = words.FONT_SWITCHES[self.take()[1:]]
            elif token in ("^", "_", "'"):
                nodes.append(self._scripts(nodes.pop() if nodes else _NOTHING))
            elif token in (r"\limits", r"\nolimits"):
                nodes.append(self._with_limits(nodes.pop() if nodes else _NOTHING))
            else:
                nodes += self._atom()
        return tuple(nodes)

    def _rest(self, until: str) -> Row:
        """What follows a command that acts on the rest of its row."""
        self.take()
        with self._nested():
            return self._row(until)

    def _with_limits(self, node: Node) -> Node:
        command = self.take()
        if isinstance(node, Operator):
            return replace(node, limits="always" if command == r"\limits" else "never")
        if role_of(node) != "operator":
            raise ValueError(rf"{command} must follow an operator such as \sum")
        return node

    def _scripts(self, base: Node) -> Node:
        scripts: dict[str, Row] = {}
        primes = 0
        while (token := self.peek()) in ("^", "_", "'"):
            self.take()
            if token == "'":
                primes += 1
            elif token in scripts:
                raise ValueError(f"{token} stands twice after one symbol; group with braces: x{token}{{a{token}b}}")
            else:
                scripts[token] = self.argument(token)
        if isinstance(base, Scripts):  # with a command between them that prints nothing
            raise ValueError("one symbol has two sets of scripts; group it with the first in braces")
        above = (Symbol("′" * primes),) * bool(primes) + scripts.get("^", ())
        stacked = (isinstance(base, Accent) and base.is_brace) or (isinstance(base, Group) and base.role == "operator")
        return Scripts(base, scripts.get("_", ()), above, stacked)

    def _atom(self, *, alone: bool = False) -> Row:
        """An argument without braces stands alone: \\frac12 is a half."""
        if self.peek() == "{":
            return (Group(self.argument("{")),)
        token = self.take()
        if token == r"\left":
            return (self._fenced(),)
        if token == r"\begin":
            return self._environment()
        if token.startswith("\\"):
            return read_command(self, token, self._font)
        if token.isdigit() and not alone:
            token += self.match(r"(?:\d|\.\d|\{,\}\d|,\d{3}(?!\d))*").replace("{,}", ",")
        elif token.isalpha() and self._font == "normal" and not alone:
            token += self.match("[a-zA-Z]*")
        return (read_sign(token, self._font),)

    def _fenced(self) -> Fenced:
        opening = read_delimiter(self, r"\left")
        with self._nested():
            body = self._row()
            while self.skip(r"\middle"):
                body += (Delimiter(read_delimiter(self, r"\middle"), "inner"), *self._row())
        if not self.skip(r"\right"):
            raise ValueError(r"\left has no \right in the same line and braces; use \right. for an invisible one")
        return Fenced(opening, body, read_delimiter(self, r"\right"))

    def _environment(self) -> Row:
        name = self.verbatim(r"\begin")
        environment = words.ENVIRONMENTS.get(name.removesuffix("*"))
        if not environment:
            raise ValueError(f'"{name[:30]}" is no known environment; use aligned, cases, array, pmatrix or bmatrix')
        if name == "array":
            environment = environment._replace(columns="".join(self.verbatim(r"\begin{array}").split()))
            if not re.fullmatch(r"\|*[lcr][lcr|]*", environment.columns):
                raise ValueError(r"an array's columns are l, c, r and |, as in \begin{array}{lc|r}")
        elif name.startswith(("alignat", "alignedat")):
            self.verbatim(rf"\begin{{{name}}}")  # the number of columns
        elif name.endswith("matrix*"):
            environment = environment._replace(columns=self.match(r"\[[lcr]\]")[1:2] or "c")
        table = self._table(environment)
        if not self.skip(r"\end") or self.verbatim(r"\end") != name:
            raise ValueError(rf"\begin{{{name}}} has no \end{{{name}}}")
        return table


def _tabulated(rows: list[list[Row]], environment: words.Environment, row_rules: frozenset[int]) -> Row:
    count = max(map(len, rows))
    columns = environment.columns
    if environment.kind == "equations":
        if len(rows) == count == 1:
            return rows[0][0]
        # A cell that opens with = or + goes on from its neighbour, and is spaced so.
        rows = [[(_NOTHING, *cell) if index % 2 and cell else cell for index, cell in enumerate(row)] for row in rows]
        columns = columns if count > 1 else "c"
    table = Table(
        tuple((*row, *[()] * (count - len(row))) for row in rows),
        tuple(_ALIGNS[letter] for letter in islice(cycle(columns.replace("|", "")), count)),
        environment.kind,
        frozenset(min(count, len(columns[: bar.start()].replace("|", ""))) for bar in re.finditer(r"\|", columns)),
        row_rules,
    )
    return (Fenced(environment.open, (table,), environment.close) if environment.open or environment.close else table,)
