"""Typographic quotation marks, in the habit of each language."""

import re

from docgen.text.labels import primary
from docgen.text.markdown.patterns import VERBATIM

_MARKS = {
    "“”‘’": "en nl tr pt zh ko hi th vi id",
    "„“‚‘": "de cs sk",
    "„”‚’": "pl hu ro hr",
    "””’’": "sv fi",
    "«»“”": "fr es it el",
    "«»„“": "ru uk",
    "«»‹›": "de-ch",
    "「」『』": "ja",
}
_MARKS_OF = {language: marks for marks, languages in _MARKS.items() for language in languages.split()}
_OPENS = r"(?<![^\s(\[{*_~—–/\u2e80-\uffff'‘‚„“«])"
_DOUBLE = re.compile(rf'{_OPENS}"(?=\S)([^"\n]*?\S)"(?![A-Za-z\d])')
_SINGLE = re.compile(rf"{_OPENS}'(?=[^\s\d])((?:[^'\n]|(?<=\w)'(?=\w))*?\S)'(?!\w)")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])'|(?<=\d)'(?=s\b)|'(?=\d0s\b)")


def typographic(markdown: str, language: str) -> str:
    """Only pairs change, so 12" and 5' stay. Code, maths and addresses are left alone."""
    if not (marks := _MARKS_OF.get(language.lower()) or _MARKS_OF.get(primary(language))):
        return markdown
    kept = [piece[0] for piece in VERBATIM.finditer(markdown)]
    gap = "\xa0" if primary(language) == "fr" else ""
    text = VERBATIM.sub("\0", markdown.replace("\0", ""))
    text = _DOUBLE.sub(rf"{marks[0]}{gap}\1{gap}{marks[1]}", text)
    text = _APOSTROPHE.sub("’", _SINGLE.sub(rf"{marks[2]}\1{marks[3]}", text))
    pieces = iter(kept)
    return re.sub("\0", lambda _: next(pieces), text)
