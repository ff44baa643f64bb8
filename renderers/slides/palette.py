"""A template's colours as a theme, so that what docgen draws on its slides belongs there."""

import re
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE

from docgen.renderers.themes import Theme, mix


def in_colors_of(master: Any, theme: Theme) -> Theme:
    scheme = etree.fromstring(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    slots = master.element.find("{*}clrMap")

    def color(name: str, default: str) -> str:
        found = scheme.find(f".//{{*}}clrScheme/{{*}}{name if slots is None else slots.get(name)}/*")
        value = "" if found is None else found.get("lastClr", found.get("val", ""))
        return value.upper() if re.fullmatch("[0-9A-Fa-f]{6}", value) else default

    colors = theme.colors
    text, paper, accent = color("tx1", colors.text), color("bg1", colors.paper), color("accent1", colors.accent)
    changes = {
        "text": text,
        "paper": paper,
        "accent": accent,
        "heading": color("tx2", colors.heading),
        "muted": mix(text, paper, 0.35),
        "rule": mix(text, paper, 0.8),
        "tint": mix(paper, accent, 0.1),
        "chart": [color(f"accent{index + 1}", colors.of_series(index)) for index in range(6)],
    }
    return theme.model_copy(update={"colors": colors.model_copy(update=changes)})
