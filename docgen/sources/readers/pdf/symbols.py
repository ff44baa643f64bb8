"""Raised and lowered text, and the characters that fonts give under codes of their own."""

import re

from docgen.sources.readers.pdf.lines import BROKEN, RAISED, RAISED_END
from docgen.sources.readers.symbols import from_symbol_font

RAISED_TEXT = re.compile(f"{RAISED}([^{RAISED_END}]*){RAISED_END}")
UNKNOWN = re.compile("[\ue000-\uf8ff\ufffd]")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "re", "ème")


def finished(text: str) -> str:
    """Without this package's own marks."""
    return RAISED_TEXT.sub(lambda match: _superscript(match[1]), text).replace(BROKEN, "-")


def _superscript(text: str) -> str:
    if text in _ORDINAL_ENDINGS or text == "TM" or not re.search(r"[^\W_]|[-+]", text):
        return text
    raised = text.translate(_SUPERSCRIPTS).translate(_RAISED_LETTERS)
    return f"^({text})" if re.search(r"[A-Za-zα-ω./]", raised) else raised


def subscript(text: str) -> str:
    return text.translate(_SUBSCRIPTS)


def from_private_code(character: str, font: str) -> str:
    """Word writes the Symbol font's characters as their bytes plus U+F000. In Wingdings they are ornaments."""
    if not "\uf020" <= character <= "\uf0ff":
        return character
    if "symbol" in font.lower():
        return from_symbol_font(character, "Symbol")
    if "dings" in font.lower():
        return {"\uf0fc": "✓", "\uf0fb": "✗", "\uf0fe": "☑", "\uf0fd": "☒", "\uf0e0": "→"}.get(character, "•")
    return character
