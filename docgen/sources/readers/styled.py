"""Styled text as readers find it, and how it is written in a passage."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from docgen.text.inline import escape, escape_always

Role = Literal["text", "raised", "lowered", "code", "latex", "note"]

LONGEST_STYLE_CHAIN = 10
_LEAST_SHIFT = 4  # half points; less only evens out fonts
_RAISED = dict(zip("0123456789+-−–=()n, ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ, ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()aeijkmnoptx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑᵢⱼₖₘₙₒₚₜₓ", strict=True))
# The ending of an ordinal, a sign such as ® or † and a mark in brackets mean the same on the line.
_SAME_ON_THE_LINE = re.compile(r"st|nd|rd|th|er|re|e|ème|º|ª|TM|\W*|\[.*\]|\([a-z]\)")


class Piece(NamedTuple):
    text: str
    role: Role = "text"
    marks: tuple[str, ...] = ()
    """Of Markdown, such as `**`, outermost first."""
    link: str = ""


def raised(text: str) -> str:
    return _script(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _script(text, _LOWERED, "_")


def shifted(half_points: int, is_attached: bool) -> Literal["raised", "lowered"] | None:
    """Text moved off the line by hand is an exponent or index only if it is attached to text on the line."""
    if not is_attached or abs(half_points) < _LEAST_SHIFT:
        return None
    return "raised" if half_points > 0 else "lowered"


def _script(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if all(character in forms for character in core):
        return text.replace(core, "".join(forms[character] for character in core))
    if sign == "^" and _SAME_ON_THE_LINE.fullmatch(core):
        return text
    return text.replace(core, sign + (core if len(core) == 1 else f"({core})"))


def plain_text(pieces: Iterable[Piece]) -> str:
    """Without its footnotes, which would spoil a heading or a figure in a cell."""
    return "".join(_written(piece) for piece in _joined(pieces) if piece.role != "note")


def one_line(pieces: Iterable[Piece]) -> str:
    return " ".join(plain_text(pieces).split())


def notes_apart(pieces: Sequence[Piece]) -> list[str]:
    """As Markdown: each footnote of a heading or a cell, after the words that it marks."""
    return [escape(f"{one_line(pieces)} ({piece.text})".strip()) for piece in pieces if piece.role == "note"]


def markdown(pieces: Iterable[Piece]) -> str:
    joined = list(_joined(pieces))
    if not any(piece.marks or piece.link or piece.role in ("code", "latex") for piece in joined):
        return escape("".join(map(_written, joined)))
    return "".join(map(_marked_up, joined))


def _joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Editors cut text anywhere, even within an exponent."""
    for _, group in groupby(pieces, key=lambda piece: piece[1:]):
        alike = list(group)
        yield alike[0]._replace(text=("; " if alike[0].role == "note" else "").join(piece.text for piece in alike))


def _written(piece: Piece) -> str:
    match piece.role:
        case "raised":
            return raised(piece.text)
        case "lowered":
            return lowered(piece.text)
        case "note":
            return f" ({piece.text})"
        case "text" | "code" | "latex":
            return piece.text


def _marked_up(piece: Piece) -> str:
    text = _written(piece)
    if not (core := text.strip()):
        return text
    if piece.role == "code":
        marked = f"`{core.replace('`', chr(39))}`"
    elif piece.role == "latex":
        marked = f"${core}$"
    else:
        marked = escape_always(core)
    marked = "".join((*piece.marks, marked, *reversed(piece.marks)))
    if piece.link.startswith(("http://", "https://")):
        marked = f"[{marked}](<{piece.link}>)"
    return text.replace(core, marked, 1)
