"""Fonts inside the page, for a reader who lacks the theme's. A slide has no room for a wider one of the system's."""

from base64 import b64encode
from collections.abc import Iterator
from html import unescape
from itertools import product

import uharfbuzz as hb

from docgen.renderers.layout import fonts
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.themes import Font, Fonts

_CODE_FAMILY = "Cascadia Mono"
_ALWAYS = "\u00a0\u2010"  # which a browser may ask for in place of a space or a hyphen
_METRICS = "ascent-override: 95%; descent-override: 25%;"  # the baseline where the PDF has it, in every font
_SAMPLE = "The quick brown fox jumps over the lazy dog 12 times"


def font_rules(theme_fonts: Fonts, html: str) -> str:
    """Declares the variables --body, --display and --code, with just the styles and characters of that HTML."""
    characters = {*unescape(html), *_ALWAYS}
    slants = [False, True] if "<em>" in html or "italic" in html else [False]
    roles = {"body": theme_fonts.body, "display": theme_fonts.heading}
    roles |= {"code": theme_fonts.code} if "<code" in html else {}
    stacks, faces = [], dict[str, str]()
    for role, font in roles.items():
        default, generic = (_CODE_FAMILY, "monospace") if role == "code" else (fonts.DEFAULT_FAMILY, "sans-serif")
        # The licence of an installed font may not allow it on the web.
        family = font.pdf if fonts.is_shipped(font.pdf) else default
        name = f"docgen {font.pdf}"
        stacks.append(f'--{role}: "{font.name}", "{name}", {generic};')
        if name not in faces:
            faces[name] = "".join(_faces(name, family, _narrowing(font, family), slants, characters))
    return f":root {{ {' '.join(stacks)} }}\n{''.join(faces.values())}"


def _narrowing(font: Font, family: str) -> float:
    """By which the family is no wider than the font that it stands in for."""
    if family == font.pdf or not fonts.find(font.pdf):
        return 1
    typesetter = Typesetter("en", _CODE_FAMILY)
    return min(typesetter.width(_SAMPLE, font.pdf) / typesetter.width(_SAMPLE, family), 1)


def _faces(name: str, family: str, scale: float, slants: list[bool], characters: set[str]) -> Iterator[str]:
    for bold, italic in product((False, True), slants):
        face = fonts.find(family, bold, italic)
        assert face
        yield (
            f'@font-face {{ font-family: "{name}"; font-weight: {700 if bold else 400}; '
            f"font-style: {'italic' if italic else 'normal'}; size-adjust: {scale:.0%}; {_METRICS} "
            f"src: url(data:font/ttf;base64,{b64encode(_subset(face, characters)).decode()}); }}\n"
        )


def _subset(face: fonts.Face, characters: set[str]) -> bytes:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(map(ord, characters)))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    for axis, value in zip(face.face.axis_infos, face.font.get_var_coords_design(), strict=False):
        wanted.pin_axis_location(face.face, axis.tag, value)
    return bytes(hb.subset(face.face, wanted).blob.data)
