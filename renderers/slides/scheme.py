"""The colours of a file's theme, and any other colour as a shade of one of them."""

import colorsys
import math
import re
from functools import cache
from typing import Any, NamedTuple

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from docgen.renderers.office.ooxml import Element
from docgen.renderers.slides.markup import A

_SLOTS = ("tx1", "bg1", "accent1", "tx2", "bg2", *(f"accent{number}" for number in range(2, 7)))
_WHOLE, _FULL_TURN = 100_000, 21_600_000
_MOST_TURN = 0.12  # of the colour wheel
_FURTHEST = 5  # levels of red, green and blue by which a shade may miss its colour


class _Shade(NamedTuple):
    slot: str
    changes: tuple[tuple[str, int], ...]
    error: float
    distance: float


class Scheme:
    def __init__(self, master: Any) -> None:
        theme = etree.fromstring(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
        names = master.element.find("{*}clrMap")
        self.colors: dict[str, str] = {}
        for slot in _SLOTS:
            found = theme.find(f".//{{*}}clrScheme/{{*}}{slot if names is None else names.get(slot)}/*")
            value = "" if found is None else found.get("lastClr", found.get("val", ""))
            if re.fullmatch("[0-9A-Fa-f]{6}", value):
                self.colors[slot] = value.upper()
        self._nearest = cache(self._nearest_shade)

    def bind(self, root: Element) -> None:
        """So that a change of theme restyles it. A colour of another hue, such as that of an error, stays."""
        for color in list(root.iter(qn("a:srgbClr"))):
            if shade := self._nearest(color.get("val")):
                color.tag = qn("a:schemeClr")
                color.set("val", shade.slot)
                color.extend([A(name, val=value) for name, value in shade.changes])

    def _nearest_shade(self, color: str) -> _Shade | None:
        shades = (_shade(slot, base, color) for slot, base in self.colors.items())
        near = (shade for shade in shades if shade.error <= _FURTHEST)
        return min(near, key=lambda shade: shade.error + shade.distance, default=None)


def _shade(slot: str, base: str, color: str) -> _Shade:
    """The base at the colour's lightness and saturation."""
    if base == color:
        return _Shade(slot, (), 0, 0)
    wanted = [value / 255 for value in bytes.fromhex(color)]
    hue, from_light, from_saturation = colorsys.rgb_to_hls(*(value / 255 for value in bytes.fromhex(base)))
    wanted_hue, light, saturation = colorsys.rgb_to_hls(*wanted)
    factor = min(saturation / from_saturation, 2) if from_saturation else 1
    changes = [("satMod", factor)] if abs(factor - 1) > 0.02 else []
    if light > from_light:
        kept = (1 - light) / (1 - from_light)
        changes += [("lumMod", kept), ("lumOff", 1 - kept)]
    elif from_light:
        changes += [("lumMod", light / from_light)]
    values = [(name, round(value * _WHOLE)) for name, value in changes]

    def error_at(hue: float) -> float:
        return math.dist(colorsys.hls_to_rgb(hue, light, from_saturation * factor), wanted) * 255

    turn = (wanted_hue - hue + 0.5) % 1 - 0.5
    if error_at(hue) > _FURTHEST and abs(turn) <= _MOST_TURN:
        hue, values = wanted_hue, [("hueOff", round(turn * _FULL_TURN)), *values]
    rank = _SLOTS.index(slot)
    distance = 1 + 4 * abs(factor - 1) + 2 * rank / len(_SLOTS) + 6 * (rank > 4) + 10 * (len(values) > len(changes))
    return _Shade(slot, tuple(values), error_at(hue), distance)
