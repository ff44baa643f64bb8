"""Arabic and Hebrew in the order of reading, from where their glyphs stand.

PDFium reverses such text letter by letter, which also reverses the letters within a ligature, and misplaces the
spaces around Latin words.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\u0750-\u077f\ufb1d-\ufdcf\ufe70-\ufefc]")
_LAM_ALEF = re.compile("ل[اأإآ]")
# Some programs name a mirrored bracket by its shape and some by its meaning; the spaces around it tell which.
_BACKWARD_BRACKET = re.compile(r"(?<!\S)[)\]](?=\w)|(?<=[\w%.])[(\[](?![\w\"«“])")
_MIRRORED = str.maketrans("()[]", ")(][")
_SPACE = 0.15  # in type sizes


class Glyph(NamedTuple):
    text: str
    left: float
    right: float


def is_right_to_left(text: str) -> bool:
    return len(RIGHT_TO_LEFT.findall(text)) * 2 > sum(map(str.isalpha, text))


def text_from_the_right(characters: Sequence[Glyph], size: float) -> str:
    glyphs = _with_marks([glyph for glyph in characters if glyph.text != " " or glyph.right > glyph.left])
    if not glyphs:
        return ""
    glyphs.sort(key=lambda glyph: -(glyph.left + glyph.right))
    texts = [glyphs[0].text]
    for before, glyph in pairwise(glyphs):
        texts += [" ", glyph.text] if before.left - glyph.right > size * _SPACE else [glyph.text]
    # Latin words and numbers run the other way, with whatever stands inside them.
    for run in re.finditer(r"L(?:[LN. ?]*[LN])?|N(?:\.?N)*", "".join(map(_kind, texts))):
        texts[run.start() : run.end()] = reversed(texts[run.start() : run.end()])
    return _BACKWARD_BRACKET.sub(lambda bracket: bracket[0].translate(_MIRRORED), " ".join("".join(texts).split()))


def _with_marks(characters: Sequence[Glyph]) -> list[Glyph]:
    """The letters of a ligature share one box, and a vowel mark follows the letter that it stands over."""
    marks = [character for character in characters if unicodedata.combining(character.text)]
    letters = [character for character in characters if not unicodedata.combining(character.text)]
    glyphs = []
    for box, group in groupby(letters, key=lambda letter: (letter.left, letter.right)):
        text = "".join(letter.text for letter in group)
        is_reversed = RIGHT_TO_LEFT.match(text) and not _LAM_ALEF.fullmatch(text)
        glyphs.append(Glyph(text[::-1] if is_reversed else text, *box))
    for mark in marks if glyphs else ():
        distances = [abs(glyph.left + glyph.right - mark.left - mark.right) for glyph in glyphs]
        nearest = distances.index(min(distances))
        glyphs[nearest] = glyphs[nearest]._replace(text=glyphs[nearest].text + mark.text)
    return glyphs or marks


def _kind(text: str) -> str:
    kinds = {"L": "L", "EN": "N", "AN": "N", "R": "R", "AL": "R", "CS": ".", "ES": ".", "WS": " "}
    return kinds.get(unicodedata.bidirectional(text[0]), "?")
