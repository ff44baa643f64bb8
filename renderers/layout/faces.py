"""Which font each character of a text is set in, and what no font has."""

import unicodedata
from typing import NamedTuple

from docgen.renderers.layout import fonts
from docgen.renderers.layout.east_asian import REGIONS, Region, region_of
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.shaping import is_simple, script_of


class Style(NamedTuple):
    family: str
    bold: bool = False
    italic: bool = False


class FaceChooser:
    def __init__(self, language: str) -> None:
        self.language = language
        self.missing_characters: dict[str, None] = {}
        self.missing_families: dict[str, None] = {}
        self.foreign_families: dict[str, Region] = {}
        """Those that stand in for a font of the document's own region, each with the region that it was made for."""
        self._fallbacks: dict[tuple[str, Style], Face | None] = {}

    def of(self, style: Style) -> Face:
        face = fonts.find(fonts.matching(style.family, self.language), style.bold, style.italic)
        if face is None:
            self.missing_families[style.family] = None
            face = fonts.find(fonts.DEFAULT_FAMILY, style.bold, style.italic)
            assert face
        return face

    def split(self, text: str, style: Style) -> list[tuple[Face, str]]:
        """The text, cut wherever its font or its script changes."""
        first = self.of(style)
        if is_simple(text) and first.characters.issuperset(text):
            return [(first, text)] if text else []
        runs: list[tuple[Face, int, list[str]]] = []
        for character in text:
            category = unicodedata.category(character)
            invisible = category in ("Cf", "Cc") or "VARIATION" in unicodedata.name(character, "")
            if runs and (invisible or (category[0] in "MZ" and runs[-1][0].has(character))):
                face, script = runs[-1][:2]
            else:
                face = first if invisible or first.has(character) else self._fallback(character, style) or first
                script = script_of(character)
            if not runs or runs[-1][:2] != (face, script):
                runs.append((face, script, []))
            runs[-1][2].append(character)
        return [(face, "".join(characters)) for face, _, characters in runs]

    def _fallback(self, character: str, style: Style) -> Face | None:
        if (character, style) not in self._fallbacks:
            face = fonts.fallback(character, style.bold, style.italic, self.language, beside=style.family)
            self._fallbacks[character, style] = face
            if face is None:
                self.missing_characters[character] = None
            elif unicodedata.name(character, "").startswith("CJK"):
                self._note_region(face.family)
        return self._fallbacks[character, style]

    def _note_region(self, family: str) -> None:
        made_for = next((region for region in REGIONS if family.lower() in region.families()), None)
        if made_for and region_of(self.language) not in (None, made_for):
            self.foreign_families[family] = made_for
