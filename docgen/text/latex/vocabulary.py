"""What LaTeX's commands mean. Their names stand here without the backslash."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from docgen.text.latex.spacing import MEDIUM, THICK, THIN
from docgen.text.latex.tree import Enclosure, Font, Role, TableKind

FUNCTIONS = frozenset(
    "arccos arccot arcsin arctan arg cos cosh cot coth csc csch deg dim erf exp hom ker lg ln log sec sech sgn sin "
    "sinh tan tanh".split()
)
FUNCTIONS_WITH_LIMITS = {name: name for name in "det gcd inf lim max min Pr sup".split()} | {
    "liminf": "lim inf", "limsup": "lim sup", "argmax": "arg max", "argmin": "arg min",
}  # fmt: skip
FONTS: dict[str, Font] = {
    "mathrm": "normal", "mathup": "normal", "mathit": "italic", "mathbf": "bold", "boldsymbol": "bold-italic",
    "bm": "bold-italic", "pmb": "bold-italic", "mathbb": "double-struck", "mathbbm": "double-struck",
    "mathds": "double-struck", "mathcal": "script", "mathscr": "script", "mathfrak": "fraktur",
    "mathsf": "sans-serif", "mathtt": "monospace",
}  # fmt: skip
FONT_SWITCHES: dict[str, Font] = {
    "rm": "normal", "it": "italic", "bf": "bold", "cal": "script", "sf": "sans-serif", "tt": "monospace",
}  # fmt: skip
TEXTS = frozenset("text textrm textnormal textup textsf texttt textbf textit emph mbox hbox".split())
ROLES: dict[str, Role] = {
    "mathord": "ordinary", "mathop": "operator", "mathbin": "binary", "mathrel": "relation", "mathopen": "open",
    "mathclose": "close", "mathpunct": "punctuation", "mathinner": "inner",
}  # fmt: skip
SPACES = {
    ",": THIN, "thinspace": THIN, ":": MEDIUM, ">": MEDIUM, "medspace": MEDIUM, ";": THICK, "thickspace": THICK,
    "!": -THIN, "negthinspace": -THIN, " ": 0.25, "\n": 0.25, "space": 0.25, "enspace": 0.5, "quad": 1, "qquad": 2,
}  # fmt: skip
EMS_PER_UNIT = {"em": 1, "ex": 0.45, "mu": 1 / 18, "pt": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.2}
ACCENTS = {
    "grave": "\u0300", "acute": "\u0301", "hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "breve": "\u0306",
    "dot": "\u0307", "ddot": "\u0308", "mathring": "\u030a", "check": "\u030c", "vec": "\u20d7", "dddot": "\u20db",
}  # fmt: skip
WIDE_ACCENTS = {
    "widehat": "\u0302", "widetilde": "\u0303", "widecheck": "\u030c", "overleftarrow": "\u20d6",
    "overrightarrow": "\u20d7", "overleftrightarrow": "\u20e1", "overbrace": "⏞", "underbrace": "⏟",
}  # fmt: skip
ENCLOSURES: dict[str, Enclosure] = {
    "overline": "overline", "underline": "underline", "boxed": "box", "cancel": "strike", "phantom": "phantom",
    "hphantom": "phantom",
}  # fmt: skip
LABELLED_ARROWS = {
    "xrightarrow": "→", "xleftarrow": "←", "xleftrightarrow": "↔", "xRightarrow": "⇒", "xLeftarrow": "⇐",
    "xmapsto": "↦", "xrightleftharpoons": "⇌",
}  # fmt: skip
DELIMITERS = "()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\\↑↓"
_SIDES: dict[str, Role] = {"": "ordinary", "l": "open", "m": "relation", "r": "close"}
SIZED_DELIMITERS = {
    size + side: (role, height)
    for size, height in {"big": 1.2, "Big": 1.8, "bigg": 2.4, "Bigg": 3.0}.items()
    for side, role in _SIDES.items()
}
REFUSED = {
    name: reason
    for names, reason in {
        "def gdef edef let newcommand renewcommand providecommand newenvironment DeclareMathOperator": (
            "macros cannot be defined; write out what they stand for"
        ),
        "href url includegraphics input include usepackage require class style htmlClass htmlStyle": (
            "a formula cannot hold links, files or styles; leave it out"
        ),
        "ref eqref cite": "a formula cannot refer to anything; do that in the text around it",
    }.items()
    for name in names.split()
}


class Environment(NamedTuple):
    kind: TableKind
    columns: str
    """As an array's, and repeated as often as needed."""
    open: str = ""
    close: str = ""


ENVIRONMENTS = {
    "matrix": Environment("matrix", "c"),
    "pmatrix": Environment("matrix", "c", "(", ")"),
    "bmatrix": Environment("matrix", "c", "[", "]"),
    "Bmatrix": Environment("matrix", "c", "{", "}"),
    "vmatrix": Environment("matrix", "c", "|", "|"),
    "Vmatrix": Environment("matrix", "c", "‖", "‖"),
    "smallmatrix": Environment("small", "c"),
    "array": Environment("matrix", "c"),
    "cases": Environment("matrix", "l", "{"),
    "dcases": Environment("matrix", "l", "{"),
    "rcases": Environment("matrix", "l", "", "}"),
    "eqnarray": Environment("matrix", "rcl"),
    **dict.fromkeys("align aligned alignat alignedat flalign split".split(), Environment("equations", "rl")),
    **dict.fromkeys("equation displaymath gather gathered multline".split(), Environment("equations", "c")),
}


class Sign(NamedTuple):
    text: str
    role: Role = "ordinary"


# Where the table of Unicode's signs has no entry, or one that differs from what LaTeX prints.
_CORRECTIONS = {
    "-": Sign("−", "binary"), "*": Sign("∗", "binary"), ":": Sign(":", "relation"), "!": Sign("!", "close"),
    "/": Sign("/"), ".": Sign("."), "⋯": Sign("⋯", "inner"), "…": Sign("…", "inner"), "·": Sign("⋅", "binary"),
    r"\colon": Sign(":", "punctuation"), r"\lvert": Sign("|", "open"), r"\rvert": Sign("|", "close"),
    r"\lVert": Sign("‖", "open"), r"\rVert": Sign("‖", "close"), r"\hbar": Sign("ℏ"), r"\triangle": Sign("△"),
    r"\setminus": Sign("∖", "binary"), r"\perp": Sign("⊥", "relation"), r"\surd": Sign("√"), r"\Box": Sign("□"),
    r"\square": Sign("□"), r"\blacksquare": Sign("■"), r"\dagger": Sign("†", "binary"), r"\neg": Sign("¬"),
    r"\R": Sign("ℝ"), r"\N": Sign("ℕ"), r"\Z": Sign("ℤ"), r"\Q": Sign("ℚ"), r"\C": Sign("ℂ"),
    r"\sim": Sign("∼", "relation"), r"\vdots": Sign("⋮"), r"\ddots": Sign("⋱", "inner"), r"\dag": Sign("†"),
    r"\bullet": Sign("∙", "binary"), r"\models": Sign("⊨", "relation"), r"\P": Sign("¶"), r"\copyright": Sign("©"),
    r"\AA": Sign("Å"), r"\euro": Sign("€"), r"\textdegree": Sign("°"),
}  # fmt: skip


def sign(token: str) -> Sign | None:
    """For a character, or a command with its backslash."""
    if token in _CORRECTIONS:
        return _CORRECTIONS[token]
    text = commands().get(token) if token.startswith("\\") else token
    if not text:
        return None
    return _CORRECTIONS.get(text) or Sign(text, _roles().get(text, "ordinary"))


@cache
def commands() -> dict[str, str]:
    """Those that print one sign."""
    from latex2mathml.symbols_parser import SYMBOLS

    signs = {command: chr(int(code, 16)) for command, code in SYMBOLS.items()}
    # Marks, roots and braces that lie flat take an argument, so they would be wrong alone.
    return {
        command: text
        for command, text in signs.items()
        if unicodedata.category(text)[0] not in "MC" and text not in "√∛∜⎴⎵⏜⏝⏞⏟"
    }


@cache
def _roles() -> dict[str, Role]:
    from latex2mathml.symbols_parser import SYMBOLS_FILE

    lines = Path(SYMBOLS_FILE).read_text(encoding="utf-8").splitlines()
    records = (line.split("^") for line in lines if not line.startswith("#"))
    return {chr(int(code, 16)): ROLES[kind] for code, _, _, _, _, kind, *_ in records if kind in ROLES}
