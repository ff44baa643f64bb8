"""A template's colours and size of type, for the styles that it lacks."""

import re

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml

from docgen.renderers.themes import Theme, mix
from docgen.renderers.themes.colors import BLACK, WHITE, legible_on
from docgen.renderers.word.package import Package

_FIRST_HEADING = "w:style[w:pPr/w:outlineLvl/@w:val = 0]/w:rPr/w:color/@w:val"
_BODY = "w:style[@w:type = 'paragraph' and @w:default]/w:rPr"
_LEAST_HUE = 24  # of 255, between the strongest and the weakest of red, green and blue


def in_template_colors(theme: Theme, package: Package) -> Theme:
    """Many templates colour their headings and leave Office's scheme as it came, so the headings decide."""
    styles = package.document.styles.element
    headings, scheme = _colors(styles.xpath(_FIRST_HEADING)), _scheme(package)
    candidates = [*filter(_has_hue, headings), *scheme]
    if not candidates:
        return theme
    accent = legible_on(WHITE, candidates[0])
    colors = {
        "accent": accent,
        "heading": legible_on(WHITE, headings[0]) if headings else accent,
        "text": [*_colors(styles.xpath(f"{_BODY}/w:color/@w:val")), BLACK][0],
        "muted": "666666",
        "tint": mix(candidates[0], WHITE, 0.93),
        "rule": mix(candidates[0], WHITE, 0.75),
        "paper": WHITE,
        "chart": scheme or theme.colors.chart,
    }
    return theme.model_copy(update={"colors": theme.colors.model_copy(update=colors)})


def template_type_size(package: Package) -> float | None:
    sizes = package.document.styles.element.xpath(f"(w:docDefaults//w:rPr | {_BODY})/w:sz/@w:val")
    return min(max(int(sizes[-1]) / 2, 7), 32) if sizes and sizes[-1].isdecimal() else None


def _scheme(package: Package) -> list[str]:
    accents = (
        parse_xml(part.blob).find(f".//{{*}}clrScheme/{{*}}accent{number}/{{*}}srgbClr")
        for part in package.related_parts(RELATIONSHIP_TYPE.THEME)
        for number in range(1, 7)
    )
    return _colors([accent.get("val", "") for accent in accents if accent is not None])


def _colors(values: list[str]) -> list[str]:
    return [value.upper() for value in values if re.fullmatch("[0-9A-Fa-f]{6}", value)]


def _has_hue(color: str) -> bool:
    channels = bytes.fromhex(color)
    return max(channels) - min(channels) >= _LEAST_HUE
