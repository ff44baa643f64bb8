"""Each command with its arguments, as nodes."""

import re
import unicodedata
from typing import Protocol

from docgen.errors import suggestion
from docgen.text.latex import vocabulary as words
from docgen.text.latex.spacing import MEDIUM, role_of
from docgen.text.latex.tree import (
    Accent,
    Delimiter,
    Enclosed,
    Fenced,
    Font,
    Fraction,
    Group,
    Node,
    Operator,
    Root,
    Row,
    Scripts,
    Space,
    Symbol,
    Text,
)

_OPEN, _CLOSE = Symbol("(", "open"), Symbol(")", "close")
_TEXT_PIECE = re.compile(r"(?s)\$(?P<maths>(?:\\.|[^\\$])+)\$|\\(?P<command>[a-zA-Z]+|.)|[^\\${}]+|\$")
_TEXT_ESCAPES = {sign: sign for sign in "&%$#_{}"} | dict.fromkeys(" \n,;:", " ") | {"textbackslash": "\\", "!": ""}


class Source(Protocol):
    """The parser, from which a command takes its arguments."""

    def take(self) -> str: ...
    def skip(self, token: str) -> bool: ...
    def verbatim(self, command: str) -> str: ...
    def argument(self, command: str, font: Font | None = None) -> Row: ...
    def option(self, command: str) -> Row: ...
    def inner(self, source: str) -> Row: ...
    def lines(self, command: str) -> Row: ...


def read_command(source: Source, command: str, font: Font | None) -> Row:
    name = command[1:]
    if name in words.REFUSED:
        raise ValueError(f"{command} is not allowed: {words.REFUSED[name]}")
    if name in words.FONTS:
        body = source.argument(command, words.FONTS[name])
        return body if len(body) == 1 and not isinstance(body[0], Scripts) else (Group(body),)
    if name in words.TEXTS:
        return (_text(source, command),)
    if node := _listed(source, command) or _structure(source, command):
        return (node,)
    match name:
        case "pmod":
            return (Space(0.5), _OPEN, Symbol("mod"), Space(1 / 3), *source.argument(command), _CLOSE)
        case "mod":
            return (Space(0.5), Symbol("mod"), Space(1 / 3))
        case "bmod":
            return (Space(MEDIUM), Symbol("mod"), Space(MEDIUM))
        case "tag":
            opening, closing = ((), ()) if source.skip("*") else ((_OPEN,), (_CLOSE,))
            return (Space(2), *opening, _text(source, command), *closing)
        case "label" | "color" | "textcolor" | "vphantom":  # a formula has the colour of the text around it
            source.verbatim(command)
            return (Group(source.argument(command)),) if name == "textcolor" else ()
        case "nonumber" | "notag" | "mathstrut" | "strut" | "allowbreak":
            return ()
    return (read_sign(command, font),)


def read_sign(token: str, font: Font | None) -> Node:
    if token in ("%", "$", "#"):
        raise ValueError(f"{token} cannot stand in a formula; remove it, or write \\{token} to print it")
    if token == "~":
        return Space(words.SPACES[" "])
    sign = words.sign(token)
    if not sign:
        raise _unknown(token)
    if sign.role == "operator":
        is_integral = "INTEGRA" in unicodedata.name(sign.text)
        return Operator(sign.text, "never" if is_integral else "displayed", large=True)
    slants = re.fullmatch("[a-zA-Zα-ωϑϕϖϰϱϵ∂]", sign.text) is not None
    if font is None:
        font = "italic" if slants else "normal"
    elif font == "bold-italic" and not slants:
        font = "bold"
    return Symbol(sign.text, sign.role, font)


def read_delimiter(source: Source, command: str) -> str:
    token = source.take()
    if token == ".":
        return ""
    sign = words.sign({"<": "⟨", ">": "⟩", r"\mid": "|"}.get(token, token))
    if not sign or sign.text not in words.DELIMITERS:
        raise ValueError(rf"{command} needs a delimiter after it, such as ( [ \{{ | \langle, or . for none")
    return sign.text


def _listed(source: Source, command: str) -> Node | None:
    """The commands that come in families."""
    name = command[1:]
    if name in words.SPACES:
        return Space(words.SPACES[name])
    if name in words.FUNCTIONS:
        return Operator(name, "never")
    if name in words.FUNCTIONS_WITH_LIMITS:
        return Operator(words.FUNCTIONS_WITH_LIMITS[name], "displayed")
    if name in words.ACCENTS:
        return Accent(source.argument(command), words.ACCENTS[name])
    if name in words.WIDE_ACCENTS:
        return Accent(source.argument(command), words.WIDE_ACCENTS[name], wide=True, below=name == "underbrace")
    if name in words.ENCLOSURES:
        return Enclosed(source.argument(command), words.ENCLOSURES[name])
    if name in words.ROLES:
        return Group(source.argument(command), words.ROLES[name])
    if name in words.SIZED_DELIMITERS:
        role, height = words.SIZED_DELIMITERS[name]
        text = read_delimiter(source, command)
        sign = words.sign(text)
        return Delimiter(text, sign.role if sign and role == "ordinary" else role, height)
    if name in words.LABELLED_ARROWS:
        arrow = Symbol(words.LABELLED_ARROWS[name], "relation")
        return Group((Scripts(arrow, source.option(command), source.argument(command), stacked=True),), "relation")
    return None


def _structure(source: Source, command: str) -> Node | None:
    match name := command[1:]:
        case "frac" | "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom" | "tbinom":
            fraction = Fraction(source.argument(command), source.argument(command), bar=name.endswith("frac"))
            node = fraction if fraction.bar else Fenced("(", (fraction,), ")")
            return node if name in ("frac", "binom") else Group((node,), display=name[0] != "t")
        case "sqrt":
            return Root(degree=source.option(command), body=source.argument(command))
        case "overset" | "stackrel" | "underset":
            label, body = source.argument(command), source.argument(command)
            base = body[0] if len(body) == 1 else Group(body)
            below, above = (label, ()) if name == "underset" else ((), label)
            return Group((Scripts(base, below, above, stacked=True),), role_of(base))
        case "operatorname":
            has_limits = source.skip("*")
            return Operator(_name(source.argument(command, "normal")), "displayed" if has_limits else "never")
        case "substack":
            return Group(source.lines(command))
        case "bra" | "ket" | "braket":
            return Fenced("|" if name == "ket" else "⟨", source.argument(command), "|" if name == "bra" else "⟩")
        case "not":
            return _negated(source.argument(command))
        case "hspace":
            return _space(source.verbatim(command))
    return None


def _name(row: Row) -> str:
    if not row or not all(isinstance(node, Symbol | Text | Space) for node in row):
        raise ValueError(r"\operatorname takes a plain name, as in \operatorname{rank}")
    return "".join(node.text if isinstance(node, Symbol | Text) else " " for node in row).replace("−", "-")


def _negated(row: Row) -> Node:
    match row:
        case (Symbol(text, role),) if len(struck := unicodedata.normalize("NFC", text + "\u0338")) == 1:
            return Symbol(struck, role)
        case (Symbol(_, role),):
            return Group((Enclosed(row, "strike"),), role)
    raise ValueError(r"\not must stand before one sign, as in \not\subset")


def _space(length: str) -> Space:
    found = re.fullmatch(rf"(-?(?:\d{{1,3}}(?:\.\d+)?|\.\d+)) *({'|'.join(words.EMS_PER_UNIT)})", length.strip())
    if not found or not -1 <= (width := float(found[1]) * words.EMS_PER_UNIT[found[2]]) <= 20:
        raise ValueError(r"\hspace takes a length from -1em to 20em")
    return Space(width)


def _text(source: Source, command: str) -> Node:
    bold, italic = command == r"\textbf", command in (r"\textit", r"\emph")
    nodes: list[Node] = []
    for piece in _TEXT_PIECE.finditer(source.verbatim(command)):
        if piece["maths"]:
            nodes += source.inner(piece["maths"])
            continue
        text = _escaped(piece["command"], command) if piece["command"] else re.sub(r"[\s~]+", " ", piece[0])
        if nodes and isinstance(last := nodes[-1], Text):
            nodes[-1] = Text(last.text + text, bold, italic)
        elif text:
            nodes.append(Text(text, bold, italic))
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Text) else Group(tuple(nodes))


def _escaped(name: str, within: str) -> str:
    if name in _TEXT_ESCAPES:
        return _TEXT_ESCAPES[name]
    if sign := words.sign(f"\\{name}"):
        return sign.text
    raise ValueError(f"\\{name[:30]} cannot stand inside {within}{{…}}; close the text before it")


def _unknown(command: str) -> ValueError:
    if command == r"\hline":
        return ValueError(r"\hline must open a row of an array")
    known = [*words.FUNCTIONS, *words.FONTS, *words.ACCENTS, *words.TEXTS, "frac", "sqrt", "left", "right"]
    hint = suggestion(command[:30], sorted([*words.commands(), *(f"\\{name}" for name in known)]))
    advice = r"Use standard LaTeX, \operatorname{…} for a function and \text{…} for words"
    return ValueError(f"{command[:30]} is no known command.{hint} {advice}")
