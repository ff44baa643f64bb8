"""Finding a font that has a character."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as hb

from docgen.text.labels import primary

# Regular, bold, italic and bold italic, by their names in the pymupdf-fonts package.
_PACKAGED = {
    "firago": ("figo", "figbo", "figit", "figbi"),
    "noto sans": ("notos", "notosbo", "notosit", "notosbi"),
    "cascadia mono": ("cascadia", "cascadiab", "cascadiai", "cascadiabi"),
    "noto sans math": ("math",) * 4,
    "noto sans symbols": ("symbol1",) * 4,
    "noto sans symbols 2": ("symbol2",) * 4,
}
# The axes of regular and of bold, for the families that are a fontpkg package each.
_VARIABLE: dict[str, tuple[dict[str, float], dict[str, float]]] = {
    "archivo": ({"wght": 400}, {"wght": 750}),
    "literata": ({"wght": 400, "opsz": 14}, {"wght": 650, "opsz": 14}),
    "newsreader": ({"wght": 400, "opsz": 16}, {"wght": 600, "opsz": 16}),
}
DEFAULT_FAMILY = "FiraGO"
# Han characters are drawn differently in each language, so its own fonts are tried first.
_EAST_ASIAN = {
    "zh": (
        "noto sans cjk sc",
        "noto sans sc",
        "pingfang sc",
        "hiragino sans gb",
        "microsoft yahei",
        "wenquanyi micro hei",
    ),
    "ja": ("noto sans cjk jp", "noto sans jp", "hiragino sans", "yu gothic", "meiryo", "ipaexgothic"),
    "ko": ("noto sans cjk kr", "noto sans kr", "apple sd gothic neo", "malgun gothic", "nanumgothic"),
}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOR_TABLES = {"CBDT", "sbix", "COLR"}


class Face:
    def __init__(self, face: "hb.Face", variations: dict[str, float] | None = None) -> None:
        self.face, self.font = face, hb.Font(face)
        if variations:
            self.font.set_variations(variations)
        self.units: int = face.upem
        self.weight: float = self.font.get_style_value(hb.StyleTag.WEIGHT)
        self.italic = bool(self.font.get_style_value(hb.StyleTag.ITALIC))
        self.name: str = face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.face.unicodes))

    def has(self, character: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(character)))


def is_shipped(family: str) -> bool:
    return family.lower() in _PACKAGED or family.lower() in _VARIABLE


@cache
def find(family: str, bold: bool = False, italic: bool = False) -> Face | None:
    """A family that comes with docgen or is installed, in the nearest style that it has."""
    family = family.lower()
    if family in _PACKAGED:
        return _packaged(_PACKAGED[family][bold + 2 * italic])
    if family in _VARIABLE:
        spec = find_spec(f"fontpkg_{family}")
        assert spec and spec.origin
        path = next(p for p in Path(spec.origin).parent.glob("files/*.ttf") if ("Italic" in p.name) == italic)
        return Face(hb.Face(hb.Blob.from_file_path(str(path))), _VARIABLE[family][bold])
    weight = 700 if bold else 400
    faces = _installed().get(family)
    if not faces:
        return None
    nearest = min(faces, key=lambda face: (face.italic != italic, abs(face.weight - weight)))
    return Face(nearest.face, {"wght": weight}) if nearest.face.has_var_data else nearest


@cache
def _packaged(name: str) -> Face:
    import pymupdf_fonts

    return Face(hb.Face(pymupdf_fonts.myfont(name)))


def fallback(character: str, bold: bool, italic: bool, language: str) -> Face | None:
    for family in _fallback_families(character, language):
        for face in (find(family, bold, italic), find(family, bold), find(family)):
            if face and face.has(character):
                return face
    return None


def _language_of(character: str) -> str | None:
    """Where its script alone tells."""
    name = unicodedata.name(character, "")
    if "HANGUL" in name:
        return "ko"
    return "ja" if name.startswith(("HIRAGANA", "KATAKANA")) else None


def _fallback_families(character: str, language: str) -> Iterator[str]:
    if not _is_east_asian(character):
        yield from _PACKAGED
    yield from _EAST_ASIAN.get(_language_of(character) or primary(language), ())
    yield from (family for families in _EAST_ASIAN.values() for family in families)
    yield from sorted(_installed(), key=lambda family: ("sans" not in family, family))
    yield from _PACKAGED


def _is_east_asian(character: str) -> bool:
    return (
        0x2E80 <= ord(character) <= 0xD7FF or 0xF900 <= ord(character) <= 0xFAFF or 0xFF00 <= ord(character) <= 0xFFEF
    )


def font_to_install(character: str) -> str:
    name = unicodedata.name(character, "")
    if _is_east_asian(character) or name.startswith("CJK"):
        return "Noto Sans CJK (Debian and Ubuntu: fonts-noto-cjk)"
    if unicodedata.category(character) == "So":
        return "Noto Emoji or Symbola (Debian and Ubuntu: fonts-symbola)"
    if not name:
        return "the font that defines it (Unicode gives it no meaning)"
    return f"Noto Sans {name.split()[0].title()} (Debian and Ubuntu: fonts-noto-core)"


def font_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        return [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    return [
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
    ]


@cache
def _installed() -> dict[str, list[Face]]:
    families: dict[str, list[Face]] = {}
    for path in sorted(path for folder in font_folders() for path in folder.rglob("*.[tToO][tT][fFcC]")):
        try:
            blob = hb.Blob.from_file_path(str(path))
        except hb.HarfBuzzError:
            continue
        for index in range(hb.Face(blob).count):
            face = hb.Face(blob, index)
            tables = set(face.table_tags)
            family = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
            # macOS hides its last-resort font, which draws a box for everything, behind a dot.
            if tables & _OUTLINE_TABLES and not tables & _COLOR_TABLES and family[:1] not in ("", "."):
                families.setdefault(family.lower(), []).append(Face(face))
    return families
