"""A formula as a tree, from which every format is written."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Role = Literal["ordinary", "operator", "binary", "relation", "open", "close", "punctuation", "inner"]
"""TeX's classes, which decide the space between neighbours."""
Font = Literal[
    "normal", "italic", "bold", "bold-italic", "double-struck", "script", "fraktur", "sans-serif", "monospace"
]
Enclosure = Literal["overline", "underline", "box", "strike", "phantom"]
TableKind = Literal["matrix", "small", "equations"]
Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Symbol:
    """A sign, a letter, a number, or an upright name."""

    text: str
    role: Role = "ordinary"
    font: Font = "normal"

    @property
    def styled(self) -> str:
        """In the mathematical alphabet that Unicode has for its font."""
        return "".join(_in_alphabet(character, self.font) for character in self.text)


@dataclass(frozen=True)
class Text:
    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Space:
    width: float
    """In ems. It may be negative."""


@dataclass(frozen=True)
class Operator:
    """A large sign such as ∑, or the name of a function."""

    text: str
    limits: Literal["always", "displayed", "never"]
    """When its scripts stand below and above it."""
    large: bool = False


@dataclass(frozen=True)
class Delimiter:
    text: str
    role: Role
    height: float | None = None
    """In ems. Without one, it grows with the `Fenced` that it divides."""


@dataclass(frozen=True)
class Group:
    body: "Row"
    role: Role = "ordinary"
    display: bool | None = None
    """Overrules whether it is set as large as a displayed formula."""


@dataclass(frozen=True)
class Scripts:
    base: "Node"
    below: "Row"
    above: "Row"
    stacked: bool = False

    def is_stacked(self, display: bool) -> bool:
        """Whether they stand below and above the base, and not beside it."""
        if self.stacked or not isinstance(self.base, Operator):
            return self.stacked
        return self.base.limits == "always" or (self.base.limits == "displayed" and display)


@dataclass(frozen=True)
class Fraction:
    numerator: "Row"
    denominator: "Row"
    bar: bool = True


@dataclass(frozen=True)
class Root:
    body: "Row"
    degree: "Row"


@dataclass(frozen=True)
class Accent:
    body: "Row"
    mark: str
    """A combining character, or a brace."""
    wide: bool = False
    below: bool = False

    @property
    def is_brace(self) -> bool:
        return not unicodedata.combining(self.mark)


@dataclass(frozen=True)
class Enclosed:
    body: "Row"
    by: Enclosure


@dataclass(frozen=True)
class Fenced:
    """Between delimiters that grow with it. Either may be empty."""

    open: str
    body: "Row"
    close: str


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple["Row", ...], ...]
    """Each has a cell for every column."""
    aligns: tuple[Align, ...]
    kind: TableKind
    column_rules: frozenset[int] = frozenset()
    row_rules: frozenset[int] = frozenset()
    """Both hold how many columns or rows precede each rule."""

    def gap_before(self, column: int) -> float:
        """In ems. Equations stand in pairs of columns that meet at their relation."""
        if self.kind == "equations":
            return 0 if column % 2 else 2
        return 0.4 if self.kind == "small" else 0.9


Node = (
    Symbol
    | Text
    | Space
    | Operator
    | Delimiter
    | Group
    | Scripts
    | Fraction
    | Root
    | Accent
    | Enclosed
    | Fenced
    | Table
)
Row = tuple[Node, ...]


@lru_cache(4096)
def _in_alphabet(character: str, font: Font) -> str:
    if font == "normal":
        return character
    if (character, font) == ("h", "italic"):
        return "\N{PLANCK CONSTANT}"
    letter = re.sub("(LATIN|GREEK|LETTER|LUNATE) ", "", unicodedata.name(character, ""))
    alphabet = font.upper().replace("BOLD-", "BOLD ")
    # The letters that Unicode had before it took in whole alphabets, such as ℝ, kept their shorter names.
    for name in (f"MATHEMATICAL {alphabet} {letter}", f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {letter}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return character
