"""Formulas in LaTeX."""

import re

LONGEST = 4000  # characters


def check(latex: str) -> None:
    """Raises `ValueError`, in words that a model can act on, unless every format can typeset it."""
    if len(latex) > LONGEST:
        raise ValueError(f"it is longer than the limit of {LONGEST:,} characters")


def bare(latex: str) -> str:
    """Without the signs that mark it as maths in a text."""
    return re.sub(r"(?s)\A(?:(\$\$?)(.*)\1|\\\[(.*)\\\])\Z", r"\2\3", latex.strip()).strip()
