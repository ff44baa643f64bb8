"""Formulas in LaTeX. One parser reads them for every format, so what `check` passes, all can typeset."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the rest is imported late, since most documents have no maths
    from docgen.text.latex.tree import Row

LONGEST = 4000  # characters


def check(latex: str) -> None:
    """Raises `ValueError`, in words that a model can act on, unless every format can typeset it."""
    if fault := _fault(latex):
        raise ValueError(fault)


@lru_cache(1024)
def _fault(latex: str) -> str | None:
    try:
        parse(latex)
    except ValueError as error:
        return str(error)
    return None


@lru_cache(1024)
def parse(latex: str) -> "Row":
    """Raises `ValueError` as `check` does."""
    from docgen.text.latex.parser import Parser

    if len(latex) > LONGEST:
        raise ValueError(f"it is longer than the limit of {LONGEST:,} characters")
    if found := re.search("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", latex):
        raise ValueError(f"it holds the control character U+{ord(found[0]):04X}; in JSON, double each backslash")
    if not (formula := Parser(latex).formula()):
        raise ValueError("it is empty")
    return formula


def bare(latex: str) -> str:
    """Without the signs that mark it as maths in a text."""
    return re.sub(r"(?s)\A(?:(\$\$?)(.*)\1|\\\[(.*)\\\])\Z", r"\2\3", latex.strip()).strip()


def mathml(latex: str, display: bool) -> str:
    """A `<math>` element that is safe to place in a page. Raises `ValueError` as `check` does."""
    from docgen.text.latex import markup

    return markup.write(parse(latex), latex, display)


def as_text(latex: str) -> str:
    """On one line of Unicode, for where it cannot be typeset or seen. What does not parse stays as it is."""
    from docgen.text.latex import linear

    return latex if _fault(latex) else linear.write(parse(latex))
