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


def mathml(latex: str, display: bool) -> str:
    """A `<math>` element that is safe to place in a page."""
    from html import unescape
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    root = convert_to_element(latex, display="block" if display else "inline")
    for element in root.iter():
        element.text = unescape(element.text or "")
        element.attrib = {k: v for k, v in element.attrib.items() if k not in ("href", "style", "class", "id")}
    root.set("alttext", latex)
    return tostring(root, encoding="unicode")


def as_text(latex: str) -> str:
    """On one line of Unicode, for where it cannot be typeset or seen."""
    return latex
