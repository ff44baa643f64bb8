"""Finding a font that has a character."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as hb

from docgen.renderers.layout.east_asian import REGIONS, is_east_asian, region_for, region_of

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
_SERIF = ("literata", "newsreader")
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
        self.family: str = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""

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


def matching(family: str, language: str) -> str:
    """The family, or for a shipped serif a sans, if the language's own script would be set in one."""
    region = region_of(language)
    if not region or family.lower() not in _SERIF:
        return family
    script = next((name for name in region.families(serif=True) if name in _installed()), "")
    return family if "serif" in script or script in region.serif else "Noto Sans"


def fallback(character: str, bold: bool, italic: bool, language: str, *, beside: str = "") -> Face | None:
    """For a character that the family `beside` lacks."""
    for family in _fallback_families(character, language, serif=beside.lower() in _SERIF):
        for face in (find(family, bold, italic), find(family, bold), find(family)):
            if face and face.has(character):
                return face
    return None


def _fallback_families(character: str, language: str, *, serif: bool) -> Iterator[str]:
    region = region_for(character, language)
    own = region.families(serif=serif) if region else []
    # Signs such as ① and ※ are as wide as the characters around them.
    yield from own if unicodedata.east_asian_width(character) in "WFAH" else ()
    yield from () if is_east_asian(character) else _PACKAGED
    yield from own
    yield from (family for other in REGIONS for family in other.families(serif=serif))
    yield from sorted(_installed(), key=lambda family: ("sans" not in family, family))
    yield from _PACKAGED


def font_to_install(character: str) -> str:
    name = unicodedata.name(character, "")
    if is_east_asian(character):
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
